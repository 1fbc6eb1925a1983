package org.stoneley.compute.internal.backends;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.DeviceException;
import org.stoneley.compute.internal.Footprint;
import org.stoneley.compute.internal.gpu.DiskCache;
import org.stoneley.compute.internal.gpu.Gpu;
import org.stoneley.compute.internal.gpu.cuda.Cuda;
import org.stoneley.compute.internal.gpu.driver.Device;
import org.stoneley.compute.internal.gpu.opencl.OpenCl;

/** The devices of this process, and the choice among them. */
final class Gpus {
  private static final DiskCache CACHE = DiskCache.standard(System.getenv());

  static final Gpus INSTALLED =
      new Gpus(
          api -> api.equals("cuda") ? Cuda.devices() : OpenCl.devices(),
          CACHE,
          new StencilSpeeds(CACHE, StencilSpeeds.BOX),
          mayHaveGpu(),
          localRank(System.getenv()));

  /** A GPU with under this share of another's speed would hold back the ranks on that one. */
  private static final double PEER_SHARE = 0.5;

  private final Function<String, List<Device>> drivers;
  private final DiskCache cache;
  private final BackendSpeeds speeds;
  private final boolean worthSearching;
  private final int localRank;
  private final Map<String, List<Gpu>> found = new HashMap<>();
  private final Set<Gpu> tried = new HashSet<>();

  Gpus(
      Function<String, List<Device>> drivers,
      DiskCache cache,
      BackendSpeeds speeds,
      boolean worthSearching,
      int localRank) {
    this.localRank = localRank;
    this.drivers = drivers;
    this.cache = cache;
    this.speeds = speeds;
    this.worthSearching = worthSearching;
  }

  synchronized List<Gpu> of(String api) {
    return found.computeIfAbsent(
        api,
        _ -> {
          List<Device> devices = drivers.apply(api);
          return IntStream.range(0, devices.size())
              .mapToObj(n -> new Gpu(devices.get(n), n, cache))
              .toList();
        });
  }

  synchronized Backend open(String api, OptionalInt device) {
    return preferred(api, device).getFirst().open();
  }

  /**
   * The first real GPU that is fast enough, passes a trial and has room. Each that does not adds a
   * warning.
   */
  synchronized Optional<Backend> openTrusted(
      OptionalInt device, ToLongFunction<Backend> bytes, List<String> warnings) {
    // OpenCL cannot see what other processes hold, so it would take a card that CUDA found full.
    Set<String> fullByCuda = new HashSet<>();
    for (String api : worthSearching ? List.of("cuda", "opencl") : List.<String>of()) {
      if (!hasGpu(api, warnings)) {
        continue;
      }
      List<Gpu> cards =
          preferred(api, device).stream()
              .filter(gpu -> gpu.device().traits().gpu())
              .filter(gpu -> !fullByCuda.contains(gpu.device().traits().name()))
              .toList();
      for (Gpu gpu : cards) {
        try {
          // OpenCL also offers the graphics that are built into processors.
          if (api.equals("opencl") && device.isEmpty()) {
            requireSpeed(gpu, cards);
          }
          if (!tried.contains(gpu)) {
            GpuSelfTest.pass(gpu);
            tried.add(gpu);
          }
          Backend backend = gpu.open();
          Optional<String> lack = lackOfRoom(backend, bytes);
          if (lack.isEmpty()) {
            return Optional.of(backend);
          }
          backend.close();
          fullByCuda.add(gpu.device().traits().name());
          throw new DeviceException(lack.get());
        } catch (DeviceException e) {
          if (device.isPresent()) {
            throw e;
          }
          warnings.add("Passing over " + gpu.description() + ". " + e.getMessage());
        }
      }
    }
    return Optional.empty();
  }

