package org.stoneley.propagation.internal.ranks;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.kernel.ActiveRegion;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Reduction;

/**
 * One rank's box of a grid, with its halo. Every rank builds the same solver on its own subdomain,
 * and all that reaches past the box is collective, as {@link Collective} describes.
 */
public final class RankSubdomain implements Subdomain {
  private final Communicator ranks;
  private final RankRegion region;
  private final Backend backend;
  private final List<LocalField> fields = new ArrayList<>();
  private @Nullable Running running;

  private final List<RankProgram> programs = new ArrayList<>();

  private record Running(FieldTransfers transfers, Field samples) {}

  public RankSubdomain(Communicator ranks, RankRegion region, Backend backend) {
    this.ranks = ranks;
    this.region = region;
    this.backend = backend;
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
      Backend scope,
      List<List<Kernel>> phases,
      List<Field> state,
      Field samples,
      @Nullable ActiveRegion active) {
    List<LocalField> changed = state.stream().map(this::held).toList();
    close();
    programs.clear();
    RankProgram program = new RankProgram(ranks, region, scope, changed, phases, active);
    programs.add(program);
    running = new Running(new FieldTransfers(ranks, region), samples);
    return program;
  }

  @Override
  public Field whole(Field field) {
    FieldTransfers transfers = running().transfers;
    if (field.equals(running().samples)) {
      return new Whole(
          field.name(),
          field.shape(),
          (_, values) -> transfers.samples(field, programs.getFirst().channels(), values),
          (_, _) -> {
            throw new UnsupportedOperationException("Only kernels write the samples");
          });
    }
    LocalField held = held(field);
    return new Whole(
        field.name(),
        held.whole(),
        (part, values) -> transfers.read(held, part, values),
        (part, values) -> transfers.write(held, part, values));
  }

  @Override
  public Backend.Peak peak(Field field) {
    return ranks.reduceObjects(
        backend.peak(field), (a, b) -> Float.compare(a.magnitude(), b.magnitude()) < 0 ? b : a);
  }

  @Override
  public double sum(ToDoubleFunction<Box> part) {
    return ranks.reduce(part.applyAsDouble(region.own()), Reduction.SUM);
  }

  @Override
  public double waitedSeconds() {
    return programs.stream().mapToDouble(RankProgram::waitedSeconds).sum();
  }

  @Override
  public void close() {
    programs.forEach(RankProgram::close);
  }

  private LocalField held(Field field) {
    return fields.stream().filter(held -> held.local().equals(field)).findFirst().orElseThrow();
  }

  private Running running() {
    return Objects.requireNonNull(running, "Nothing is compiled yet");
  }

  /** A view of a field over all ranks. The values are rank 0's. */
  private record Whole(
      String name, Shape shape, BiConsumer<Box, float[]> reader, BiConsumer<Box, float[]> writer)
      implements Field {
    @Override
    public void read(Box part, float[] values) {
      reader.accept(part, values);
    }

    @Override
    public void write(Box part, float[] values) {
      writer.accept(part, values);
    }
  }
}
