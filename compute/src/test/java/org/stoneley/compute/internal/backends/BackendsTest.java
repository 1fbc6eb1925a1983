package org.stoneley.compute.internal.backends;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.DeviceException;
import org.stoneley.compute.internal.Needs;
import org.stoneley.compute.internal.gpu.DiskCache;
import org.stoneley.compute.internal.gpu.Gpu;
import org.stoneley.compute.internal.gpu.Spy;
import org.stoneley.compute.internal.gpu.driver.Device;
import org.stoneley.compute.internal.gpu.opencl.OpenCl;
import org.stoneley.compute.internal.interpreter.Interpreter;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Shape;

/** The choice of a device, with the first OpenCL device playing the part of each GPU. */
class BackendsTest {
  private static final OptionalInt ANY = OptionalInt.empty();

  /** The CPU's speed is 10, and a GPU's is the number in its name, or else 100. */
  private static final BackendSpeeds BY_NAME =
      new BackendSpeeds() {
        @Override
        public double of(Gpu gpu) {
          String name = gpu.device().traits().name();
          return name.matches("\\d+") ? Integer.parseInt(name) : 100;
        }

        @Override
        public double ofCpuBeside(Gpu gpu) {
          return 10;
        }
      };

  @TempDir static Path cache;

  @Test
  void autoTakesTheCpuWhereThereIsNoRealGpu() {
    for (Gpus gpus : List.of(gpus(), gpus(posing("processor", false)))) {
      Backends.Choice choice = Backends.choose("auto", 1, ANY, _ -> 0, gpus);
      try (Backend backend = choice.backend()) {
        assertThat(backend.name()).isEqualTo("cpu");
        assertThat(choice.warnings()).isEmpty();
      }
    }
  }

  @Test
  void autoPassesOverAGpuThatGetsTheTrialWrong() {
    Device wrong =
        Spy.on(
            posing("wrong", true),
            (method, result) ->
                method.equals("prelude")
                    ? result + "#undef FMA\n#define FMA(a, b, c) (c)\n"
                    : result);
    Backends.Choice choice =
        Backends.choose("auto", 1, ANY, _ -> 0, gpus(wrong, posing("right", true)));
    try (Backend backend = choice.backend()) {
      assertThat(backend.description()).startsWith("opencl device 1: right");
      assertThat(choice.warnings())
          .singleElement()
          .asString()
          .contains("device 0: wrong", "did not match the CPU");
    }
  }

  /** The driver gets wrong only the kernels whose text has the mark. */
  @ParameterizedTest
  @CsvSource({"first + BLOCK, element kernel", "live ?, FFT", "starts[row], sparse product"})
  void theTrialSeesAFaultInAnyOneKindOfKernel(String mark, String kind) {
    Device wrong =
        Spy.editing(
            posing("wrong in its " + kind, true),
            source ->
                source.contains(mark)
                    ? source.replace("#define FMA fma", "#define FMA(a, b, c) (c)")
                    : source);
    assertThatThrownBy(() -> GpuSelfTest.pass(new Gpu(wrong, 0, new DiskCache(cache))))
        .hasMessageContaining("A trial " + kind + " there did not match");
  }

  @ParameterizedTest
  @CsvSource({
    "5, 8, cpu, slower than the CPU",
    "5, 20, opencl device 1, slower than the CPU",
    "20, 100, opencl device 1, much slower than opencl device 1",
    "90, 100, opencl device 0, ''"
  })
  void autoPassesOverASlowGpu(String first, String second, String taken, String reason) {
    Backends.Choice choice =
        Backends.choose("auto", 1, ANY, _ -> 0, gpus(posing(first, true), posing(second, true)));
    try (Backend backend = choice.backend()) {
      assertThat(backend.description()).startsWith(taken);
      assertThat(String.join("", choice.warnings())).contains(reason);
      assertThat(choice.warnings().isEmpty()).isEqualTo(reason.isEmpty());
    }
  }

  @Test
  void aSlowGpuIsTakenIfItIsNamed() {
    try (Backend backend =
        Backends.choose("auto", 1, OptionalInt.of(0), _ -> 0, gpus(posing("5", true))).backend()) {
      assertThat(backend.name()).isEqualTo("opencl");
    }
  }

  @Test
  void theCpusSpeedIsMeasuredOnceOnAMachine() {
    Gpu gpu = new Gpu(posing("card", true), 0, new DiskCache(cache));
    Supplier<BackendSpeeds> process =
        () -> new StencilSpeeds(new DiskCache(cache), Box.of(64, 16, 16));
    assertThat(process.get().of(gpu)).isPositive().isFinite();
    assertThat(process.get().ofCpuBeside(gpu))
        .isPositive()
        .isEqualTo(process.get().ofCpuBeside(gpu));
  }

