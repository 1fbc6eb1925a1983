package org.stoneley.compute.internal.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.BackendContract;
import org.stoneley.compute.internal.Needs;
import org.stoneley.compute.internal.RandomElements;
import org.stoneley.compute.internal.RandomFilters;
import org.stoneley.compute.internal.RandomProgram;
import org.stoneley.compute.internal.StaggeredWaves;
import org.stoneley.compute.internal.gpu.driver.Device;
import org.stoneley.compute.internal.gpu.opencl.OpenCl;
import org.stoneley.compute.internal.gpu.source.FieldKernels;
import org.stoneley.compute.internal.gpu.source.Tiling;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Phase;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.compute.internal.kernel.SparseMatrix;

/** The GPU schedule on the first OpenCL device, which in CI is PoCL. */
class GpuBackendTest extends BackendContract {
  private static final int PROGRAMS = Integer.getInteger("stoneley.programs", 2);

  @TempDir static Path cache;
  private static Gpu gpu;

  @BeforeAll
  static void findDevice() {
    gpu = new Gpu(Needs.device(OpenCl::devices).getFirst(), 0, new DiskCache(cache));
  }

  @Override
  protected Backend open() {
    return gpu.open();
  }

  @Test
  void aMatrixLargerThanABufferIsSplitAndAFieldIsRefused() {
    Device narrow =
        Spy.on(
            gpu.device(),
            (method, result) -> method.equals("largestBuffer") ? (Object) 1000L : result);
    Random random = new Random(3);
    // The first half of the rows is empty, and the rest hold 2,000 entries.
    int[] starts = IntStream.rangeClosed(-50, 50).map(row -> 40 * Math.max(0, row)).toArray();
    float[] values = new float[2000];
    float[] vector = new float[90];
    for (int i = 0; i < values.length; i++) {
      values[i] = random.nextFloat();
      vector[i % vector.length] = random.nextFloat();
    }
    SparseMatrix matrix = new SparseMatrix(starts, random.ints(2000, 0, 90).toArray(), values, 90);
    try (Backend backend = new Gpu(narrow, 0, new DiskCache(cache)).open()) {
      assertThat(backend.multiplier(matrix).apply(vector)).containsExactly(matrix.times(vector));
      assertThatThrownBy(() -> backend.allocate("wide", Shape.volume(Box.of(300, 1, 1), 0)))
          .hasMessageContaining("a buffer holds at most");
    }
  }

  static List<Tiling> tilings() {
    return List.of(new Tiling(4, true), new Tiling(2, false), new Tiling(1, false));
  }

  @ParameterizedTest
  @MethodSource("tilings")
  void anyProgramOnAnyTileGivesTheInterpretersBits(Tiling tiling) {
    for (int n = 0; n < PROGRAMS; n++) {
      try (Backend backend = gpu.open(_ -> tiling)) {
        RandomProgram.check(1000L * tilings().indexOf(tiling) + n, 7, backend);
      }
    }
  }

  /** The second has lines too long for shared memory, and the third a prime length. */
  @ParameterizedTest
  @CsvSource({"24, 20, 14", "1536, 3, 1", "11, 6, 5"})
  void filtersGiveTheInterpretersBits(int nx, int ny, int nz) {
    try (Backend backend = gpu.open()) {
      new RandomFilters(nx, ny, nz).check(backend);
    }
  }

  @ParameterizedTest
  @CsvSource({"4, 0", "6, 1"})
  void aStaggeredSolverGivesTheInterpretersBits(int order, int tile) {
    try (Backend backend = gpu.open(_ -> tilings().get(tile))) {
      StaggeredWaves.check(backend, new Box(-3, 75, 0, 19, 0, 20), order, 2);
    }
  }

  @ParameterizedTest
  @CsvSource({"2, 37, 0", "23, 600, 8000"})
  void elementKernelsGiveTheInterpretersBits(int planes, int elements, int spareSlots) {
    try (Backend backend = gpu.open()) {
      RandomElements.check(backend, Phase.over(3, 4, planes), elements, spareSlots);
    }
  }

  /** On a full card each colour has a launch, where otherwise an assembly adds their results. */
  @Test
  void elementKernelsNeedNoSpareMemory() {
    Device full =
        Spy.on(gpu.device(), (method, result) -> method.equals("freeBytes") ? (Object) 0L : result);
    try (Backend backend = new Gpu(full, 0, new DiskCache(cache)).open()) {
      RandomElements.check(backend, Phase.over(3, 4, 2), 37, 0);
    }
  }

  @Test
  void solversOnSeveralThreadsShareTheDevice() {
    List<CompletableFuture<Void>> runs = new ArrayList<>();
    for (int n = 0; n < 3; n++) {
      Box box = Box.of(70 + n, 12, 20);
      Runnable run =
          () -> {
            try (Backend backend = gpu.open()) {
              StaggeredWaves.check(backend, box, 4, 3);
            }
          };
      runs.add(CompletableFuture.runAsync(run, task -> Thread.ofPlatform().start(task)));
    }
    assertThat(runs).allSatisfy(run -> assertThat(run).succeedsWithin(5, TimeUnit.MINUTES));
  }

  @Test
  void aCopyOfSeveralChunksReturnsWhole() {
    try (Backend backend = open()) {
      Field field = backend.allocate("field", Shape.volume(Box.of(131, 120, 90), 2));
      Box part = new Box(1, 130, 2, 119, 3, 90);
      float[] values = new float[(int) part.points()];
      for (int i = 0; i < values.length; i++) {
        values[i] = i + 1;
      }
      field.write(part, values);
      float[] returned = new float[values.length];
      field.read(part, returned);
      assertThat(Arrays.mismatch(returned, values)).isEqualTo(-1);
      assertThat(backend.peak(field)).isEqualTo(new Backend.Peak(values.length, 129, 118, 89));
    }
  }

  @Test
  void aSecondProcessDoesNotCompile() {
    List<String> calls = new ArrayList<>();
    Device watched =
        Spy.on(
            gpu.device(),
            (method, result) -> {
              calls.add(method);
              return result;
            });
    long _ = gpu.module(FieldKernels.PACK);
    Gpu later = new Gpu(watched, 0, new DiskCache(cache));
    assertThat(later.module(FieldKernels.PACK)).isNotZero();
    assertThat(calls).contains("load").doesNotContain("compile", "allocate");
  }

  @Test
  void closingFreesTheDeviceAndEndsAllUse() {
    Backend backend = open();
    int users = gpu.users();
    Field field = backend.allocate("field", Shape.volume(Box.of(4, 4, 4), 0));
    backend.close();
    assertThat(gpu.users()).isEqualTo(users - 1);
    assertThatIllegalStateException().isThrownBy(() -> backend.peak(field));
  }
}
