package org.stoneley.compute.internal.backends;

import java.util.ArrayList;
import java.util.List;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.analysis.Access;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Shape;

/** A back end that notes what a solver compiles, so that each kernel can then be timed alone. */
public final class KernelTimer implements Backend {
  /**
   * The time of one grid kernel.
   *
   * @param bytes the least traffic with memory: each value that it reads or writes, once
   */
  public record Timing(String kernel, long bytes, double seconds) {
    public double bytesPerSecond() {
      return bytes / seconds;
    }
  }

  private static final int REPEATS = 8;

  private final Backend backend;
  private List<List<Kernel>> phases = List.of();

  public KernelTimer(Backend backend) {
    this.backend = backend;
  }

  /** The kernels of all the phases of the latest program. */
  public List<Kernel> kernels() {
    return phases.stream().flatMap(List::stream).toList();
  }

  /**
   * Times each grid kernel of the latest program's first phase. This spoils the solver's fields.
   */
  public List<Timing> timings() {
    List<Timing> timings = new ArrayList<>();
    for (Kernel kernel : phases.getFirst()) {
      if (kernel instanceof GridKernel grid && grid.box().points() > 0) {
        timings.add(time(backend, grid));
      }
    }
    return timings;
  }

  /** The best of several runs of one step each, so that no blocking in time can help. */
  static Timing time(Backend backend, GridKernel kernel) {
    Program program = backend.compile(List.of(List.of(kernel)));
    long best = Long.MAX_VALUE;
    for (int step = 0; step < REPEATS; step++) {
      long start = System.nanoTime();
      program.run(step, 1);
      best = Math.min(best, System.nanoTime() - start);
    }
    long values = 0;
    for (Access access : Access.of(kernel)) {
      Shape shape = access.field().shape();
      values += new Shape(access.points(), 0, shape.varies()).box().points();
    }
    return new Timing(kernel.name(), values * Float.BYTES, best * 1e-9);
  }

  @Override
  public Program compile(List<List<Kernel>> phases) {
    this.phases = List.copyOf(phases);
    return backend.compile(phases);
  }

  @Override
  public String name() {
    return backend.name();
  }

  @Override
  public String description() {
    return backend.description();
  }

  @Override
  public int threads() {
    return backend.threads();
  }

  @Override
  public int alignment() {
    return backend.alignment();
  }

  @Override
  public long bytes(Shape shape) {
    return backend.bytes(shape);
  }

  @Override
  public long availableBytes() {
    return backend.availableBytes();
  }

  @Override
  public Field allocate(String name, Shape shape) {
    return backend.allocate(name, shape);
  }

  @Override
  public Peak peak(Field field) {
    return backend.peak(field);
  }

  @Override
  public void close() {
    backend.close();
  }
}
