package org.stoneley.propagation.internal.kspace.plan;

import java.util.DoubleSummaryStatistics;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.Samples;
import org.stoneley.propagation.internal.averaging.SmoothStep;

/** The least and the greatest value of a material property in a model, for the k-space planner. */
record PropertyRange(double least, double most) {
  static PropertyRange of(Stream<Material> materials, ToDoubleFunction<Material> property) {
    DoubleSummaryStatistics all = materials.mapToDouble(property).summaryStatistics();
    return new PropertyRange(all.getMin(), all.getMax());
  }

  static PropertyRange of(Samples samples) {
    return new PropertyRange(samples.min(), samples.max());
  }

  double ratio() {
    return most / least;
  }

  PropertyRange inverse() {
    return new PropertyRange(1 / most, 1 / least);
  }

  /** What a low-pass filter may make of the values, as {@link SmoothStep} limits its overshoot. */
  PropertyRange widened() {
    double overshoot = SmoothStep.OVERSHOOT * SmoothStep.sharpness(ratio()) * (most - least);
    return new PropertyRange(least - overshoot, most + overshoot);
  }

  double clamp(double value) {
    return Math.clamp(value, least, most);
  }
}
