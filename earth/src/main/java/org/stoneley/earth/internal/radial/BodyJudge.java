package org.stoneley.earth.internal.radial;

import java.util.List;
import java.util.stream.DoubleStream;
import org.stoneley.earth.internal.radial.RadialModel.Knot;

/**
 * Tells from its speeds and densities whether a TauP velocity table is a whole planet or the top of
 * the Earth. Depths are in km.
 */
final class BodyJudge {
  /** Models of the Earth have vp within this part of ak135's, at a depth within so many km. */
  private static final double SPEED_SPREAD = 0.12;

  private static final double DEPTH_SPREAD = 60;
  private static final double EARTH_CMB = 2890;

  /** The radius of Venus, whose speeds cannot be told from the Earth's. */
  private static final double VENUS = 6052;

  /** The Moon, Io, Mercury and Mars, whose crusts and upper mantles may be like the Earth's. */
  private static final List<Double> ROCKY_RADII = List.of(1737.4, 1821.6, 2439.7, 3389.5);

  private static final double RADIUS_SPREAD = 0.005;

  /** Regional models go this deep, often without the mantle's rise in speed. */
  private static final double REGIONAL = 1000;

  /** Local models go this deep, often without a Moho. */
  private static final double LOCAL = 200;

  /** Below this, the Earth is compact rock. */
  private static final double COMPACT = 30;

  /** Ice carries P no faster, in km/s. */
  private static final double ICE_SPEED = 4.1;

  private static final double SLOWEST_MANTLE = 7;

  /** Compact rock lies between these densities, in g/cm³, down to the Earth's core. */
  private static final double LIGHTEST_ROCK = 2;

  private static final double DENSEST_ROCK = 6.5;

  /** Over a half-space, vp changes by less than this part. */
  private static final double PLAIN = 0.05;

  private final TauPTable table;
  private final double depth;
  private final Knot bottom;
  private final RadialModel own;
  private final RadialModel earth = RadialFiles.standard("ak135");

  private BodyJudge(TauPTable table) {
    this.table = table;
    depth = table.depth();
    bottom = table.knots.getFirst();
    own = new RadialModel("", table.knots);
  }

  static Body of(TauPTable table) {
    if (table.depth() > RadialRowRules.SURFACE - RadialRowRules.NEAR_CENTRE) {
      return Body.PLANET;
    }
    return table.stated == Body.UNKNOWN ? new BodyJudge(table).judge() : table.stated;
  }

  private Body judge() {
    if (Math.abs(depth - VENUS) < RadialRowRules.NEAR_CENTRE) {
      return Body.PLANET;
    }
    if (table.hasCore()) {
      return withCore();
    }
    if (depth <= RadialModel.THICKEST_CRUST) {
      return Body.EARTH;
    }
    if (hasAlienDensity()) {
      return Body.PLANET;
    }
    return depth <= REGIONAL ? shallow() : deep();
  }

  private Body withCore() {
    if (depth < EARTH_CMB - DEPTH_SPREAD || !hasEarthsCmb()) {
      return Body.PLANET;
    }
    return isEarthlike(depth) ? Body.EARTH : Body.UNKNOWN;
  }

  private Body shallow() {
    if (bottom.vp() >= SLOWEST_MANTLE) {
      return hasIceShell() ? Body.UNKNOWN : Body.EARTH;
    }
    if (hasIceShell()) {
      return depth > LOCAL ? Body.PLANET : Body.UNKNOWN;
    }
    // A half-space of crust is cut off at a depth such as 500 or 999, and a radius is seldom one.
    boolean cutOff = endsInHalfSpace() && Math.abs(Math.IEEEremainder(depth, 50)) <= 1;
    return bottom.vp() > ICE_SPEED && (depth <= LOCAL || cutOff) ? Body.EARTH : Body.UNKNOWN;
  }

  private Body deep() {
    if (isEarthlike(depth) && hasEarthsCmb()) {
      return Body.EARTH;
    }
    if (hasIceShell()
        || ROCKY_RADII.stream().anyMatch(radius -> Math.abs(depth / radius - 1) < RADIUS_SPREAD)) {
      return Body.PLANET;
    }
    if (Math.abs(depth - EARTH_CMB) < DEPTH_SPREAD) {
      return Body.EARTH;
    }
    if (!endsInHalfSpace()) {
      return isEarthlike(LOCAL) || hasEarthsCrust() ? Body.UNKNOWN : Body.PLANET;
    }
    // Just under the top, since a discontinuity may lie there.
    return hasEarthsCrust() && isEarthlike(halfSpaceTop() + 1) ? Body.EARTH : Body.UNKNOWN;
  }

  /** Ice, or iron above the Earth's core. One density in every row is only a placeholder. */
  private boolean hasAlienDensity() {
    List<Knot> given = table.knots.stream().filter(knot -> knot.density() > 0).toList();
    return given.stream().mapToDouble(Knot::density).distinct().count() > 1
        && given.stream()
            .filter(knot -> depthOf(knot) > COMPACT && depthOf(knot) < EARTH_CMB - DEPTH_SPREAD)
            // No planet has 100 g/cm³, so that is in kg/m³.
            .mapToDouble(knot -> knot.density() > 100 ? knot.density() / 1000 : knot.density())
            .anyMatch(density -> density < LIGHTEST_ROCK || density > DENSEST_ROCK);
  }

  private boolean hasIceShell() {
    return vp(COMPACT) <= ICE_SPEED && bottom.vp() > ICE_SPEED;
  }

  private boolean hasEarthsCrust() {
    return vp(1) < SLOWEST_MANTLE && vp(RadialModel.THICKEST_CRUST) >= RadialModel.MANTLE_SPEED;
  }

  /** Whether it has the Earth's speeds on both sides of the core's top, as far as it goes. */
  private boolean hasEarthsCmb() {
    return DoubleStream.of(EARTH_CMB - 2 * DEPTH_SPREAD, EARTH_CMB + 2 * DEPTH_SPREAD)
        .filter(at -> at <= depth)
        .allMatch(this::isEarthlike);
  }

  private boolean endsInHalfSpace() {
    return halfSpaceTop() < 0.75 * depth;
  }

  private double halfSpaceTop() {
    return table.knots.stream()
        .takeWhile(knot -> Math.abs(knot.vp() / bottom.vp() - 1) < PLAIN)
        .mapToDouble(BodyJudge::depthOf)
        .min()
        .orElse(depth);
  }

  private boolean isEarthlike(double at) {
    return DoubleStream.of(at - DEPTH_SPREAD, at, at + DEPTH_SPREAD)
        .mapToObj(
            near -> earth.at(Math.clamp(RadialRowRules.SURFACE - near, 0, RadialRowRules.SURFACE)))
        .anyMatch(there -> Math.abs(vp(at) / there.vp() - 1) < SPEED_SPREAD);
  }

  private double vp(double at) {
    return own.at(RadialRowRules.SURFACE - at).vp();
  }

  private static double depthOf(Knot knot) {
    return RadialRowRules.SURFACE - knot.radius();
  }
}
