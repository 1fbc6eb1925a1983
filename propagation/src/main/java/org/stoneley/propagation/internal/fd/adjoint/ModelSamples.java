package org.stoneley.propagation.internal.fd.adjoint;

import static org.stoneley.base.internal.Numbers.show;

import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.earth.ModelBounds;
import org.stoneley.earth.Property;
import org.stoneley.earth.RegularGrid;
import org.stoneley.earth.VelocityModel;
import org.stoneley.formats.BadValueException;
import org.stoneley.propagation.internal.fd.medium.PlainCells;
import org.stoneley.propagation.internal.fd.medium.PlainCells.Averaged;

/**
 * A gridded model as the quantities that are averaged over cells, at each of its samples, with
 * their derivatives by vp, vs and density. Where the model has both water and rock, the water is
 * fixed.
 */
final class ModelSamples {

  private final RegularGrid grid;
  private final Map<Property, float[]> properties = new EnumMap<>(Property.class);
  private final Map<Averaged, float[]> quantities = new EnumMap<>(Averaged.class);
  private final float[] vs;
  private final boolean hasSolid;

  ModelSamples(VelocityModel model) {
    grid =
        model
            .grid()
            .orElseThrow(() ->
                new BadValueException(
                    "model",
                    "gradients lie on the model's grid, and this one has layers. Give it on a grid."));
    model
        .properties()
        .forEach(property -> properties.put(property, everywhere(model.samples(property))));
    vs = get(Property.VS);
    hasSolid = IntStream.range(0, vs.length).anyMatch(n -> vs[n] > 0);
    float[] vp = get(Property.VP);
    float[] density = get(Property.DENSITY);
    quantities.put(Averaged.DENSITY, density);
    quantities.put(Averaged.P_COMPLIANCE, each(n -> 1 / ((double) density[n] * vp[n] * vp[n])));
    if (hasSolid) {
      quantities.put(Averaged.S_COMPLIANCE, each(n -> 1 / ((double) density[n] * vs[n] * vs[n])));
    }
    if (properties.containsKey(Property.QP)) {
      float[] qp = get(Property.QP);
      quantities.put(Averaged.P_LOSS, each(n -> 1 / qp[n]));
    }
    if (properties.containsKey(Property.QS)) {
      float[] qs = get(Property.QS);
      quantities.put(Averaged.S_LOSS, each(n -> vs[n] == 0 ? 0 : 1 / qs[n]));
    }
    if (Stream.of(Property.EPSILON, Property.DELTA, Property.GAMMA)
        .anyMatch(properties::containsKey)) {
      quantities.put(Averaged.EPSILON, get(Property.EPSILON));
      quantities.put(Averaged.DELTA, get(Property.DELTA));
      quantities.put(Averaged.GAMMA, get(Property.GAMMA));
    }
  }

  private float[] everywhere(float[] values) {
    return values.length == grid.size() ? values : each(_ -> values[0]);
  }

  private float[] each(IntToDoubleFunction value) {
    float[] values = new float[grid.size()];
    for (int n = 0; n < values.length; n++) {
      values[n] = (float) value.applyAsDouble(n);
    }
    return values;
  }

  RegularGrid grid() {
    return grid;
  }

  boolean hasSolid() {
    return hasSolid;
  }

  boolean isAnisotropic() {
    return quantities.containsKey(Averaged.EPSILON);
  }

  /** A property at every sample: 0 if the model lacks it. */
  float[] get(Property property) {
    float[] values = properties.get(property);
    return values == null ? new float[grid.size()] : values;
  }

  /** Whether a sample may change. */
  boolean isFree(int sample) {
    return !hasSolid || vs[sample] > 0;
  }

  /** The range of a property over the samples that may change. */
  DoubleSummaryStatistics range(Property property) {
    float[] values = get(property);
    return IntStream.range(0, values.length)
        .filter(this::isFree)
        .mapToDouble(n -> values[n])
        .summaryStatistics();
  }

  /** Each quantity that the model has, taken to other points. */
  PlainCells cells(UnaryOperator<float[]> toPoints) {
    Map<Averaged, float[]> values = new EnumMap<>(Averaged.class);
    quantities.forEach((quantity, samples) -> values.put(quantity, toPoints.apply(samples)));
    return new PlainCells(values);
  }

  static boolean depends(Averaged quantity, Property property) {
    return property == Property.DENSITY
        || quantity == (property == Property.VP ? Averaged.P_COMPLIANCE : Averaged.S_COMPLIANCE);
  }

  /** The derivative of a quantity by a property that it {@link #depends} on, at each sample. */
  float[] slope(Averaged quantity, Property property) {
    float[] values = Objects.requireNonNull(quantities.get(quantity));
    float[] own = get(property);
    int power = quantity == Averaged.DENSITY ? 1 : property == Property.DENSITY ? -1 : -2;
    float[] slopes = new float[values.length];
    for (int n = 0; n < slopes.length; n++) {
      slopes[n] = isFree(n) ? power * values[n] / own[n] : 0;
    }
    return slopes;
  }

  /** For each sample, the nearest one that is fluid, or else the nearest that is solid. */
  int[] nearest(boolean fluid) {
    int[] donors = new int[vs.length];
    int[] queue = new int[vs.length];
    int end = 0;
    for (int n = 0; n < donors.length; n++) {
      donors[n] = (vs[n] == 0) == fluid ? n : -1;
      if (donors[n] >= 0) {
        queue[end++] = n;
      }
    }
    int[] strides = {grid.ny() * grid.nz(), grid.nz(), 1};
    for (int head = 0; head < end; head++) {
      int n = queue[head];
      for (int way = 5; way >= 0; way--) {
        int axis = way / 2;
        int sign = 2 * (way % 2) - 1;
        int index = n / strides[axis] % grid.count(axis) + sign;
        int next = n + sign * strides[axis];
        if (index >= 0 && index < grid.count(axis) && donors[next] < 0) {
          donors[next] = donors[n];
          queue[end++] = next;
        }
      }
    }
    return donors;
  }

  /** Refuses a model that differs from this one otherwise than the bounds allow. */
  void requireServes(ModelSamples other, ModelBounds bounds) {
    if (!other.grid.equals(grid)) {
      throw new BadValueException(
          "model", "it lies on another grid than the first model. Keep that grid.");
    }
    for (Property property : Property.values()) {
      if (properties.containsKey(property) || other.properties.containsKey(property)) {
        requireWithin(property, other.get(property), bounds.ranges().get(property));
      }
    }
  }

  private void requireWithin(
      Property property, float[] values, ModelBounds.@Nullable Interval range) {
    float[] own = get(property);
    for (int n = 0; n < values.length; n++) {
      if (range != null && isFree(n)) {
        if (!(values[n] >= (float) range.low() && values[n] <= (float) range.high())) {
          throw refusal(
              property,
              n,
              "%s, outside the bounds of %s to %s. Clip the model, or widen the bounds; both are in SI units."
                  .formatted(show(values[n]), show(range.low()), show(range.high())));
        }
      } else if (Float.compare(values[n], own[n]) != 0) {
        throw refusal(
            property,
            n,
            "%s, and %s in the first model. %s"
                .formatted(
                    show(values[n]),
                    show(own[n]),
                    range == null
                        ? "Only a property with bounds may change."
                        : "Water over rock stays as it is."));
      }
    }
  }

  private BadValueException refusal(Property property, int n, String cause) {
    Vec3 at = grid.position(n / grid.nz() / grid.ny(), n / grid.nz() % grid.ny(), n % grid.nz());
    return new BadValueException(
        property.toString(), "at " + show(at) + " m the model has " + cause);
  }
}
