package org.stoneley.propagation.internal.ranks;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleSupplier;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Reduction;

/**
 * One rank's part of a grid. Every rank builds the same solver on its own. After that only rank 0
 * uses its solver, and each call becomes an order that the others {@link #follow}.
 */
public final class RankSubdomain implements Subdomain, AutoCloseable {
  private static final float[] NOTHING = {};

  private final Communicator ranks;
  private final RankRegion region;
  private final Backend backend;
  private final List<LocalField> fields = new ArrayList<>();
  private @Nullable Running running;

  private final List<RankProgram> programs = new ArrayList<>();

  private final List<DoubleSupplier> sums = new ArrayList<>();

  private record Running(FieldTransfers transfers, Field samples) {}

  public RankSubdomain(Communicator ranks, RankRegion region, Backend backend) {
    this.ranks = ranks;
    this.region = region;
    this.backend = backend;
  }

  /** On rank 0, tells the others to build their solvers. */
  public void lead() {
    ranks.broadcastObject(new RankCommand.Start(), 0);
  }

  /** On rank 0, lets the others return, whether or not they were started. */
  public static void dismiss(Communicator ranks) {
    ranks.broadcastObject(new RankCommand.End(), 0);
  }

  /** On any other rank, does as told until dismissed. */
  public void follow(Runnable build) {
    for (RankCommand command = next(); !(command instanceof RankCommand.End); command = next()) {
      switch (command) {
        case RankCommand.Start _ -> build.run();
        case RankCommand.Run(int program, int first, int steps) ->
            programs.get(program).run(first, steps);
        case RankCommand.Scan(int field) -> scan(field);
        case RankCommand.Read(int field, Box part) ->
            running().transfers.read(fields.get(field), part, NOTHING);
        case RankCommand.Write(int field, Box part) ->
            running().transfers.write(fields.get(field), part, NOTHING);
        case RankCommand.Samples _ -> samples(NOTHING);
        case RankCommand.Waits _ -> waits();
        case RankCommand.Sum(int number) -> {
          var _ = sums.get(number).getAsDouble();
        }
        case RankCommand.End _ -> {}
      }
    }
  }

  @Override
  public Box window() {
    return region.window();
  }

  @Override
  public Field allocate(String name, Shape shape) {
    fields.add(new LocalField(backend.allocate(name, region.held(shape)), shape));
    return fields.getLast().local();
  }

  @Override
  public Program compile(
      Backend scope, List<List<Kernel>> phases, List<Field> state, Field samples) {
    List<LocalField> changed = state.stream().map(field -> fields.get(number(field))).toList();
    close();
    programs.clear();
    RankProgram program = new RankProgram(ranks, region, scope, changed, phases);
    int number = programs.size();
    programs.add(program);
    running = new Running(new FieldTransfers(ranks, region), samples);
    return (firstStep, steps) -> {
      tell(new RankCommand.Run(number, firstStep, steps));
      program.run(firstStep, steps);
    };
  }

  @Override
  public Field whole(Field field) {
    return field.equals(running().samples)
        ? new Whole(field.name(), field.shape(), -1)
        : new Whole(field.name(), fields.get(number(field)).whole(), number(field));
  }

  @Override
  public Backend.Peak peak(Field field) {
    tell(new RankCommand.Scan(number(field)));
    return scan(number(field));
  }

  @Override
  public DoubleSupplier summed(ToDoubleFunction<Box> part) {
    int number = sums.size();
    sums.add(() -> ranks.reduce(part.applyAsDouble(region.own()), Reduction.SUM));
    return () -> {
      tell(new RankCommand.Sum(number));
      return sums.get(number).getAsDouble();
    };
  }

  /** The most time that a rank has waited for its neighbours. */
  public double waitedSeconds() {
    tell(new RankCommand.Waits());
    return waits();
  }

  @Override
  public void close() {
    programs.forEach(RankProgram::close);
  }

  private Backend.Peak scan(int field) {
    return ranks.reduceObjects(
        backend.peak(fields.get(field).local()),
        (a, b) -> Float.compare(a.magnitude(), b.magnitude()) < 0 ? b : a);
  }

  private void samples(float[] values) {
    running().transfers.samples(running().samples, programs.getFirst().channels(), values);
  }

  private double waits() {
    return ranks.reduce(
        programs.stream().mapToDouble(RankProgram::waitedSeconds).sum(), Reduction.MAX);
  }

  private RankCommand next() {
    return ranks.<RankCommand>broadcastObject(new RankCommand.End(), 0);
  }

  private void tell(RankCommand command) {
    ranks.broadcastObject(command, 0);
  }

  private int number(Field field) {
    return fields.stream().map(LocalField::local).toList().indexOf(field);
  }

  private Running running() {
    return Objects.requireNonNull(running, "Nothing is compiled yet");
  }

  /** A field by its number, or the samples, which are read all at once. */
  private final class Whole implements Field {
    private final String name;
    private final Shape shape;
    private final int number;

    Whole(String name, Shape shape, int number) {
      this.name = name;
      this.shape = shape;
      this.number = number;
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    public Shape shape() {
      return shape;
    }

    @Override
    public void read(Box part, float[] values) {
      if (number < 0) {
        tell(new RankCommand.Samples());
        samples(values);
        return;
      }
      tell(new RankCommand.Read(number, part));
      running().transfers.read(fields.get(number), part, values);
    }

    @Override
    public void write(Box part, float[] values) {
      tell(new RankCommand.Write(number, part));
      running().transfers.write(fields.get(number), part, values);
    }
  }
}
