package org.stoneley.propagation.internal.kspace.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.internal.kspace.basis.GridPartition;
import org.stoneley.propagation.internal.signal.Kaiser;

/** A case's receivers: the sums that each step records, and the seismograms that they make. */
public record KSpaceTraces(KSpacePlan plan) {
  /** The steps that interpolation needs past the last sample. */
  static final int REACH = 10;

  private static final Kaiser INTERPOLATOR = new Kaiser(REACH - 2, 11);

  /** A trace: of pressure, or else of the velocity or displacement along an axis. */
  public record Channel(Vec3 position, @Nullable Axis velocity, boolean integrated) {}

  public List<Channel> channels() {
    List<Channel> channels = new ArrayList<>();
    for (Receiver receiver : plan.problem().receivers()) {
      if (receiver.recording() == Receiver.Recording.PRESSURE) {
        channels.add(new Channel(receiver.position(), null, false));
      } else {
        GridPartition.AXES.forEach(axis ->
            channels.add(
                new Channel(
                    receiver.position(),
                    axis,
                    receiver.recording() == Receiver.Recording.DISPLACEMENT)));
      }
    }
    return channels;
  }

  /** From samples in SI units. After a blow-up they are fewer, and the traces stop before them. */
  public float[][] seismograms(float[][] raw) {
    List<Channel> channels = channels();
    TimeAxis sampling = plan.problem().sampling();
    int steps = raw.length == 0 ? plan.steps() : raw[0].length;
    int count =
        steps == plan.steps() ? sampling.count() : sampling.countTo(plan.time(steps - REACH));
    float[][] traces = new float[raw.length][count];
    List<float[]> series =
        IntStream.range(0, raw.length)
            .mapToObj(c -> channels.get(c).integrated ? integral(raw[c]) : raw[c])
            .toList();
    BandLimitedPoint sinc = new BandLimitedPoint(INTERPOLATOR, 1);
    for (int j = 0; j < count; j++) {
      double step = j * sampling.interval() / plan.grid().step() + plan.earlySteps();
      Gather.Taps whole = sinc.taps(step - 1);
      Gather.Taps half = sinc.taps(step - 0.5);
      for (int c = 0; c < raw.length; c++) {
        Gather.Taps taps =
            channels.get(c).velocity == null || channels.get(c).integrated ? whole : half;
        double sum = 0;
        for (int i = Math.max(0, -taps.first()); i < taps.weights().length; i++) {
          sum += (double) taps.weights()[i] * series.get(c)[taps.first() + i];
        }
        traces[c][j] = (float) sum;
      }
    }
    KSpaceNearField near = new KSpaceNearField(plan, plan.problem().pointSources());
    for (int c = 0; c < raw.length; c++) {
      if (channels.get(c).velocity == null) {
        near.add(channels.get(c).position, traces[c]);
      }
    }
    return traces;
  }

  /** The midpoint rule, with the first correction of Euler and Maclaurin. */
  private float[] integral(float[] velocity) {
    float[] displacement = new float[velocity.length];
    double sum = 0;
    for (int n = 0; n < velocity.length; n++) {
      sum += velocity[n];
      double slope = velocity[Math.min(n + 1, velocity.length - 1)] - velocity[n];
      displacement[n] = (float) (plan.grid().step() * (sum + slope / 24));
    }
    return displacement;
  }
}
