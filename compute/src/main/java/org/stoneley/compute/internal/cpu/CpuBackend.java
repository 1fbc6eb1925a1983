package org.stoneley.compute.internal.cpu;

import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.HostMemory;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.analysis.Validation;
import org.stoneley.compute.internal.cpu.code.Warmup;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Shape;

/** Runs kernels as generated vector code on the cores of this machine. */
public final class CpuBackend implements Backend {
  /** A thread with fewer points than this would spend its time waiting. */
  private static final long POINTS_PER_THREAD = 16_384;

  private final Tuning tuning;
  private final Workers workers;
  private final Pages pages = new Pages();
  private final Set<Field> fields = new HashSet<>();

  public CpuBackend(int threads) {
    this(Tuning.standard(threads));
  }

  CpuBackend(Tuning tuning) {
    this.tuning = tuning;
    workers = new Workers(tuning.threads());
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
  public int alignment() {
    return ALIGNMENT;
  }

  @Override
  public long bytes(Shape shape) {
    try {
      return Pages.footprint(Layout.of(shape).bytes());
    } catch (ArithmeticException _) {
      return Long.MAX_VALUE;
    }
  }

  @Override
  public long availableBytes() {
    return HostMemory.availableBytes();
  }

  @Override
  public synchronized Field allocate(String name, Shape shape) {
    checkOpen();
    Field field = NativeField.allocate(name, shape, pages);
    fields.add(field);
    return field;
  }

  @Override
  public synchronized Program compile(List<List<Kernel>> phases) {
    checkOpen();
    Validation validation = Validation.of(phases, fields);
    List<List<Stage>> stages =
        phases.stream().map(phase -> Stage.of(phase, tuning, pages)).toList();
    List<Stage> all = stages.stream().flatMap(List::stream).toList();
    if (all.isEmpty()) {
      return validation::checkRun;
    }
    if (tuning.warms()) {
      try (Arena arena = Arena.ofConfined()) {
        Warmup warmup = new Warmup(arena);
        all.forEach(stage -> stage.launch().enlist(warmup));
        warmup.await();
      }
    }
    Wavefront wavefront = wavefront(stages);
    int batch = batch(phases);
    return (firstStep, steps) -> {
      validation.checkRun(firstStep, steps);
      run(wavefront, batch, firstStep, steps);
    };
  }

  @Override
  public synchronized Peak peak(Field field) {
    checkOpen();
    Box box = field.shape().box();
    int threads = threadsFor(box.points() / 16);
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
  public synchronized void close() {
    if (pages.isOpen()) {
      workers.close();
      pages.close();
    }
  }

  /** Holds the lock, since generated code would not notice that its memory was freed. */
  private synchronized void run(Wavefront wavefront, int batch, int firstStep, int steps) {
    checkOpen();
    for (int done = 0; done < steps; done += batch) {
      wavefront.run(firstStep + done, Math.min(batch, steps - done));
    }
  }

  private Wavefront wavefront(List<List<Stage>> phases) {
    if (tuning.tile() != null) {
      return new Wavefront(phases, tuning.tile(), workers, threads());
    }
    Box box =
        phases.stream().flatMap(List::stream).map(Stage::points).reduce(Box::hull).orElseThrow();
    int threads = threadsFor(box.points());
    // Half of the cache is left to imperfect replacement and to other programs.
    return new Wavefront(
        phases, Tile.fitting(phases, HostMemory.cacheBytes(threads) / 2), workers, threads);
  }

  private int threadsFor(long points) {
    return Math.clamp(points / POINTS_PER_THREAD, 1, threads());
  }

  /** The steps that may be under way at once: no two of them may set the same sample. */
  private static int batch(List<List<Kernel>> phases) {
    return phases.stream()
        .flatMap(List::stream)
        .filter(kernel -> kernel instanceof Gather gather && !gather.patches().isEmpty())
        .mapToInt(gather -> ((Gather) gather).samples().shape().box().y1())
        .reduce(Wavefront.MAX_STEPS, Math::min);
  }

  private void checkOpen() {
    if (!pages.isOpen()) {
      throw new IllegalStateException("The back end is closed");
    }
  }
}
