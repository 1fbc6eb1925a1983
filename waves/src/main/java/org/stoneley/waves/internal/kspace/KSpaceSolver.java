package org.stoneley.waves.internal.kspace;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.waves.internal.kspace.basis.Basis;
import org.stoneley.waves.internal.kspace.basis.Script;
import org.stoneley.waves.internal.kspace.physics.Tally;
import org.stoneley.waves.internal.kspace.physics.Wavefield;
import org.stoneley.waves.internal.kspace.plan.Design;
import org.stoneley.waves.internal.kspace.plan.Traces;
import org.stoneley.waves.internal.method.FieldMap;
import org.stoneley.waves.internal.method.Fields;
import org.stoneley.waves.internal.method.Lattice;
import org.stoneley.waves.internal.method.Quantity;
import org.stoneley.waves.internal.method.Solver;
import org.stoneley.waves.internal.problem.Maps;

/** One rank's wavefield, with a case's receivers and maps. */
final class KSpaceSolver implements Solver {

  private final Design design;
  private final Basis basis;
  private final Wavefield wavefield;
  private final List<Traces.Channel> channels;
  private final Field samples;
  private final IntConsumer record;
  private final Map<Maps.Kind, Tally> maps = new LinkedHashMap<>();
  private final IntConsumer tally;

  /** The steps that the maps take in. */
  private final int firstMapped;

  private final int lastMapped;
  private int taken;

  KSpaceSolver(Design design, Basis basis) {
    this.design = design;
    this.basis = basis;
    wavefield = new Wavefield(design.setup(basis.own()), basis);
    channels = new Traces(design).channels();
    samples = basis.backend().allocate("samples", Fields.samplesShape(channels.size()));
    record = receivers();
    Script script = new Script(basis.backend());
    for (Maps.Kind kind : design.problem().maps().quantities()) {
      maps.put(
          kind,
          new Tally(
              kind.key(), statistic(kind), wavefield.pressure(), design.frame().inside(), basis));
      script.add(maps.get(kind).kernel());
    }
    tally = script.compile();
    double step = design.grid().step();
    lastMapped =
        design.earlySteps() - 1 + (int) Math.ceil(design.problem().sampling().end() / step - 1e-9);
    firstMapped =
        Math.clamp(
            design.earlySteps()
                - 1
                + (long) Math.ceil(design.problem().maps().start() / step - 1e-9),
            0,
            Math.max(0, lastMapped));
    taken = design.steps();
    wavefield.prepare(0);
  }

  private static Tally.Kind statistic(Maps.Kind kind) {
    return kind == Maps.Kind.RMS_PRESSURE ? Tally.Kind.RMS : Tally.Kind.PEAK;
  }

  /** Each rank sums the taps that lie in its own points. */
  private IntConsumer receivers() {
    Map<Field, List<Gather.Patch>> patches = new LinkedHashMap<>();
    Box frame = basis.frame();
    for (int c = 0; c < channels.size(); c++) {
      Axis velocity = channels.get(c).velocity();
      Gather.Patch patch =
          design
              .receivers()
              .patch(c, design.frame(), channels.get(c).position(), velocity, basis.own());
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
    Script script = new Script(basis.backend());
    patches.forEach((field, list) -> script.add(new Gather(field, samples, list)));
    return script.compile();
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
    for (int step = firstStep; step < firstStep + steps; step++) {
      if (step == design.earlySteps()) {
        // The initial pressure acts on the velocity only in the half of this step after time 0.
        wavefield.addInitialPressure(-0.5, false);
      }
      wavefield.step(step);
      if (step + 1 == design.earlySteps()) {
        wavefield.addInitialPressure(1, true);
      }
      record.accept(step);
      if (step >= firstMapped && step <= lastMapped) {
        tally.accept(step);
      }
    }
    taken = firstStep + steps;
    Fields.unpack(Fields.summed(Fields.read(samples), basis.ranks()), firstStep, steps, raw);
    for (int c = 0; c < raw.length; c++) {
      for (int n = firstStep; n < taken; n++) {
        raw[c][n] = (float) (unit(channels.get(c).velocity()) * raw[c][n]);
      }
    }
  }

  @Override
  public List<Field> state() {
    return Stream.concat(wavefield.state().stream(), maps.values().stream().map(Tally::held))
        .toList();
  }

  @Override
  public Peak peak() {
    Backend.Peak peak = wavefield.peak();
    return new Peak(peak.magnitude(), design.frame().position(peak.x(), peak.y(), peak.z()));
  }

  @Override
  public double energy() {
    return wavefield.energy();
  }

  @Override
  public float[] sample(Quantity quantity, Lattice lattice, int steps) {
    Picture picture = new Picture(design.frame(), lattice, basis);
    return switch (quantity) {
      case PRESSURE -> picture.ofWaves(wavefield.pressure(), null, unit(null));
      case VX -> picture.ofWaves(field(Axis.X), Axis.X, unit(Axis.X));
      case VY -> picture.ofWaves(field(Axis.Y), Axis.Y, unit(Axis.Y));
      case VZ -> picture.ofWaves(field(Axis.Z), Axis.Z, unit(Axis.Z));
      case VP -> picture.ofMaterial(wavefield.material(true));
      case DENSITY -> picture.ofMaterial(wavefield.material(false));
      case VS -> new float[Math.toIntExact(lattice.points())];
    };
  }

  @Override
  public List<FieldMap> maps() {
    Box box = design.frame().inside();
    Lattice lattice =
        new Lattice(
            design.frame().position(box.x0(), box.y0(), box.z0()),
            design.grid().spacing(),
            box.size(Axis.X),
            box.size(Axis.Y),
            box.size(Axis.Z));
    int counted = Math.max(1, Math.min(taken, lastMapped + 1) - firstMapped);
    List<FieldMap> results = new ArrayList<>();
    maps.forEach((kind, map) -> {
      float[] values = new float[basis.ranks().rank() == 0 ? Math.toIntExact(box.points()) : 0];
      map.held().read(box, values);
      for (int i = 0; i < values.length; i++) {
        values[i] = (float) (unit(null) * statistic(kind).result(values[i], counted));
      }
      results.add(new FieldMap(kind, lattice, values));
    });
    return results;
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
