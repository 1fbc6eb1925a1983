package org.stoneley.propagation.internal.sem.supergrid;

import java.util.List;
import org.stoneley.propagation.internal.sem.mesh.GllBasis;
import org.stoneley.propagation.internal.sem.mesh.SupergridLayer;

/**
 * The design of one supergrid absorbing layer of a spectral-element mesh, with the rms reflection
 * of the waves that it is for.
 *
 * <p>Tuning takes a tenth of a second, so meshes are compared with a {@link #forecast}.
 */
public record SemSupergridDesign(SupergridLayer layer, double reflection) {
  /** More rings gain little, since the tuning then finds no better layer. */
  private static final int MOST_NODES = 30;

  /** The waves that are drawn for each node across the layer. */
  private static final int WAVES_A_NODE = 14;

  /**
   * A tuned layer of n rings of degree N returns about {@code (a / (N n^RING_WORTH))^FALL}, where a
   * is this much for each e-fold of the wavenumbers that it takes.
   */
  public static final double SOLID_NODES = 0.46;

  public static final double FLUID_NODES = 0.33;
  private static final double RING_WORTH = 0.75;
  private static final double FALL = 2.8;

  /** An untuned layer, with about the reflection that a tuned one will have. */
  public static SemSupergridDesign forecast(Incidence waves, GllBasis basis, int rings) {
    return new SemSupergridDesign(
        new SupergridTuner(basis, rings, waves.range()).layer(metres(waves)),
        expected(waves, basis, rings));
  }

  /** The reflection that tuning is expected to reach. */
  public static double expected(Incidence waves, GllBasis basis, int rings) {
    // The band itself spans some wavenumbers.
    double needed =
        (waves.isFluid() ? FLUID_NODES : SOLID_NODES) * StrictMath.log(4 * waves.range());
    return StrictMath.pow(needed / (basis.degree() * StrictMath.pow(rings, RING_WORTH)), FALL);
  }

  /** The factor on the nodes that a layer needs, which would explain a reflection. */
  public static double nodesFactor(double reflection, double expected) {
    return StrictMath.pow(reflection / expected, 1 / FALL);
  }

  public static int mostRings(GllBasis basis) {
    return Math.ceilDiv(MOST_NODES, basis.degree());
  }

  /** The best layer that does not shorten the time step of plain elements of a size, in metres. */
  public static SemSupergridDesign tuned(Incidence waves, GllBasis basis, int rings, double size) {
    SupergridTuner tuner = new SupergridTuner(basis, rings, waves.range());
    int count = WAVES_A_NODE * Math.max(10, rings * basis.degree());
    tuner.tune(waves.sample(0, count), size / metres(waves), waves.aim());
    List<PlaneWave> others = waves.sample(count, count);
    return new SemSupergridDesign(tuner.layer(metres(waves)), tuner.reflection(others));
  }

  private static double metres(Incidence waves) {
    return waves.slowest() / waves.centre();
  }
}
