package org.stoneley.compute.internal.gpu;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.DeviceException;
import org.stoneley.compute.internal.analysis.Access;
import org.stoneley.compute.internal.gpu.driver.Device;
import org.stoneley.compute.internal.gpu.source.GpuLimits;
import org.stoneley.compute.internal.gpu.source.KernelSource;
import org.stoneley.compute.internal.gpu.source.Tiling;
import org.stoneley.compute.internal.kernel.ActiveRegion;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;

/**
 * One CUDA or OpenCL device, with the compiled kernels that all its solvers share. Each solver
 * opens its own {@link GpuBackend} on it.
 */
public final class Gpu {
  /** A printed kernel, which the first thread to want it compiles and loads. */
  private final class Module {
    private final String source;
    private long handle;

    Module(String text) {
      source = device.prelude() + text;
    }

    synchronized long handle() {
      if (handle == 0) {
        handle = device.load(cache.get(identity() + source, () -> device.compile(source)));
      }
      return handle;
    }
  }

  private final Device device;
  private final int number;
  private final DiskCache cache;
  private final Map<String, Module> modules = new ConcurrentHashMap<>();
  private final AtomicInteger users = new AtomicInteger();

  /** The number is the one that a user names it by. */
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

  /** Opens a back end with a queue of its own, so that its work overlaps that of the others. */
  public GpuBackend open() {
    return open(Tiling::of);
  }

  GpuBackend open(Function<GridKernel, Tiling> tiler) {
    if (device.traits().blockThreads() < GpuLimits.MAX_THREADS) {
      throw new DeviceException(
          description()
              + " cannot run blocks of "
              + GpuLimits.MAX_THREADS
              + " threads. Use another `device`, or `backend = cpu`.");
    }
    var _ = device.compiler(); // Its absence should show now, before any work is done.
    GpuBackend backend = new GpuBackend(this, tiler, users::decrementAndGet);
    users.incrementAndGet();
    return backend;
  }

  /** The loaded form of a printed kernel. */
  long module(String text) {
    return modules.computeIfAbsent(text, _ -> new Module(text)).handle();
  }

  /** Prints the launches of some kernels, and compiles them. */
  Map<Kernel, List<KernelSource>> print(
      List<Kernel> kernels, Function<GridKernel, Tiling> tiler, @Nullable ActiveRegion region) {
    GpuLimits limits = limits(kernels.stream().filter(ElementKernel.class::isInstance).count());
    Set<Kernel> distinct = Collections.newSetFromMap(new IdentityHashMap<>());
    Stream<Kernel> all = kernels.stream().filter(distinct::add).toList().stream();
    Map<Kernel, List<KernelSource>> sources = Collections.synchronizedMap(new IdentityHashMap<>());
    // NVRTC is thread-safe. Not all OpenCL compilers are.
    (device.traits().api().equals("cuda") ? all.parallel() : all)
        .forEach(kernel ->
            sources.put(
                kernel,
                Access.of(kernel).isEmpty() ? List.of() : print(kernel, limits, tiler, region)));
    return sources;
  }

  private List<KernelSource> print(
      Kernel kernel,
      GpuLimits limits,
      Function<GridKernel, Tiling> tiler,
      @Nullable ActiveRegion region) {
    Predicate<Tiling> spills =
        tiling ->
            device.spills(
                module(KernelSource.of(kernel, limits, _ -> tiling, region).getFirst().text()));
    List<KernelSource> launches =
        KernelSource.of(kernel, limits, grid -> tiler.apply(grid).unspilled(spills), region);
    launches.forEach(launch -> module(launch.text()));
    return launches;
  }

  /**
   * Workspaces that only make kernels faster may take a small share of what is free, between them.
   */
  private GpuLimits limits(long elementKernels) {
    Device.Traits traits = device.traits();
    return new GpuLimits(
        traits.units(),
        traits.api().equals("cuda") ? GpuLimits.CUDA_SHARED_FLOATS : GpuLimits.OPENCL_SHARED_FLOATS,
        Math.min(device.freeBytes() / Math.max(16, 2 * elementKernels), device.largestBuffer()));
  }

  private String identity() {
    return String.join(
        "\n", device.traits().name(), device.traits().driver(), device.compiler(), "");
  }
}
