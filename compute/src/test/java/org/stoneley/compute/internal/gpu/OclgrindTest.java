package org.stoneley.compute.internal.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.Needs;
import org.stoneley.compute.internal.RandomElements;
import org.stoneley.compute.internal.RandomFilters;
import org.stoneley.compute.internal.RandomProgram;
import org.stoneley.compute.internal.StaggeredWaves;
import org.stoneley.compute.internal.gpu.driver.Device;
import org.stoneley.compute.internal.gpu.opencl.OpenCl;
import org.stoneley.compute.internal.gpu.source.Tiling;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Phase;
import org.stoneley.compute.internal.kernel.Shape;

/** Runs the GPU schedule in a simulator that sees races and stray accesses. */
class OclgrindTest {
  @TempDir Path cache;

  @Test
  void theScheduleHasNoRaceAndNoStrayAccess() throws Exception {
    assertThat(simulate("sound").lines().filter(line -> !line.startsWith("WARNING")))
        .containsExactly("Oclgrind Simulator");
  }

  @Test
  void withoutBarriersTheSimulatorSeesARace() throws Exception {
    assertThat(simulate("racy")).contains("data race");
  }

  private String simulate(String mode) throws IOException, InterruptedException {
    return Needs.outputOf(
        Needs.program("oclgrind"),
        "--data-races",
        "--uniform-writes",
        "--check-api",
        "--max-errors",
        "5",
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "--enable-native-access=ALL-UNNAMED",
        "-cp",
        System.getProperty("java.class.path"),
        OclgrindTest.class.getName(),
        mode,
        cache.toString());
  }

  public static void main(String[] arguments) {
    Device device = OpenCl.devices(List.of("liboclgrind-rt.so")).getFirst();
    System.out.println(device.traits().name());
    DiskCache cache = new DiskCache(Path.of(arguments[1]));
    if (arguments[0].equals("racy")) {
      Device racy =
          Spy.on(
              device,
              (method, result) ->
                  method.equals("prelude") ? result + "#undef BARRIER\n#define BARRIER\n" : result);
      try (Backend backend = new Gpu(racy, 0, cache).open()) {
        backend.peak(backend.allocate("field", Shape.volume(Box.of(40, 8, 2), 0)));
      }
      return;
    }
    Gpu gpu = new Gpu(device, 0, cache);
    List<Tiling> tilings = GpuBackendTest.tilings();
    for (int n = 0; n < tilings.size(); n++) {
      Tiling tiling = tilings.get(n);
      // The simulator is slow: the boxes only just need a second tile along each axis.
      Box box = new Box(1, 66, 0, 9, 0, 5);
      try (Backend backend = gpu.open(_ -> tiling)) {
        if (n % 2 == 1) {
          StaggeredWaves.check(backend, box, 4, 1);
        } else {
          star(backend, box);
        }
      }
    }
    try (Backend backend = gpu.open()) {
      RandomProgram.check(0, 2, backend);
      new RandomFilters(6, 4, 3).check(backend);
      RandomElements.check(backend, Phase.over(3, 4, 3), 3, 0);
      RandomElements.check(backend, Phase.over(3, 2, 2), 3, 8000);
    }
  }

  /** One stencil of the widest reach, which costs the simulator far less than a solver does. */
  private static void star(Backend backend, Box box) {
    Field from = backend.allocate("from", Shape.volume(box, 8));
    Field to = backend.allocate("to", from.shape());
    Expr sum = from;
    for (Axis axis : Axis.values()) {
      sum = Expr.sum(sum, from.shifted(axis, -8), from.shifted(axis, 8));
    }
    backend.compile(List.of(List.of(GridKernel.over("star", box).add(to, sum).build()))).run(0, 1);
  }
}
