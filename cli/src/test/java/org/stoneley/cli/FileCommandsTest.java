package org.stoneley.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.stoneley.cli.Ran.stoneley;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.formats.internal.io.RawFloats;

/** The commands compare, info and convert. */
class FileCommandsTest {
  @TempDir Path dir;
  private Path reference;

  @BeforeEach
  void writeReference() throws IOException {
    reference = write("b.csv", "time,A.vx,A.vz,B.p\n0,3.0,0.0,1.0\n0.01,0.0,4.0,0.0\n");
  }

  @Test
  void compareMeasuresEachReceiverAgainstTheSecondFile() throws IOException {
    Path traces = write("a.csv", "time,B.p,A.vx,A.vz\n0,1,3,0.5\n0.01,0,0,4\n");
    Path plot = dir.resolve("overlay.png");
    assertThat(stoneley("compare", traces, reference, "--plot", plot).done().out().lines())
        .containsExactly("A  0.1", "B  0", "worst misfit: 0.1");
    assertThat(ImageIO.read(plot.toFile()).getWidth()).isGreaterThan(500);
    stoneley("compare", traces, reference, "--plot", plot).refused("--force");
    stoneley("compare", traces, reference, "--plot", plot, "--force", "--limit", 0.11).done();
    assertThat(stoneley("compare", traces, reference, "--no-plot", "--limit", 0.09).status())
        .isEqualTo(1);
  }

  @Test
  void compareFailsALimitOnNaNAndRefusesOtherTimes() throws IOException {
    Path broken = write("a.csv", "time,A.vx,A.vz,B.p\n0,3,0,NaN\n0.01,0,4,0\n");
    assertThat(
            stoneley("compare", broken, reference, "--plot", dir.resolve("a.png"), "--limit", 1e9)
                .status())
        .isEqualTo(1);
    assertThat(dir.resolve("a.png")).exists();
    Path slower = write("c.csv", "time,A.vx,A.vz,B.p\n0,3,0,1\n0.02,0,4,0\n");
    stoneley("compare", slower, reference, "--no-plot").refused("times differ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mseed", "sac", "segy", "su"})
  void convertGoesThereAndBack(String extension) {
    Path there = dir.resolve("new/there." + extension);
    stoneley("convert", reference, there).done();
    assertThat(stoneley("info", there).done().out()).containsPattern("traces +3\n");
    stoneley("convert", there, dir.resolve("back.csv")).done();
    assertThat(dir.resolve("back.csv")).hasSameTextualContentAs(reference);
    stoneley("convert", reference, there).refused("--force");
    stoneley("convert", reference, there, "--force").done();
  }

  @Test
  void convertCarriesAGridThroughSegy() throws IOException {
    Path raw = dir.resolve("vp.f32");
    try (OutputStream out = Files.newOutputStream(raw)) {
      RawFloats.write(out, new float[] {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12});
    }
    Path segy = dir.resolve("vp.sgy");
    stoneley("convert", raw, segy).refused("--shape");
    stoneley("convert", raw, segy, "--shape", "2,3,3").refused("truncated");
    stoneley("convert", raw, segy, "--shape", "2,3,2").done();
    assertThat(stoneley("info", segy).done().out())
        .contains("2 inlines (1 to 2) by 3 crosslines (1 to 3)", "1 to 12");
    stoneley("convert", segy, dir.resolve("vp.su")).done();
    assertThat(stoneley("convert", dir.resolve("vp.su"), dir.resolve("back.f32")).done().err())
        .contains("[2, 3, 2]");
    assertThat(dir.resolve("back.f32")).hasSameBinaryContentAs(raw);
  }

  @Test
  void convertNeverReplacesItsInput() {
    stoneley("convert", reference, dir.resolve(".").resolve("b.csv"), "--force")
        .refused("would replace the input");
    stoneley("convert", reference, dir.resolve("a.xlsx")).refused("names no format");
    stoneley("convert", reference, reference.resolve("a.mseed")).refused("not a directory");
    assertThat(dir.toFile().list()).containsExactly("b.csv");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a.csv|time,A.p/1,-2/1.5,3|A.p: 2 samples 0.5 s apart from 1 s, values -2 to 3 Pa",
        "a.csv|name;x;y;z/A;1,5;2;3/B;4;5;6|1.5 to 4 m",
        "wavelet.txt|# t w/0 0/0.25 1/0.5 0|0.25 s apart from 0 s",
        "CMTSOLUTION|Mrr: 0/Mtt: 0/Mpp: 0/Mrt: 2e7/Mrp: 0/Mtp: 0|scalar moment  2 N m",
        "A.SITE|ANMO    1989241       -1   34.9459 -106.4572    1.8500|list of stations",
        "a.f32|aaaabbbb|count   2"
      })
  void infoDescribes(String name, String text, String fact) throws IOException {
    assertThat(stoneley("info", write(name, text.replace('/', '\n'))).done().out()).contains(fact);
  }

  @ParameterizedTest
  @CsvSource({
    "a.sgy, junk, truncated",
    "a.f32, abcde, truncated",
    "a.txt, some words here, of any kind",
    "a.csv, code;lat;lon, station_lat",
    "run.json, {}, not a run's record",
    "a.mseed, '', is empty"
  })
  void infoRefuses(String name, String text, String cause) throws IOException {
    stoneley("info", write(name, text)).refused(cause);
  }

  @Test
  void misuseGetsStatusTwoAndAHint() {
    stoneley("simulte").refused("simulate");
    stoneley("simulate", "a.toml", "--threds", 2).refused("--threads");
    stoneley("info", dir.resolve("absent")).refused("no such file");
    assertThat(stoneley().status()).isEqualTo(2);
    assertThat(stoneley("convert", "--help").done().out()).contains("--shape");
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(dir.resolve(name), text);
  }
}
