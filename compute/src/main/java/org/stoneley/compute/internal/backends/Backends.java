package org.stoneley.compute.internal.backends;

import java.util.List;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.cpu.CpuBackend;
import org.stoneley.compute.internal.interpreter.Interpreter;

/** The back ends of this version. */
public final class Backends {
  private Backends() {}

  /** The names to offer users. */
  public static List<String> names() {
    return List.of("auto", "cpu");
  }

  /**
   * Opens a back end, which the caller closes.
   *
   * @param name one of {@link #names}, or {@code interpreter}
   * @param threads how many threads may run kernels, or 0 for one on each core
   * @throws IllegalArgumentException if that back end cannot run here
   */
  public static Backend open(String name, int threads) {
    if (threads < 0) {
      throw new IllegalArgumentException("The number of threads cannot be " + threads);
    }
    String choices = "; use " + String.join(" or ", names());
    return switch (name) {
      case "auto", "cpu" ->
          cpu(threads == 0 ? Runtime.getRuntime().availableProcessors() : threads);
      case "interpreter" -> new Interpreter();
      case "opencl", "cuda" ->
          throw new IllegalArgumentException(
              "The " + name + " back end is not in this version" + choices);
      default ->
          throw new IllegalArgumentException("There is no back end '" + name + "'" + choices);
    };
  }

  private static Backend cpu(int threads) {
    if (ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
      throw new IllegalArgumentException(
          "The cpu back end needs the Vector API: start Java with"
              + " --add-modules jdk.incubator.vector");
    }
    return new CpuBackend(threads);
  }
}
