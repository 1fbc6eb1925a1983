package org.stoneley.waves.internal.devices;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.gpu.cuda.Nvrtc;
import org.stoneley.compute.internal.gpu.source.KernelSource;
import org.stoneley.compute.internal.gpu.source.Preludes;
import org.stoneley.compute.internal.gpu.source.Tiling;
import org.stoneley.compute.internal.interpreter.Interpreter;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.propagation.internal.devices.Needed;
import org.stoneley.propagation.internal.fd.physics.FdEquations;
import org.stoneley.propagation.internal.verify.StandingStrain;

/**
 * Compiles the solvers' kernels for an H100. With {@code -Dstoneley.exhaustive=true} it takes every
 * order and degree. Sources and receivers have one kernel each, which compute's tests compile.
 */
class CudaCompilerTest {
  private static final boolean EXHAUSTIVE = Boolean.getBoolean("stoneley.exhaustive");
  private static final Pattern REGISTERS = Pattern.compile("Used (\\d+) registers");

  private final Backend backend = new Interpreter();

  @ParameterizedTest
  @EnumSource
  void noKernelOfTheFdMethodSpillsRegisters(FeatureCase feature, @TempDir Path directory) {
    List<Kernel> kernels = new ArrayList<>();
    for (int order : EXHAUSTIVE ? List.of(4, 6, 8, 10, 12, 14, 16) : List.of(4, 8, 16)) {
      FdEquations equations = feature.scheme(order, directory).equations(backend::allocate);
      kernels.addAll(equations.kernels(0));
    }
    compile(feature.toString(), kernels);
  }

  @Test
  void theStiffnessKernelSpillsNoRegisters() {
    compile(
        "stiffness",
        (EXHAUSTIVE ? IntStream.rangeClosed(1, 12) : IntStream.of(4, 7, 12))
            .<Kernel>mapToObj(degree -> new StandingStrain(degree, 1).kernel(backend))
            .toList());
  }

  private static void compile(String name, List<Kernel> kernels) {
    Nvrtc nvrtc = Needed.library(() -> Nvrtc.installed(Nvrtc.NEWEST, 90));
    Map<String, String> logs = new ConcurrentHashMap<>();
    BiFunction<Kernel, Tiling, String> logOf =
        (kernel, tiling) ->
            logs.computeIfAbsent(
                KernelSource.of(kernel, Needed.H100, _ -> tiling).getFirst().text(),
                text -> nvrtc.compile(Preludes.CUDA + text, 90).log());
    IntSummaryStatistics registers =
        kernels.parallelStream()
            .mapToInt(kernel -> {
              Tiling tiling =
                  kernel instanceof GridKernel grid
                      ? Tiling.of(grid)
                          .unspilled(
                              tried -> !logOf.apply(grid, tried).contains(" 0 bytes spill stores"))
                      : new Tiling(1, false);
              String log = logOf.apply(kernel, tiling);
              assertThat(log)
                  .as("%s in %s", name, tiling)
                  .contains("for 'sm_90'", " 0 bytes spill stores, 0 bytes spill loads");
              return Integer.parseInt(
                  REGISTERS.matcher(log).results().findFirst().orElseThrow().group(1));
            })
            .summaryStatistics();
    System.out.printf(
        "%s: %d kernels, at most %d registers%n", name, registers.getCount(), registers.getMax());
  }
}
