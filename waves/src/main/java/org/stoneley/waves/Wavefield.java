package org.stoneley.waves;

import org.stoneley.base.internal.Require;
import org.stoneley.earth.RegularGrid;
import org.stoneley.earth.internal.GlobeModel;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.internal.method.Lattice;
import org.stoneley.propagation.internal.method.Quantity;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.waves.internal.run.SectionSampler;

/**
 * The wavefield at one step, as a {@link WavefieldCallback} sees it. It can be read only during
 * that call. Each array is the caller's own, in SI units, with z fastest as {@link RegularGrid}
 * says.
 *
 * {@snippet :
 * WavefieldCallback.at(new double[] {0.4}, now -> {
 *   RegularGrid grid = now.grid();
 *   float[] vertical = now.velocity(2, grid);
 * });
 * }
 *
 * <p>The values are interpolated from the solver's own points. Unlike traces, they are not
 * corrected for the dispersion of the time step, and the velocities of {@code fd} and {@code
 * kspace} lag the time by half a step. Points above the ground or outside a mesh are NaN.
 */
public final class Wavefield {
  private final Problem problem;
  private final Scheme scheme;
  private final Solver solver;
  private final int step;
  private volatile boolean expired;

  Wavefield(Problem problem, Scheme scheme, Solver solver, int step) {
    this.problem = problem;
    this.scheme = scheme;
    this.solver = solver;
    this.step = step;
  }

  /** The steps that have been taken. */
  public int step() {
    return step;
  }

  /** The simulated time in seconds, which is negative at first if a wavelet starts early. */
  public double time() {
    return scheme.timeAfter(step);
  }

  /**
   * A grid from face to face of the domain, at about the solver's spacing. On a globe it covers the
   * surface: x is the latitude and y the longitude, in degrees, and z the depth.
   */
  public RegularGrid grid() {
    Lattice whole = new SectionSampler(problem, scheme.spacing()).volume(1);
    return new RegularGrid(whole.origin(), whole.spacing(), whole.nx(), whole.ny(), whole.nz());
  }

  /** The pressure on any grid inside the domain, which may be a plane, a line or a point. */
  public float[] pressure(RegularGrid grid) {
    return sample(Quantity.PRESSURE, grid);
  }

  /**
   * The particle velocity along axis 0, 1 or 2, on such a grid.
   *
   * @throws BadInputException if the solver holds only pressure, as that of {@code fd} does in a
   *     fluid of one density where no velocity is recorded
   */
  public float[] velocity(int axis, RegularGrid grid) {
    Require.between("axis", axis, 0, 2);
    return sample(Quantity.VELOCITIES.get(axis), grid);
  }

  void expire() {
    expired = true;
  }

  private float[] sample(Quantity quantity, RegularGrid grid) {
    if (expired) {
      throw new IllegalStateException("A wavefield can be read only during its callback");
    }
    if (!scheme.wavefield().contains(quantity)) {
      throw new BadInputException(
          "The solver for this case holds only %s."
              .formatted(
                  String.join(", ", scheme.wavefield().stream().map(Quantity::key).toList())));
    }
    if (!(problem.model() instanceof GlobeModel)) {
      Domain box = new Domain(problem.domain().low(), problem.domain().high(), false);
      var _ = box.inside("grid", grid.origin());
      var _ = box.inside("grid", grid.end());
    }
    Lattice lattice = new Lattice(grid.origin(), grid.spacing(), grid.nx(), grid.ny(), grid.nz());
    return lattice.zFastest(
        new SectionSampler(problem, scheme.spacing()).sample(solver, quantity, lattice, step));
  }
}
