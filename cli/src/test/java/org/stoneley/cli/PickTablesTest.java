package org.stoneley.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.formats.internal.table.Table;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.PickFiles;
import org.stoneley.tomography.internal.picks.RequiredColumns;

/** Picks and stations in the forms that users have them in. */
class PickTablesTest {
  private static final String PICKS =
      "event_lat,event_lon,event_depth_km,station,phase\n38.255,14.791,6,V01,P\n";
  private static final String HEADER = "station,station_lat,station_lon,station_elevation_m\n";
  private static final String STATIONS = HEADER + "V01,37.669,14.605,500\n";

  @TempDir Path folder;

  private Ran run(String command, String picks, String stations) throws IOException {
    return Ran.stoneley(
        command,
        Files.writeString(folder.resolve("picks.csv"), picks),
        "--stations",
        Files.writeString(folder.resolve("stations.txt"), stations),
        "--model",
        "ak135",
        "--out",
        folder.resolve("out.csv"),
        "--force");
  }

  private double time(String picks, String stations) throws IOException {
    run("traveltime", picks, stations).done();
    return Table.open(folder.resolve("out.csv"), "predicted_s")
        .rows()
        .getFirst()
        .number("predicted_s");
  }

  @Test
  void degreesToThreeDecimalsAreNotThousands() throws IOException {
    double clean = time(PICKS, STATIONS);
    String picks = PICKS.replace(',', ';');
    String stations = STATIONS.replace(',', ';');
    assertThat(time(picks, stations)).isEqualTo(clean);
    assertThat(time(picks.replace('.', ','), stations.replace('.', ','))).isEqualTo(clean);
  }

  @Test
  void headersInWordsGiveTheSameTime() throws IOException {
    String picks = PICKS.replace("depth_km", "Depth (km)").replace("event_", "Event ");
    String stations =
        STATIONS.replace("elevation_m", "Elevation (m)").replace("station_", "Station ");
    assertThat(time(picks, stations)).isEqualTo(time(PICKS, STATIONS));
  }

  @Test
  void anOptionalColumnInAnotherUnitOrNoneIsNamed() throws IOException {
    String picks = "station,phase,station_lat,station_lon,%s\nV01,P,37.669,14.605,1640\n";
    for (String column :
        List.of(
            "Station Elevation (ft)",
            "station_elevation_km",
            "Elevation",
            "Sigma [ms]",
            "sigma",
            "travel_time")) {
      assertThat(warnings(picks.formatted(column)))
          .singleElement()
          .asString()
          .contains("line 1: the column '" + column + "' is not read");
    }
    for (String column : List.of("Station Elevation (m)", "sigma_lat", "sigma_s,Sigma (ms)")) {
      assertThat(warnings(picks.formatted(column))).isEmpty();
    }
  }

  @Test
  void suchAColumnIsRefusedWhereAResultWouldDependOnIt() throws IOException {
    run("traveltime", PICKS, STATIONS.replace("_m", " (ft)"))
        .refused("stations.txt, line 1: the column 'station_elevation (ft)' is not read");
    String header = "event,arrival_time,phase,station,station_lat,station_lon,";
    for (String column : List.of("station_elevation_km", "Elevation", "Sigma [ms]")) {
      run("locate", header + column + "\ne,2020-01-01T00:00:05,P,V01,37,14,1.6\n", STATIONS)
          .refused("the column '" + column + "' is not read");
    }
  }

  private List<String> warnings(String picks) throws IOException {
    List<String> warnings = new ArrayList<>();
    Path file = Files.writeString(folder.resolve("picks.csv"), picks);
    assertThat(PickFiles.read(file, null, RequiredColumns.NOTHING, warnings::add).picks())
        .hasSize(1);
    return warnings;
  }

