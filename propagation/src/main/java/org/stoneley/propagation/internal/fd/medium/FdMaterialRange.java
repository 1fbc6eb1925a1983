package org.stoneley.propagation.internal.fd.medium;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.Anisotropy;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.internal.method.WaveSpeeds;
import org.stoneley.propagation.internal.problem.MaterialBounds;

/** The extremes of speed, density and Q among some materials, for the finite-difference planner. */
public final class FdMaterialRange {
  /** Where a VTI solid's speeds are sampled, and how much faster it may be between those. */
  private static final List<Vec3> DIRECTIONS =
      IntStream.rangeClosed(0, 4)
          .mapToObj(
              n -> new Vec3(StrictMath.sin(n * Math.PI / 8), 0, StrictMath.cos(n * Math.PI / 8)))
          .toList();

  private static final double BETWEEN_DIRECTIONS = 1.01;

  private double slowest = Double.POSITIVE_INFINITY;
  private double fastest;
  private double lightest = Double.POSITIVE_INFINITY;
  private double heaviest;
  private double lowestQ = Double.POSITIVE_INFINITY;
  private double stiffestFluid;
  private double lightestSolid = Double.POSITIVE_INFINITY;
  private double highestVpVs;
  private boolean solid;
  private boolean fluid;

  private FdMaterialRange() {}

  public static FdMaterialRange of(List<Material> materials) {
    var materialRange = new FdMaterialRange();
    materials.forEach(materialRange::include);
    return materialRange;
  }

  public static FdMaterialRange of(EarthModel model) {
    return switch (model) {
      case LayeredModel layered -> of(layered.layers());
      case GriddedModel gridded -> of(gridded, gridded.count(2));
      default -> throw new IllegalArgumentException("The method fd takes layers or a grid");
    };
  }

  /** The range of a grid's first samples from the top. */
  public static FdMaterialRange of(GriddedModel model, int depths) {
    var materialRange = new FdMaterialRange();
    int nx = model.count(0);
    int ny = model.count(1);
    for (int i = 0; i < nx; i++) {
      for (int j = 0; j < ny; j++) {
        for (int k = 0; k < depths; k++) {
          materialRange.include(model.sample(i, j, k));
        }
      }
    }
    return materialRange;
  }

  public WaveSpeeds speeds() {
    return new WaveSpeeds(slowest, fastest, lowestQ, solid, fluid);
  }

  /** The range of the fluids or solids within some bounds, or of both if this range has both. */
  public FdMaterialRange within(MaterialBounds bounds) {
    List<Material> corners = new ArrayList<>();
    if (fluid) {
      corners.addAll(bounds.corners(true));
    }
    if (solid) {
      corners.addAll(bounds.corners(false));
    }
    return of(corners);
  }

  /** The range at each depth of a grid. */
  static List<FdMaterialRange> byDepth(GriddedModel model) {
    List<FdMaterialRange> levels =
        Stream.generate(FdMaterialRange::new).limit(model.count(2)).toList();
    int ny = model.count(1);
    for (int column = 0, columns = model.count(0) * ny; column < columns; column++) {
      for (int k = 0; k < levels.size(); k++) {
        levels.get(k).include(model.sample(column / ny, column % ny, k));
      }
    }
    return levels;
  }

  /** The range of some parts, and of those of their neighbours that lie across no seabed. */
  static FdMaterialRange ofAll(List<FdMaterialRange> parts, List<FdMaterialRange> neighbours) {
    var all = new FdMaterialRange();
    parts.forEach(all::include);
    neighbours.stream()
        .filter(other -> other.solid ? all.solid : all.fluid)
        .toList()
        .forEach(all::include);
    return all;
  }

  /** This range, with the speed of a cell that holds a share of the stiffest of another. */
  FdMaterialRange stiffenedBy(FdMaterialRange other, double share) {
    var all = new FdMaterialRange();
    all.include(this);
    double own = fastest * fastest;
    all.fastest = Math.sqrt(own + share * Math.max(0, other.fastest * other.fastest - own));
    return all;
  }

  private void include(FdMaterialRange other) {
    slowest = Math.min(slowest, other.slowest);
    highestVpVs = Math.max(highestVpVs, other.highestVpVs);
    fastest = Math.max(fastest, other.fastest);
    lightest = Math.min(lightest, other.lightest);
    heaviest = Math.max(heaviest, other.heaviest);
    lowestQ = Math.min(lowestQ, other.lowestQ);
    stiffestFluid = Math.max(stiffestFluid, other.stiffestFluid);
    lightestSolid = Math.min(lightestSolid, other.lightestSolid);
    solid |= other.solid;
    fluid |= other.fluid;
  }

  /** Among the solids, or 0 if there are none. */
  public double highestVpVs() {
    return highestVpVs;
  }

  private void include(Material m) {
    highestVpVs = Math.max(highestVpVs, m.isFluid() ? 0 : m.vp() / m.vs());
    if (m.isFluid()) {
      stiffestFluid = Math.max(stiffestFluid, m.density() * m.vp() * m.vp());
    } else {
      lightestSolid = Math.min(lightestSolid, m.density());
    }
    double slow = m.isFluid() ? m.vp() : m.vs();
    slowest = Math.min(slowest, slow);
    // Where λ is negative, 2μ bounds the stiffness beside a free surface.
    fastest = Math.max(fastest, Math.max(m.vp(), Math.sqrt(2) * m.vs()));
    Anisotropy vti = m.anisotropy();
    for (int n = 0; vti != null && n < DIRECTIONS.size(); n++) {
      double[] speeds = vti.speeds(DIRECTIONS.get(n), m.density());
      slowest = Math.min(slowest, speeds[0]);
      fastest = Math.max(fastest, BETWEEN_DIRECTIONS * speeds[2]);
    }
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

  /** The speed that the stiffest fluid's modulus would give the lightest solid. */
  public double acrossSeabed() {
    return Math.sqrt(stiffestFluid / lightestSolid);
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
