package org.stoneley.compute.internal.backends;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.ToLongFunction;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.DeviceException;
import org.stoneley.compute.internal.cpu.CpuBackend;
import org.stoneley.compute.internal.gpu.Gpu;
import org.stoneley.compute.internal.interpreter.Interpreter;

/** The back ends, by the names that users give them. */
public final class Backends {
  /** An open back end, with the reason for each GPU that {@code auto} passed over. */
  public record Choice(Backend backend, List<String> warnings) {}

  private Backends() {}

  /** The names to offer users. */
  public static List<String> names() {
    return List.of("auto", "cpu", "opencl", "cuda");
  }

  /** As {@link #choose}, with no device named. */
  public static Backend open(String name, int threads) {
    return choose(name, threads, OptionalInt.empty(), _ -> 0).backend();
  }

  /**
   * Opens a back end, which the caller closes. Only {@code auto} ever takes one in place of
   * another.
   *
   * @param name one of {@link #names}, or {@code interpreter}
   * @param threads how many threads may run kernels on the CPU, or 0 for one on each core
   * @param device the number of a device, or none for the one that this process uses least
   * @param bytes the memory that the job takes on a back end; {@code auto} passes over a GPU with
   *     less, or with no buffer for the largest shape that this asks the size of
   * @throws IllegalArgumentException if that back end cannot run here, with the cure
   */
  public static Choice choose(
      String name, int threads, OptionalInt device, ToLongFunction<Backend> bytes) {
    return choose(name, threads, device, bytes, Gpus.INSTALLED);
  }

  static Choice choose(
      String name, int threads, OptionalInt device, ToLongFunction<Backend> bytes, Gpus gpus) {
    if (threads < 0) {
      throw new IllegalArgumentException("The number of threads cannot be " + threads);
    }
    List<String> warnings = new ArrayList<>();
    try {
      Backend backend =
          switch (name) {
            case "auto" ->
                gpus.openTrusted(device, bytes, warnings).orElseGet(() -> cpu(threads, device));
            case "cpu" -> cpu(threads, device);
            case "opencl", "cuda" -> gpus.open(name, device);
            case "interpreter" -> new Interpreter();
            default ->
                throw new IllegalArgumentException(
                    "There is no back end '"
                        + name
                        + "'; use one of "
                        + String.join(", ", names()));
          };
      return new Choice(backend, List.copyOf(warnings));
    } catch (DeviceException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  /**
   * A line for each device of {@code opencl} or {@code cuda}, in the order of their numbers.
   *
   * @throws DeviceException if there is none, with the cure
   */
  public static List<String> devices(String name) {
    return Gpus.INSTALLED.of(name).stream().map(Gpu::description).toList();
  }

  /** A line for each real GPU, by the first driver that finds any. */
  public static List<String> cards() {
    return Gpus.INSTALLED.cards();
  }

  static boolean hasVectorApi() {
    return ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();
  }

  private static Backend cpu(int threads, OptionalInt device) {
    if (device.isPresent()) {
      throw new IllegalArgumentException(
          "Device "
              + device.getAsInt()
              + " was asked for, but this run would use the CPU. Leave the device out, or use `backend = cuda` or opencl.");
    }
    if (!hasVectorApi()) {
      throw new IllegalArgumentException(
          "The cpu back end needs the Vector API: start Java with"
              + " --add-modules jdk.incubator.vector");
    }
    return new CpuBackend(threads == 0 ? Runtime.getRuntime().availableProcessors() : threads);
  }
}
