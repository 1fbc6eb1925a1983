package org.stoneley.waves.internal.kspace.plan;

import java.util.DoubleSummaryStatistics;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.Samples;
import org.stoneley.waves.internal.signal.SmoothStep;

/** The least and the greatest of a property. */
record Range(double least, double most) {
  static Range of(Stream<Material> materials, ToDoubleFunction<Material> property) {
    DoubleSummaryStatistics all = materials.mapToDouble(property).summaryStatistics();
    return new Range(all.getMin(), all.getMax());
  }

  static Range of(Samples samples) {
    return new Range(samples.min(), samples.max());
  }

  double ratio() {
    return most / least;
  }

  Range inverse() {
    return new Range(1 / most, 1 / least);
  }

  /** What a low-pass filter may make of the values, as {@link SmoothStep} limits its overshoot. */
  Range widened() {
    double overshoot = SmoothStep.OVERSHOOT * SmoothStep.sharpness(ratio()) * (most - least);
    return new Range(least - overshoot, most + overshoot);
  }

  double clamp(double value) {
    return Math.clamp(value, least, most);
  }
}
