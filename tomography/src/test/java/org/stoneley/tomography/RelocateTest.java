package org.stoneley.tomography;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.base.Listener;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.model.Layer;
import org.stoneley.earth.internal.model.Profile;
import org.stoneley.earth.internal.model.TessellatedModel;
import org.stoneley.earth.internal.modelfile.GeoTessExport;
import org.stoneley.earth.internal.radial.RadialFiles;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.Outside;
import org.stoneley.formats.internal.io.TextLine;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.locate.Hampel;
import org.stoneley.tomography.internal.picks.Position;

/** Double differences on synthetic clusters, whose truth is known, and on a real one. */
class RelocateTest {
  private static final SyntheticCluster SMALL = new SyntheticCluster(30, 0.4, 10, 10, 6, 0.001);

  @TempDir Path folder;
  private final List<String> warnings = new ArrayList<>();

  private Relocator withDelays() {
    return SyntheticCluster.relocator(folder)
        .delays(folder.resolve("dt.cc"))
        .listener(Listener.ofWarnings(warnings::add));
  }

  private void append(String file, String text) throws IOException {
    Files.writeString(folder.resolve(file), Files.readString(folder.resolve(file)) + text);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.002})
  void theStatedErrorsHoldTheTruthAsOftenAsTheyClaim(double shared) throws IOException {
    List<Position> truth = new SyntheticCluster(250, 1, 16, 16, 8, shared).write(folder, 23);
    SyntheticCluster.Score score =
        SyntheticCluster.score(withDelays().run(Tasks.sequential()).events(), truth);
    assertThat(score.medianMetres()).isLessThan(shared == 0 ? 4 : 10);
    assertThat(score.inEllipse()).isBetween(0.89, 0.995);
    assertThat(score.inDepth()).isBetween(0.89, 0.995);
  }

  @Test
  void errorsStayWideWhereADistantNetworkCannotPlaceTheEvents() throws IOException {
    List<Position> truth = new SyntheticCluster(60, 0.4, 8, 8, 0, 0).write(folder, 5, 150);
    SyntheticCluster.Score score =
        SyntheticCluster.score(
            SyntheticCluster.relocator(folder).run(Tasks.sequential()).events(), truth);
    assertThat(score.inEllipse()).isGreaterThan(0.89);
    assertThat(score.inDepth()).isGreaterThan(0.89);
  }

  @Test
  void delaysOfTheWrongSignAreRefused() throws IOException {
    var _ = SMALL.write(folder, 3);
    Path delays = folder.resolve("dt.cc");
    Files.writeString(delays, Files.readString(delays).replaceAll("# (\\d+) (\\d+)", "# $2 $1"));
    assertThatThrownBy(() -> withDelays().run(Tasks.sequential()))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("the opposite sign");
  }

  @Test
  void anEventThatStartsFarOffComesBackAndThreadsChangeNothing() throws IOException {
    List<Position> truth = SMALL.write(folder, 2);
    List<String> lines = new ArrayList<>(Files.readAllLines(folder.resolve("picks.pha")));
    String[] first = lines.getFirst().split(" ", -1);
    first[9] = Double.toString(Double.parseDouble(first[9]) + 4);
    lines.set(0, String.join(" ", first));
    Files.write(folder.resolve("picks.pha"), lines);
    List<Location> events =
        withDelays().output(folder.resolve("one.csv")).run(Tasks.sequential()).events();
    double apart =
        events.get(0).hypocentre().orElseThrow().depthKm()
            - events.get(1).hypocentre().orElseThrow().depthKm();
    assertThat(apart).isCloseTo(truth.get(0).depth() - truth.get(1).depth(), within(0.03));
    try (Tasks tasks = Tasks.concurrent(3)) {
      var _ = withDelays().output(folder.resolve("three.csv")).run(tasks);
    }
    assertThat(folder.resolve("three.csv")).hasSameBinaryContentAs(folder.resolve("one.csv"));
  }

  /** With errors that grow by the starts' separations, these end 550 m and 40 m from the truth. */
  @ParameterizedTest
  @ValueSource(longs = {9, 19})
  void eventsThatStartApartAreDrawnTogetherByTheirDelays(long seed) throws IOException {
    List<Position> truth = new SyntheticCluster(12, 0.3, 10, 10, 4, 0.001).write(folder, seed);
    assertThat(
            SyntheticCluster.score(withDelays().run(Tasks.sequential()).events(), truth)
                .medianMetres())
        .isLessThan(12);
  }

  @Test
  void bentRaysInAModelThatVariesAcrossGiveTheSamePlaces() throws IOException {
    List<Position> truth = new SyntheticCluster(12, 0.3, 8, 8, 6, 0).write(folder, 3);
    // A change of 1e-4 at the far side of the globe makes it a 3D model.
    TessellatedModel radial =
        TessellatedModel.of(RadialFiles.read(folder.resolve("crust.nd")), ReferenceEllipsoid.WGS84);
    List<Layer> layers = new ArrayList<>(radial.layers());
    Layer top = layers.getLast();
    Profile own = top.profiles().getFirst();
    Profile other =
        Profile.sample(own.bottom(), own.top(), own.nodes(), (wave, r) -> 1.0001 * own.at(wave, r));
    layers.set(
        layers.size() - 1,
        Layer.of(top.name(), top.tessellation(), u -> u.z() < -0.9 ? other : own));
    Path file = folder.resolve("model.geotess");
    GeoTessExport.write(new TessellatedModel("3D", radial.ellipsoid(), layers), file);
    Model model = Model.read(file.toString());
    assertThat(model.predictor.medium().reference().isRadial()).isFalse();
    Picks picks = Picks.in(folder.resolve("picks.pha")).withStations(folder.resolve("station.dat"));
    List<Location> events =
        Relocator.of(picks, model).delays(folder.resolve("dt.cc")).run(Tasks.sequential()).events();
    assertThat(SyntheticCluster.score(events, truth).medianMetres()).isLessThan(10);
  }

  @Test
  void whatCannotBeUsedIsCountedAndNoEventIsDropped() throws IOException {
    SMALL.write(folder, 4);
    append(
        "picks.pha",
        """
        # 2020 2 1 0 0 0.0 46.5 8.5 7.0 1 0 0 0 900
        S1 9.1 1 P
        # 2020 2 2 0 0 0.0 46.0 8.0 7.0 1 0 0 0 901
        """);
    append(
        "dt.cc",
        """
        # 1 777 0.0
        S1 0.01 1 P
        S2 0.01 1 P
        # 1 2 0.0
        NOWHERE 0.01 1 P
        # 1 3 -999
        S1 0.01 1 P
        """);
    Relocator.Result result = withDelays().run(Tasks.sequential());
    assertThat(warnings)
        .anyMatch(text ->
            text.endsWith("2 delays are left out, since their event is not among the picks: 777."))
        .anyMatch(
            text -> text.endsWith("1 delay is left out, since its station is not known: NOWHERE."))
        .anyMatch(text -> text.endsWith("origin times that are not known: 1 with 3."))
        .anyMatch(text -> text.endsWith("2 too_few_links."));
    assertThat(result.events()).hasSize(32);
    assertThat(result.events().get(30).status()).isEqualTo("too_few_links");
    assertThat(result.events().get(30).hypocentre()).contains(new Place(46.5, 8.5, 7));
    assertThat(result.clusters()).startsWith(1, 1).endsWith(0, 0);

    append("picks.pha", "# 2020 2 3 0 0 0.0 46.0 8.0 7.0 1 0 0 0 900\n");
    int line = Files.readAllLines(folder.resolve("picks.pha")).size();
    assertThatThrownBy(() -> withDelays().run(Tasks.sequential()))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(
            "line " + line + ": the event 900 is also at", "line " + (line - 3));
  }

  @Test
  void delaysAloneWillDo() throws IOException {
    List<Position> truth = SMALL.write(folder, 5);
    Path picks = folder.resolve("picks.pha");
    Files.write(
        picks, Files.readAllLines(picks).stream().filter(line -> line.startsWith("#")).toList());
    assertThat(
            SyntheticCluster.score(withDelays().run(Tasks.sequential()).events(), truth)
                .medianMetres())
        .isLessThan(12);
  }

  @Test
  void hypoDdsListOfEventsGivesWhatTheirHeadersDo() throws IOException {
    var _ = SMALL.write(folder, 5);
    Path picks = folder.resolve("picks.pha");
    List<String> headers = new ArrayList<>();
    List<String> listed = new ArrayList<>();
    for (String line : Files.readAllLines(picks)) {
      String[] w = line.replace(" 0.00 ", " 7.25 ").split(" ", -1);
      if (line.startsWith("#")) {
        headers.add(String.join(" ", w));
        int clock = 10_000 * Integer.parseInt(w[5]) + 725;
        listed.add("20200101 " + clock + " " + String.join(" ", List.of(w).subList(7, 15)));
      }
    }
    Files.write(picks, headers);
    var _ = withDelays().output(folder.resolve("headers.csv")).run(Tasks.sequential());
    Files.write(picks, listed);
    var _ = withDelays().output(folder.resolve("listed.csv")).run(Tasks.sequential());
    assertThat(folder.resolve("listed.csv")).hasSameTextualContentAs(folder.resolve("headers.csv"));
    assertThatThrownBy(() -> Picks.in(picks).locate(Model.read("ak135"), Tasks.sequential()))
        .hasMessageContaining("which has no picks");
    assertThatThrownBy(() -> SyntheticCluster.relocator(folder).run(Tasks.sequential()))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("nothing links its events");
    append("picks.pha", listed.getFirst());
    assertThatThrownBy(() -> withDelays().run(Tasks.sequential()))
        .hasMessageContainingAll("line 31: the event 1 is also at", "line 1");
  }

  @Test
  void calaverasLandsNearHypoDdsResult() throws IOException {
    Path data = Outside.data("calaveras");
    Picks picks = Picks.in(data.resolve("Calaveras.pha")).withStations(data.resolve("station.dat"));
    List<Location> events =
        Relocator.of(picks, Model.read(data.resolve("layers.nd").toString()))
            .delays(data.resolve("dt.cc"))
            .listener(Listener.SILENT)
            .run(Tasks.sequential())
            .events();
    Map<String, Position> theirs = new HashMap<>();
    for (TextLine line : TextLine.read(data.resolve("hypoDD.reloc"))) {
      double[] v = line.values();
      theirs.put(line.words().getFirst(), new Position(v[1], v[2], v[3]));
    }
    assertThat(events).hasSize(308).allMatch(event -> event.status().equals("ok"));
    assertThat(
            SyntheticCluster.score(events, events.stream().map(e -> theirs.get(e.event())).toList())
                .medianMetres())
        .isLessThan(30);
    assertThat(medianFromPlane(events)).isLessThan(0.015);
    // Its picks alone put it 1.4 km under the family with which it has 862 delays.
    assertThat(events)
        .filteredOn(event -> event.event().equals("30076454"))
        .singleElement()
        .satisfies(event ->
            assertThat(event.hypocentre().orElseThrow().depthKm()).isCloseTo(3.8, within(0.15)));
  }

  /** In km. The normal of the least-squares plane is the direction of least scatter. */
  private static double medianFromPlane(List<Location> events) {
    List<Vec3> points = new ArrayList<>();
    for (Location event : events) {
      Place at = event.hypocentre().orElseThrow();
      points.add(ReferenceEllipsoid.WGS84.point(at.latitude(), at.longitude(), at.depthKm()));
    }
    Vec3 mean = points.stream().reduce(Vec3::plus).orElseThrow().times(1.0 / points.size());
    points.replaceAll(point -> point.minus(mean));
    double trace = points.stream().mapToDouble(point -> point.dot(point)).sum();
    Vec3 normal = new Vec3(1, 1, 1);
    for (int step = 0; step < 500; step++) {
      Vec3 next = normal.times(trace);
      for (Vec3 point : points) {
        next = next.minus(point.times(point.dot(normal)));
      }
      normal = next.unit();
    }
    return Hampel.median(points.stream().mapToDouble(normal::dot).map(Math::abs));
  }
}
