package org.stoneley.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.stoneley.cli.Ran.stoneley;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.stoneley.base.Listener;
import org.stoneley.files.FileInfo;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.Damage;
import org.stoneley.formats.Outside;
import org.stoneley.formats.Sample;
import org.stoneley.waves.internal.output.RunFolder;

class InfoTest {
  /** Notes, logs, results of other programs, and formats that Stoneley does not read. */
  private static final Pattern FOREIGN =
      Pattern.compile(
          ".*/SOURCE\\.txt|.*\\.npy|scec-loh/.*|prem-modes/modes_.*|locoo3d/.*_output_.*|isc-stations/ELCOR\\.dat"
              + "|ak135-times/times\\.csv|neic-events/solutions\\.csv|tasmania/crust\\.vel"
              + "|.*/default\\.(affiliation|network|remark|sitechan)"
              + "|(bbp-whittier|head-ct|itrusst|response-spectra|ruptures)/.*"
              + "|calaveras/hypoDD\\.reloc|nonlinloc-alaska/.*\\.hyp|masw-wghs/.*\\.txt");

  @TempDir Path dir;

  private static String info(Path file) {
    return FileInfo.of(file).listener(Listener.SILENT).describe().toString();
  }

  @Test
  void everySharedFileOfAKnownFormatOpensAndTheOthersAreRefused() throws IOException {
    Path data = Outside.data("");
    try (Stream<Path> files = Files.walk(data, FileVisitOption.FOLLOW_LINKS)) {

      assertThat(files.filter(Files::isRegularFile))
          .hasSizeGreaterThan(100)
          .allSatisfy(file -> {
            if (FOREIGN.matcher(data.relativize(file).toString()).matches()) {
              assertThatThrownBy(() -> info(file))
                  .isInstanceOf(BadInputException.class)
                  .hasMessageContaining(file.toString());
            } else {
              assertThat(info(file).lines()).hasSizeGreaterThan(1);
            }
          });
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "ESRI|north    2 samples 5 apart, from 12.5 to 17.5",
        "ESRI|holes    1",
        "HEIGHTS_CSV|heights  1.5 to 4 m",
        "XYZ|second axis  2 samples 10 apart",
        "NETCDF|heights  2 to 12 m",
        "STATION_TABLE|elevations  -20 to 500 m",
        "STATION_XML|latitudes   37.669",
        "SPECFEM_STATIONS|longitudes  14.605 to 15",
        "ISC_STATIONS|stations    3",
        "CSS_SITES|elevations  400 to 500 m"
      })
  void gridsAndStationsAreDescribed(Sample sample, String fact) throws IOException {
    assertThat(stoneley("info", sample.writeIn(dir)).done().out()).contains(fact);
  }

  @Test
  void bytesOfAnotherKindAreNotTakenForText() throws IOException {
    Path array = Files.writeString(dir.resolve("vp.npy"), "\223NUMPY\1\0v\0{'descr'", ISO_8859_1);
    stoneley("info", array).refused("tofile");
    Path picture = Files.writeString(dir.resolve("a.png"), "\211PNG\r\n\32\n\0\0\0\r", ISO_8859_1);
    stoneley("info", picture).refused("is a PNG picture");
    Path bytes = Files.writeString(dir.resolve("a.dat"), "\211abc\r\n\32\n\0\0\0\r", ISO_8859_1);
    stoneley("info", bytes).refused("not a whole file of any kind that Stoneley reads");
  }

  @Test
  void aKwaveFileGivesItsScalarsAndRanges() {
    assertThat(info(new KwaveInput(12, 8, 6).volume("c0", i -> 1500 + i).write(dir)))
        .contains("k-Wave input file, version 1.2", "(12, 8, 6), 1500 to 2075")
        .containsPattern("\nNt +20\n");
  }

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.MATCH_ANY,
      names = ".*(CSV|STATION|SITES|ASCII).*|ESRI|XYZ|CMTSOLUTION|NDK|QUAKEML|ISF")
  void aTextFileFromWindowsGivesTheSameFacts(Sample sample) throws IOException {
    Path file = sample.writeIn(dir);
    String clean = info(file);
    Files.writeString(file, "\ufeff" + Files.readString(file).replace("\n", "\r\n") + "\r\n");
    assertThat(info(file)).isEqualTo(clean);
  }

  /**
   * Damage can make a file look like one of another format. The model in NetCDF-4 is slow to lay
   * out.
   */
  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "NETCDF_4")
  void aDamagedFileIsDescribedOrRefused(Sample sample) throws Exception {
    Damage.to(sample.writeIn(dir), InfoTest::info).fewer(5).isReadOrRefused();
  }

  @Test
  void aDamagedRunIsDescribedOrRefused() throws Exception {
    Files.writeString(dir.resolve("traces.csv"), "time,A.p\n0,1\n0.5,2\n");
    Path record =
        Files.writeString(
            dir.resolve("run.json"),
            """
            {"version": 1, "status": "done", "steps": 20, "loop_seconds": 1.5, "warnings": ["a"],
             "plan": {"tolerance": 0.03, "order": 4},
             "case": {"time": {"origin": "2024-03-01T12:30:00Z"}, "sources": [{"position": [1, 2, 3]}],
              "receivers": [{"name": "A", "position": {"latitude": 4, "longitude": 5, "depth": 6}}]}}
            """);
    Damage.to(
            record,
            file -> {
              info(file);
              new RunFolder(file).traces();
            })
        .isReadOrRefused();
  }
}
