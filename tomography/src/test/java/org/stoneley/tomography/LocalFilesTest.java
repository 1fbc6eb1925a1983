package org.stoneley.tomography;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.base.Listener;
import org.stoneley.base.PhaseArrival;
import org.stoneley.base.Vec3;
import org.stoneley.formats.Outside;
import org.stoneley.parallel.task.Tasks;

/** The picks, stations, models and corrections of hypoDD, NonLinLoc, VELEST and QuakeML. */
class LocalFilesTest {
  private static final String STATIONS = "AAA 46.1 8.25 1200\nBBB -33.5 -70.75 -40\n";
  private static final String NETWORK =
      "AAA 46.1 -80.0\nBBB 45.9 -80.0\nCCC 46.0 -80.1\nDDD 46.0 -79.9\n";

  @TempDir Path folder;
  private final List<String> warnings = new ArrayList<>();

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private List<PhaseArrival> read(String picks, String stations) throws IOException {
    return Picks.in(file("picks", picks))
        .withStations(file("list", stations))
        .arrivals(Listener.ofWarnings(warnings::add));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        """
        # 2021  3  4  5  6 58.50  46.0 8.0 7.25 1.2 0.1 0.2 0.03 0042
        AAA 3.250 -0.5 P
        BBB 5.0 0.2 S
        AAA 9.0 0 S
        ZZZ 4.0 1 P
        """,
        """
        # A comment
        PUBLIC_ID 42
        AAA ? HHZ i P U 20210304 0506 61.75 GAU 4.0e-02 -1 -1 -1
        BBB ? HHN e S ? 20210304 507 3.5 GAU 0.05 -1 -1 -1 0.25 > 1 2
        AAA ? HHN e S ? 20210304 0507 7.5 GAU 0.1 -1 -1 -1 0
        ZZZ ? HHZ i P U 20210304 0507 2.5 GAU 0.1 -1 -1 -1 1
        """,
        """
        <?xml version="1.0"?>
        <q:quakeml xmlns:q="http://quakeml.org/xmlns/quakeml/1.2" xmlns="http://quakeml.org/xmlns/bed/1.2">
        <eventParameters publicID="smi:x/all"><event publicID="smi:x/query?eventid=42">
        <preferredOriginID>smi:x/o</preferredOriginID>
        <origin publicID="smi:x/o"><time><value>2021-03-04T05:06:58.5Z</value></time>
        <latitude><value>46</value></latitude><longitude><value>8</value></longitude><depth><value>7250</value></depth>
        <arrival><pickID>smi:x/1</pickID><phase>P</phase></arrival>
        <arrival><pickID>smi:x/2</pickID><phase>S</phase><timeWeight>0.2</timeWeight></arrival>
        <arrival><pickID>smi:x/3</pickID><phase>S</phase><timeWeight>0</timeWeight></arrival>
        <arrival><pickID>smi:x/4</pickID><phase>P</phase></arrival></origin>
        <origin publicID="smi:x/later"><time><value>2021-03-04T05:00:00Z</value></time></origin>
        <pick publicID="smi:x/1"><time><value>2021-03-04T05:07:01.75Z</value><uncertainty>0.04</uncertainty></time>
        <waveformID networkCode="XX" stationCode="AAA" channelCode="HHZ"/><phaseHint>Pn</phaseHint></pick>
        <pick publicID="smi:x/2"><time><value>2021-03-04T05:07:03.5Z</value></time><waveformID networkCode="XX" stationCode="BBB"/></pick>
        <pick publicID="smi:x/3"><time><value>2021-03-04T05:07:07.5Z</value></time><waveformID networkCode="XX" stationCode="AAA"/></pick>
        <pick publicID="smi:x/4"><time><value>2021-03-04T05:07:02.5Z</value></time><waveformID networkCode="XX" stationCode="ZZZ"/></pick>
        </event></eventParameters></q:quakeml>
        """
      })
  void eachFormatGivesTheSamePicksAndErrors(String text) throws IOException {
    List<PhaseArrival> picks = read("\ufeff" + text.replace("\n", "\r\n"), STATIONS);
    assertThat(
            picks.stream()
                .map(pick ->
                    pick.event() + " " + pick.station() + " " + pick.phase() + " " + pick.time()))
        .containsExactly("42 AAA P 2021-03-04T05:07:01.750Z", "42 BBB S 2021-03-04T05:07:03.500Z");
    assertThat(picks.stream().mapToDouble(PhaseArrival::sigma).toArray())
        .containsExactly(new double[] {0.04, 0.1}, within(1e-12));
    assertThat(picks.getFirst().origin())
        .isEqualTo(
            text.contains("GAU")
                ? null
                : new PhaseArrival.Hypocentre(
                    46, 8, 7.25, Instant.parse("2021-03-04T05:06:58.5Z")));
    assertThat(warnings)
        .hasSize(2)
        .anyMatch(line -> line.contains("a weight of 0"))
        .anyMatch(line -> line.contains("ZZZ."));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        STATIONS,
        "#GTSRCE label\nGTSRCE AAA LATLON 46.1 8.25 0 1.2\nGTSRCE BBB LATLONDM 33 30.0 S 70 45 W 0.1 0.06\n",
        "CONTROL 1 2\nLOCSRCE AAA LATLONDS 46 6 0 N 8 15 0 E 0 1.2\nGTSRCE BBB LATLON -33.5 -70.75 0.04 0\n",
        """
        (a4,f7.4,a1,1x,f8.4,a1,1x,i4,1x,i1,1x,i3,1x,f5.2,2x,f5.2)
        AAA 46.1000N   8.2500E 1200 1   1  0.10  -0.20
        BBB 33.5000S  70.7500W  -40 1   2  0.00   0.00
        """
      })
  void eachListGivesTheSameStations(String list) throws IOException {
    List<PhaseArrival> picks =
        read("# 2021 3 4 5 6 0.0 46 8 7 1 0 0 0 1\nAAA 1 1 P\nBBB 2 1 P\n", list);
    assertThat(
            picks.stream()
                .map(PhaseArrival::site)
                .flatMapToDouble(
                    site -> DoubleStream.of(site.latitude(), site.longitude(), site.elevationM()))
                .toArray())
        .containsExactly(new double[] {46.1, 8.25, 1200, -33.5, -70.75, -40}, within(1e-9));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "VGTYPE P\nLAYER 0.0 5.25 0 3.0 0 2.5 0\nLAYER 4.0 6.3 0 3.6 0 2.7 0 # crust\n",
        "dt.cc\n\n* IDAT\n3 3 150\n0 8\n2 2 1\n5 1 1 -9 -9 1 1 -9 -9 80\n2 1.75\n0 4\n5.25 6.3\n0\n",
        "hypoDD_2\ndt.cc\n3 3 150\n0 8 -9 -9 -9\n2 2 0 1\n5 1 1 -9 -9 1 1 -9 -9 80\n0\n2 1.75\n0 4\n5.25 6.3\n0\n",
        "hypoDD_2\n3 3 150\n0 8 -9 -9 -9\n2 2 0 1\n5 1 1 -9 -9 1 1 -9 -9 80\n1\n0 4 -9\n5.25 6.3 -9\n1.75 1.75 -9\n0\n",
        """
        A title
         2        vel,depth,vdamp,phase (f5.2,5x,f7.2,2x,f7.3,3x,a1)
         5.25       -3.00   001.000           P-VELOCITY MODEL
         6.30        4.00   001.000
         3
         3.00       -3.00   001.000           S-VELOCITY MODEL
         3.00        1.00   001.000
         3.60        4.00   001.000
        """
      })
  void eachProgramsLayersGiveTheSameModel(String text) throws IOException {
    Model model = Model.read(file("model", text).toString());
    for (double depth : new double[] {-1, 3.9, 4.1, 250}) {
      assertThat(model.vp(new Place(0, 0, depth))).isCloseTo(depth < 4 ? 5.25 : 6.3, within(1e-5));
      assertThat(model.vs(new Place(0, 0, depth))).isCloseTo(depth < 4 ? 3.0 : 3.6, within(1e-5));
    }
  }

  @Test
  void anEventsLineWithAnotherDateIsNoComment() {
    String first = "# 2021 3 4 5 6 0.0 46 8 7 1 0 0 0 1\nAAA 1 1 P\n";
    for (String date : List.of("2021-03-04 5 7", "2021/3/4 05:07", "2O21 3 4 5 7")) {
      assertThatThrownBy(
              () -> read(first + "# " + date + " 0.0 46 8 7 1 0 0 0 2\nBBB 2 1 P\n", STATIONS))
          .hasMessageContaining("line 3");
    }
  }

  private Picks twoEvents(String stations) throws IOException {
    String picks = "AAA 2.3 1 P\nBBB 2.2 1 P\nCCC 1.8 1 P\nDDD 1.8 1 P\n";
    String text =
        "# 2021 3 4 5 6 0 46 -80 7 1 0 0 0 1\n"
            + picks
            + "# 2021 3 4 5 7 0 46 -80 7 1 0 0 0 2\n"
            + picks;
    return Picks.in(file("picks", text)).withStations(file("list", stations));
  }

  @Test
  void aPairsLineThatIsCutShortIsNoComment() throws IOException {
    Relocator relocator =
        Relocator.of(twoEvents(NETWORK), Model.read("ak135"))
            .delays(file("dt.cc", "# 1 2 0.0\nAAA 0.01 1 P\n# 2\nBBB 0.01 1 P\n"));
    assertThatThrownBy(() -> relocator.run(Tasks.sequential())).hasMessageContaining("line 3");
  }

  @Test
  void stationsWhoseLongitudesLackTheirSignAreRefused() throws IOException {
    Relocator relocator =
        Relocator.of(twoEvents(NETWORK.replace("-", "")), Model.read("ak135"))
            .listener(Listener.SILENT);
    assertThatThrownBy(() -> relocator.run(Tasks.sequential()))
        .hasMessageContaining("west and south are negative");
  }

  @Test
  void aTablesEventWithoutAnOriginIsLocatedBeforeItIsRelocated() throws IOException {
    StringBuilder text =
        new StringBuilder(
            "event,event_lat,event_lon,event_depth_km,origin_time,station,phase,arrival_time\n");
    for (String event : List.of("1,46,-80,7,2021-03-04T05:01:00Z", "2,,,,")) {
      for (String pick :
          List.of(
              "AAA,P,2.27",
              "BBB,P,2.27",
              "CCC,P,1.8",
              "DDD,P,1.8",
              "AAA,S,3.8",
              "BBB,S,3.8",
              "CCC,S,3.02",
              "DDD,S,3.02")) {
        text.append(event)
            .append(',')
            .append(pick, 0, 6)
            .append("2021-03-04T05:0")
            .append(event.charAt(0))
            .append(":0")
            .append(pick.substring(6))
            .append("Z\n");
      }
    }
    Picks picks = Picks.in(file("picks", text.toString())).withStations(file("list", NETWORK));
    Relocator.Result result =
        Relocator.of(picks, Model.read("ak135")).listener(Listener.SILENT).run(Tasks.sequential());
    assertThat(result.clusters()).containsExactly(1, 1);
    assertThat(result.starts().getLast().orElseThrow().depthKm()).isCloseTo(7, within(0.5));
  }

  @Test
  void correctionsThatWouldBeLostOrMisreadAreNamed() throws IOException {
    Model model = Model.read("ak135");
    Path twice = file("twice", "station,wave,term_s\nAAA,P,0.1\nAAA,P,0.9\n");
    assertThatThrownBy(() -> model.withCorrections(twice)).hasMessageContaining("AAA has two");
    Path milli = file("milli", "station,wave,term_s (ms)\nAAA,P,100\n");
    assertThatThrownBy(() -> model.withCorrections(milli)).hasMessageContaining("is in ms");
    Path some = file("some", "station,wave,term_s\nAAA,P,0.1\nbbb,P,0.1\nCCC,P,0\nDDD,P,0\n");
    var _ =
        TravelTimes.of(twoEvents(NETWORK), model.withCorrections(some))
            .listener(Listener.ofWarnings(warnings::add))
            .run(Tasks.sequential());
    assertThat(warnings).anyMatch(line -> line.endsWith("1 of the picks' 4 stations: BBB."));
  }

  @Test
  void nonLinLocsGradientsAreKept() throws IOException {
    Model model =
        Model.read(
            file("model", "LAYER 0 5 0.1 3 0.05 2.5 0\nLAYER 10 8 0 4.5 0 3.3 0\n").toString());
    assertThat(model.vp(new Place(35, 0, 6))).isCloseTo(5.6, within(1e-3));
    assertThat(model.vs(new Place(35, 0, 6))).isCloseTo(3.3, within(1e-3));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "station,wave,term_s\nAAA,P,0.1\nAAA,S,-0.2\n",
        "LOCDELAY AAA P 12 0.1 0.02\nLOCDELAY AAA S 3 -0.2 0.1\n",
        "(a4,f7.4,a1,1x,f8.4,a1,1x,i4,1x,i1,1x,i3,1x,f5.2,2x,f5.2)\nAAA 46.1000N   8.2500E 1200 1   1  0.10  -0.20\n"
      })
  void correctionsAreAddedToThePredictedTimes(String text) throws IOException {
    Picks picks =
        Picks.in(file("picks", "# 2021 3 4 5 6 0.0 46 8 7 1 0 0 0 1\nAAA 1 1 P\nAAA 2 1 S\n"))
            .withStations(file("list", STATIONS));
    Model model = Model.read("ak135");
    double[] plain = picks.predict(model, Tasks.sequential());
    assertThat(picks.predict(model.withCorrections(file("terms", text)), Tasks.sequential()))
        .containsExactly(new double[] {plain[0] + 0.1, plain[1] - 0.2}, within(1e-9));
    Model other = model.withCorrections(file("terms", text.replace("AAA", "CCC")));
    assertThatThrownBy(() -> picks.predict(other, Tasks.sequential()))
        .hasMessageContaining("no correction for any");
  }

  /**
   * The two events that NonLinLoc fits to under 0.3 s lie within its own error ellipsoids at 95%.
   */
  @Test
  void alaskaReadsAsItIsAndAgreesWithNonLinLoc() throws IOException {
    Path data = Outside.data("nonlinloc-alaska");
    String layers =
        Stream.of(
                "0 5.3 0 3.01",
                "4 5.6 0 3.18",
                "9 6.2 0 3.52",
                "14 6.9 0 3.92",
                "19 7.4 0 4.2",
                "24 7.7 0 4.37",
                "33 7.9 0 4.49",
                "49 8.1 0 4.6",
                "66 8.3 0 4.72")
            .map(row -> "LAYER " + row + " 0\n")
            .collect(Collectors.joining());
    Picks picks =
        Picks.in(data.resolve("2018-11-30-mww70-southern-alaska.obs"))
            .withStations(data.resolve("station_coordinates.txt"));
    List<Location> events =
        Locator.of(picks, Model.read(file("layers", layers).toString()))
            .listener(Listener.SILENT)
            .run(Tasks.sequential())
            .events();
    assertThat(events).hasSize(7);
    // Latitude, longitude and depth, and the standard errors north, east and down.
    Map<Integer, double[]> theirs =
        Map.of(
            0, new double[] {61.335856, -149.948920, 44.94, 1.14, 1.00, 3.24},
            3, new double[] {61.466269, -149.951638, 36.73, 1.21, 1.10, 4.55});
    theirs.forEach((event, v) -> {
      Place at = events.get(event).hypocentre().orElseThrow();
      Vec3 off =
          new Vec3(
              111.4 * (at.latitude() - v[0]) / v[3],
              53.4 * (at.longitude() - v[1]) / v[4],
              (at.depthKm() - v[2]) / v[5]);
      assertThat(off.dot(off)).isLessThan(7.81);
    });
  }
}
