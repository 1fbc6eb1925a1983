package org.stoneley.propagation.internal.devices;

import static org.junit.jupiter.api.Assumptions.abort;

import java.util.function.Supplier;
import org.stoneley.compute.internal.DeviceException;
import org.stoneley.compute.internal.gpu.source.GpuLimits;

/** Skips a test whose library is missing, and says why. In CI it fails instead. */
public final class Needed {
  /** What kernels are printed for, when a test compiles them with no GPU. */
  public static final GpuLimits H100 = new GpuLimits(132, GpuLimits.CUDA_SHARED_FLOATS, 1L << 32);

  private Needed() {}

  public static <T> T library(Supplier<T> open) {
    try {
      return open.get();
    } catch (DeviceException e) {
      if (System.getenv("CI") != null) {
        throw e;
      }
      return abort(e.getMessage());
    }
  }
}
