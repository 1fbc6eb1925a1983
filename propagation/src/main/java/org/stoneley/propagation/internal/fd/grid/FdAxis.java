package org.stoneley.propagation.internal.fd.grid;

import java.util.Arrays;
import java.util.List;
import org.stoneley.propagation.internal.fd.grid.Slab.End;

/**
 * One axis of the staggered finite-difference grid: its points, with their weights and their
 * difference operators.
 *
 * <p>Face i lies before centre i. Normal stresses live at centres, and the velocity along the axis
 * and the shear stresses across it at faces. Neighbouring slabs share a face, so an interface there
 * cuts no cell, and a fluid slides on a solid exactly.
 */
public final class FdAxis {
  private final List<Slab> slabs;
  private final int radius;
  private final int[] firstCell;
  private final double[] position;
  private final double[] weight;

  /** What the slab before gives to the weight of each slab's first face. */
  private final double[] sharedWeight;

  /** Row i of Q, from face {@code i - radius + 1} on. */
  private final double[][] band;

  private final double[] norm;

  /** Joins slabs, with closures fitted up to a wavenumber in radians a cell. */
  public FdAxis(List<Slab> slabs, Stencil stencil, double wavenumber) {
    this.slabs = List.copyOf(slabs);
    radius = stencil.radius();
    firstCell = new int[slabs.size() + 1];
    for (int b = 0; b < slabs.size(); b++) {
      firstCell[b + 1] = firstCell[b] + slabs.get(b).cells();
    }
    position = new double[2 * cells() + 1];
    weight = new double[2 * cells() + 1];
    band = new double[cells()][2 * radius];
    sharedWeight = new double[slabs.size()];
    norm = new double[slabs.size()];
    for (int b = 0; b < slabs.size(); b++) {
      sharedWeight[b] = weight[2 * firstCell[b]];
      Slab slab = slabs.get(b);
      if (slab.low() == End.CLOSED || slab.high() == End.CLOSED) {
        layClosed(b, stencil, wavenumber);
      } else {
        layEven(b, stencil);
      }
    }
  }

  private void layEven(int b, Stencil stencil) {
    Slab slab = slabs.get(b);
    for (int s = 0; s <= 2 * slab.cells(); s++) {
      place(b, s, s / 2.0, 1);
    }
    for (int i = 0; i < slab.cells(); i++) {
      for (int m = 0; m < radius; m++) {
        enter(b, i, i + 1 + m, stencil.coefficient(m));
        enter(b, i, i - m, -stencil.coefficient(m));
      }
    }
    norm[b] = stencil.largestWavenumber() / slab.spacing();
  }

  /** Cuts the slab out of one that is closed at both ends. */
  private void layClosed(int b, Stencil stencil, double wavenumber) {
    Slab slab = slabs.get(b);
    int spare = 2 * (SbpClosure.DEPTH + radius);
    int before = slab.low() == End.MIRROR ? slab.cells() : slab.low() == End.OPEN ? spare : 0;
    int whole = before + slab.cells() + (slab.high() == End.OPEN ? spare : 0);
    var closure = new SbpClosure(stencil, whole, wavenumber);
    for (int s = 0; s <= 2 * slab.cells(); s++) {
      double from = closure.position(2 * before);
      place(b, s, closure.position(2 * before + s) - from, closure.weight(2 * before + s));
    }
    for (int i = 0; i < slab.cells(); i++) {
      for (int j = i - radius + 1; j <= i + radius; j++) {
        enter(b, i, j, closure.entry(before + i, before + j));
      }
    }
    int fitted = Math.min(whole, spare);
    double ends = norm(new SbpClosure(stencil, fitted, wavenumber), fitted);
    norm[b] = Math.max(ends, stencil.largestWavenumber()) / slab.spacing();
  }

  private void place(int b, int s, double inCells, double share) {
    Slab slab = slabs.get(b);
    position[2 * firstCell[b] + s] = slab.start() + inCells * slab.spacing();
    weight[2 * firstCell[b] + s] +=
        share * slab.spacing() * (s == 0 && slab.low() == End.MIRROR ? 0.5 : 1);
  }

