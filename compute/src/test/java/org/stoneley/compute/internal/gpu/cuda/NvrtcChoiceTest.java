package org.stoneley.compute.internal.gpu.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.compute.internal.Needs;

/** The choice among libraries that give a version of NVRTC and its cards, and nothing else. */
class NvrtcChoiceTest {
  @TempDir static Path homes;

  @BeforeAll
  static void install() throws Exception {
    install(12, 8, "50, 70, 90");
    install(13, 0, "75, 90, 110");
  }

  private static void install(int major, int minor, String cards) throws Exception {
    Path lib = Files.createDirectories(homes.resolve(major + "/lib"));
    String source =
        """
        int nvrtcVersion(int *major, int *minor) { *major = %d; *minor = %d; return 0; }
        int nvrtcGetNumSupportedArchs(int *count) { *count = 3; return 0; }
        int nvrtcGetSupportedArchs(int *out) {
          int cards[] = {%s};
          for (int i = 0; i < 3; i++) out[i] = cards[i];
          return 0;
        }
        """
            .formatted(major, minor, cards);
    Needs.outputOf(
        Needs.program("g++"),
        "-xc",
        "-shared",
        "-fPIC",
        Files.writeString(lib.resolve("nvrtc.c"), source).toString(),
        "-o",
        lib.resolve("libnvrtc.so." + major).toString());
  }

  private static String chosen(int inCudaHome, int inConda, int driver, int card) {
    Map<String, String> variables =
        Map.of("CUDA_HOME", homes + "/" + inCudaHome, "CONDA_PREFIX", homes + "/" + inConda);
    List<String> ours =
        Nvrtc.candidates(variables, driver).stream()
            .filter(file -> file.startsWith(homes.toString()))
            .toList();
    return Nvrtc.open(ours, driver, card).describe(card);
  }

  @Test
  void theFirstFolderWinsOverANewerVersion() {
    assertThat(chosen(12, 13, 13, 90)).startsWith("NVRTC 12.8");
    assertThat(chosen(13, 12, 13, 90)).startsWith("NVRTC 13.0");
    assertThat(chosen(13, 12, 12, 90)).as("under an older driver").startsWith("NVRTC 12.8");
  }

  @Test
  void oneThatDoesNotSupportTheCardIsPassedOver() {
    assertThat(chosen(13, 12, 13, 70)).startsWith("NVRTC 12.8").contains("sm_70");
    assertThat(chosen(12, 13, 13, 110)).startsWith("NVRTC 13.0").contains("sm_110");
    assertThat(chosen(12, 12, 13, 110)).contains("compute_90");
    assertThatThrownBy(() -> chosen(13, 13, 13, 70))
        .hasMessageContainingAll("NVRTC 13.0 no longer compiles", "cuda-nvrtc=12");
  }

  @Test
  void onlyAVersionWithACacheIsToldToDoWithout() {
    assertThat(chosen(12, 12, 13, 90)).doesNotContain("--no-cache");
    assertThat(chosen(13, 13, 13, 90)).contains("--no-cache");
  }
}
