package org.stoneley.propagation.internal.verify;

import java.util.List;
import org.stoneley.compute.internal.Backend;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.problem.Problem;

/** Runs a scheme with no output, and scores the result. */
public final class SchemeTrial {
  private SchemeTrial() {}

  /** The seismograms, in the receivers' order. */
  public static float[][] run(Scheme scheme, Backend backend) {

    float[][] raw = new float[scheme.channels()][scheme.steps()];
    try (Solver solver = scheme.start(backend)) {
      for (int step = 0; step < scheme.steps(); step += Solver.MAX_BATCH) {
        solver.advance(step, Math.min(Solver.MAX_BATCH, scheme.steps() - step), raw);
      }
    }
    return scheme.seismograms(raw);
  }

  /** The largest relative misfit of a receiver, over all its components. */
  public static double misfit(Problem problem, float[][] traces, double[][] reference) {
    double worst = 0;
    int trace = 0;
    List<Integer> axes = problem.motionAxes();
    for (Receiver receiver : problem.receivers()) {
      double miss = 0;
      double size = 0;
      for (int c = 0; c < receiver.recording().components(axes).size(); c++, trace++) {
        for (int n = 0; n < reference[trace].length; n++) {
          double difference = traces[trace][n] - reference[trace][n];
          miss += difference * difference;
          size += reference[trace][n] * reference[trace][n];
        }
      }
      worst = Math.max(worst, Math.sqrt(miss / size));
    }
    return worst;
  }
}
