package org.stoneley.propagation.internal.kspace;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.propagation.internal.kspace.basis.FourierBasis;
import org.stoneley.propagation.internal.kspace.basis.StepSchedule;
import org.stoneley.propagation.internal.kspace.physics.KSpaceWavefield;
import org.stoneley.propagation.internal.kspace.physics.RunningStatistic;
import org.stoneley.propagation.internal.kspace.plan.KSpacePlan;
import org.stoneley.propagation.internal.kspace.plan.KSpaceTraces;
import org.stoneley.propagation.internal.method.Accumulator;
import org.stoneley.propagation.internal.method.Accumulators;
import org.stoneley.propagation.internal.method.Fields;
import org.stoneley.propagation.internal.method.Lattice;
import org.stoneley.propagation.internal.method.PressureAccumulator;
import org.stoneley.propagation.internal.method.Quantity;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.method.Statistic;

/** Steps one rank's part of a k-space wavefield, and records a case's receivers. */
final class KSpaceSolver implements Solver {

  private final FourierBasis basis;
  private final KSpaceWavefield wavefield;

  private final Accumulators accumulators = new Accumulators(this::gauge);
  private KSpacePlan plan;
  private List<KSpaceTraces.Channel> channels;
  private Field samples;
  private IntConsumer record;

  KSpaceSolver(KSpacePlan plan, FourierBasis basis) {
    this.plan = plan;
    this.basis = basis;
    wavefield = new KSpaceWavefield(plan.setup(basis.own()), basis);

    prepareShot();
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Comparing the samples would cost as much as taking them.
  public void load(Scheme next) {
    EarthModel before = plan.problem().model();
    plan = ((KSpaceScheme) next).plan();
    wavefield.load(plan.setup(basis.own()), plan.problem().model() != before);
    accumulators.clear();
    prepareShot();
  }

  private void prepareShot() {
    channels = new KSpaceTraces(plan).channels();
    samples = wavefield.scope().allocate("samples", Fields.samplesShape(channels.size()));
    record = receivers();
    wavefield.prepare(0);
  }

  /** The lattice is the grid itself, so nothing is interpolated. */
  private PressureAccumulator.Gauge gauge(String name, Statistic statistic) {
    Box box = plan.frame().inside();
    var kept = new RunningStatistic(name, statistic, wavefield.pressure(), box, basis);
    StepSchedule schedule = new StepSchedule(basis.backend());
    schedule.add(kept.kernel());
    return new PressureAccumulator.Gauge(
        schedule.compile(),
        kept::reset,
        kept.held(),
        () ->
            new Lattice(
                plan.frame().position(box.x0(), box.y0(), box.z0()),
                plan.grid().spacing(),
                box.size(Axis.X),
                box.size(Axis.Y),
                box.size(Axis.Z)),
        _ -> {
          float[] values = new float[basis.ranks().rank() == 0 ? Math.toIntExact(box.points()) : 0];
          kept.held().read(box, values);
          return values;
        },
        () -> unit(null));
  }

  /** Each rank sums the taps that lie in its own points. */
  private IntConsumer receivers() {
    Map<Field, List<Gather.Patch>> patches = new LinkedHashMap<>();
    Box frame = basis.frame();
    for (int c = 0; c < channels.size(); c++) {
      Axis velocity = channels.get(c).velocity();
      Gather.Patch patch =
          plan.receivers()
              .patch(c, plan.frame(), channels.get(c).position(), velocity, basis.own());
      if (patch.box().points() > 0) {
        patches
            .computeIfAbsent(field(velocity), _ -> new ArrayList<>())
            .add(
                new Gather.Patch(
                    c,
                    moved(patch.x(), frame.x0()),
                    moved(patch.y(), frame.y0()),
                    moved(patch.z(), frame.z0())));
      }
    }
    StepSchedule schedule = new StepSchedule(wavefield.scope());
    patches.forEach((field, list) -> schedule.add(new Gather(field, samples, list)));
    return schedule.compile();
  }

  private static Gather.Taps moved(Gather.Taps taps, int origin) {
    return new Gather.Taps(taps.first() - origin, taps.weights());
  }

  private Field field(@Nullable Axis velocity) {
    return velocity == null ? wavefield.pressure() : wavefield.velocity(velocity);
  }

  private double unit(@Nullable Axis velocity) {
    return velocity == null ? wavefield.units().pressure() : wavefield.units().velocity();
  }

  @Override
  public void advance(int firstStep, int steps, float[][] raw) {
    accumulators.advance(firstStep, steps, this::run);
    Fields.unpack(Fields.summed(Fields.read(samples), basis.ranks()), firstStep, steps, raw);
    for (int c = 0; c < raw.length; c++) {
      for (int n = firstStep; n < firstStep + steps; n++) {
        raw[c][n] = (float) (unit(channels.get(c).velocity()) * raw[c][n]);
      }
    }
  }

  private void run(int firstStep, int steps) {
    for (int step = firstStep; step < firstStep + steps; step++) {
      if (step == plan.earlySteps()) {
        // The initial pressure acts on the velocity only in the half of this step after time 0.
        wavefield.addInitialPressure(-0.5, false);
      }
      wavefield.step(step);
      if (step + 1 == plan.earlySteps()) {
        wavefield.addInitialPressure(1, true);
      }
      record.accept(step);
    }
  }

  @Override
  public List<Field> state() {
    return accumulators.stateAfter(wavefield.state());
  }

  @Override
  public Peak peak() {
    Backend.Peak peak = wavefield.peak();
    return new Peak(peak.magnitude(), plan.frame().position(peak.x(), peak.y(), peak.z()));
  }

  @Override
  public double energy() {
    return wavefield.energy();
  }

  @Override
  public float[] sample(Quantity quantity, Lattice lattice, int steps) {
    KSpaceFieldSampler sampler = new KSpaceFieldSampler(plan.frame(), lattice, basis);
    return switch (quantity) {
      case PRESSURE -> sampler.ofWaves(wavefield.pressure(), null, unit(null));
      case VX -> sampler.ofWaves(field(Axis.X), Axis.X, unit(Axis.X));
      case VY -> sampler.ofWaves(field(Axis.Y), Axis.Y, unit(Axis.Y));
      case VZ -> sampler.ofWaves(field(Axis.Z), Axis.Z, unit(Axis.Z));
      case VP -> sampler.ofMaterial(wavefield.material(true));
      case DENSITY -> sampler.ofMaterial(wavefield.material(false));
      case VS -> new float[Math.toIntExact(lattice.points())];
    };
  }

  @Override
  public void accumulate(Accumulator.Request request) {
    accumulators.start(request.notBefore(1));
  }

  @Override
  public Accumulator.Values accumulated(String name) {
    return accumulators.read(name);
  }

  @Override
  public double waitedSeconds() {
    return basis.waitedSeconds();
  }

  @Override
  public void close() {
    basis.close();
  }
}
