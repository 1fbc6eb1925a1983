package org.stoneley.waves.internal.input;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.formats.Damage;
import org.stoneley.formats.GmshTest;
import org.stoneley.formats.Sample;
import org.stoneley.formats.internal.io.RawFloats;

/** A case may ask for a million points in a line, so its numbers do size what is allocated. */
class DamagedCasesTest {
  private static final Path EXAMPLES = Path.of(System.getProperty("stoneley.root"), "examples");
  private static final String SOURCE = "{ type = \"ricker\", frequency = 8, delay = 0.2 }";

  @TempDir Path dir;

  private Path write(String name, String text) throws IOException {
    return Files.writeString(dir.resolve(name), text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"earthquake", "finite-fault", "focused-bowl", "hill", "marine-shot", "ultrasound"})
  void theExamplesAreReadOrRefused(String name) throws Exception {
    for (String beside : List.of("hill.asc", "earthquake-stations.csv")) {
      Files.copy(EXAMPLES.resolve(beside), dir.resolve(beside));
    }
    Path file = Files.copy(EXAMPLES.resolve(name + ".toml"), dir.resolve("case.toml"));
    Damage.to(file, CaseFile::read).anyMemory().fewer(2).isReadOrRefused();
  }

  @Test
  void aGlobeIsReadOrRefused() throws Exception {
    Sample.NDK.writeIn(dir);
    Sample.SPECFEM_STATIONS.writeIn(dir);
    Path file =
        write(
            "case.toml",
            """
            [domain]
            shape = "globe"
            [time]
            duration = 3000
            sample_interval = 5
            [model]
            earth = "prem"
            reference_frequency = 1
            [[sources]]
            file = "a.ndk"
            wavelet = { type = "step", sigma = 60 }
            [[receivers]]
            file = "STATIONS"
            [[receivers]]
            line = { start = { latitude = 0, longitude = 10 }, end = { latitude = 5, longitude = 50 }, count = 3 }
            """);
    for (Path part : List.of(file, dir.resolve("a.ndk"), dir.resolve("STATIONS"))) {
      Damage.to(part, _ -> CaseFile.read(file)).anyMemory().fewer(4).isReadOrRefused();
    }
  }

  @Test
  void aGridIsReadOrRefused() throws Exception {
    Path values = dir.resolve("vp.f32");
    AtomicFile.write(values, out -> RawFloats.write(out, new float[] {1500, 1600, 1700, 1800}));
    Path file =
        write(
            "case.toml",
            Cases.SEABED.replaceFirst(
                "(?s)\\[\\[model.layers.*2200",
                """
                [model.grid]
                origin = [0, 0, 0]
                spacing = [400, 200, 300]
                shape = [2, 1, 2]
                vp = "vp.f32"
                density = 1000
                """));
    for (Path part : List.of(file, values)) {
      Damage.to(part, _ -> CaseFile.read(file)).isReadOrRefused();
    }
  }

  @Test
  void aMeshIsReadOrRefused() throws Exception {
    Path mesh = GmshTest.mesh(dir, true, "-format msh22");
    Path file = write("case.toml", MeshReaderTest.CASE);
    for (Path part : List.of(file, mesh)) {
      Damage.to(part, _ -> CaseFile.read(file)).isReadOrRefused();
    }
  }

  @Test
  void theTextFilesThatACaseNamesAreReadOrRefused() throws Exception {
    Path file =
        write(
            "case.toml",
            Cases.edit(
                    Cases.SEABED,
                    SOURCE,
                    "{ type = \"file\", file = \"wavelet.txt\" }",
                    "[domain]",
                    "[domain]\ntopography = \"ground.asc\"")
                + """
                [[sources]]
                type = "moment"
                position = [50, 100, 200]
                moment = "CMTSOLUTION"
                wavelet = %s
                [[receivers]]
                file = "receivers.csv"
                """
                    .formatted(SOURCE));
    for (Path part :
        List.of(
            write("wavelet.txt", "# t w\n0 0\n0.05 0.5\n0.1 1\n0.15 0.5\n0.2 0\n"),
            write(
                "receivers.csv", "name,x,y,z,record\nA,10,20,30,pressure\nB,1.5,2,250,velocity\n"),
            write(
                "ground.asc",
                "ncols 2\nnrows 2\nxllcenter 0\nyllcenter 0\ncellsize 400\n-1 -2\n-3 -4\n"),
            Sample.CMTSOLUTION.writeIn(dir))) {
      Damage.to(part, _ -> CaseFile.read(file)).isReadOrRefused();
    }
  }
}
