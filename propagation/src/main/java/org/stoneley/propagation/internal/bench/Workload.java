package org.stoneley.propagation.internal.bench;

import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.Samples;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * The finite-difference cases that {@code stoneley bench} times. Each is a shot in a cube whose
 * material changes along all three axes, with a line of receivers.
 */
public enum Workload {
  CONSTANT_DENSITY("acoustic, constant density, order 8", 8),
  ACOUSTIC("acoustic, order 8", 8),
  ELASTIC("elastic, order 4", 4);

  private static final double SPACING = 10;
  private static final int SAMPLES = 33;

  private final String title;
  private final int order;

  Workload(String title, int order) {
    this.title = title;
    this.order = order;
  }

  public String title() {
    return title;
  }

  /** The absorbing layers are left to the planner, as in a user's run. */
  public Accuracy accuracy() {
    return new Accuracy(
        0.03,
        OptionalDouble.of(SPACING),
        OptionalInt.of(order),
        OptionalDouble.empty(),
        OptionalInt.empty());
  }

  /** The case, with this many cells along each side of its box. */
  public Problem problem(int size) {
    double side = size * SPACING;
    var none = Samples.constant(Double.POSITIVE_INFINITY);
    var model =
        new GriddedModel(
            new Vec3(0, 0, 0),
            new Vec3(1, 1, 1).times(side / (SAMPLES - 1)),
            folded(3000, 0),
            this == ELASTIC ? folded(1700, 0.4) : Samples.constant(0),
            this == CONSTANT_DENSITY ? Samples.constant(2200) : folded(2200, 1),
            none,
            none);
    var centre = new Vec3(0.501, 0.499, 0.502).times(side);
    var wavelet = new Wavelet.Ricker(12, 0.125);
    Source source =
        this == ELASTIC
            ? new Source.Force(centre, wavelet, new Vec3(1, 2, 3))
            : new Source.Pressure(centre, wavelet, 1);
    var recording = this == ELASTIC ? Receiver.Recording.VELOCITY : Receiver.Recording.PRESSURE;
    List<Receiver> receivers =
        IntStream.range(0, 32)
            .mapToObj(r ->
                new Receiver("R" + r, new Vec3(0.2 + 0.02 * r, 0.5, 0.2).times(side), recording))
            .toList();
    return new Problem(
        new Domain(new Vec3(0, 0, 0), new Vec3(side, side, side), false),
        new TimeAxis(0.004, 1001),
        model,
        1,
        List.of(source),
        receivers);
  }

  /** A rise with depth and some folds, within a fifth of a mean. */
  private static Samples folded(double mean, double phase) {
    float[] values = new float[SAMPLES * SAMPLES * SAMPLES];
    for (int n = 0; n < values.length; n++) {
      int i = n / (SAMPLES * SAMPLES);
      int j = n / SAMPLES % SAMPLES;
      int k = n % SAMPLES;
      double fold = StrictMath.sin(0.3 * k + 2 * StrictMath.sin(0.15 * i + phase) + 0.2 * j);
      values[n] = (float) (mean * (0.88 + 0.24 * k / (SAMPLES - 1) + 0.05 * fold));
    }
    return new Samples(SAMPLES, SAMPLES, SAMPLES, values);
  }
}