  @Test
  void everyFormOfStationListGivesTheSameTime() throws IOException {
    double clean = time(PICKS, STATIONS);
    assertThat(time(PICKS, "V01     2001001       -1   37.6690   14.6050    0.5000 A hill\n"))
        .isEqualTo(clean);
    assertThat(time(PICKS, "#STA\tLAT\tLON\tELEV\nV01\t37.669\t14.605\t0.5\n")).isEqualTo(clean);
    assertThat(time(PICKS, "V01, V01, 37.669, 14.605, 500.0\n")).isEqualTo(clean);
    String xml =
        """
        <FDSNStationXML><Network code="XX"><Station code="V01"><Latitude>37.669</Latitude>
        <Longitude>14.605</Longitude><Elevation>500</Elevation></Station></Network></FDSNStationXML>
        """;
    assertThat(time(PICKS, xml)).isEqualTo(clean);
  }

  @Test
  void aDoubtfulStationListNamesItsFault() throws IOException {
    run("traveltime", PICKS, STATIONS + "V01,47.669,14.605,500\n")
        .refused("line 3: the station 'V01' has other coordinates");
    run("traveltime", PICKS, STATIONS + "V01,37.669,14.605,500\nB,1,2,3\nB,4,5,6\n").done();
    run("traveltime", PICKS, STATIONS.replace("_m", "_m (km)")).refused("is in km");
    run("traveltime", PICKS, "name,latitude,longitude\nV01,37.669,14.605\n")
        .refused("station,station_lat,station_lon");
    run("traveltime", PICKS, "").refused("is not a list of stations");
    run("traveltime", PICKS, HEADER + "B,1,2,3\n")
        .refused("line 2: the station 'V01' is not in the list");
  }

  @Test
  void onlyACommandThatNeedsTheOriginReadsIt() throws IOException {
    String picks =
        """
        event,event_lat,event_lon,event_depth_km,origin_time,station,phase,arrival_time
        a,?,?,10f,?,V01,P,2020-01-01T00:00:10Z
        """;
    assertThat(run("locate", picks, STATIONS).done().err()).contains("1 too_few_picks");
    run("traveltime", picks, STATIONS).refused("line 2: column origin_time has '?'");
  }

  @Test
  void timesAreReadFromWhicheverColumnHoldsThem() throws IOException {
    String header =
        "event_lat;event_lon;event_depth_km;station;phase;origin_time;arrival_time;travel_time_s\n";
    Path stations = Files.writeString(folder.resolve("stations.csv"), STATIONS);
    Path picks =
        Files.writeString(
            folder.resolve("picks.csv"),
            header + "38;15;6;V01;P;1391183235,5;1391183245,75;\n38;15;6;V01;P;;;10,25\n");
    assertThat(PickFiles.read(picks, stations, RequiredColumns.TRAVEL_TIMES, _ -> {}).picks())
        .extracting(Pick::time)
        .containsExactly(10.25, 10.25);
    run("invert", header + "38;15;6;V01;P;;;\n", STATIONS).refused("no row has a time");
  }

  @Test
  void anEventWhosePositionIsBlankInOneRowIsRefusedForThat() throws IOException {
    String picks =
        """
        event,event_lat,event_lon,event_depth_km,station,phase,travel_time_s
        a,,15,6,V01,P,10
        a,38,15,6,V01,S,17
        """;
    run("invert", picks, STATIONS).refused("line 3: the event 'a' has a position in only one");
  }

  @Test
  void convertFillsInTheStationsCoordinates() throws IOException {
    Path out = folder.resolve("out.csv");
    Ran.stoneley(
            "convert",
            Files.writeString(folder.resolve("picks.csv"), PICKS),
            out,
            "--stations",
            Files.writeString(folder.resolve("stations.csv"), STATIONS))
        .done();
    assertThat(Files.readAllLines(out))
        .containsExactly(
            "event_lat,event_lon,event_depth_km,station,phase,station_lat,station_lon,station_elevation_m",
            "38.255,14.791,6,V01,P,37.669,14.605,500");
  }

  @Test
  void anotherModelsUncertaintyIsNotKept() throws IOException {
    time(PICKS.replace("phase", "phase,uncertainty_s").replace(",P", ",P,0.1"), STATIONS);
    assertThat(folder.resolve("out.csv")).content().doesNotContain("uncertainty_s");
  }
}
