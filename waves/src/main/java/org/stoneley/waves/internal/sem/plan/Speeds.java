package org.stoneley.waves.internal.sem.plan;

import java.util.stream.Stream;
import org.stoneley.earth.internal.Anisotropy;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.waves.internal.sem.supergrid.Incidence;

/**
 * The slowest and the fastest body wave in some materials, their lowest Q, and what they include.
 */
record Speeds(double slowest, double fastest, double lowestQ, boolean solid, boolean fluid) {
  static Speeds of(Material material) {
    double q = Math.min(material.qp(), material.isFluid() ? material.qp() : material.qs());
    double slowest = material.isFluid() ? material.vp() : material.vs();
    double fastest = material.vp();
    Anisotropy fabric = material.anisotropy();
    // The axes and the diagonals of faces come within a few per cent of the extremes.
    for (int n = 0; n < 9 && fabric != null; n++) {
      double[] direction = new double[3];
      direction[n % 3] = 1;
      direction[(n + 1) % 3] = n < 3 ? 0 : n < 6 ? 1 : -1;
      double[] speeds = fabric.speeds(Vec3.of(direction).unit(), material.density());
      slowest = Math.min(slowest, speeds[0]);
      fastest = Math.max(fastest, speeds[2]);
    }
    return new Speeds(slowest, fastest, q, !material.isFluid(), material.isFluid());
  }

  static Speeds of(Stream<Speeds> all) {
    return all.reduce(Speeds::and).orElseThrow();
  }

  /** One material, as an absorbing layer sees it. */
  Incidence.Medium medium() {
    return solid ? new Incidence.Medium(fastest, slowest) : new Incidence.Medium(slowest, 0);
  }

  Speeds and(Speeds other) {
    return new Speeds(
        Math.min(slowest, other.slowest),
        Math.max(fastest, other.fastest),
        Math.min(lowestQ, other.lowestQ),
        solid || other.solid,
        fluid || other.fluid);
  }
}
