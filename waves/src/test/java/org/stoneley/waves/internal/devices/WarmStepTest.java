package org.stoneley.waves.internal.devices;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.backends.Backends;

/**
 * A loop that HotSpot does not optimise boxes its vectors: it stalls the start, and then crawls.
 */
class WarmStepTest {
  @ParameterizedTest
  @EnumSource
  void noKernelAllocatesAtAnyOrder(FeatureCase feature, @TempDir Path directory) {
    ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    for (int order = 4; order <= 16; order += Boolean.getBoolean("stoneley.exhaustive") ? 2 : 6) {
      try (Backend cpu = Backends.open("cpu", 1)) {
        Program program =
            cpu.compile(
                List.of(feature.scheme(order, directory).equations(cpu::allocate).kernels(0)));
        long least = Long.MAX_VALUE;
        for (int step = 0; step < 8; step++) {
          long before = threads.getCurrentThreadAllocatedBytes();
          program.run(step, 1);
          least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        assertThat(least).as("bytes in a step at order %d", order).isZero();
      }
    }
  }
}
