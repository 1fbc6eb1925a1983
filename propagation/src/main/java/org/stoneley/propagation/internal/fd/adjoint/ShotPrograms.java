package org.stoneley.propagation.internal.fd.adjoint;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.adjoint.DerivedSteps;
import org.stoneley.compute.internal.adjoint.GatherTranspose;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.propagation.internal.fd.physics.FdEquations;
import org.stoneley.propagation.internal.fd.points.FdReceivers;
import org.stoneley.propagation.internal.fd.points.FdSources;
import org.stoneley.propagation.internal.fd.points.PointInterpolation;
import org.stoneley.propagation.internal.method.Fields;
import org.stoneley.propagation.internal.method.SignalTable;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.signal.Series;

/** The forward, Born and adjoint programs of one shot. Closing it frees them. */
final class ShotPrograms implements AutoCloseable {
  /** A program of plain steps and one of coupled steps, which record into one log. */
  record Pair(Program plain, Program coupled, SampleLog log) {}

  private final DifferentiablePlan plan;
  private final FdEquations equations;
  private final DerivedSteps derived;
  private final Backend scope;
  private final FdReceivers receivers;
  private final ShotSources sources;
  private final Field samples;
  private final List<List<Gather>> gathers = new ArrayList<>();

  ShotPrograms(
      DifferentiablePlan plan,
      FdEquations equations,
      DerivedSteps derived,
      Backend backend,
      Problem shot) {
    this.plan = plan;
    this.equations = equations;
    this.derived = derived;
    PointInterpolation interpolation = plan.interpolation(shot);
    receivers = new FdReceivers(shot, interpolation);
    FdSources own = plan.sources(shot, interpolation);
    scope = backend.scope();
    sources = new ShotSources(own, plan, equations, scope);
    samples = scope.allocate("samples", Fields.samplesShape(receivers.channels()));
    for (int phase = 0; phase < equations.phases(); phase++) {
      gathers.add(
          receivers.kernels(equations, samples, phase).stream().map(Gather.class::cast).toList());
    }
  }

  ShotSources sources() {
    return sources;
  }

  /** Without {@code couples}, both programs are the plain one. */
  Pair forward(boolean couples) {
    return compile(
        couples,
        new SampleLog(samples, receivers.channels(), plan.steps()),
        (step, coupled) ->
            Stream.of(
                sources.scatters(step, true),
                derived.forward(step).kernels(coupled),
                sources.scatters(step, false),
                gathers.get(step)));
  }

  /** The scattered field's steps, for changes of the coefficients and of the table of signals. */
  Pair born(Map<Field, float[]> changes, float[] signalChange) {
    Field signals = scope.allocate("signals.change", sources.tableShape());
    signals.write(signals.shape().box(), signalChange);
    Field scattered = scope.allocate("samples.scattered", samples.shape());
    return compile(
        true,
        new SampleLog(scattered, receivers.channels(), plan.steps()),
        (step, coupled) ->
            Stream.of(
                sources.changed(step, true, changes, signals, derived),
                derived.born(step).kernels(coupled),
                sources.changed(step, false, changes, signals, derived),
                gathers.get(step).stream()
                    .map(gather ->
                        new Gather(derived.dual(gather.source()), scattered, gather.patches()))
                    .toList()));
  }

  /**
   * The adjoint field's steps. They count backwards: the first undoes the last forward step.
   *
   * @param unit what a 1 in the dual fields stands for
   */
  record Adjoint(Pair steps, double unit) {}

  /** Injects data at the receivers, scaled to a peak of 1 so that no value is flushed to zero. */
  Adjoint adjoint(float[][] data) {
    double peak = positive(Stream.of(data).mapToDouble(Series::peak).max().orElse(0));
    var transpose = new GatherTranspose(gathers.getFirst());
    float[][] series =
        transpose.signals(
            receivers.transposed(data, plan.discretization().units(), 1 / peak, plan.traces()));
    double largest = positive(Stream.of(series).mapToDouble(Series::peak).max().orElse(0));
    int last = plan.steps() - 1;
    float[] rows = new float[Math.multiplyExact(series.length, plan.steps())];
    float scale = (float) (1 / largest);
    for (int s = 0; s < series.length; s++) {
      for (int n = 0; n <= last; n++) {
        rows[(last - n) * series.length + s] = scale * series[s][n];
      }
    }
    Field table = scope.allocate("residuals", SignalTable.shape(series.length, plan.steps()));
    table.write(table.shape().box(), rows);
    int channels = Math.max(1, sources.adjointChannels());
    Field heard = scope.allocate("samples.adjoint", Fields.samplesShape(channels));
    Pair steps =
        compile(
            true,
            new SampleLog(heard, channels, plan.steps()),
            (back, coupled) -> {
              int step = Math.floorMod(last - back, equations.phases());
              return Stream.of(
                  transpose.scatters(gathers.get(step), derived::dual, table),
                  sources.transpose(step, false).gathers(derived::dual, heard),
                  derived.adjoint(step).kernels(coupled),
                  sources.transpose(step, true).gathers(derived::dual, heard));
            });
    return new Adjoint(steps, peak * largest * sources.stressUnit());
  }

  private static double positive(double size) {
    return size > 0 ? size : 1;
  }

  /** The traces of a log, in SI units and times a factor. */
  float[][] traces(SampleLog log, double factor) {
    return receivers.seismograms(
        log.raw(), plan.discretization().units(), factor * sources.stressUnit(), plan.traces());
  }

  private Pair compile(
      boolean couples,
      SampleLog log,
      BiFunction<Integer, Boolean, Stream<List<? extends Kernel>>> parts) {
    Function<Boolean, List<List<Kernel>>> phases =
        coupled ->
            IntStream.range(0, equations.phases())
                .mapToObj(step -> parts.apply(step, coupled).<Kernel>flatMap(List::stream).toList())
                .toList();
    Program plain = scope.compile(phases.apply(false));
    return new Pair(plain, couples ? scope.compile(phases.apply(true), 1) : plain, log);
  }

  @Override
  public void close() {
    scope.close();
  }
}
