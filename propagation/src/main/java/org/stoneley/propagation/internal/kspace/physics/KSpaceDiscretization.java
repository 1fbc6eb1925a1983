package org.stoneley.propagation.internal.kspace.physics;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.propagation.internal.kspace.basis.GridPartition;

/**
 * The discrete problem that the k-space solver is given: the grid, the medium, the PML and the
 * sources.
 *
 * @param pmls along x, y and z
 * @param initialPressure in Pa, or null
 */
public record KSpaceDiscretization(
    KSpaceGrid grid,
    KSpaceMedium medium,
    List<SplitFieldPml> pmls,
    List<Injection> injections,
    @Nullable GridValues initialPressure) {

  SplitFieldPml layer(Axis axis) {
    return pmls.get(GridPartition.index(axis));
  }

  /**
   * The medium that the equations take. Without k-Wave's power law or a source that is given as a
   * density, the density can be carried times the square of the speed. That is the same as a medium
   * of one speed whose density at the pressures is the bulk modulus, which takes one field less.
   */
  KSpaceMedium folded() {
    if (medium.absorption() instanceof KSpaceMedium.PowerLaw
        || injections.stream().anyMatch(source -> source.velocity() == null && !source.local())) {
      return medium;
    }
    double reference = grid.referenceSpeed();
    return new KSpaceMedium(
        GridValues.uniform(reference),
        medium.density().with(medium.speed(), (rho, c) -> rho * c * c / (reference * reference)),
        medium.staggeredDensity(),
        medium.typicalDensity(),
        medium.nonlinearity(),
        medium.parity(),
        medium.absorption());
  }

  /** Whether each step has the two transforms of a power law. */
  boolean hasFractionalLoss() {
    return medium.absorption() instanceof KSpaceMedium.PowerLaw law && !law.isViscous();
  }

  /**
   * With k-Wave's power law, the work field of x is needed for the divergence, so its layers take
   * another.
   */
  boolean keepsOutflowApart(Axis axis) {
    return axis == Axis.X && medium.absorption() instanceof KSpaceMedium.PowerLaw;
  }

  /** The bytes that all ranks send in a step with no corrected source. */
  public long bytesSent(GridPartition cut) {
    int axes = grid.axes().size();
    int loss = hasFractionalLoss() ? 2 : 0;
    return cut.bytesSent(1 + axes + loss, 2 * axes + loss);
  }

  /** The memory of one rank's fields. The tables of gains take about one more work field. */
  public long bytes(Backend backend, GridPartition cut, int rank) {
    Box own = cut.core(rank);
    List<Shape> shapes = new ArrayList<>(List.of(Shape.volume(own, 0)));
    for (Axis axis : grid.axes()) {
      shapes.add(Shape.volume(own, 0));
      layer(axis)
          .slabs(grid.box(), axis)
          .forEach(slab ->
              shapes.addAll(
                  Collections.nCopies(
                      keepsOutflowApart(axis) ? 2 : 1, Shape.volume(slab.overlap(own), 0))));
    }
    if (medium.absorption() instanceof RelaxationLoss loss) {
      shapes.addAll(Collections.nCopies(loss.mechanisms().size(), Shape.volume(own, 0)));
    }
    KSpaceCoefficients.volumes(this, new KSpaceUnits(this, 1))
        .values()
        .forEach(volume -> shapes.add(new Shape(own, 0, volume.varies())));
    return shapes.stream().filter(shape -> shape.box().points() > 0).mapToLong(backend::bytes).sum()
        + cut.bytes(backend, rank, grid.axes().size() + 1);
  }
}
