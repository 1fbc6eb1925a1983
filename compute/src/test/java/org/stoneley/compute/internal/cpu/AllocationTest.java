package org.stoneley.compute.internal.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.StaggeredWaves;
import org.stoneley.compute.internal.cpu.code.Vectors;
import org.stoneley.compute.internal.kernel.Box;

/** Allocation in a step means that HotSpot boxes vectors, which is many times slower. */
class AllocationTest {
  private static final ThreadMXBean THREADS =
      ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

  @ParameterizedTest
  @CsvSource({
    "4, 1, true, true",
    "8, 2, true, true",
    "8, 2, true, false",
    "16, 2, true, false",
    "6, 2, false, true",
    "16, 1, false, false"
  })
  void aWarmStepAllocatesNothing(int order, int threads, boolean direct, boolean asIfLarge) {
    Tuning usual = Tuning.standard(threads, direct && Vectors.hasIntrinsics());
    Tuning large =
        new Tuning(threads, usual.lanes(), usual.direct(), usual.loopSize(), 0, null, true);
    try (CpuBackend backend = new CpuBackend(asIfLarge ? large : usual)) {
      Program program = new StaggeredWaves(backend, Box.of(50, 40, 30), order).compile();
      long[] ids =
          Thread.getAllStackTraces().keySet().stream()
              .filter(t -> t.getName().startsWith("stoneley-cpu-"))
              .mapToLong(Thread::threadId)
              .toArray();
      // HotSpot itself allocates a little on a thread that first links or compiles a method.
      long least = Long.MAX_VALUE;
      for (int step = 0; step < 64; step += 8) {
        long before = allocated(ids) + THREADS.getCurrentThreadAllocatedBytes();
        program.run(step, 8);
        long after = THREADS.getCurrentThreadAllocatedBytes() + allocated(ids);
        least = Math.min(least, after - before);
      }
      assertThat(least).isZero();
    }
  }

  private static long allocated(long[] threads) {
    return Arrays.stream(THREADS.getThreadAllocatedBytes(threads)).sum();
  }
}
