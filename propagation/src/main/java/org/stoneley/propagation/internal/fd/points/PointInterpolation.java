package org.stoneley.propagation.internal.fd.points;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.stoneley.base.Bounds;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.kernel.Gather.Taps;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.internal.fd.grid.FdAxis;
import org.stoneley.propagation.internal.fd.grid.FdGrid;
import org.stoneley.propagation.internal.fd.grid.Interpolator;
import org.stoneley.propagation.internal.fd.grid.Slab.End;
import org.stoneley.propagation.internal.fd.grid.Stagger;
import org.stoneley.propagation.internal.fd.physics.FdDiscretization;
import org.stoneley.propagation.internal.fd.physics.FieldComponent;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * The finite-difference interpolation stencils that give pressure or velocity at a source or
 * receiver.
 *
 * <p>Pressure and horizontal velocity have no points on a free surface or a break, which is where
 * most instruments stand. Extrapolating to there alone would cost some per cent. But the equations
 * give their vertical slope from the fields that do live there, and with it the error is small.
 */
public final class PointInterpolation {
  /** Within this many cells of a closed end, the slope there is used. */
  private static final double NEAR = 2.5;

  private static final int SHORTEST_FIT = 3;

  /** The least ratio of rigidities at which the stiff side of a break tells its motion better. */
  private static final double ANCHORING = 4;

  /** A share of a cell that only tells the two sides of a break apart. */
  private static final double HAIR = 1e-6;

  private record Fit(Interpolator vertical, double depth, int face) {}

  /** Each is a least-squares fit, and most of a spread's receivers lie at one depth. */
  private final Map<Fit, Interpolator.Sloped> fits = new ConcurrentHashMap<>();

  private final FdGrid grid;
  private final EarthModel model;
  private final FdAxis z;
  private final CutInterfaces cuts;

  /** The grid's coordinates of the moments. */
  private final List<Vec3> moments;

  public PointInterpolation(FdDiscretization discretization, EarthModel model, Problem problem) {
    grid = discretization.grid();
    cuts = new CutInterfaces(discretization, model, problem.domain());
    moments =
        problem.sources().stream()
            .filter(Source.Moment.class::isInstance)
            .map(source -> grid.coordinates(source.position()))
            .toList();
    this.model = model;
    z = grid.axis(2);
  }

  FdGrid grid() {
    return grid;
  }

  Material material(Vec3 at) {
    return model.at(at);
  }

  List<PointStencil> velocity(Vec3 at, int axis) {
    FieldComponent component = FieldComponent.velocity(axis);
    if (!grid.spanned().contains(axis) && model.at(at).isFluid()) {
      return List.of(); // A fluid has no SH waves.
    }
    return onOwnSide(
        at,
        cuts.atSeabed(component, at, 1, model.at(at).isFluid())
            .or(() -> cuts.atJump(component, at, 1))
            .orElseGet(() -> anchoredVelocity(at, axis)));
  }

  List<PointStencil> pressure(Vec3 at) {
    if (model.at(at).isFluid()) {
      return onOwnSide(
          at,
          cuts.atSeabed(FieldComponent.ZZ, at, -1, false)
              .or(() -> cuts.atJump(FieldComponent.ZZ, at, -1))
              .orElseGet(() -> smoothPressure(at)));
    }
    double mean = -1.0 / grid.spanned().size();
    return grid.spanned().stream()
        .map(axis -> FieldComponent.stress(axis, axis))
        .flatMap(part ->
            cuts
                .atSeabed(part, at, mean, true)
                .or(() -> cuts.atJump(part, at, mean))
                .orElseGet(() -> List.of(plain(part, grid.coordinates(at), mean)))
                .stream())
        .toList();
  }

  /**
   * The weights for a strain, on the points of the stress with the same indices. A term that is a
   * rate is of that stress itself.
   *
   * @param alone whether the point is not one of a fault, whose sum across a jump is smooth
   */
  List<PointStencil> strain(Vec3 at, FieldComponent component, boolean alone) {
    return cuts.atSeabed(component, at, 1, false)
        .or(() -> alone ? cuts.atJump(component, at, 1) : Optional.empty())
        .orElseGet(() -> smoothStrain(at, component));
  }

  /** Moves the terms of a place in a fluid to its own wavefield, if it has one. */
  private List<PointStencil> onOwnSide(Vec3 at, List<PointStencil> terms) {
    return cuts.hasSeabed() && model.at(at).isFluid()
        ? terms.stream().map(term -> term.on(term.component().inFluid())).toList()
        : terms;
  }

