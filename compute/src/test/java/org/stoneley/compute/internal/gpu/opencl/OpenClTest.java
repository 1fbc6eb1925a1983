package org.stoneley.compute.internal.gpu.opencl;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.compute.internal.DeviceException;
import org.stoneley.compute.internal.Needs;
import org.stoneley.compute.internal.gpu.driver.Device;
import org.stoneley.compute.internal.gpu.driver.Headers;

class OpenClTest {
  @Test
  void theBindingsAgreeWithTheHeaders(@TempDir Path scratch) throws Exception {
    Headers.check(scratch, "CL/opencl.h", Cl.values(), Cl.Value.values());
  }

  @Test
  void aMissingLoaderNamesTheCure() {
    assertThatThrownBy(() -> OpenCl.devices(List.of("libAbsent.so")))
        .isInstanceOf(DeviceException.class)
        .hasMessageContainingAll("libAbsent.so was not found", "Install your GPU's OpenCL driver");
  }

  @Test
  void failuresNameTheCallAndTheCause() {
    Device device = Needs.device(OpenCl::devices).getFirst();
    assertThatThrownBy(() -> device.allocate(1L << 50))
        .hasMessageContainingAll("clCreateBuffer", "too little memory", "`backend = cpu`");
    assertThatThrownBy(() -> device.compile("kernel void k() { mistake; }"))
        .hasMessageContainingAll("CL_BUILD_PROGRAM_FAILURE", "mistake");
  }
}