  /** Fails if the CPU is faster, or a card that has yet to be tried is much faster. */
  private void requireSpeed(Gpu gpu, List<Gpu> cards) {
    double speed = speeds.of(gpu);
    if (speed < speeds.ofCpuBeside(gpu)) {
      throw new DeviceException("It is slower than the CPU. `backend = cpu` spares this trial.");
    }
    for (Gpu other : cards.subList(cards.indexOf(gpu) + 1, cards.size())) {
      if (speed < PEER_SHARE * speedOrZero(other)) {
        throw new DeviceException("It is much slower than " + other.description() + ".");
      }
    }
  }

  private double speedOrZero(Gpu gpu) {
    try {
      return speeds.of(gpu);
    } catch (DeviceException _) {
      // Its fault is reported if its turn comes.
      return 0;
    }
  }

  private static Optional<String> lackOfRoom(Backend backend, ToLongFunction<Backend> bytes) {
    Footprint need = Footprint.of(backend, bytes);
    long lacking = need.bytes() - backend.availableBytes();
    if (lacking > 0) {
      return Optional.of(
          "The run needs %s MB more than is free there. Use a larger tolerance, a smaller domain or a larger card."
              .formatted(Math.ceilDiv(lacking, 1_000_000)));
    }
    return need.largestField() <= backend.largestBuffer()
        ? Optional.empty()
        : Optional.of(
            "One field of the run is larger than a buffer may be there. More ranks would share it out.");
  }

  synchronized List<String> cards() {
    return Stream.of("cuda", "opencl")
        .filter(api -> worthSearching && hasGpu(api, new ArrayList<>()))
        .limit(1)
        .flatMap(api -> of(api).stream())
        .filter(gpu -> gpu.device().traits().gpu())
        .map(Gpu::description)
        .toList();
  }

  private boolean hasGpu(String api, List<String> warnings) {
    try {
      return of(api).getFirst().device().traits().gpu();
    } catch (DeviceException.Absent _) {
      return false;
    } catch (DeviceException e) {
      warnings.add("Passing over " + api + ". " + e.getMessage());
      return false;
    }
  }

  /**
   * The named device, or all of them: real GPUs first, and among those the least used. Each process
   * of an MPI job starts at another.
   */
  private List<Gpu> preferred(String api, OptionalInt device) {
    List<Gpu> all = of(api);
    if (device.isEmpty()) {
      int real = (int) Math.max(1, all.stream().filter(gpu -> gpu.device().traits().gpu()).count());
      return all.stream()
          .sorted(
              Comparator.comparing((Gpu gpu) -> !gpu.device().traits().gpu())
                  .thenComparingInt(Gpu::users)
                  .thenComparingInt(gpu -> Math.floorMod(all.indexOf(gpu) - localRank, real)))
          .toList();
    }
    if (device.getAsInt() < 0 || device.getAsInt() >= all.size()) {
      throw new DeviceException(
          "There is no %s device %d. Use one of: %s"
              .formatted(
                  api,
                  device.getAsInt(),
                  all.stream().map(Gpu::description).collect(Collectors.joining("; "))));
    }
    return List.of(all.get(device.getAsInt()));
  }

  /**
   * The number of this process among those of its job on this machine, as its launcher gives it.
   */
  static int localRank(Map<String, String> variables) {
    return Stream.of(
            "OMPI_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID", "PALS_LOCAL_RANKID", "SLURM_LOCALID")
        .map(name -> variables.getOrDefault(name, ""))
        .filter(value -> value.matches("\\d{1,9}"))
        .mapToInt(Integer::parseInt)
        .findFirst()
        .orElse(0);
  }

  /** Loading OpenCL is slow, and on Linux no GPU works without one of these files. */
  private static boolean mayHaveGpu() {
    return !System.getProperty("os.name").equals("Linux")
        || Stream.of("nvidiactl", "dri", "kfd", "dxg", "mali0", "nvmap")
            .anyMatch(name -> Files.exists(Path.of("/dev", name)));
  }
}
