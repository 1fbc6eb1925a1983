package org.stoneley.propagation.internal.dg;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.compute.internal.gpu.cuda.Nvrtc;
import org.stoneley.compute.internal.gpu.source.KernelSource;
import org.stoneley.compute.internal.gpu.source.Preludes;
import org.stoneley.compute.internal.gpu.source.Tiling;
import org.stoneley.compute.internal.interpreter.Interpreter;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.propagation.internal.devices.Needed;
import org.stoneley.propagation.internal.dg.mesh.Slabs;
import org.stoneley.propagation.internal.dg.mesh.TetMesh;
import org.stoneley.propagation.internal.dg.solve.DgDiscretization;
import org.stoneley.propagation.internal.dg.solve.DgPml;
import org.stoneley.propagation.internal.dg.solve.TetBasis;
import org.stoneley.propagation.internal.dg.solve.TimeStepLevels;
import org.stoneley.propagation.internal.method.Solver;

/** The kernels of inner cells, of local steps and of the absorbing layer, off the cpu back end. */
class DevicesTest {
  @Test
  void theCpuGivesTheInterpretersBits() {
    List<float[]> results = new ArrayList<>();
    for (String name : List.of("interpreter", "cpu")) {
      try (Backend backend = Backends.open(name, 1)) {
        Solver solver = Cavity.solver(backend, setup(3));
        Cavity.fillWithNoise(solver, new Random(4));
        Cavity.run(solver, 3);
        results.add(Cavity.read(solver, "vx_memory1"));
      }
    }
    assertThat(results.getLast())
        .containsExactly(results.getFirst())
        .isNotEqualTo(new float[results.getFirst().length]);
  }

  @ParameterizedTest
  @MethodSource("degrees")
  void theCudaKernelsSpillNoRegisters(int degree) {
    Nvrtc nvrtc = Needed.library(() -> Nvrtc.installed(Nvrtc.NEWEST, 90));
    List<String> texts =
        kernels(setup(degree)).stream()
            .filter(ElementKernel.class::isInstance)
            .map(kernel -> KernelSource.of(kernel, Needed.H100, Tiling::of).getFirst().text())
            .distinct()
            .toList();
    assertThat(texts).hasSizeGreaterThanOrEqualTo(4);
    for (String text : texts) {
      assertThat(nvrtc.compile(Preludes.CUDA + text, 90).log())
          .contains(" 0 bytes spill stores, 0 bytes spill loads");
    }
  }

  static IntStream degrees() {
    return Boolean.getBoolean("stoneley.exhaustive")
        ? IntStream.rangeClosed(1, 8)
        : IntStream.of(3);
  }

  private static DgDiscretization setup(int degree) {
    Slabs slabs = new Slabs(Cavity.BOX, List.of(1, 0, 0, 0, 0, 0), 200);
    TetMesh mesh = Cavity.mesh(Cavity.UNIFORM, Cavity.SIDE, slabs);
    DgPml pml = new DgPml(slabs, List.of(8.0), 0.5);
    TimeStepLevels levels =
        TimeStepLevels.cheapest(mesh, TimeStepLevels.limits(mesh, degree, pml), 1);
    assertThat(levels.last()).isPositive();
    return new DgDiscretization(mesh, new TetBasis(degree), pml, levels, 0, 3);
  }

  /** All that a solver asks its back end to compile. */
  private static List<Kernel> kernels(DgDiscretization discretization) {
    List<Kernel> kernels = new ArrayList<>();
    try (Backend real = new Interpreter()) {
      Object spy =
          Proxy.newProxyInstance(
              Backend.class.getClassLoader(),
              new Class<?>[] {Backend.class},
              (_, method, arguments) -> {
                if (method.getName().equals("compile")) {
                  for (Object phase : (List<?>) arguments[0]) {
                    ((List<?>) phase).forEach(kernel -> kernels.add((Kernel) kernel));
                  }
                }
                return method.invoke(real, arguments);
              });
      var _ = Cavity.solver((Backend) spy, discretization);
    }
    return kernels;
  }
}
