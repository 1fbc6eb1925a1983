package org.stoneley.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.stoneley.cli.Ran.stoneley;
import static org.stoneley.formats.Examples.fault;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.PickFiles;
import org.stoneley.tomography.internal.picks.RequiredColumns;

/** Stations, bulletins and misplaced files, through the commands. */
class OthersFilesTest {
  @TempDir Path dir;

  private List<String> converted(Path picks, Object... flags) throws IOException {
    Path out = dir.resolve("out.csv");
    stoneley(Stream.concat(Stream.of("convert", picks, out), Stream.of(flags)).toArray()).done();
    return Files.readAllLines(out).stream().skip(1).toList();
  }

  @ParameterizedTest
  @CsvSource({"picks.csv, two.xml", "picks-net.csv, two.xml", "picks-net.csv, STATIONS"})
  void picksGetTheirOwnNetworksStationAndItsSensorsDepth(String picks, String stations)
      throws IOException {
    List<String> rows = converted(fault(picks), "--stations", fault(stations));
    assertThat(rows.get(0)).startsWith("e1,AA.ABC,").endsWith(",10,20,100");
    assertThat(rows.get(1)).startsWith("e1,DEEP,").endsWith(",11,21,-1990");
  }

  @Test
  void aCodeInTwoNetworksWithNoDatesIsRefused() {
    stoneley(
            "traveltime",
            fault("picks.csv"),
            "--stations",
            fault("STATIONS"),
            "--model",
            "ak135",
            "--out",
            dir.resolve("t.csv"))
        .refused("could be AA.ABC at 10, 20, 100 m; or XB.ABC");
  }

  @Test
  void aColumnOfNetworksTellsStationsApart() throws IOException {
    Path listed =
        Files.writeString(
            dir.resolve("a.csv"), "network,station,location,phase\nXB,ABC,Canberra,P\nAA,ABC,,P\n");
    assertThat(converted(listed, "--stations", fault("STATIONS")))
        .containsExactly("XB,XB.ABC,Canberra,P,-40,150,5", "AA,AA.ABC,,P,10,20,100");
    Path placed =
        Files.writeString(
            dir.resolve("b.csv"),
            "network,station,station_lat,station_lon,phase\nXB,ABC,1,2,P\nAA,ABC,3,4,P\nAA,D,5,6,P\n");
    assertThat(PickFiles.read(placed, null, RequiredColumns.NOTHING, _ -> {}).picks())
        .extracting(Pick::station)
        .containsExactly("XB.ABC", "AA.ABC", "D");
  }

  @Test
  void aPickThatIsNotTimeDefiningIsLeftOut() throws IOException {
    assertThat(converted(fault("db.origin")))
        .singleElement()
        .asString()
        .contains(",ABC,10,20,100,P,");
  }

  @Test
  void cssNullsAreNoNumbers() throws IOException {
    Files.copy(fault("db.site"), dir.resolve("db.site"));
    Files.writeString(
        dir.resolve("db.origin"),
        "1 2 3 1577836000.0 1 9\n-999.0 -999.0 -999.0 -9999999999.999 2 9\n");
    Files.writeString(dir.resolve("db.event"), "%8s %-15s %8s\n".formatted(9, "Two words", -1));
    Files.writeString(
        dir.resolve("db.assoc"), "1 2 DEF - -1 -1 -999 -999 -999 -\n2 2 ABC S\n-1 -1 - -\n");
    Files.writeString(
        dir.resolve("db.arrival"),
        "DEF 1577836845.0 1 -1 -1 -1 - Pn - -1.0\nABC -9999999999.99900 2 -1 -1 -1 - - - -1\n");
    assertThat(converted(dir.resolve("db.origin")))
        .containsExactly("2,,,,,DEF,10,24,,Pn,2020-01-01T00:00:45.0000Z,");
    assertThat(
            PickFiles.read(dir, null, RequiredColumns.ARRIVALS, _ -> {})
                .picks()
                .getFirst()
                .site()
                .depth())
        .isZero();
  }

  @Test
  void infoListsWhatItOnceRefused() {
    assertThat(stoneley("info", fault("CMTSOLUTION")).done().out()).contains("TEST1", "TEST2");
    assertThat(stoneley("info", fault("prefixed.xml")).done().out()).contains("latitudes   10");
    assertThat(stoneley("info", fault("v3.mseed")).done().out())
        .contains("XX.AAA..HHZ: 100 samples");
  }

  @ParameterizedTest
  @CsvSource({
    "utm-half.nc.gz, compressed with gzip",
    "v7.sac, a SAC file",
    "packed-4.nc, NetCDF-4",
    "packed-3.nc, NetCDF",
    "two.xml, StationXML",
    "plain.mseed, miniSEED"
  })
  void aFileInTheWrongPlaceIsNamed(String name, String format) throws IOException {
    Path file = Files.copy(fault(name), dir.resolve("a.csv"));
    Path out = dir.resolve("out.csv");
    String is = "a.csv is " + format + ", not ";
    Path picks = fault("picks-net.csv");
    stoneley("locate", file, "--model", "ak135", "--out", out).refused(is + "a table of picks");
    if (!format.equals("StationXML")) {
      stoneley("convert", picks, out, "--stations", file).refused(is + "a list of stations");
    }
    if (!format.startsWith("NetCDF")) {
      stoneley("convert", file, dir.resolve("a.geotess")).refused(is + "an Earth model");
    }
    if (!format.matches(".*SAC.*|miniSEED")) {
      stoneley("convert", file, dir.resolve("a.mseed")).refused(is + "a file of traces");
    }
    stoneley(
            "convert",
            Files.move(file, dir.resolve("a.f32")),
            dir.resolve("a.vti"),
            "--shape",
            "1,1,1")
        .refused("is " + format + ", not raw float32");
  }
}
