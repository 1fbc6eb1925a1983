package org.stoneley.compute.internal.gpu;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.DeviceException;
import org.stoneley.compute.internal.gpu.driver.Device;
import org.stoneley.compute.internal.gpu.source.Tiling;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;

/** A device with what its solvers share: compiled kernels and tuned tiles. */
public final class Gpu {
  /** A smaller kernel is over too soon for its tile to matter. */
  private static final long POINTS_WORTH_TUNING = 1 << 22;

  /** Enough blocks for each multiprocessor that the last, partial wave of them is a small share. */
  private static final int BLOCKS_PER_UNIT = 48;

  private final Device device;
  private final int number;
  private final DiskCache cache;
  private final Map<String, Long> modules = new ConcurrentHashMap<>();
  private final Map<TileProbe, Tiling> tilings = new HashMap<>();
  private final AtomicInteger users = new AtomicInteger();

  /** The number is the one that {@code --device} takes. */
  public Gpu(Device device, int number, DiskCache cache) {
    this.device = device;
    this.number = number;
    this.cache = cache;
  }

  public Device device() {
    return device;
  }

  /** How many back ends are open on this. */
  public int users() {
    return users.get();
  }

  /** One line for users. */
  public String description() {
    Device.Traits traits = device.traits();
    return String.format(
        Locale.ROOT,
        "%s device %d: %s, %.1f GiB (%s)%s",
        traits.api(),
        number,
        traits.name(),
        traits.bytes() / 0x1p30,
        traits.driver(),
        traits.gpu() ? "" : ", not a GPU");
  }

  /** Opens a back end with lanes of its own, so that its work overlaps that of the others. */
  public Backend open() {
    return open(this::tiling);
  }

  /** As {@link #open()}, with the first tile for every kernel, so that none is timed. */
  public GpuBackend openUntuned() {
    return open(_ -> candidates().getFirst());
  }

  GpuBackend open(Function<Kernel, Tiling> tiler) {
    if (device.traits().blockThreads() < Tiling.MAX_THREADS) {
      throw new DeviceException(
          description()
              + " cannot run blocks of "
              + Tiling.MAX_THREADS
              + " threads. Use another --device, or --backend cpu.");
    }
    var _ = device.compiler(); // Its absence should show now, before any work is done.
    GpuBackend backend = new GpuBackend(this, tiler, users::decrementAndGet);
    users.incrementAndGet();
    return backend;
  }

  /** The loaded form of a printed kernel. */
  long module(String text) {
    String source = device.prelude() + text;
    return modules.computeIfAbsent(
        text, _ -> device.load(cache.get(identity() + source, () -> device.compile(source))));
  }

  Tiling tiling(Kernel kernel) {
    return kernel instanceof GridKernel grid
            && grid.box().points() >= POINTS_WORTH_TUNING
            && grid.box().size(Axis.X) >= 64
        ? tuned(TileProbe.like(grid))
        : candidates().getFirst();
  }

  /** A card too full for the probe is tuned by a later run. */
  synchronized Tiling tuned(TileProbe probe) {
    List<Tiling> candidates = candidates();
    try {
      return tilings.computeIfAbsent(
          probe,
          _ -> {
            Supplier<byte[]> fastest = () -> new byte[] {(byte) probe.fastest(this, candidates)};
            return candidates.get(cache.get(identity() + probe + candidates, fastest)[0]);
          });
    } catch (TileProbe.NoRoom _) {
      return candidates.getFirst();
    }
  }

  private List<Tiling> candidates() {
    return Tiling.candidates().stream()
        .map(tiling -> tiling.withBlocks(BLOCKS_PER_UNIT * device.traits().units()))
        .toList();
  }

  private String identity() {
    return String.join(
        "\n", device.traits().name(), device.traits().driver(), device.compiler(), "");
  }
}
