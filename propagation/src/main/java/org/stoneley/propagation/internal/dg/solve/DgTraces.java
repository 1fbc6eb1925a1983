package org.stoneley.propagation.internal.dg.solve;

import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.internal.signal.Series;

/**
 * Makes seismograms of what the steps recorded. Steps are short, so a polynomial interpolates them.
 * Near the ends it leans inwards, since an initial pressure does not start from zero.
 */
public record DgTraces(DgDiscretization discretization, Stations stations) {
  /** The samples around an output time that the polynomial goes through. */
  public static final int WINDOW = 8;

  /** They stop early if the steps did. */
  public float[][] seismograms(float[][] raw) {
    float[][] traces = new float[raw.length][];
    int channel = 0;
    for (Receiver receiver : stations.problem.receivers()) {
      for (int n = 0; n < receiver.recording().components().size(); n++, channel++) {
        Stations.Tap tap = stations.receivers.get(channel);
        double[] samples = new double[raw[channel].length];
        for (int step = 0; step < samples.length; step++) {
          samples[step] = raw[channel][step] * stations.scale(tap.place().cell(), tap.component());
        }
        boolean integrated = receiver.recording() == Receiver.Recording.DISPLACEMENT;
        traces[channel] = resampled(integrated ? integral(samples) : samples);
      }
    }
    return traces;
  }

  private double[] integral(double[] samples) {
    double[] sums = new double[samples.length];
    for (int n = 1; n < sums.length; n++) {
      double mean = (samples[n - 1] + 4 * between(samples, n - 0.5) + samples[n]) / 6;
      sums[n] = sums[n - 1] + discretization.levels().step() * mean;
    }
    return sums;
  }

  /** Sample n is from before step n. */
  private float[] resampled(double[] samples) {
    TimeAxis output = stations.problem.sampling();
    double step = discretization.levels().step();
    float[] trace = new float[output.countTo(discretization.start() + (samples.length - 1) * step)];
    for (int n = 0; n < trace.length; n++) {
      trace[n] = (float) between(samples, (n * output.interval() - discretization.start()) / step);
    }
    return trace;
  }

  private static double between(double[] samples, double at) {
    int count = Math.min(WINDOW, samples.length);
    int first = Math.clamp((long) at + 1 - WINDOW / 2, 0, samples.length - count);
    double[] weights = Series.lagrange(at - first, count);
    double sum = 0;
    for (int n = 0; n < count; n++) {
      sum += weights[n] * samples[first + n];
    }
    return sum;
  }
}
