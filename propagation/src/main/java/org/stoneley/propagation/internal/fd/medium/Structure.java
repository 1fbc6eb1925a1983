package org.stoneley.propagation.internal.fd.medium;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleToIntFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Plane;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.GridInterfaces;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.internal.problem.SampledLayers;

/**
 * The interfaces of a model as the finite-difference planner sees them, before any spacing is
 * chosen. {@link Layering} then decides how a grid treats each.
 *
 * @param jumps the level interfaces, from the top down
 * @param rough the largest other jump that is level
 * @param dipping the largest jump that is not
 * @param slant the largest {@code sin(2 dip)} of those
 * @param seabed the boundary between fluid and solid, unless it is level or there is none
 * @param thinnest the thickness of what lies between two of that boundary's faces
 * @param ramp the least width of a jump that dips: the spacing of a 2D grid's samples, and else 0
 */
public record Structure(
    List<Jump> jumps,
    Contrast rough,
    Contrast dipping,
    double slant,
    @Nullable FluidBoundary seabed,
    double thinnest,
    double ramp,
    Materials materials) {

  /** In cells: a thicker ramp puts all the materials of one side into the cells of the other. */
  private static final double THIN_RAMP = 1.0 / 16;

  /** The logarithm of the ratio of rigidities from which a ramp's middle is a poor place for it. */
  private static final double STRONG_RAMP = 2;

  private static final int RAMP_POINTS = 256;

  /**
   * A level interface. In a grid the change is spread over a thickness.
   *
   * @param blur the misfit of a break in that ramp, over the square of the angular frequency
   */
  record Jump(double depth, Contrast size, double thickness, double blur) {}

  /** The range of the materials between two depths, as cells of a size hold them. */
  public interface Materials {
    FdMaterialRange between(double top, double bottom, double spacing);
  }

  /** Measures a model. A grid's jumps are those that cells of about this size would see. */
  public static Structure of(
      EarthModel model, FdMaterialRange materialRange, Domain domain, double spacing) {
    var boundary = new FluidBoundary(model, domain);
    boolean slopes = materialRange.hasFluid() && materialRange.hasSolid() && boundary.slopes();
    Structure found =
        switch (model) {
          case LayeredModel layered ->
              ofLayers(
                  slopes
                      ? List.of(
                          LayerContacts.side(layered, true), LayerContacts.side(layered, false))
                      : List.of(layered),
                  domain);
          case GriddedModel gridded -> ofGrid(gridded, materialRange, domain, spacing);
          default -> throw new IllegalArgumentException("The method fd takes layers or a grid");
        };
    if (!slopes) {
      return found;
    }
    // The two wavefields need cells of one height, so every level jump is averaged.
    Contrast level =
        found.jumps.stream()
            .map(Jump::size)
            .filter(size -> !size.isFluidOnSolid())
            .reduce(found.rough, Contrast::max);
    return new Structure(
        List.of(),
        level,
        found.dipping,
        found.slant,
        boundary,
        boundary.thinnest(),
        found.ramp,
        (_, _, _) -> materialRange);
  }

  /** The same interfaces, between materials whose ranges are widened. */
  public Structure widened(UnaryOperator<FdMaterialRange> wider) {
    return new Structure(
        jumps,
        rough,
        dipping,
        slant,
        seabed,
        thinnest,
        ramp,
        (top, bottom, spacing) -> wider.apply(materials.between(top, bottom, spacing)));
  }

  /** The depths of all level interfaces. */
  public List<Double> levelDepths() {
    return jumps.stream().map(Jump::depth).toList();
  }

  /** The largest blur of the jumps at some depths. */
  public double blurAt(List<Double> breaks) {
    return jumps.stream()
        .filter(jump -> breaks.contains(jump.depth))
        .mapToDouble(Jump::blur)
        .max()
        .orElse(0);
  }

  /** The depths of the level boundaries between fluid and solid. */
  public List<Double> levelSeabeds() {
    return jumps.stream().filter(jump -> jump.size.isFluidOnSolid()).map(Jump::depth).toList();
  }

  /** Whether the top of the model is a fluid, where no seabed slopes. */
  public boolean startsInFluid() {
    double bottom = levelSeabeds().stream().findFirst().orElse(Double.POSITIVE_INFINITY);
    return materials.between(Double.NEGATIVE_INFINITY, bottom, Double.POSITIVE_INFINITY).hasFluid();
  }

  private static Structure ofLayers(List<LayeredModel> sides, Domain domain) {
    List<Jump> jumps = new ArrayList<>();
    Contrast dipping = Contrast.NONE;
    double slant = 0;
    for (LayeredModel model : sides) {
      for (int i = 0; i < model.planes().size(); i++) {
        Plane plane = model.planes().get(i);
        if (plane.isHorizontal()) {
          jumps.add(new Jump(plane.point().z(), LayerContacts.contrastAt(model, i), 0, 0));
        } else {
          dipping = dipping.max(LayerContacts.contrastAt(model, i));
          slant = Math.max(slant, slant(plane.normal()));
        }
      }
    }
    return new Structure(
        jumps,
        Contrast.NONE,
        dipping,
        slant,
        null,
        Double.POSITIVE_INFINITY,
        0,
        (top, bottom, _) -> between(sides.getFirst(), domain, top, bottom));
  }

  /** A dipping interface may bring its layer anywhere, but for the other side of a seabed. */
  private static FdMaterialRange between(
      LayeredModel model, Domain domain, double top, double bottom) {
    List<Material> found = new ArrayList<>(List.of(model.layers().getFirst()));
    for (int i = 0; i < model.planes().size(); i++) {
      Plane plane = model.planes().get(i);
      Material below = model.layers().get(i + 1);
      if (plane.isHorizontal() && plane.point().z() <= top) {
        found.clear();
      }
      if (plane.isHorizontal()
          ? plane.point().z() < bottom
          : Stream.of(top, Math.nextDown(bottom))
              .anyMatch(z -> isFluidAt(model, domain, z) == below.isFluid())) {
        found.add(below);
      }
    }
    return FdMaterialRange.of(found);
  }

  /** Whether a model whose seabeds are level is fluid at a depth. */
  static boolean isFluidAt(LayeredModel model, Domain domain, double z) {
    return model.at(domain.bounds().nearest(new Vec3(0, 0, z))).isFluid();
  }

  private static Structure ofGrid(
      GriddedModel model, FdMaterialRange materialRange, Domain domain, double spacing) {
    double step = model.spacing().z();
    DoubleToIntFunction below =
        z -> Math.clamp((long) Math.ceil((z - model.origin().z()) / step), 0, model.count(2));
    List<Jump> jumps = new ArrayList<>();
    for (GridInterfaces.LevelJump jump : model.interfaces().levelJumps()) {
      int k = below.applyAsInt(jump.depth());
      Material upper = model.sample(0, 0, k - 1);
      Material lower = model.sample(0, 0, k);
      Contrast size = Contrast.between(upper, lower);
      double thickness = size.isFluidOnSolid() ? 0 : step;
      if (jump.depth() > domain.low().z() && jump.depth() <= domain.high().z()) {
        double depth = jump.depth() + step * towardsSoft(upper, lower);
        jumps.add(
            new Jump(
                Math.clamp(depth, Math.nextUp(domain.low().z()), domain.high().z()),
                size,
                thickness,
                SampledLayers.misfitOfBreak(upper, lower, thickness)));
      }
    }
    GridJumps others =
        GridJumps.of(
            model,
            spacing,
            jumps.stream().map(jump -> below.applyAsInt(jump.depth)).collect(Collectors.toSet()));
    boolean level = others.normal().x() == 0 && others.normal().y() == 0;
    List<FdMaterialRange> byDepth = jumps.isEmpty() ? List.of() : FdMaterialRange.byDepth(model);
    Materials materials =
        (top, bottom, cell) -> {
          if (jumps.isEmpty()) {
            return materialRange;
          }
          // Half of a jump's ramp lies in the cells on each side, which can be narrow.
          int first = below.applyAsInt(top);
          int end = below.applyAsInt(bottom);
          List<FdMaterialRange> own = byDepth.subList(first, end);
          FdMaterialRange wider =
              FdMaterialRange.ofAll(
                  own, byDepth.subList(Math.max(0, first - 1), Math.min(byDepth.size(), end + 1)));
          double share = step / (THIN_RAMP * cell);
          return share > 1
              ? wider
              : FdMaterialRange.ofAll(own, List.of()).stiffenedBy(wider, share / 2);
        };
    return new Structure(
        jumps,
        level ? others.largest() : Contrast.NONE,
        level ? Contrast.NONE : others.largest(),
        slant(others.normal()),
        null,
        Double.POSITIVE_INFINITY,
        domain.is2D() ? Math.min(model.spacing().x(), step) : 0,
        materials);
  }

  /**
   * How far below the middle of a ramp between solids, as a share of it, a jump has the same shear
   * compliance. Most of a ramp is nearly as stiff as its stiff end, and a receiver there moves with
   * that side.
   */
  private static double towardsSoft(Material above, Material below) {
    if (above.isFluid()
        || below.isFluid()
        || Contrast.between(above, below).shear() < STRONG_RAMP) {
      return 0;
    }
    DoubleUnaryOperator compliance =
        share -> {
          double vs = above.vs() + share * (below.vs() - above.vs());
          return 1 / ((above.density() + share * (below.density() - above.density())) * vs * vs);
        };
    double mean =
        IntStream.range(0, RAMP_POINTS)
                .mapToDouble(n -> compliance.applyAsDouble((n + 0.5) / RAMP_POINTS))
                .sum()
            / RAMP_POINTS;
    double last = compliance.applyAsDouble(1);
    return (mean - last) / (compliance.applyAsDouble(0) - last) - 0.5;
  }

  /** How far a unit normal is from every axis: {@code sin(2 dip)} for a dip along x or y. */
  private static double slant(Vec3 normal) {
    double x = normal.x() * normal.x();
    double y = normal.y() * normal.y();
    double z = normal.z() * normal.z();
    return Math.min(1, 2 * Math.sqrt(x * y + y * z + z * x));
  }
}
