package org.stoneley.earth;

import static org.stoneley.base.internal.Numbers.show;

import java.io.Serializable;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.stoneley.earth.internal.MaterialRules;
import org.stoneley.formats.BadValueException;

/**
 * The ranges that models may span, for a propagator that is to take one model after another. Wider
 * bounds cost time: the lowest speed sets the spacing, and the highest the time step.
 *
 * {@snippet :
 * ModelBounds bounds = ModelBounds.of(Property.VP, 1500, 4700).and(Property.VS, 600, 2700);
 * }
 *
 * <p>A property with no range here keeps the range that it has in the model that the propagator is
 * planned with. Where that model has both water and rock, the bounds are the rock's, and the water
 * keeps its own ranges.
 */
public record ModelBounds(Map<Property, Interval> ranges) implements Serializable {
  private static final Set<Property> BOUNDED = EnumSet.range(Property.VP, Property.QS);

  /** The values from {@code low} to {@code high}, both included. */
  public record Interval(double low, double high) implements Serializable {}

  public ModelBounds {
    ranges = Map.copyOf(ranges);
    ranges.forEach(ModelBounds::check);
  }

  /** Bounds on vp, vs, density, qp or qs. A Q's {@code high} may be infinite. */
  public static ModelBounds of(Property property, double low, double high) {
    return new ModelBounds(Map.of(property, new Interval(low, high)));
  }

  /** These bounds, with those of one more property. */
  public ModelBounds and(Property property, double low, double high) {
    Map<Property, Interval> more = new HashMap<>(ranges);
    more.put(property, new Interval(low, high));
    return new ModelBounds(more);
  }

  private static void check(Property property, Interval range) {
    if (!BOUNDED.contains(property)) {
      throw new BadValueException(
          property.toString(), "only vp, vs, density, qp and qs take bounds.");
    }
    boolean quality = property == Property.QP || property == Property.QS;
    boolean sound =
        quality
            ? range.low >= MaterialRules.LOWEST_Q
            : range.low > 0 && Double.isFinite(range.high);
    if (!(sound && range.low <= range.high)) {
      throw new BadValueException(
          property.toString(),
          "found bounds of %s to %s. Give the lower first, and %s."
              .formatted(
                  show(range.low),
                  show(range.high),
                  quality
                      ? "a Q of " + show(MaterialRules.LOWEST_Q) + " or more"
                      : "finite values above 0; those of vs are a solid's"));
    }
  }
}