  /**
   * Soft ground hardly moves where it is welded to stiff ground, so there the error of
   * extrapolating its field is large beside the motion itself. But both sides move alike at the
   * break. The difference between their values there corrects a place between it and the soft
   * side's first point.
   */
  private List<PointStencil> anchoredVelocity(Vec3 place, int axis) {
    List<PointStencil> terms = smoothVelocity(place, axis);
    Vec3 at = grid.coordinates(place);
    int face = nearEnd(at);
    if (axis == 2 || face <= 0) {
      return terms;
    }
    double end = z.position(true, face);
    double toFirst = z.position(false, at.z() < end ? face - 1 : face) - end;
    double share = 1 - (at.z() - end) / toFirst;
    Vec3 near = Bounds.with(place, 2, grid.mapping(2).place(end + HAIR * toFirst));
    Vec3 far = Bounds.with(place, 2, grid.mapping(2).place(end - HAIR * toFirst));
    double own = rigidity(beside(near, face));
    if (share <= 0 || own == 0 || rigidity(beside(far, face)) < ANCHORING * own) {
      return terms;
    }
    return Stream.of(
            terms.stream(),
            smoothVelocity(far, axis).stream().map(term -> term.times(share)),
            smoothVelocity(near, axis).stream().map(term -> term.times(-share)))
        .flatMap(some -> some)
        .toList();
  }

  private List<PointStencil> smoothVelocity(Vec3 place, int axis) {
    Vec3 at = grid.coordinates(place);
    FieldComponent component = FieldComponent.velocity(axis);
    int face = nearEnd(at);
    Interpolator vertical = clearOfMoments(at);
    if (axis == 2 || face < 0) {
      return List.of(term(component, at, vertical.at(axis == 2, at.z()), 1, false));
    }
    Interpolator.Sloped down = sloped(vertical, at, face);
    List<PointStencil> terms = new ArrayList<>(List.of(term(component, at, down.taps(), 1, false)));
    Material material = beside(place, face);
    double slope = down.slope() * grid.mapping(2).width(true, face);
    double share = strainShare(place, face);
    double bySlopes = share > 0 ? partBySlopes(place, face) : 0;
    // A fluid has no vorticity, and a solid's shear strain follows from its stress.
    if (grid.spanned().contains(axis)) {
      Taps across = grid.interpolator(axis, at).slopeAt(at.get(axis));
      Taps along = grid.interpolator(1 - axis, at).at(false, at.get(1 - axis));
      terms.add(
          new PointStencil(
              FieldComponent.VZ,
              axis == 0 ? across : along,
              axis == 0 ? along : across,
              only(face),
              (material.isFluid() ? 1 : bySlopes * share - 1)
                  * slope
                  / grid.mapping(axis).widthNear(place.get(axis)),
              false));
    }
    if (share > 0) {
      double scale = (1 - bySlopes) * slope / rigidity(material);
      terms.add(term(FieldComponent.stress(axis, 2), at, only(face), scale, true));
    }
    if (bySlopes > 0) {
      terms.add(term(component, at, derivativeAt(face), bySlopes * share * down.slope(), false));
    }
    return terms;
  }

  /**
   * With attenuation, the strain on one side of a face follows from its stress with an error of the
   * side's 1/Q, and from the slopes of velocity with that less the face's 1/Q. This part of the
   * second, with the rest of the first, cancels the two.
   */
  private double partBySlopes(Vec3 place, int face) {
    double own = 1 / beside(place, face).qs();
    return own == 0
        ? 0
        : own
            * meanAt(place, face, m -> 1 / rigidity(m))
            / meanAt(place, face, m -> 1 / (m.qs() * rigidity(m)));
  }

  /** The scheme's own vertical derivative at a face. */
  private Taps derivativeAt(int face) {
    int first = Math.max(0, face - grid.stencil().radius());
    float[] weights = new float[Math.min(z.cells(), face + grid.stencil().radius()) - first];
    for (int t = 0; t < weights.length; t++) {
      weights[t] = (float) z.derivative(true, face, first + t - face);
    }
    return new Taps(first, weights);
  }

