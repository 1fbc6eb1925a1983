package org.stoneley.compute.internal.gpu;

import java.lang.foreign.MemorySegment;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.DeviceException;
import org.stoneley.compute.internal.Footprint;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.analysis.Validation;
import org.stoneley.compute.internal.gpu.StepScheduler.Step;
import org.stoneley.compute.internal.gpu.driver.CommandQueue;
import org.stoneley.compute.internal.gpu.source.KernelSource;
import org.stoneley.compute.internal.gpu.source.ProductPrinter;
import org.stoneley.compute.internal.gpu.source.SquareSumPrinter;
import org.stoneley.compute.internal.gpu.source.Strides;
import org.stoneley.compute.internal.gpu.source.Tiling;
import org.stoneley.compute.internal.kernel.ActiveRegion;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.compute.internal.kernel.SparseMatrix;

/**
 * The back end that runs kernels on a CUDA or OpenCL device: one solver's share of a {@link Gpu}.
 * Its fields stay there, and the host waits only when it reads one.
 */
public final class GpuBackend implements Backend {
  /** Left free for compiled kernels and the tables of sources and receivers. */
  private static final long RESERVE = 64 << 20;

  private static final long COPY_BYTES = 1 << 30;
  private static final int COPY_PASSES = 6;

  private final Gpu gpu;
  private final Function<GridKernel, Tiling> tiler;
  private final Runnable onClose;
  private final HostTransfers transfers;
  private final CommandQueue queue;
  private final Set<Field> fields = new HashSet<>();
  private final List<Long> buffers = new ArrayList<>();
  private final StepScheduler scheduler;
  private final long stepNumbers;
  private int holding;
  private boolean closed;

  GpuBackend(Gpu gpu, Function<GridKernel, Tiling> tiler, Runnable onClose) {
    this.gpu = gpu;
    this.tiler = tiler;
    this.onClose = onClose;
    queue = gpu.device().openQueue();
    transfers = new HostTransfers(gpu, queue);
    stepNumbers = gpu.device().allocate(StepScheduler.MOST_STEPS * Integer.BYTES);
    buffers.add(stepNumbers);
    scheduler = new StepScheduler(queue, transfers, stepNumbers);
  }

  @Override
  public String name() {
    return gpu.device().traits().api();
  }

  @Override
  public String description() {
    return gpu.description();
  }

  @Override
  public int threads() {
    return 1;
  }

  @Override
  public int hostThreads() {
    return Runtime.getRuntime().availableProcessors();
  }

  @Override
  public boolean isGpu() {
    return gpu.device().traits().gpu();
  }

  /** A GPU's bandwidth comes to about half a core's for each multiprocessor. */
  @Override
  public double cores() {
    return gpu.device().traits().units() * (isGpu() ? 0.5 : 0.1);
  }

  @Override
  public long bytes(Shape shape) {
    try {
      return Math.multiplyExact(Strides.of(shape).length(), Float.BYTES);
    } catch (ArithmeticException _) {
      return Long.MAX_VALUE;
    }
  }

  @Override
  public long availableBytes() {
    return Math.max(0, gpu.device().freeBytes() - RESERVE);
  }

  @Override
  public long largestBuffer() {
    return gpu.device().largestBuffer();
  }

  @Override
  public synchronized Field allocate(String name, Shape shape) {
    checkOpen();
    long buffer = buffer(bytes(shape));
    queue.zero(buffer, bytes(shape));
    Field field = new DeviceField(name, shape, buffer, this);
    fields.add(field);
    return field;
  }

  @Override
  public synchronized Program compile(
      List<List<Kernel>> phases, int longestRun, @Nullable ActiveRegion region) {
    checkOpen();
    Validation validation = Validation.of(phases, fields, region);
    Map<Kernel, List<KernelSource>> sources =
        gpu.print(phases.stream().flatMap(List::stream).toList(), tiler, region);
    // Launches that name one array share its buffer.
    Map<Object, Long> tables = new HashMap<>();
    IdentityHashMap<Kernel, List<Launch>> launches = new IdentityHashMap<>();
    sources.forEach((kernel, printed) -> {
      List<MemoryUse> uses = MemoryUse.of(kernel);
      launches.put(kernel, printed.stream().map(source -> bind(source, uses, tables)).toList());
    });
    List<Step> steps =
        phases.stream()
            .map(
                phase -> new Step(phase.stream().map(launches::get).flatMap(List::stream).toList()))
            .toList();
    return (firstStep, count) -> {
      validation.checkRun(firstStep, count);
      run(steps, firstStep, count);
    };
  }

  @Override
  public synchronized void together(Runnable runs) {
    holding++;
    try {
      runs.run();
    } finally {
      holding--;
    }
    if (holding == 0) {
      submit();
    }
  }

  @Override
  public synchronized void finish() {
    submit();
    transfers.finish();
  }

  @Override
  public synchronized void pack(List<Part> parts, MemorySegment message) {
    submit();
    transfers.pack(parts, message);
  }

  @Override
  public synchronized void unpack(List<Part> parts, MemorySegment message) {
    submit();
    transfers.unpack(parts, message);
  }

