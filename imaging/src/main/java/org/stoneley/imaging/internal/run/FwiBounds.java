package org.stoneley.imaging.internal.run;

import static org.stoneley.base.internal.Numbers.show;

import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.stoneley.base.Vec3;
import org.stoneley.earth.ModelBounds;
import org.stoneley.earth.Property;
import org.stoneley.earth.VelocityModel;
import org.stoneley.formats.BadValueException;
import org.stoneley.imaging.internal.model.GridArrays;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.internal.signal.Series;

/**
 * Which parameters an inversion may change, where, and how far.
 *
 * @param whole the bounds of the whole inversion, on each parameter and on nothing else
 * @param free 1 at the samples that may change
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record FwiBounds(VelocityModel start, ModelBounds whole, float[] free) {
  /** With no bounds given, a parameter may pass the starting model's range by this factor. */
  private static final double USUAL = 2;

  /** In one band, it may pass the present range by these factors. Wider bounds would cost time. */
  private static final double LOWER = 0.7;

  private static final double HIGHER = 1.3;

  /** A band's grid serves speeds down to this share of the present least. */
  private static final double SERVED = 0.85;

  static FwiBounds of(ImagingProblem problem, ImagingSettings settings) {
    VelocityModel start = problem.model();
    boolean solid = Series.peak(GridArrays.of(start, Property.VS)) > 0;
    Set<Property> parameters =
        new TreeSet<>(
            settings.parameters.isEmpty()
                ? settings.bounds.ranges().keySet()
                : settings.parameters);
    if (parameters.isEmpty()) {
      parameters.addAll(solid ? List.of(Property.VP, Property.VS) : List.of(Property.VP));
    }
    float[] changeable = GridArrays.changeable(start);
    Map<Property, ModelBounds.Interval> ranges = new EnumMap<>(Property.class);
    for (Property property : parameters) {
      if (property.compareTo(Property.DENSITY) > 0 || (property == Property.VS && !solid)) {
        throw new BadValueException(
            "parameters",
            property == Property.VS
                ? "vs is among them, and the starting model is all fluid. Give it a vs."
                : "only vp, vs and density can be inverted for.");
      }
      DoubleSummaryStatistics own = range(start, property);
      ModelBounds.Interval range =
          settings
              .bounds
              .ranges()
              .getOrDefault(
                  property, new ModelBounds.Interval(own.getMin() / USUAL, own.getMax() * USUAL));
      if (own.getMin() < (float) range.low() || own.getMax() > (float) range.high()) {
        throw new BadValueException(
            "bounds",
            "the starting model's %s runs from %s to %s, outside the bounds of %s to %s. Widen them, or clip the model; both are in SI units."
                .formatted(
                    property,
                    show(own.getMin()),
                    show(own.getMax()),
                    show(range.low()),
                    show(range.high())));
      }
      ranges.put(property, range);
    }
    Domain domain = problem.domain();
    Vec3 spacing = problem.grid().spacing();
    float[] below =
        problem
            .grid()
            .sample(at -> {
              Vec3 outside = at.minus(domain.bounds().nearest(at));
              boolean touched =
                  domain.axes().stream().allMatch(a -> Math.abs(outside.get(a)) < spacing.get(a));
              return touched && at.z() >= settings.fixedAbove ? 1 : 0;
            });
    float[] free = GridArrays.times(changeable, below);
    if (Series.peak(free) == 0) {
      throw new BadValueException(
          "fixed_above",
          "no sample under a depth of %s m is left to change."
              .formatted(show(settings.fixedAbove)));
    }
    return new FwiBounds(start, new ModelBounds(ranges), free);
  }

  private static DoubleSummaryStatistics range(VelocityModel model, Property property) {
    return GridArrays.masked(GridArrays.of(model, property), GridArrays.changeable(model))
        .summaryStatistics();
  }

  List<Property> parameters() {
    return whole.ranges().keySet().stream().sorted().toList();
  }

  /** Those of a band that starts from a model. They hold the starting model too. */
  ModelBounds around(VelocityModel model) {
    Map<Property, ModelBounds.Interval> ranges = new EnumMap<>(Property.class);
    whole
        .ranges()
        .forEach((property, range) -> {
          DoubleSummaryStatistics now = range(model, property);
          DoubleSummaryStatistics first = range(start, property);
          ranges.put(
              property,
              new ModelBounds.Interval(
                  Math.max(range.low(), Math.min(LOWER * now.getMin(), first.getMin())),
                  Math.min(range.high(), Math.max(HIGHER * now.getMax(), first.getMax()))));
        });
    return new ModelBounds(ranges);
  }

  /** The least speed that such a band's grid must serve. */
  double slowest(VelocityModel model) {
    Property speed = Series.peak(GridArrays.of(model, Property.VS)) > 0 ? Property.VS : Property.VP;
    ModelBounds.Interval range = whole.ranges().get(speed);
    double present = BandPlan.slowest(model);
    return range == null
        ? present
        : Math.min(present, Math.max(range.low(), SERVED * range(model, speed).getMin()));
  }
}
