package org.stoneley.propagation.internal.fd.points;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Receiver.Recording;
import org.stoneley.propagation.internal.fd.physics.FdEquations;
import org.stoneley.propagation.internal.fd.physics.FdUnits;
import org.stoneley.propagation.internal.method.TraceBuilder;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.signal.BandLimitedTraces;
import org.stoneley.propagation.internal.signal.Resampler;
import org.stoneley.propagation.internal.signal.StepSeries;
import org.stoneley.propagation.internal.signal.TimeDispersion;

/**
 * The receivers of a finite-difference run: records a channel for each interpolation term of each
 * trace, and sums them after the run.
 */
public final class FdReceivers {
  private record Trace(Recording recording, int firstChannel, List<PointStencil> terms) {}

  private final List<Trace> traces = new ArrayList<>();
  private final Problem problem;
  private final int offset;
  private int channels;

  public FdReceivers(Problem problem, PointInterpolation interpolation) {
    this(problem, interpolation, 0);
  }

  /** With channels that lie so far into each row of the samples. */
  FdReceivers(Problem problem, PointInterpolation interpolation, int offset) {
    this.offset = offset;
    this.problem = problem;
    List<Integer> motion = problem.motionAxes();
    for (Receiver receiver : problem.receivers()) {
      boolean pressure = receiver.recording() == Recording.PRESSURE;
      for (int axis : pressure ? List.of(0) : motion) {
        List<PointStencil> terms =
            pressure
                ? interpolation.pressure(receiver.position())
                : interpolation.velocity(receiver.position(), axis);
        traces.add(new Trace(receiver.recording(), channels, terms));
        channels += terms.size();
      }
    }
  }

  public int channels() {
    return channels;
  }

  /** How many points the widest weights reach from their middle, along any axis. */
  public int reach() {
    return traces.stream()
        .flatMap(trace -> trace.terms.stream())
        .flatMap(term -> Stream.of(term.x(), term.y(), term.z()))
        .mapToInt(taps -> taps.weights().length / 2)
        .max()
        .orElse(0);
  }

  /** The kernels that record at the end of a step. */
  public List<Kernel> kernels(FdEquations equations, Field samples, int step) {
    Map<Field, List<Gather.Patch>> patches = new LinkedHashMap<>();
    for (Trace trace : traces) {
      int channel = offset + trace.firstChannel;
      for (PointStencil term : trace.terms) {
        patches
            .computeIfAbsent(equations.field(term.component(), step + 1), _ -> new ArrayList<>())
            .add(term.patch(channel++));
      }
    }
    return patches.entrySet().stream()
        .<Kernel>map(entry -> new Gather(entry.getKey(), samples, entry.getValue()))
        .toList();
  }

  /** The traces in SI units at the output's times. */
  public float[][] seismograms(
      float[][] raw, FdUnits units, double stressUnit, TimeDispersion time) {
    return seismograms(raw, units, stressUnit, time.resampler(raw[0].length, problem.sampling()));
  }

  /** The same, by any resampler. */
  public float[][] seismograms(
      float[][] raw, FdUnits units, double stressUnit, Resampler resampler) {
    IntFunction<StepSeries> ofTrace =
        row -> {
          Trace trace = traces.get(row);
          return new StepSeries(sum(trace, raw, units, stressUnit), lag(trace));
        };
    return TraceBuilder.build(problem, TraceBuilder.byTrace(problem, ofTrace), resampler);
  }

  /** The transpose of {@link #seismograms}: a row of steps for each channel. */
  public float[][] transposed(
      float[][] data, FdUnits units, double stressUnit, BandLimitedTraces resampler) {
    float[][] raw = new float[channels][resampler.steps()];
    for (int row = 0; row < data.length; row++) {
      Trace trace = traces.get(row);
      spread(
          trace,
          resampler.transposed(data[row], trace.recording, lag(trace)),
          units,
          stressUnit,
          raw);
    }
    return raw;
  }

  /** Velocity lies half a step behind stress. */
  private static double lag(Trace trace) {
    return trace.recording == Recording.PRESSURE ? 1 : 0.5;
  }

  /**
   * A trace of velocity in one step, for a unit of stress, from its channels then and a step
   * before.
   */
  double velocity(int row, float[] now, float[] before, FdUnits units) {
    Trace trace = traces.get(row);
    double sum = 0;
    for (int t = 0; t < trace.terms.size(); t++) {
      PointStencil term = trace.terms.get(t);
      int channel = trace.firstChannel + t;
      double value =
          term.rate() ? ((double) now[channel] - before[channel]) / units.step() : now[channel];
      sum += term.scale() * value / (term.component().isVelocity() ? units.impedance() : 1);
    }
    return sum;
  }

  private static double[] sum(Trace trace, float[][] raw, FdUnits units, double stressUnit) {
    double[] sum = new double[raw[0].length];
    int channel = trace.firstChannel;
    for (PointStencil term : trace.terms) {
      float[] values = raw[channel++];
      boolean velocity = term.component().isVelocity();
      double scale = term.scale() * stressUnit / (velocity ? units.impedance() : 1);
      for (int n = 0; n < sum.length; n++) {
        int later = Math.min(velocity ? n + 1 : n, sum.length - 1);
        double change = (double) values[later] - (later > 0 ? values[later - 1] : 0);
        sum[n] += scale * (term.rate() ? change / units.step() : values[n]);
      }
    }
    return sum;
  }

  /** The transpose of {@link #sum}. */
  private static void spread(
      Trace trace, double[] sum, FdUnits units, double stressUnit, float[][] raw) {
    int channel = trace.firstChannel;
    for (PointStencil term : trace.terms) {
      float[] values = raw[channel++];
      boolean velocity = term.component().isVelocity();
      double scale = term.scale() * stressUnit / (velocity ? units.impedance() : 1);
      if (!term.rate()) {
        for (int n = 0; n < sum.length; n++) {
          values[n] = (float) (scale * sum[n]);
        }
        continue;
      }
      double[] changes = new double[sum.length + 1];
      for (int n = 0; n < sum.length; n++) {
        changes[Math.min(velocity ? n + 1 : n, sum.length - 1)] += sum[n];
      }
      for (int n = 0; n < sum.length; n++) {
        values[n] = (float) (scale * (changes[n] - changes[n + 1]) / units.step());
      }
    }
  }
}
