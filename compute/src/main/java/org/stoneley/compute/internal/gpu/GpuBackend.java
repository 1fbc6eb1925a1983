package org.stoneley.compute.internal.gpu;

import java.lang.foreign.MemorySegment;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.DeviceException;
import org.stoneley.compute.internal.Footprint;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.analysis.Access;
import org.stoneley.compute.internal.analysis.Validation;
import org.stoneley.compute.internal.gpu.driver.Lane;
import org.stoneley.compute.internal.gpu.source.ProductPrinter;
import org.stoneley.compute.internal.gpu.source.Source;
import org.stoneley.compute.internal.gpu.source.Strides;
import org.stoneley.compute.internal.gpu.source.Tiling;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.compute.internal.kernel.SparseMatrix;

/** One solver's share of a device. Its fields stay there, and a run waits only at its end. */
public final class GpuBackend implements Backend {
  /** A kernel that is ready to run. */
  private record Launch(Lane.Call call, int blocks, int threads, boolean stepped) {
    void run(int step) {
      if (stepped) {
        call.set(0, step);
      }
      call.launch(blocks, threads);
    }
  }

  /** Left free for compiled kernels and the tables of sources and receivers. */
  private static final long RESERVE = 64 << 20;

  private static final long COPY_BYTES = 1 << 30;
  private static final int COPY_PASSES = 6;

  private final Gpu gpu;
  private final Function<Kernel, Tiling> tiler;
  private final Runnable onClose;
  private final Transfers transfers;
  private final Lane lane;
  private final Set<Field> fields = new HashSet<>();
  private final List<Long> buffers = new ArrayList<>();
  private boolean closed;

  GpuBackend(Gpu gpu, Function<Kernel, Tiling> tiler, Runnable onClose) {
    this.gpu = gpu;
    this.tiler = tiler;
    this.onClose = onClose;
    transfers = new Transfers(gpu);
    lane = gpu.device().openLane();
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
    transfers.checkOpen();
    long buffer = buffer(bytes(shape));
    transfers.zero(buffer, bytes(shape));
    Field field = new DeviceField(name, shape, buffer, transfers);
    fields.add(field);
    return field;
  }

  @Override
  public Program compile(List<List<Kernel>> phases) {
    return compile(phases, tiler);
  }

  synchronized Program compile(List<List<Kernel>> phases, Function<Kernel, Tiling> tiles) {
    transfers.checkOpen();
    Validation validation = Validation.of(phases, fields);
    List<List<Source>> sources =
        phases.stream()
            .map(phase ->
                phase.stream()
                    .filter(kernel -> !Access.of(kernel).isEmpty())
                    .flatMap(kernel -> Source.of(kernel, tiles.apply(kernel)).stream())
                    .toList())
            .toList();
    // Launches that name one array share its buffer.
    Map<Object, Long> tables = new HashMap<>();
    List<List<Launch>> launches =
        sources.stream()
            .map(phase -> phase.stream().map(source -> bind(source, tables)).toList())
            .toList();
    return (firstStep, steps) -> {
      validation.checkRun(firstStep, steps);
      run(launches, firstStep, steps);
    };
  }

  /** A matrix too large for one buffer is held in blocks of rows. */
  @Override
  public synchronized UnaryOperator<float[]> multiplier(SparseMatrix matrix) {
    Field vector = allocate("vector", Shape.volume(Box.of(matrix.width(), 1, 1), 0));
    List<Field> products = new ArrayList<>();
    List<Launch> launches = new ArrayList<>();
    for (SparseMatrix block : matrix.inBlocksOf(largestBuffer() / Float.BYTES)) {
      products.add(allocate("product", Shape.volume(Box.of(block.height(), 1, 1), 0)));
      launches.add(bind(ProductPrinter.print(block, vector, products.getLast()), new HashMap<>()));
    }
    return values -> {
      vector.write(vector.shape().box(), values);
      run(List.of(launches), 0, 1);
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
  public Peak peak(Field field) {
    return transfers.peak((DeviceField) field);
  }

  @Override
  public synchronized void zero(Field field) {
    transfers.checkOpen();
    transfers.zero(((DeviceField) field).buffer(), bytes(field.shape()));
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
      lane.finish();
      unused.forEach(fields::remove);
      buffers.removeAll(theirBuffers);
      theirBuffers.forEach(gpu.device()::free);
    }
  }

  /** The best rate of the driver's copy between two large buffers, counting reads and writes. */
  public synchronized double copyBytesPerSecond() {
    transfers.checkOpen();
    long bytes =
        Math.min(Math.min(COPY_BYTES, largestBuffer()), gpu.device().freeBytes() / 8)
            & -Float.BYTES;
    long from = buffer(bytes);
    long to = buffer(bytes);
    lane.zero(from, bytes);
    long best = Long.MAX_VALUE;
    for (int pass = 0; pass < COPY_PASSES; pass++) {
      long start = System.nanoTime();
      lane.copy(from, to, bytes);
      lane.finish();
      best = Math.min(best, System.nanoTime() - start);
    }
    return 2 * bytes / (best * 1e-9);
  }

  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      onClose.run();
      try (transfers) {
        lane.close();
        buffers.forEach(gpu.device()::free);
      }
    }
  }

  private synchronized void run(List<List<Launch>> phases, int firstStep, int steps) {
    transfers.checkOpen();
    for (int step = firstStep; step < firstStep + steps; step++) {
      for (Launch launch : phases.get(step % phases.size())) {
        launch.run(step);
      }
    }
    lane.finish();
  }

  private Launch bind(Source source, Map<Object, Long> tables) {
    Lane.Call call = lane.call(gpu.module(source.text()), source.arguments().size());
    for (int i = 0; i < source.arguments().size(); i++) {
      call.set(
          i,
          switch (source.arguments().get(i)) {
            case DeviceField field -> field.buffer();
            case int[] array ->
                tables.computeIfAbsent(array, _ -> table(MemorySegment.ofArray(array)));
            case long[] array ->
                tables.computeIfAbsent(array, _ -> table(MemorySegment.ofArray(array)));
            case float[] array ->
                tables.computeIfAbsent(array, _ -> table(MemorySegment.ofArray(array)));
            case Object number -> (Number) number;
          });
    }
    return new Launch(call, source.blocks(), source.threads(), source.stepped());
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
