package org.stoneley.waves.internal.devices;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.gpu.DiskCache;
import org.stoneley.compute.internal.gpu.Gpu;
import org.stoneley.compute.internal.gpu.opencl.OpenCl;
import org.stoneley.propagation.internal.fd.FdScheme;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.verify.StandingStrain;

/** Whole steps of the real solvers in Oclgrind. It takes minutes, so it runs only when named. */
class OclgrindValidation {
  private static final String ELEMENTS = "ELEMENTS";

  @ParameterizedTest
  @CsvSource({
    "CONSTANT_DENSITY_UNDER_A_SURFACE, 8",
    "GRIDDED_FLUID_WITH_Q, 16",
    "WATER_OVER_DIPPING_ROCK_WITH_Q, 6",
    "GRIDDED_ROCK_UNDER_A_SURFACE, 4",
    "ELEMENTS, 4",
    "ELEMENTS, 8"
  })
  void aStepHasNoRaceAndNoStrayAccess(String feature, String order, @TempDir Path directory)
      throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder simulator =
        new ProcessBuilder("oclgrind", "--data-races", "--uniform-writes", "--check-api", java);
    simulator
        .command()
        .addAll(
            List.of(
                "--enable-native-access=ALL-UNNAMED",
                getClass().getName(),
                feature,
                order,
                directory.toString()));
    simulator.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    Process process = simulator.redirectErrorStream(true).start();
    assertThat(new String(process.getInputStream().readAllBytes(), UTF_8).strip())
        .isEqualTo("Ran on Oclgrind Simulator");
    assertThat(process.waitFor()).isZero();
  }

  public static void main(String[] arguments) {
    Path directory = Path.of(arguments[2]);
    int order = Integer.parseInt(arguments[1]);
    Gpu gpu =
        new Gpu(
            OpenCl.devices(List.of("liboclgrind-rt.so")).getFirst(), 0, new DiskCache(directory));
    try (Backend backend = gpu.open()) {
      if (arguments[0].equals(ELEMENTS)) {
        var _ = new StandingStrain(order, 2).forces(backend);
      } else {
        FdScheme scheme = FeatureCase.valueOf(arguments[0]).scheme(order, directory);
        Solver solver = scheme.start(backend);
        solver.advance(0, 2, new float[scheme.channels()][2]);
        var _ = solver.peak();
      }
    }
    System.out.println("Ran on " + gpu.device().traits().name());
  }
}
