package org.stoneley.propagation.internal.fd.adjoint;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.adjoint.DerivedSteps;
import org.stoneley.compute.internal.adjoint.ScatterTranspose;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Scatter;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.propagation.internal.fd.physics.FdEquations;
import org.stoneley.propagation.internal.fd.points.FdSources;
import org.stoneley.propagation.internal.method.Fields;
import org.stoneley.propagation.internal.method.SignalTable;
import org.stoneley.propagation.internal.signal.BandLimitedTraces;

/**
 * A shot's sources in a run that is differentiated. Their weights hold the coefficients at their
 * points, and their signals the wavelet, so they have derivatives by both.
 */
final class ShotSources {
  private final FdSources sources;
  private final FdEquations equations;
  private final BandLimitedTraces traces;
  private final Box grid;
  private final Field table;

  /** For each phase: the scatters that come before the equations' kernels, and those after. */
  private final List<List<Scatter>> before = new ArrayList<>();

  private final List<List<Scatter>> after = new ArrayList<>();

  ShotSources(FdSources sources, DifferentiablePlan plan, FdEquations equations, Backend scope) {
    this.sources = sources;
    this.equations = equations;
    traces = plan.traces();
    grid = plan.discretization().grid().box();
    table = sources.table(scope::allocate);
    for (int phase = 0; phase < equations.phases(); phase++) {
      before.add(scatters(sources.kernels(equations, table, phase, true, grid)));
      after.add(scatters(sources.kernels(equations, table, phase, false, grid)));
    }
  }

  private static List<Scatter> scatters(List<Kernel> kernels) {
    return kernels.stream().map(Scatter.class::cast).toList();
  }

  /** The pascals that the fields count as 1. */
  double stressUnit() {
    return sources.stressUnit();
  }

  /** The scatters of a step that come first, or else last. */
  List<Scatter> scatters(int step, boolean first) {
    return (first ? before : after).get(step % before.size());
  }

  private List<Scatter> byCoefficient(Field coefficient, int step, boolean first) {
    return scatters(sources.byCoefficient(coefficient, equations, table, step, first));
  }

  /** The change of the table of signals for a change of the wavelet, with a row for each step. */
  float[] signalChange(float[] wavelet) {
    List<SignalTable.Signal> signals = sources.signals().signals();
    float[] values = new float[signals.size() * traces.steps()];
    for (int column = 0; column < signals.size(); column++) {
      double peak = sources.signals().peak(signals.get(column));
      double[] series = traces.signal(wavelet, signals.get(column).order());
      for (int n = 0; peak > 0 && n < series.length; n++) {
        values[n * signals.size() + column] = (float) (series[n] / peak);
      }
    }
    return values;
  }

  Shape tableShape() {
    return table.shape();
  }

  /** What changes of the coefficients and of the signals add to the dual fields in a step. */
  List<Kernel> changed(
      int step, boolean first, Map<Field, float[]> changes, Field signals, DerivedSteps derived) {
    List<Kernel> kernels = new ArrayList<>();
    for (Scatter scatter : scatters(step, first)) {
      kernels.add(new Scatter(derived.dual(scatter.target()), signals, scatter.terms()));
    }
    changes.forEach((coefficient, change) -> {
      for (Scatter scatter : byCoefficient(coefficient, step, first)) {
        List<Scatter.Term> terms =
            scatter.terms().stream()
                .map(t ->
                    new Scatter.Term(
                        t.x(), t.y(), t.z(), t.signal(), t.weight() * change[index(t)]))
                .toList();
        kernels.add(new Scatter(derived.dual(scatter.target()), table, terms));
      }
    });
    return kernels;
  }

  /** The transpose of {@link #scatters}. Those that come last have the later channels. */
  ScatterTranspose transpose(int step, boolean first) {
    return new ScatterTranspose(
        scatters(step, first), first ? 0 : transpose(step, true).channelCount());
  }

  int adjointChannels() {
    return transpose(0, true).channelCount() + transpose(0, false).channelCount();
  }

  /**
   * Adds a multiple of the sources' part in the gradient of a coefficient.
   *
   * @param heard the adjoint field in each channel of the {@link #transpose}, last step first
   */
  void addGradient(Field coefficient, float[][] heard, double scale, float[] gradient) {
    float[] signals = Fields.read(table);
    int columns = table.shape().box().x1();
    for (boolean first : List.of(true, false)) {
      ScatterTranspose transpose = transpose(0, first);
      for (Scatter scatter : byCoefficient(coefficient, 0, first)) {
        transpose.forEach(
            scatter,
            (term, channel) -> {
              float[] series = heard[channel];
              double sum = 0;
              for (int n = 0; n < series.length; n++) {
                sum += signals[n * columns + term.signal()] * series[series.length - 1 - n];
              }
              gradient[index(term)] += (float) (scale * term.weight() * sum);
            });
      }
    }
  }

  /** The transpose of {@link #signalChange}, after that of the scatters. */
  double[] waveletGradient(float[][] heard, int samples) {
    List<SignalTable.Signal> signals = sources.signals().signals();
    double[][] bySignal = new double[signals.size()][traces.steps()];
    for (boolean first : List.of(true, false)) {
      ScatterTranspose transpose = transpose(0, first);
      for (Scatter scatter : scatters(0, first)) {
        transpose.forEach(
            scatter,
            (term, channel) -> {
              float[] series = heard[channel];
              double[] sum = bySignal[term.signal()];
              for (int n = 0; n < series.length; n++) {
                sum[n] += (double) term.weight() * series[series.length - 1 - n];
              }
            });
      }
    }
    double[] gradient = new double[samples];
    for (int column = 0; column < bySignal.length; column++) {
      double peak = sources.signals().peak(signals.get(column));
      double[] own = traces.wavelet(bySignal[column], signals.get(column).order());
      for (int n = 0; peak > 0 && n < samples; n++) {
        gradient[n] += own[n] / peak;
      }
    }
    return gradient;
  }

  private int index(Scatter.Term term) {
    return (term.z() * grid.y1() + term.y()) * grid.x1() + term.x();
  }
}
