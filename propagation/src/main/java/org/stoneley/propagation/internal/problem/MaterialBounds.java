package org.stoneley.propagation.internal.problem;

import static org.stoneley.base.internal.Numbers.show;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.stoneley.earth.ModelBounds;
import org.stoneley.earth.ModelBounds.Interval;
import org.stoneley.earth.Property;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.formats.BadValueException;

/**
 * The range of each property among the fluids and among the solids that a plan serves. A map is
 * empty where there is no such material.
 */
public record MaterialBounds(Map<Property, Interval> fluid, Map<Property, Interval> solid)
    implements Serializable {
  /** A model in single precision may pass a bound by this share. */
  private static final double ROUNDING = 1e-6;

  /** Bounds that lie so many times under a model are in km/s or g/cm³. */
  private static final double OTHER_UNIT = 100;

  private static final List<Property> PROPERTIES =
      List.copyOf(EnumSet.range(Property.VP, Property.ABSORPTION));

  /** Less loss needs nothing more of a plan. */
  private static final Set<Property> QUALITIES = EnumSet.of(Property.QP, Property.QS);

  /**
   * The user's bounds, with the model's own ranges for the rest.
   *
   * @throws BadValueException if the model lies outside them
   */
  public static MaterialBounds of(EarthModel model, ModelBounds given) {
    MaterialBounds own = of(model);
    Map<Property, Interval> fluid = new EnumMap<>(own.fluid);
    Map<Property, Interval> solid = new EnumMap<>(own.solid);
    Map<Property, Interval> bounded = solid.isEmpty() ? fluid : solid;
    for (Property shear : List.of(Property.VS, Property.QS)) {
      if (solid.isEmpty() && given.ranges().containsKey(shear)) {
        throw new BadValueException(
            shear.toString(),
            "it has bounds, but the model is all fluid. Plan with a solid model.");
      }
    }
    for (Map<Property, Interval> ranges : List.of(fluid, solid)) {
      QUALITIES.forEach(q -> ranges.computeIfPresent(q, (_, range) -> from(range.low())));
    }
    bounded.putAll(given.ranges());
    if (!solid.isEmpty() && !given.ranges().containsKey(Property.QP)) {
      // Where no qp is given, a solid has that of shear alone, which is always over its qs.
      solid.put(
          Property.QP,
          from(Math.min(range(solid, Property.QP).low(), range(solid, Property.QS).low())));
    }
    MaterialBounds bounds = new MaterialBounds(fluid, solid);
    bounds.requireHolds(own);
    return bounds;
  }

  /** The ranges of a layered or gridded model. */
  public static MaterialBounds of(EarthModel model) {
    Scan fluid = new Scan();
    Scan solid = new Scan();
    Consumer<Material> include = material -> (material.isFluid() ? fluid : solid).add(material);
    if (model instanceof GriddedModel grid) {
      int ny = grid.count(1);
      int nz = grid.count(2);
      for (int column = 0, columns = grid.count(0) * ny; column < columns; column++) {
        for (int k = 0; k < nz; k++) {
          include.accept(grid.sample(column / ny, column % ny, k));
        }
      }
    } else {
      ((LayeredModel) model).layers().forEach(include);
    }
    return new MaterialBounds(fluid.ranges(), solid.ranges());
  }

  /** Refuses the ranges of a model that leaves these bounds. */
  public void requireHolds(MaterialBounds model) {
    requireHolds(fluid, model.fluid, "fluid");
    requireHolds(solid, model.solid, "solid");
  }

  private void requireHolds(
      Map<Property, Interval> allowed, Map<Property, Interval> found, String kind) {
    if (allowed.isEmpty() != found.isEmpty()) {
      throw new BadValueException(
          "model",
          "it has %s %s, unlike the model that was planned for. Keep vs at 0 in the water and only there, or plan a new propagator with this model."
              .formatted(found.isEmpty() ? "no" : "a", kind));
    }
    found.forEach((property, range) -> {
      Interval bound = range(allowed, property);
      boolean under = range.low() < bound.low() * (1 - ROUNDING);
      if (under || range.high() > bound.high() * (1 + ROUNDING)) {
        boolean water = !solid.isEmpty() && kind.equals("fluid");
        throw new BadValueException(
            property.toString(),
            "the model's %s reaches %s, outside the bounds of %s to %s that are planned for. %s"
                .formatted(
                    kind,
                    show(under ? range.low() : range.high()),
                    show(bound.low()),
                    show(bound.high()),
                    water
                        ? "Water over rock keeps the range that it was planned with, so look for a seabed that has moved."
                        : cure(bound, range)));
      }
    });
  }

  private static String cure(Interval bound, Interval found) {
    if (found.low() > OTHER_UNIT * bound.high()) {
      return "Give the bounds in SI units.";
    }
    return bound.low() == bound.high()
        ? "Give this property bounds, if it is to change."
        : "Clip the model, or plan with wider bounds.";
  }

  /** Materials at the corners of the bounds, which have the extremes of every modulus and speed. */
  public List<Material> corners(boolean ofFluid) {
    Map<Property, Interval> ranges = ofFluid ? fluid : solid;
    List<Material> corners = new ArrayList<>();
    for (int corner = 0; corner < 8 && !ranges.isEmpty(); corner++) {
      double vp = end(ranges, Property.VP, corner & 1);
      corners.add(
          new Material(
              vp,
              // A faster shear wave would leave no bulk modulus.
              Math.min(end(ranges, Property.VS, corner & 2), vp * Math.sqrt(0.75)),
              end(ranges, Property.DENSITY, corner & 4),
              range(ranges, Property.QP).low(),
              range(ranges, Property.QS).low(),
              null,
              range(ranges, Property.NONLINEARITY).high(),
              end(ranges, Property.ABSORPTION, corner & 1)));
    }
    return corners;
  }

  /** Whether any model may have Q. */
  public boolean isLossy() {
    return corners(true).stream().anyMatch(Material::hasQ)
        || corners(false).stream().anyMatch(Material::hasQ);
  }

  private static double end(Map<Property, Interval> ranges, Property property, int high) {
    Interval range = range(ranges, property);
    return high == 0 ? range.low() : range.high();
  }

  private static Interval range(Map<Property, Interval> ranges, Property property) {
    return Objects.requireNonNull(ranges.get(property));
  }

  private static Interval from(double low) {
    return new Interval(low, Double.POSITIVE_INFINITY);
  }

  /** The running extremes of some materials. */
  private static final class Scan {
    private final double[] low = new double[PROPERTIES.size()];
    private final double[] high = new double[PROPERTIES.size()];
    private boolean any;

    void add(Material m) {
      double qs = m.isFluid() ? Double.POSITIVE_INFINITY : m.qs();
      double[] values = {m.vp(), m.vs(), m.density(), m.qp(), qs, m.nonlinearity(), m.absorption()};
      for (int p = 0; p < values.length; p++) {
        low[p] = any ? Math.min(low[p], values[p]) : values[p];
        high[p] = Math.max(high[p], values[p]);
      }
      any = true;
    }

    Map<Property, Interval> ranges() {
      Map<Property, Interval> ranges = new EnumMap<>(Property.class);
      for (int p = 0; any && p < low.length; p++) {
        ranges.put(PROPERTIES.get(p), new Interval(low[p], high[p]));
      }
      return ranges;
    }
  }
}
