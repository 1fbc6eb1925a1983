package org.stoneley.compute.internal.cpu;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.BackendScope;
import org.stoneley.compute.internal.HostMemory;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.analysis.Validation;
import org.stoneley.compute.internal.cpu.code.Warmup;
import org.stoneley.compute.internal.kernel.ActiveRegion;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Shape;

/** Runs kernels as generated vector code on the cores of this machine. */
public final class CpuBackend implements Backend {
  private final Tuning tuning;
  private final Workers workers;
  private final TransformCache transforms;
  private final Pages pages = new Pages();
  private final Set<Field> fields = new HashSet<>();
  private final Set<Scope> scopes = new HashSet<>();
  private final Map<Object, Object> lowered = new HashMap<>();

  public CpuBackend(int threads) {
    this(Tuning.standard(threads));
  }

  CpuBackend(Tuning tuning) {
    this.tuning = tuning;
    workers = new Workers(tuning.threads());
    transforms = new TransformCache(tuning);
  }

  @Override
  public String name() {
    return "cpu";
  }

  @Override
  public String description() {
    return "cpu: %d %s, %d-bit vectors"
        .formatted(threads(), threads() == 1 ? "thread" : "threads", tuning.lanes() * Float.SIZE);
  }

  @Override
  public int threads() {
    return tuning.threads();
  }

  @Override
  public boolean interleaves() {
    return true;
  }

  @Override
  public long bytes(Shape shape) {
    try {
      return Pages.footprint(
          shape.perElement() ? InterleavedField.bytes(shape) : FieldLayout.of(shape).bytes());
    } catch (ArithmeticException _) {
      return Long.MAX_VALUE;
    }
  }

  @Override
  public long availableBytes() {
    return HostMemory.availableBytes();
  }

  @Override
  public Field allocate(String name, Shape shape) {
    return allocate(name, shape, pages, fields);
  }

  private synchronized Field allocate(String name, Shape shape, Pages pages, Set<Field> fields) {
    checkOpen(pages);
    Field field =
        shape.perElement()
            ? new InterleavedField(
                name, shape, tuning.lanes(), pages.allocate(InterleavedField.bytes(shape)))
            : NativeField.allocate(name, shape, pages);
    fields.add(field);
    return field;
  }

  @Override
  public Program compile(List<List<Kernel>> phases, int longestRun, @Nullable ActiveRegion region) {
    return compile(
        phases, longestRun, region, new Lowering(pages, pages, Set.of(), lowered), Set.of());
  }

  private synchronized Program compile(
      List<List<Kernel>> phases,
      int longestRun,
      @Nullable ActiveRegion region,
      Lowering lowering,
      Set<Field> more) {
    checkOpen(lowering.pages());
    Set<Field> usable = new HashSet<>(fields);
    usable.addAll(more);
    Validation validation = Validation.of(phases, usable, region);
    Program program;
    try (Arena arena = Arena.ofConfined()) {
      Warmup warmup = new Warmup(arena);
      int most = Math.min(longestRun, Wavefront.MAX_STEPS);
      ActiveBounds active = region == null ? null : ActiveBounds.of(region);
      program =
          new Schedule(tuning, lowering, workers, warmup, transforms, most, active).of(phases);
      if (tuning.warms()) {
        warmup.await();
      }
    }
    return (firstStep, steps) -> {
      validation.checkRun(firstStep, steps);
      run(program, lowering.pages(), firstStep, steps);
    };
  }

  @Override
  public synchronized Peak peak(Field field) {
    checkOpen(pages);
    if (field instanceof InterleavedField rows) {
      return rows.peak();
    }
    Box box = field.shape().box();
    int threads = tuning.threadsFor(box.points() / 16);
    long planes = box.size(Axis.Z);
    Peak[] peaks = new Peak[threads];
    workers.run(
        i ->
            peaks[i] =
                ((NativeField) field)
                    .peak(
                        box.z0() + (int) (planes * i / threads),
                        box.z0() + (int) (planes * (i + 1) / threads)),
        threads);
    return Arrays.stream(peaks)
        .reduce(peaks[0], (a, b) -> Float.compare(b.magnitude(), a.magnitude()) > 0 ? b : a);
  }

  @Override
  public synchronized void zero(Field field) {
    checkOpen(pages);
    MemorySegment memory =
        field instanceof InterleavedField rows ? rows.memory() : ((NativeField) field).memory();
    long bytes = memory.byteSize();
    int threads = tuning.threadsFor(bytes / FieldLayout.LINE);
    workers.run(
        i -> {
          long from = bytes * i / threads;
          memory.asSlice(from, bytes * (i + 1) / threads - from).fill((byte) 0);
        },
        threads);
  }

  @Override
  public synchronized Backend scope() {
    checkOpen(pages);
    Scope scope = new Scope();
    scopes.add(scope);
    return scope;
  }

  @Override
  public synchronized void close() {
    if (pages.isOpen()) {
      List.copyOf(scopes).forEach(Scope::close);
      workers.close();
      pages.close();
    }
  }

  /** Holds the lock, since generated code would not notice that its memory was freed. */
  private synchronized void run(Program program, Pages used, int firstStep, int steps) {
    checkOpen(used);
    program.run(firstStep, steps);
  }

  private static void checkOpen(Pages pages) {
    if (!pages.isOpen()) {
      throw new IllegalStateException("The back end is closed");
    }
  }

  /** Has memory of its own, and shares the threads. */
  private final class Scope extends BackendScope {
    private final Pages own = new Pages();
    private final Set<Field> ownFields = new HashSet<>();

    Scope() {
      super(CpuBackend.this);
    }

    @Override
    public Field allocate(String name, Shape shape) {
      return CpuBackend.this.allocate(name, shape, own, ownFields);
    }

    @Override
    public Program compile(
        List<List<Kernel>> phases, int longestRun, @Nullable ActiveRegion region) {
      return CpuBackend.this.compile(
          phases, longestRun, region, new Lowering(own, pages, fields, lowered), ownFields);
    }

    @Override
    public void close() {
      synchronized (CpuBackend.this) {
        if (scopes.remove(this)) {
          own.close();
        }
      }
    }
  }
}
