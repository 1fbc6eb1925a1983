package org.stoneley.waves.internal.fd.points;

import java.util.ArrayList;
import java.util.List;
import org.stoneley.compute.internal.kernel.Gather.Taps;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.waves.internal.fd.grid.Grid;
import org.stoneley.waves.internal.fd.grid.GridAxis;
import org.stoneley.waves.internal.fd.grid.Interpolator;
import org.stoneley.waves.internal.fd.grid.Site;
import org.stoneley.waves.internal.fd.grid.Slab.End;
import org.stoneley.waves.internal.fd.physics.Component;

/**
 * The terms that give a quantity at a position.
 *
 * <p>Pressure and horizontal velocity have no points on a free surface or a break, which is where
 * most instruments stand. Extrapolating to there alone would cost some per cent. But the equations
 * give their vertical slope from the fields that do live there, and with it the error is small.
 */
public final class Probes {
  /** Within this many cells of a closed end, the slope there is used. */
  private static final double NEAR = 2.5;

  private final Grid grid;
  private final EarthModel model;
  private final GridAxis z;

  public Probes(Grid grid, EarthModel model) {
    this.grid = grid;
    this.model = model;
    z = grid.axis(2);
  }

  Grid grid() {
    return grid;
  }

  Material material(Vec3 at) {
    return model.at(at);
  }

  List<Term> velocity(Vec3 at, int axis) {
    Component component = Component.velocity(axis);
    int face = nearEnd(at);
    if (axis == 2 || face < 0) {
      return List.of(plain(component, at, 1));
    }
    Interpolator.Sloped down = sloped(at, face);
    List<Term> terms = new ArrayList<>(List.of(term(component, at, down.taps(), 1, false)));
    Material material = model.at(at);
    // A fluid has no vorticity, and a solid's shear strain follows from its stress.
    Taps across = grid.interpolator(axis).slopeAt(at.get(axis));
    Taps along = grid.interpolator(1 - axis).at(false, at.get(1 - axis));
    terms.add(
        new Term(
            Component.VZ,
            axis == 0 ? across : along,
            axis == 0 ? along : across,
            only(face),
            (material.isFluid() ? 1 : -1) * down.slope(),
            false));
    if (strainShare(at, face) > 0) {
      double scale = down.slope() / rigidity(material);
      terms.add(term(Component.stress(axis, 2), at, only(face), scale, true));
    }
    return terms;
  }

  List<Term> pressure(Vec3 at) {
    Material material = model.at(at);
    if (!material.isFluid()) {
      return List.of(
          plain(Component.XX, at, -1.0 / 3),
          plain(Component.YY, at, -1.0 / 3),
          plain(Component.ZZ, at, -1.0 / 3));
    }
    int face = nearEnd(at);
    if (face < 0) {
      return List.of(plain(Component.ZZ, at, -1));
    }
    Interpolator.Sloped down = sloped(at, face);
    return List.of(
        term(Component.ZZ, at, down.taps(), -1, false),
        term(Component.VZ, at, only(face), -material.density() * down.slope(), true));
  }

  /** The weights for a strain, on the points of the stress with the same indices. */
  Term strain(Vec3 at, Component component) {
    Term term = plain(component, at, 1);
    float[] weights = term.z().weights();
    for (int t = 0; component.site().onFace(2) && t < weights.length; t++) {
      if (isEnd(z.slabAt(at.z()), term.z().first() + t)) {
        weights[t] *= (float) strainShare(at, term.z().first() + t);
      }
    }
    return term;
  }

  /** The shear strain on a position's side of a closed end, over the face's mean strain. */
  private double strainShare(Vec3 at, int face) {
    if (face == 0) {
      return 0;
    }
    double depth = z.position(true, face);
    double before = z.weightBefore(z.slabAt(depth)) / z.weight(true, face);
    double above = rigidity(model.at(new Vec3(at.x(), at.y(), z.position(false, face - 1))));
    double below = rigidity(model.at(new Vec3(at.x(), at.y(), z.position(false, face))));
    double mean = 1 / (before / above + (1 - before) / below);
    return mean == 0 || model.at(at).isFluid() ? 0 : mean / (at.z() < depth ? above : below);
  }

  private static double rigidity(Material material) {
    return material.density() * material.vs() * material.vs();
  }

  private boolean isEnd(int slab, int face) {
    return (face == z.firstCell(slab) && z.slabs().get(slab).low() == End.CLOSED)
        || (face == z.firstCell(slab + 1) && z.slabs().get(slab).high() == End.CLOSED);
  }

  /** The face of the nearest closed end, if that is near, or else -1. */
  private int nearEnd(Vec3 at) {
    int slab = z.slabAt(at.z());
    int nearest = -1;
    double distance = NEAR * z.slabs().get(slab).spacing();
    for (int face : new int[] {z.firstCell(slab), z.firstCell(slab + 1)}) {
      if (isEnd(slab, face) && Math.abs(z.position(true, face) - at.z()) < distance) {
        nearest = face;
        distance = Math.abs(z.position(true, face) - at.z());
      }
    }
    return nearest;
  }

  private Interpolator.Sloped sloped(Vec3 at, int face) {
    return grid.interpolator(2).withSlope(z.slabAt(at.z()), at.z(), z.position(true, face));
  }

  private static Taps only(int index) {
    return new Taps(index, new float[] {1});
  }

  private Term plain(Component component, Vec3 at, double scale) {
    Taps down = grid.interpolator(2).at(component.site().onFace(2), at.z());
    return term(component, at, down, scale, false);
  }

  private Term term(Component component, Vec3 at, Taps down, double scale, boolean rate) {
    Site site = component.site();
    return new Term(
        component,
        grid.interpolator(0).at(site.onFace(0), at.x()),
        grid.interpolator(1).at(site.onFace(1), at.y()),
        down,
        scale,
        rate);
  }
}
