package org.stoneley.waves.internal.fd.medium;

import java.util.List;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;

/** The range of some materials. */
public final class Extremes {
  private double slowest = Double.POSITIVE_INFINITY;
  private double fastest;
  private double lightest = Double.POSITIVE_INFINITY;
  private double heaviest;
  private double lowestQ = Double.POSITIVE_INFINITY;
  private boolean solid;
  private boolean fluid;

  private Extremes() {}

  public static Extremes of(List<Material> materials) {
    var extremes = new Extremes();
    materials.forEach(extremes::include);
    return extremes;
  }

  public static Extremes of(EarthModel model) {
    return switch (model) {
      case LayeredModel layered -> of(layered.layers());
      case GriddedModel gridded -> of(gridded, gridded.count(2));
      default -> throw new IllegalArgumentException("The method fd takes layers or a grid");
    };
  }

  /** The range of a grid's first samples from the top. */
  public static Extremes of(GriddedModel model, int depths) {
    var extremes = new Extremes();
    int nx = model.count(0);
    int ny = model.count(1);
    for (int i = 0; i < nx; i++) {
      for (int j = 0; j < ny; j++) {
        for (int k = 0; k < depths; k++) {
          extremes.include(model.sample(i, j, k));
        }
      }
    }
    return extremes;
  }

  private void include(Material m) {
    double slow = m.isFluid() ? m.vp() : m.vs();
    slowest = Math.min(slowest, slow);
    // Where λ is negative, 2μ bounds the stiffness beside a free surface.
    fastest = Math.max(fastest, Math.max(m.vp(), Math.sqrt(2) * m.vs()));
    lightest = Math.min(lightest, m.density());
    heaviest = Math.max(heaviest, m.density());
    lowestQ = Math.min(lowestQ, m.isFluid() ? m.qp() : Math.min(m.qp(), m.qs()));
    solid |= !m.isFluid();
    fluid |= m.isFluid();
  }

  /** The speed of the slowest body wave. */
  public double slowest() {
    return slowest;
  }

  /** The speed that limits the time step. */
  public double fastest() {
    return fastest;
  }

  public double lightest() {
    return lightest;
  }

  public double heaviest() {
    return heaviest;
  }

  public double lowestQ() {
    return lowestQ;
  }

  public boolean hasSolid() {
    return solid;
  }

  public boolean hasFluid() {
    return fluid;
  }

  public boolean isLossy() {
    return Double.isFinite(lowestQ);
  }
}