  @Test
  void autoPassesOverAGpuWhoseBuffersAreTooSmallForAField() {
    Device narrow =
        Spy.on(
            posing("card", true),
            (method, result) -> method.equals("largestBuffer") ? (Object) 1_000_000L : result);
    Gpus gpus = gpus(narrow);
    for (int side : new int[] {50, 70}) {
      Shape field = Shape.volume(Box.of(side, side, side), 0);
      try (Backend backend =
          Backends.choose("auto", 1, ANY, on -> 9 * on.bytes(field), gpus).backend()) {
        assertThat(backend.name()).isEqualTo(side == 50 ? "opencl" : "cpu");
      }
    }
  }

  @Test
  void autoPassesOverAGpuThatIsTooSmall() {
    Backends.Choice choice =
        Backends.choose("auto", 1, ANY, _ -> 1L << 50, gpus(posing("small", true)));
    try (Backend backend = choice.backend()) {
      assertThat(backend.name()).isEqualTo("cpu");
      assertThat(choice.warnings())
          .singleElement()
          .asString()
          .contains("device 0: small", "a larger card");
    }
  }

  @Test
  void autoDoesNotRetryAFullCardThroughOpenCl() {
    Gpus both =
        new Gpus(_ -> List.of(posing("card", true)), new DiskCache(cache), BY_NAME, true, 0);
    Iterator<Long> needs = List.of(1L << 50, 0L).iterator();
    try (Backend backend = Backends.choose("auto", 1, ANY, _ -> needs.next(), both).backend()) {
      assertThat(backend.name()).isEqualTo("cpu");
    }
  }

  @Test
  void autoWarnsOfADriverThatIsInstalledAndBroken() {
    Gpus broken =
        new Gpus(
            api -> {
              throw api.equals("cuda")
                  ? new DeviceException("cuInit failed.")
                  : new DeviceException.Absent("No driver");
            },
            new DiskCache(cache),
            BY_NAME,
            true,
            0);
    Backends.Choice choice = Backends.choose("auto", 1, ANY, _ -> 0, broken);
    choice.backend().close();
    assertThat(choice.warnings()).containsExactly("Passing over cuda. cuInit failed.");
  }

  @Test
  void solversSpreadOverTheGpusUnlessOneIsNamed() {
    Gpus gpus = gpus(posing("a", true), posing("b", true), posing("processor", false));
    try (Backend first = gpus.open("opencl", ANY);
        Backend second = gpus.open("opencl", ANY);
        Backend third = gpus.open("opencl", ANY);
        Backend named = gpus.open("opencl", OptionalInt.of(2))) {
      assertThat(
              Stream.of(first, second, third, named)
                  .map(backend -> backend.description().charAt(14)))
          .containsExactly('0', '1', '0', '2');
    }
  }

  @Test
  void eachProcessOfAJobStartsAtAnotherGpu() {
    int rank = Gpus.localRank(Map.of("OMPI_COMM_WORLD_LOCAL_RANK", "3"));
    try (Backend backend =
        gpus(rank, posing("a", true), posing("b", true), posing("processor", false))
            .open("opencl", ANY)) {
      assertThat(backend.description()).startsWith("opencl device 1: b");
    }
  }

  @Test
  void aNamedBackEndOrDeviceNeverFallsBack() {
    refuses("cuda", ANY, gpus(), "No driver");
    refuses(
        "opencl",
        OptionalInt.of(1),
        gpus(posing("a", true)),
        "no opencl device 1. Use one of: opencl device 0: a");
    refuses("auto", OptionalInt.of(0), gpus(), "Leave the device out");
    refuses("cpu", OptionalInt.of(0), gpus(), "Leave the device out");
    refuses("gpu", ANY, gpus(), "auto, cpu, opencl, cuda");
  }

  @Test
  void aKernelsTrafficCountsEachValueOnce() {
    try (Backend backend = new Interpreter()) {
      Box box = Box.of(10, 4, 3);
      Field u = backend.allocate("u", Shape.volume(box, 1));
      Field v = backend.allocate("v", Shape.volume(box, 1));
      Field profile = backend.allocate("profile", Shape.profile(box, Axis.Z));
      GridKernel kernel =
          GridKernel.over("k", box).add(u, profile.times(v.plus(v.shifted(Axis.Y, 1)))).build();
      assertThat(Timing.of(backend, "k", kernel).bytes()).isEqualTo(4L * (3 * 120 + 3));
    }
  }

  private static void refuses(String name, OptionalInt device, Gpus gpus, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Backends.choose(name, 1, device, _ -> 0, gpus))
        .withMessageContaining(message);
  }

  private static Gpus gpus(Device... openCl) {
    return gpus(0, openCl);
  }

  private static Gpus gpus(int localRank, Device... openCl) {
    return new Gpus(
        api -> {
          if (api.equals("cuda") || openCl.length == 0) {
            throw new DeviceException.Absent("No driver");
          }
          return List.of(openCl);
        },
        new DiskCache(cache),
        BY_NAME,
        true,
        localRank);
  }

  private static Device posing(String name, boolean gpu) {
    Device.Traits traits = new Device.Traits("opencl", name, "1", gpu, 1L << 30, 2, 256);
    return Spy.on(
        Needs.device(OpenCl::devices).getFirst(),
        (method, result) -> method.equals("traits") ? traits : result);
  }
}
