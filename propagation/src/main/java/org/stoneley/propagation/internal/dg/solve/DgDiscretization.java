package org.stoneley.propagation.internal.dg.solve;

import org.stoneley.propagation.internal.dg.mesh.TetMesh;

/**
 * The discrete problem of a dg run: the mesh, the basis, the PML and the local time steps.
 *
 * @param start the time before the first step
 * @param steps those of the last level
 */
public record DgDiscretization(
    TetMesh mesh, TetBasis basis, DgPml pml, TimeStepLevels levels, double start, int steps) {
  /** Pressure, then the velocity times the cell's impedance, which is a pressure too. */
  static final int COMPONENTS = 4;

  /** The same steps on a mesh with the same cells and other materials. */
  public DgDiscretization withMesh(TetMesh other) {
    return new DgDiscretization(other, basis, pml, levels, start, steps);
  }

  double impedance(int cell) {
    return mesh.material(cell).density() * mesh.material(cell).vp();
  }

  public int stretches(int cell) {
    return pml.stretches(mesh.shape(cell).centre());
  }

  /** The values that a cell shows its neighbours. */
  int traceSize() {
    return 4 * basis.faceSize();
  }
}
