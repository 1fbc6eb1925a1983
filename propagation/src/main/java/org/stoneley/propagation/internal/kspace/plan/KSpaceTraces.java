package org.stoneley.propagation.internal.kspace.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.internal.kspace.basis.GridPartition;
import org.stoneley.propagation.internal.method.TraceBuilder;
import org.stoneley.propagation.internal.signal.Series;
import org.stoneley.propagation.internal.signal.StepSeries;

/** A case's receivers: the sums that each step records, and the seismograms that they make. */
public record KSpaceTraces(KSpacePlan plan) {
  /** What is recorded for a trace: the pressure, or else the velocity along an axis. */
  public record Channel(Vec3 position, @Nullable Axis velocity) {}

  public List<Channel> channels() {
    List<Channel> channels = new ArrayList<>();
    for (Receiver receiver : plan.problem().receivers()) {
      if (receiver.recording() == Receiver.Recording.PRESSURE) {
        channels.add(new Channel(receiver.position(), null));
      } else {
        plan.frame()
            .domain()
            .axes()
            .forEach(
                a -> channels.add(new Channel(receiver.position(), GridPartition.AXES.get(a))));
      }
    }
    return channels;
  }

  /** From samples in SI units. After a blow-up they are fewer, and the traces stop before them. */
  public float[][] seismograms(float[][] raw) {
    List<Channel> channels = channels();
    // Velocity lies half a step behind pressure.
    IntFunction<StepSeries> ofTrace =
        row ->
            new StepSeries(
                Series.doubles(raw[row], 1), channels.get(row).velocity == null ? 1 : 0.5);
    var resampler = new SincResampler(plan, raw.length == 0 ? plan.steps() : raw[0].length);
    float[][] traces =
        TraceBuilder.build(
            plan.problem(), TraceBuilder.byTrace(plan.problem(), ofTrace), resampler);
    KSpaceNearField near = new KSpaceNearField(plan, plan.problem().pointSources());
    for (int c = 0; c < raw.length; c++) {
      if (channels.get(c).velocity == null) {
        near.add(channels.get(c).position, traces[c]);
      }
    }
    return traces;
  }
}
