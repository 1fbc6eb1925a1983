package org.stoneley.propagation.internal.method;

import java.util.stream.Stream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.Anisotropy;
import org.stoneley.earth.internal.Material;

/**
 * The slowest and the fastest body wave in some materials, their lowest Q, and what they include.
 */
public record WaveSpeeds(
    double slowest, double fastest, double lowestQ, boolean solid, boolean fluid) {
  public static WaveSpeeds of(Material material) {
    double q = Math.min(material.qp(), material.isFluid() ? material.qp() : material.qs());
    double slowest = material.isFluid() ? material.vp() : material.vs();
    double fastest = material.vp();
    Anisotropy anisotropy = material.anisotropy();
    // The axes and the diagonals of faces come within a few per cent of the extremes.
    for (int n = 0; n < 9 && anisotropy != null; n++) {
      double[] direction = new double[3];
      direction[n % 3] = 1;
      direction[(n + 1) % 3] = n < 3 ? 0 : n < 6 ? 1 : -1;
      double[] speeds = anisotropy.speeds(Vec3.of(direction).unit(), material.density());
      slowest = Math.min(slowest, speeds[0]);
      fastest = Math.max(fastest, speeds[2]);
    }
    return new WaveSpeeds(slowest, fastest, q, !material.isFluid(), material.isFluid());
  }

  public static WaveSpeeds of(Stream<WaveSpeeds> all) {
    return all.reduce(WaveSpeeds::and).orElseThrow();
  }

  /** Those of lossless fluids. */
  public static WaveSpeeds ofFluids(double slowest, double fastest) {
    return new WaveSpeeds(slowest, fastest, Double.POSITIVE_INFINITY, false, true);
  }

  public WaveSpeeds and(WaveSpeeds other) {
    return new WaveSpeeds(
        Math.min(slowest, other.slowest),
        Math.max(fastest, other.fastest),
        Math.min(lowestQ, other.lowestQ),
        solid || other.solid,
        fluid || other.fluid);
  }
}