  /** A one-sided fit is long, and must stop short of a moment, whose field is not in the band. */
  private Interpolator clearOfMoments(Vec3 at) {
    double reach = (grid.sinc().radius() + 1) * grid.spacing();
    int most =
        moments.stream()
            .filter(moment ->
                Math.max(Math.abs(moment.x() - at.x()), Math.abs(moment.y() - at.y())) < reach)
            .filter(moment -> z.slabAt(moment.z()) == z.slabAt(at.z()))
            .mapToInt(moment ->
                Math.max(
                    SHORTEST_FIT, Math.abs(z.cellAt(moment.z()) - z.cellAt(at.z())) - SHORTEST_FIT))
            .min()
            .orElse(Integer.MAX_VALUE);
    return nearEnd(at) < 0 ? grid.interpolator(2, at) : grid.interpolator(2, at).withMost(most);
  }

  private List<PointStencil> smoothPressure(Vec3 place) {
    Vec3 at = grid.coordinates(place);
    int face = nearEnd(at);
    if (face < 0) {
      return List.of(plain(FieldComponent.ZZ, at, -1));
    }
    Interpolator.Sloped down = sloped(grid.interpolator(2, at), at, face);
    return List.of(
        term(FieldComponent.ZZ, at, down.taps(), -1, false),
        term(
            FieldComponent.VZ,
            at,
            only(face),
            -beside(place, face).density() * down.slope() * grid.mapping(2).width(true, face),
            true));
  }

  /** At a lossy break, part of the shear strain follows from the stress, as for a velocity. */
  private List<PointStencil> smoothStrain(Vec3 place, FieldComponent component) {
    Vec3 at = grid.coordinates(place);
    PointStencil term = plain(component, at, 1);
    List<PointStencil> terms = new ArrayList<>(List.of(term));
    float[] weights = term.z().weights();
    for (int t = 0; component.stagger().onFace(2) && t < weights.length; t++) {
      int face = term.z().first() + t;
      if (isEnd(z.slabAt(at.z()), face)) {
        double share = strainShare(place, face);
        if (share > 0 && meanAt(place, face, m -> 1 / m.qs()) > 0) {
          double bySlopes = partBySlopes(place, face);
          double scale = weights[t] * (1 - bySlopes) / rigidity(beside(place, face));
          terms.add(term(component, at, only(face), scale, true));
          share *= bySlopes;
        }
        weights[t] *= (float) share;
      }
    }
    return terms;
  }

  /** The shear strain on a position's side of a closed end, over the face's mean strain. */
  private double strainShare(Vec3 place, int face) {
    if (face == 0) {
      return 0;
    }
    double mean = 1 / meanAt(place, face, m -> 1 / rigidity(m));
    return mean == 0 ? 0 : mean / rigidity(beside(place, face));
  }

  /** The mean of a property over the two sides of a closed end, by their parts of its face. */
  private double meanAt(Vec3 place, int face, ToDoubleFunction<Material> property) {
    double before = z.weightBefore(z.slabAt(z.position(true, face))) / z.weight(true, face);
    return before * property.applyAsDouble(inCell(place, face - 1))
        + (1 - before) * property.applyAsDouble(inCell(place, face));
  }

  /**
   * The material of the cell at a closed end, on a place's side. A grid blends the two at the end.
   */
  private Material beside(Vec3 place, int face) {
    return inCell(
        place, grid.mapping(2).coordinate(place.z()) < z.position(true, face) ? face - 1 : face);
  }

  private Material inCell(Vec3 place, int cell) {
    return model.at(Bounds.with(place, 2, grid.place(Stagger.NORMAL, 2, cell)));
  }

  private static double rigidity(Material material) {
    return material.verticalSModulus();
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

  private Interpolator.Sloped sloped(Interpolator vertical, Vec3 at, int face) {
    return fits.computeIfAbsent(
        new Fit(vertical, at.z(), face),
        _ -> vertical.withSlope(z.slabAt(at.z()), at.z(), z.position(true, face)));
  }

  private static Taps only(int index) {
    return new Taps(index, new float[] {1});
  }

  private PointStencil plain(FieldComponent component, Vec3 at, double scale) {
    Taps down = grid.interpolator(2, at).at(component.stagger().onFace(2), at.z());
    return term(component, at, down, scale, false);
  }

  private PointStencil term(
      FieldComponent component, Vec3 at, Taps down, double scale, boolean rate) {
    Stagger stagger = component.stagger();
    return new PointStencil(
        component,
        grid.interpolator(0, at).at(stagger.onFace(0), at.x()),
        grid.interpolator(1, at).at(stagger.onFace(1), at.y()),
        down,
        scale,
        rate);
  }
}