  private void enter(int b, int centre, int face, double value) {
    // Across a mirror the velocity at the faces is even.
    int j = slabs.get(b).low() == End.MIRROR ? Math.abs(face) : face;
    band[firstCell[b] + centre][j - centre + radius - 1] += value;
  }

  /** The largest wavenumber that a closure sees, by power iteration. */
  private static double norm(SbpClosure closure, int cells) {
    double[] faces = new double[cells + 1];
    Arrays.setAll(faces, j -> (j % 2 == 0 ? 1.0 : -1.0) / (1 + j));
    double growth = 0;
    for (int iteration = 0; iteration < 100; iteration++) {
      double[] next = new double[cells + 1];
      for (int i = 0; i < cells; i++) {
        double slope = 0;
        for (int j = 0; j <= cells; j++) {
          slope += closure.entry(i, j) * faces[j] / closure.weight(2 * i + 1);
        }
        for (int j = 0; j <= cells; j++) {
          next[j] += closure.entry(i, j) * slope / closure.weight(2 * j);
        }
      }
      growth = Math.sqrt(Arrays.stream(next).map(value -> value * value).sum());
      for (int j = 0; j <= cells; j++) {
        faces[j] = next[j] / growth;
      }
    }
    return Math.sqrt(growth);
  }

  public List<Slab> slabs() {
    return slabs;
  }

  public int cells() {
    return firstCell[slabs.size()];
  }

  /** Whether every point is differenced by the plain stencil. */
  public boolean isEven() {
    return slabs.size() == 1 && slabs.getFirst().low() == End.OPEN;
  }

  /** The index of a slab's first face and first centre. */
  public int firstCell(int slab) {
    return firstCell[slab];
  }

  /** Whether a face begins or ends a slab. */
  public boolean isSlabEnd(int face) {
    return Arrays.binarySearch(firstCell, face) >= 0;
  }

  /** The slab that holds a place. A shared face belongs to the later one. */
  public int slabAt(double place) {
    int slab = slabs.size() - 1;
    while (slab > 0 && place < slabs.get(slab).start()) {
      slab--;
    }
    return slab;
  }

  /** The cell that holds a place, or the nearest. */
  public int cellAt(double place) {
    int found = Arrays.binarySearch(position, place);
    return Math.clamp((found >= 0 ? found : -found - 2) / 2, 0, cells() - 1);
  }

  /** The largest wavenumber in a slab, in radians a metre. */
  public double largestWavenumber(int slab) {
    return norm[slab];
  }

  public double position(boolean face, int index) {
    return position[2 * index + (face ? 0 : 1)];
  }

  /** The length that a point stands for, in metres. */
  public double weight(boolean face, int index) {
    return weight[2 * index + (face ? 0 : 1)];
  }

  /** The part of the weight of a slab's first face that lies in the slab before. */
  public double weightBefore(int slab) {
    return sharedWeight[slab];
  }

  /**
   * Where the length that a point stands for begins. These lengths tile each slab, so averages over
   * them keep a layer's thickness.
   */
  public double cellStart(boolean face, int index) {
    int slab = slabAt(position(face, index));
    double start = slabs.get(slab).start();
    if (face) {
      start -= slabs.get(slab).low() == End.OPEN ? weight(true, 0) / 2 : sharedWeight[slab];
    }
    for (int i = firstCell[slab]; i < index; i++) {
      start += weight(face, i);
    }
    return start;
  }

  /** Whether a place lies within some spacings of a closed end. */
  public boolean isNearClosedEnd(double place, double spacings) {
    int b = slabAt(place);
    Slab slab = slabs.get(b);
    double reach = spacings * slab.spacing();
    return (slab.low() == End.CLOSED && place - slab.start() < reach)
        || (slab.high() == End.CLOSED && position(true, firstCell[b + 1]) - place < reach);
  }

  /**
   * The weight, in 1/m, of the neighbour at {@code index + offset} on the other grid in the
   * derivative at a point. Offsets run from -radius at faces and from 1 - radius at centres.
   */
  public double derivative(boolean face, int index, int offset) {
    if (!face) {
      return band[index][offset + radius - 1] / weight(false, index);
    }
    int centre = index + offset;
    return centre < 0 || centre >= cells()
        ? 0
        : -band[centre][radius - 1 - offset] / weight(true, index);
  }
}