  /** A matrix too large for one buffer is held in blocks of rows. */
  @Override
  public synchronized UnaryOperator<float[]> multiplier(SparseMatrix matrix) {
    Field vector = allocate("vector", Shape.volume(Box.of(matrix.width(), 1, 1), 0));
    List<Field> products = new ArrayList<>();
    List<Launch> launches = new ArrayList<>();
    for (SparseMatrix block : matrix.inBlocksOf(largestBuffer() / Float.BYTES)) {
      products.add(allocate("product", Shape.volume(Box.of(block.height(), 1, 1), 0)));
      KernelSource product = ProductPrinter.print(block, vector, products.getLast());
      launches.add(bind(product, List.of(), new HashMap<>()));
    }
    List<Step> step = List.of(new Step(launches));
    return values -> {
      vector.write(vector.shape().box(), values);
      run(step, 0, 1);
      FloatBuffer result = FloatBuffer.allocate(matrix.height());
      for (Field product : products) {
        float[] rows = new float[product.shape().box().x1()];
        product.read(product.shape().box(), rows);
        result.put(rows);
      }
      return result.array();
    };
  }

  @Override
  public synchronized Peak peak(Field field) {
    submit();
    return transfers.peak((DeviceField) field);
  }

  @Override
  public synchronized void zero(Field field) {
    submit();
    queue.zero(((DeviceField) field).buffer(), bytes(field.shape()));
  }

  @Override
  public synchronized double[] squareSums(Field field, Expr divisor, Box box) {
    submit();
    float[] parts = transfers.resultsOf(SquareSumPrinter.print(field, divisor, box));
    double[] sums = new double[box.size(Axis.Z)];
    for (int n = 0; n < parts.length; n++) {
      sums[n / (parts.length / sums.length)] += parts[n];
    }
    return sums;
  }

  @Override
  public Backend scope() {
    return new GpuScope(this);
  }

  /** Does some work, and adds the buffers that it allocates to a list. */
  synchronized <T> T noting(List<Long> made, Supplier<T> work) {
    int before = buffers.size();
    try {
      return work.get();
    } finally {
      made.addAll(buffers.subList(before, buffers.size()));
    }
  }

  /** Frees some fields and tables, which no program that is still used may name. */
  synchronized void free(List<Field> unused, List<Long> theirBuffers) {
    if (!closed) {
      finish();
      scheduler.forget();
      unused.forEach(fields::remove);
      buffers.removeAll(theirBuffers);
      theirBuffers.forEach(gpu.device()::free);
    }
  }

  /** The best rate of the driver's copy between two large buffers, counting reads and writes. */
  public synchronized double copyBytesPerSecond() {
    checkOpen();
    long bytes =
        Math.min(Math.min(COPY_BYTES, largestBuffer()), gpu.device().freeBytes() / 8)
            & -Float.BYTES;
    long from = buffer(bytes);
    long to = buffer(bytes);
    queue.zero(from, bytes);
    finish();
    long best = Long.MAX_VALUE;
    for (int pass = 0; pass < COPY_PASSES; pass++) {
      long start = System.nanoTime();
      queue.copy(from, to, bytes);
      queue.finish();
      best = Math.min(best, System.nanoTime() - start);
    }
    return 2 * bytes / (best * 1e-9);
  }

  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      onClose.run();
      try (queue;
          transfers) {
        queue.finish();
      } finally {
        scheduler.forget();
        buffers.forEach(gpu.device()::free);
      }
    }
  }

  private synchronized void run(List<Step> phases, int firstStep, int steps) {
    checkOpen();
    for (int step = firstStep; step < firstStep + steps; step++) {
      scheduler.add(phases.get(step % phases.size()), step);
      scheduler.submitIfFull();
    }
    if (holding == 0) {
      scheduler.submit();
    }
  }

  private void submit() {
    checkOpen();
    scheduler.submit();
  }

  private void checkOpen() {
    if (closed) {
      throw new IllegalStateException("The back end is closed");
    }
  }

  private Launch bind(KernelSource source, List<MemoryUse> uses, Map<Object, Long> tables) {
    CommandQueue.Call call = queue.call(gpu.module(source.text()), source.arguments().size());
    for (int i = 0; i < source.arguments().size(); i++) {
      call.set(
          i,
          switch (source.arguments().get(i)) {
            case DeviceField field -> field.buffer();
            case KernelSource.Workspace workspace ->
                tables.computeIfAbsent(workspace, _ -> buffer(workspace.floats() * Float.BYTES));
            case KernelSource.StepNumbers _ -> stepNumbers;
            case int[] array ->
                tables.computeIfAbsent(array, _ -> table(MemorySegment.ofArray(array)));
            case long[] array ->
                tables.computeIfAbsent(array, _ -> table(MemorySegment.ofArray(array)));
            case float[] array ->
                tables.computeIfAbsent(array, _ -> table(MemorySegment.ofArray(array)));
            case Object number -> (Number) number;
          });
    }
    return new Launch(
        call, source.blocks(), source.threads(), source.stepped(), MemoryUse.of(source, uses));
  }

  private long table(MemorySegment array) {
    // Drivers refuse an empty buffer, as for rows with no entries.
    long buffer = buffer(Math.max(Long.BYTES, array.byteSize()));
    transfers.load(array, buffer);
    return buffer;
  }

  private long buffer(long bytes) {
    Optional<String> refusal = new Footprint(bytes, bytes).oversizedField(this);
    if (refusal.isPresent()) {
      throw new DeviceException(refusal.get());
    }
    buffers.add(gpu.device().allocate(bytes));
    return buffers.getLast();
  }
}
