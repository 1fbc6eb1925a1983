package org.stoneley.compute.internal.gpu.cuda;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.compute.internal.Needs;
import org.stoneley.compute.internal.StaggeredWaves;
import org.stoneley.compute.internal.gpu.driver.Headers;
import org.stoneley.compute.internal.gpu.driver.Library;
import org.stoneley.compute.internal.gpu.source.FieldKernels;
import org.stoneley.compute.internal.gpu.source.GpuLimits;
import org.stoneley.compute.internal.gpu.source.KernelSource;
import org.stoneley.compute.internal.gpu.source.Preludes;
import org.stoneley.compute.internal.gpu.source.Tiling;
import org.stoneley.compute.internal.interpreter.Interpreter;
import org.stoneley.compute.internal.kernel.ActiveRegion;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Kernel;

class NvrtcTest {
  @Test
  void theBindingsAgreeWithTheHeader(@TempDir Path scratch) throws Exception {
    Headers.check(scratch, "nvrtc.h", Nvrtc.Api.values(), new Library.Named[0]);
  }

  @Test
  void everyKindOfKernelCompilesForAnH100OnEveryTileWithoutSpills() {
    Nvrtc nvrtc = Needs.device(() -> Nvrtc.installed(Nvrtc.NEWEST, 90));
    List<Kernel> kernels = new StaggeredWaves(new Interpreter(), Box.of(64, 16, 16), 8).kernels();
    GpuLimits h100 = new GpuLimits(132, GpuLimits.CUDA_SHARED_FLOATS, 1L << 32);
    Set<String> texts =
        new LinkedHashSet<>(List.of(FieldKernels.PACK, FieldKernels.UNPACK, FieldKernels.PEAK));
    for (Tiling tiling : List.of(new Tiling(1, false), new Tiling(2, true), new Tiling(4, false))) {
      kernels.forEach(kernel ->
          KernelSource.of(kernel, h100, _ -> tiling).forEach(source -> texts.add(source.text())));
    }
    var region =
        new ActiveRegion(new Interpreter().allocate("region", ActiveRegion.shape(16, 2)), 4);
    kernels.forEach(kernel ->
        KernelSource.of(kernel, h100, _ -> new Tiling(2, true), region)
            .forEach(source -> texts.add(source.text())));
    for (String text : texts) {
      assertThat(nvrtc.compile(Preludes.CUDA + text, 90).log())
          .as(text)
          .contains("for 'sm_90'", " 0 bytes spill stores, 0 bytes spill loads");
    }
  }

  @Test
  void aGpuNewerThanTheCompilerGetsPtxThatFusesNothingMore() {
    Nvrtc nvrtc = Needs.device(() -> Nvrtc.installed(Nvrtc.NEWEST, 90));
    String source = Preludes.CUDA + "KERNEL(32) k(BUFFER(float) a) { a[0] = a[1] * a[2] + a[3]; }";
    assertThat(new String(nvrtc.compile(source, 990).image(), UTF_8))
        .contains("mul.rn.f32", "add.rn.f32")
        .doesNotContain("fma.")
        .endsWith("\0");
  }

  @Test
  void aSecondCompilationReportsItsRegistersToo() {
    Nvrtc nvrtc = Needs.device(() -> Nvrtc.installed(Nvrtc.NEWEST, 90));
    for (int turn = 0; turn < 2; turn++) {
      assertThat(nvrtc.compile(Preludes.CUDA + FieldKernels.PACK, 90).log()).contains("registers");
    }
    assertThat(nvrtc.describe(90)).matches("NVRTC (11\\.\\d|12\\.[0-8]) .*|.* --no-cache");
  }

  @Test
  void failuresNameTheCure() {
    assertThatThrownBy(() -> Nvrtc.open(List.of("libAbsent.so"), 13, 70))
        .hasMessageContainingAll("cuda-nvrtc=12", "CUDA_HOME");
    Nvrtc nvrtc = Needs.device(() -> Nvrtc.installed(Nvrtc.NEWEST, 90));
    assertThatThrownBy(() -> nvrtc.compile("", 20)).hasMessageContaining("Use an older NVRTC");
    assertThatThrownBy(() -> nvrtc.compile("mistake here;", 90))
        .hasMessageContainingAll("NVRTC_ERROR_COMPILATION", "mistake");
  }
}
