package org.stoneley.imaging.internal.run;

import java.io.Serializable;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.function.Function;
import org.stoneley.earth.Property;
import org.stoneley.imaging.internal.model.GridArrays;
import org.stoneley.waves.Gradient;

/**
 * What one shot gives, and so also the sum over several: a value, and arrays on the model's grid.
 *
 * @param gradient by each parameter, end to end. It is empty if only the value was wanted
 * @param illumination likewise
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record ShotSums(double value, float[] gradient, float[] illumination) implements Serializable {
  static final ShotSums ZERO = of(0);

  static ShotSums of(double value) {
    return new ShotSums(value, new float[0], new float[0]);
  }

  static ShotSums of(Gradient gradient, List<Property> parameters, boolean illuminated) {
    return new ShotSums(
        gradient.value(),
        joined(parameters, gradient::of),
        joined(illuminated ? parameters : List.of(), gradient::illumination));
  }

  private static float[] joined(List<Property> parameters, Function<Property, float[]> each) {
    List<float[]> parts = parameters.stream().map(each).toList();
    FloatBuffer all = FloatBuffer.allocate(parts.stream().mapToInt(part -> part.length).sum());
    parts.forEach(all::put);
    return all.array();
  }

  ShotSums plus(ShotSums other) {
    return new ShotSums(
        value + other.value, sum(gradient, other.gradient), sum(illumination, other.illumination));
  }

  private static float[] sum(float[] a, float[] b) {
    return a.length == 0 ? b : GridArrays.plus(a, 1, b);
  }
}
