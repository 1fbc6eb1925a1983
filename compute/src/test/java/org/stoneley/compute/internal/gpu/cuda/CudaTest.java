package org.stoneley.compute.internal.gpu.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.BackendContract;
import org.stoneley.compute.internal.DeviceException;
import org.stoneley.compute.internal.Needs;
import org.stoneley.compute.internal.RandomElements;
import org.stoneley.compute.internal.RandomProgram;
import org.stoneley.compute.internal.StaggeredWaves;
import org.stoneley.compute.internal.backends.Streaming;
import org.stoneley.compute.internal.gpu.DiskCache;
import org.stoneley.compute.internal.gpu.Gpu;
import org.stoneley.compute.internal.gpu.driver.Device;
import org.stoneley.compute.internal.gpu.driver.Headers;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Phase;

/**
 * The {@code cuda} back end on a stand-in for the driver and NVRTC, which is built against their
 * headers and runs CUDA C on the host. It shows that our calls are consistent, and nothing of a
 * GPU.
 */
class CudaTest extends BackendContract {
  @TempDir static Path scratch;
  private static List<Device> devices;
  private static Gpu gpu;

  @BeforeAll
  static void buildStandIn() throws Exception {
    Path source = scratch.resolve("stand-in.cpp");
    try (var resource = CudaTest.class.getResourceAsStream("stand-in.cpp")) {
      Files.copy(resource, source);
    }
    List<String> library = List.of(scratch.resolve("libstandin.so").toString());
    Needs.outputOf(
        Needs.program("g++"),
        "-shared",
        "-fPIC",
        "-I" + Needs.folderOf("cuda.h"),
        "-I" + Needs.folderOf("nvrtc.h"),
        "-DSCRATCH=\"" + scratch + "\"",
        source.toString(),
        "-o",
        library.getFirst());
    String builtins = "libnvrtc-builtins.so.13.99";
    Needs.outputOf(
        Needs.program("g++"),
        "-shared",
        "-Wl,-soname," + builtins,
        Files.createFile(scratch.resolve("empty.cpp")).toString(),
        "-o",
        scratch.resolve(builtins).toString());
    devices = Cuda.devices(library, (major, card) -> Nvrtc.open(library, major, card));
    gpu = new Gpu(devices.getLast(), 1, new DiskCache(scratch));
  }

  @Override
  protected Backend open() {
    return gpu.open();
  }

  @Test
  void theBindingsAgreeWithTheHeader() throws Exception {
    Headers.check(scratch, "cuda.h", Cu.values(), Cu.Value.values());
  }

  @Test
  void aStaggeredSolverGivesTheInterpretersBitsFromAnyThread() {
    try (Backend backend = open()) {
      assertThat(backend.description())
          .isEqualTo("cuda device 1: Stand-in 1, 1.0 GiB (sm_90, CUDA 13.0)");
      Runnable run = () -> StaggeredWaves.check(backend, Box.of(70, 9, 8), 8, 2);
      assertThat(CompletableFuture.runAsync(run, task -> Thread.ofPlatform().start(task)))
          .succeedsWithin(5, TimeUnit.MINUTES);
    }
  }

  /** The stand-in runs a graph's nodes as far out of order as its edges allow. */
  @Test
  void stepsThatAreReplayedAsGraphsGiveTheInterpretersBits() {
    try (Backend backend = open()) {
      RandomProgram.check(1, 150, backend);
      RandomElements.checkRepeated(backend, Phase.over(3, 4, 2), 20);
    }
  }

  @Test
  void closingReturnsAllMemory() {
    long free = gpu.device().freeBytes();
    try (Backend backend = open()) {
      RandomProgram.check(1, 3, backend);
      RandomElements.check(backend, Phase.over(3, 4, 2), 3, 8000);
      assertThat(Streaming.copyBytesPerSecond(backend)).isPositive();
      assertThat(gpu.device().freeBytes()).isLessThan(free);
    }
    assertThat(gpu.device().freeBytes()).isEqualTo(free);
  }

  @Test
  void failuresNameTheCure() {
    assertThatThrownBy(() -> devices.getFirst().allocate(2L << 30))
        .isInstanceOf(DeviceException.class)
        .hasMessageContainingAll(
            "cuMemAlloc_v2 failed with CUDA_ERROR_OUT_OF_MEMORY", "a smaller domain");
    assertThatThrownBy(() -> Cuda.devices(List.of("libAbsent.so"), Nvrtc::installed))
        .hasMessageContainingAll("No NVIDIA driver", "`backend = cpu`");
  }
}
