package org.stoneley.imaging.internal.model;

import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.stoneley.earth.ModelBounds;
import org.stoneley.earth.Property;
import org.stoneley.earth.RegularGrid;
import org.stoneley.earth.VelocityModel;
import org.stoneley.earth.internal.GridRules;

/**
 * The unknowns of an inversion: the logarithm of each parameter over its value in a base model, at
 * every sample, with the parameters end to end. Relative changes put vp, vs and density on one
 * scale.
 */
public final class ModelSpace {
  /**
   * No update takes vs/vp past this, or past the base model's own ratio. Poisson's ratio is then 0.
   */
  private static final double MOST_VS_OVER_VP = Math.sqrt(0.5);

  private final VelocityModel base;
  private final RegularGrid grid;
  private final ModelBounds bounds;
  private final List<Property> parameters;
  private final Map<Property, float[]> values = new EnumMap<>(Property.class);
  private final float[] free;

  /** The logarithm of how much vs/vp may rise at each sample. */
  private final float[] headroom;

  /**
   * @param bounds on each parameter, which the base model keeps
   * @param free 1 at the samples that may change
   */
  public ModelSpace(VelocityModel base, ModelBounds bounds, float[] free) {
    this.base = base;
    this.bounds = bounds;
    this.free = free;
    grid = base.grid().orElseThrow();
    parameters = bounds.ranges().keySet().stream().sorted().toList();
    parameters.forEach(property -> values.put(property, GridArrays.of(base, property)));
    float[] vp = GridArrays.of(base, Property.VP);
    float[] vs = GridArrays.of(base, Property.VS);
    float[] qp = GridArrays.of(base, Property.QP);
    float[] qs = GridArrays.of(base, Property.QS);
    headroom =
        GridArrays.of(
            grid,
            n -> {
              // Past this ratio, compression would gain energy.
              boolean both = qp[n] > 0 && qp[n] < GridRules.HIGHEST_Q && qs[n] > 0;
              double most =
                  both
                      ? Math.min(MOST_VS_OVER_VP, Math.sqrt(0.75 * qs[n] / qp[n]))
                      : MOST_VS_OVER_VP;
              return Math.max(0, StrictMath.log(most * vp[n] / vs[n]));
            });
  }

  public RegularGrid grid() {
    return grid;
  }

  public List<Property> parameters() {
    return parameters;
  }

  public float[] free() {
    return free;
  }

  /** The number of unknowns. */
  public int size() {
    return Math.multiplyExact(parameters.size(), grid.size());
  }

  /** One parameter's part of some unknowns. */
  public float[] part(float[] all, Property property) {
    int first = parameters.indexOf(property) * grid.size();
    return Arrays.copyOfRange(all, first, first + grid.size());
  }

  /** An array for each parameter, end to end. */
  public float[] joined(Function<Property, float[]> parts) {
    FloatBuffer all = FloatBuffer.allocate(size());
    parameters.forEach(property -> all.put(parts.apply(property)));
    return all.array();
  }

  /** A parameter's values. */
  public float[] values(float[] x, Property property) {
    float[] own = baseOf(property);
    float[] change = part(x, property);
    ModelBounds.Interval range = rangeOf(property);
    return GridArrays.of(
        grid,
        n ->
            change[n] == 0
                ? own[n]
                : Math.clamp(own[n] * StrictMath.exp(change[n]), range.low(), range.high()));
  }

  public VelocityModel model(float[] x) {
    VelocityModel.Builder model = base.toBuilder();
    parameters.forEach(property -> model.set(property, values(x, property)));
    return model.build();
  }

  /** The nearest unknowns that keep the bounds, the fixed samples and a sound vs/vp. */
  public float[] project(float[] x) {
    Map<Property, float[]> parts = new EnumMap<>(Property.class);
    for (Property property : parameters) {
      float[] change = part(x, property);
      parts.put(property, GridArrays.of(grid, n -> within(property, n, change[n])));
    }
    float[] vp = parts.getOrDefault(Property.VP, new float[grid.size()]);
    float[] vs = parts.getOrDefault(Property.VS, new float[grid.size()]);
    for (int n = 0; n < vp.length; n++) {
      if (vs[n] - vp[n] > headroom[n]) {
        vs[n] =
            parts.containsKey(Property.VS)
                ? (float) within(Property.VS, n, vp[n] + headroom[n])
                : 0;
        vp[n] = Math.max(vp[n], vs[n] - headroom[n]);
      }
    }
    return joined(property -> Objects.requireNonNull(parts.get(property)));
  }

  private double within(Property property, int n, double change) {
    if (free[n] == 0) {
      return 0;
    }
    float own = baseOf(property)[n];
    ModelBounds.Interval range = rangeOf(property);
    return change < 0
        ? Math.max(change, Math.min(0, StrictMath.log(range.low() / own)))
        : Math.min(change, Math.max(0, StrictMath.log(range.high() / own)));
  }

  private float[] baseOf(Property property) {
    return Objects.requireNonNull(values.get(property));
  }

  private ModelBounds.Interval rangeOf(Property property) {
    return Objects.requireNonNull(bounds.ranges().get(property));
  }
}
