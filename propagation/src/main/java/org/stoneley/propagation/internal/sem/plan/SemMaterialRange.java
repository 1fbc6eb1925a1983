package org.stoneley.propagation.internal.sem.plan;

import java.util.stream.Stream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.Anisotropy;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.internal.sem.supergrid.Incidence;

/**
 * The slowest and the fastest body wave in some materials, their lowest Q, and what they include.
 */
record SemMaterialRange(
    double slowest, double fastest, double lowestQ, boolean solid, boolean fluid) {
  static SemMaterialRange of(Material material) {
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
    return new SemMaterialRange(slowest, fastest, q, !material.isFluid(), material.isFluid());
  }

  static SemMaterialRange of(Stream<SemMaterialRange> all) {
    return all.reduce(SemMaterialRange::and).orElseThrow();
  }

  /** One material, as an absorbing layer sees it. */
  Incidence.Medium medium() {
    return solid ? new Incidence.Medium(fastest, slowest) : new Incidence.Medium(slowest, 0);
  }

  SemMaterialRange and(SemMaterialRange other) {
    return new SemMaterialRange(
        Math.min(slowest, other.slowest),
        Math.max(fastest, other.fastest),
        Math.min(lowestQ, other.lowestQ),
        solid || other.solid,
        fluid || other.fluid);
  }
}
