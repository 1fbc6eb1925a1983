package org.stoneley.propagation.internal.kspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.compute.internal.gpu.cuda.Nvrtc;
import org.stoneley.compute.internal.gpu.source.KernelSource;
import org.stoneley.compute.internal.gpu.source.Preludes;
import org.stoneley.compute.internal.gpu.source.Tiling;
import org.stoneley.compute.internal.interpreter.Interpreter;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.parallel.Communicator;
import org.stoneley.propagation.internal.devices.Needed;
import org.stoneley.propagation.internal.kspace.basis.FourierBasis;
import org.stoneley.propagation.internal.kspace.basis.GridPartition;
import org.stoneley.propagation.internal.kspace.physics.KSpaceDiscretization;
import org.stoneley.propagation.internal.kspace.physics.KSpaceWavefield;

class DevicesTest {
  private static final Box BOX = Box.of(12, 8, 12);
  private final KSpaceDiscretization discretization = Fixtures.everything(BOX, 2);

  private float[] run(Supplier<Backend> backend) {
    return Fixtures.run(discretization, GridPartition.global(BOX, 1), backend, 3, 4, BOX)[0];
  }

  @Test
  void theProcessorGivesTheInterpretersBits() {
    assertThat(run(Fixtures::cpu)).isEqualTo(run(Interpreter::new));
  }

  @Test
  void openClGivesTheInterpretersBits() {
    Needed.library(() -> Backends.devices("opencl"));
    assertThat(run(() -> Backends.open("opencl", 1))).isEqualTo(run(Interpreter::new));
  }

  @Test
  void everyKernelCompilesForAnH100WithoutSpills() {
    Nvrtc nvrtc = Needed.library(() -> Nvrtc.installed(Nvrtc.NEWEST, 90));
    List<Kernel> kernels = new ArrayList<>();
    Backend real = new Interpreter();
    Object listening =
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {Backend.class},
            (self, method, arguments) -> {
              if (method.getName().equals("scope")) {
                return self;
              }
              if (method.getName().equals("compile")) {
                ((List<?>) ((List<?>) arguments[0]).getFirst())
                    .forEach(kernel -> kernels.add((Kernel) kernel));
              }
              return method.invoke(real, arguments);
            });
    // A power of two, a prime, and a product of small primes.
    Box box = Box.of(128, 11, 30);
    new KSpaceWavefield(
            Fixtures.everything(box, 2),
            FourierBasis.of(
                GridPartition.global(box, 1), Communicator.alone(), (Backend) listening))
        .prepare(1);
    List<String> texts =
        kernels.stream()
            .flatMap(kernel -> KernelSource.of(kernel, Needed.H100, Tiling::of).stream())
            .map(KernelSource::text)
            .distinct()
            .toList();
    assertThat(texts).hasSizeGreaterThan(8);
    for (String text : texts) {
      assertThat(nvrtc.compile(Preludes.CUDA + text, 90).log())
          .as(text)
          .contains(" 0 bytes spill stores, 0 bytes spill loads");
    }
  }
}
