package org.stoneley.tomography;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.base.Listener;
import org.stoneley.formats.internal.table.Row;
import org.stoneley.formats.internal.table.Table;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.locate.Hampel;
import org.stoneley.tomography.internal.picks.Position;

/** Inversions for a local network, from a start that is wrong, on picks from a uniform crust. */
class LocalInversionTest {
  @TempDir Path folder;

  private Inversion from(String crust) throws IOException {
    Path start = Files.writeString(folder.resolve("start.nd"), crust);
    return Inversion.of(
            Picks.in(folder.resolve("picks.pha")).withStations(folder.resolve("station.dat")),
            Model.read(start.toString()))
        .listener(Listener.SILENT);
  }

  @Test
  void aRadialInversionFindsTheSpeedsAndItsTableServesAsAModel() throws IOException {
    new SyntheticCluster(40, 40, 14, 14, 0, 0).write(folder, 1);
    Path out = folder.resolve("out");
    Model found =
        from("0 5.3 3.2\n60 5.3 3.2\n")
            .radial(true)
            .depths(0, 10, 25)
            .iterations(4)
            .run(out, Tasks.sequential());
    assertThat(found.predictor.medium().reference().isRadial()).isTrue();
    Model table = Model.read(out.resolve("model-1d.nd").toString());
    for (Model model : List.of(found, table)) {
      assertThat(model.vp(new Place(0, 0, 7))).isCloseTo(5.8, within(0.06));
      assertThat(model.vs(new Place(46, 8, 7))).isCloseTo(3.35, within(0.04));
    }
  }

  @Test
  void aLayeredStartGetsOneSpeedALayerAndBlundersDoNotHideTheGain() throws IOException {
    new SyntheticCluster(40, 40, 14, 14, 0, 0).write(folder, 1);
    InversionResult result =
        from("0 5.2 3\n7 5.2 3\n7 5.3 3.1\n11 5.3 3.1\n11 5.5 3.2\n60 5.5 3.2\n")
            .radial(true)
            .stationTerms(false)
            .damping(0.2)
            .smoothing(1)
            .iterations(3)
            .solve(folder.resolve("out"), Tasks.sequential());
    Model found = result.model();
    for (double[] layer : new double[][] {{0.1, 6.9}, {7.1, 10.9}, {11.1, 30}}) {
      Place top = new Place(46, 8, layer[0]);
      Place bottom = new Place(46, 8, layer[1]);
      assertThat(found.vp(top)).isEqualTo(found.vp(bottom)).isCloseTo(5.8, within(0.12));
      assertThat(found.vs(top)).isEqualTo(found.vs(bottom)).isCloseTo(3.35, within(0.08));
    }
    assertThat(result.varianceReduction()).isGreaterThan(0.95);
  }

  @Test
  void thePlanHasTheUsersGridAndTouchesNoFile() throws IOException {
    new SyntheticCluster(20, 10, 12, 12, 0, 0).write(folder, 2);
    Inversion local =
        from(SyntheticCluster.CRUST).region(45.9, 46.1, 7.85, 8.15).depths(0, 4, 9, 15);
    InversionPlan plan = local.spacingKm(2).plan(Tasks.sequential());
    assertThat(plan.depthsKm()).startsWith(0.0, 4.0, 9.0, 15.0);
    assertThat(plan.spacingKm()).isBetween(1.4, 2.8);
    // Two waves and four sheets, of 22 by 23 km.
    assertThat(plan.nodes() - local.spacingKm(8).plan(Tasks.sequential()).nodes())
        .isBetween(8 * 110, 8 * 400);
    assertThatThrownBy(() -> local.spacingKm(0.15).region(40, 50, 0, 15).plan(Tasks.sequential()))
        .hasMessageContaining("a smaller `region`");
    assertThatThrownBy(() -> local.depths(4, 2).plan(Tasks.sequential()))
        .hasMessageContaining("`depths` must rise");
    assertThatThrownBy(() -> local.radial(true).plan(Tasks.sequential()))
        .hasMessageContaining("Leave `region` out");
  }

  @Test
  void aRegionNeedsRaysAndIsEvenOnEverySheetThatTheyFeel() throws IOException {
    new SyntheticCluster(4, 2, 6, 6, 0, 0).write(folder, 2);
    Inversion local = from(SyntheticCluster.CRUST).region(45.9, 46.1, 7.85, 8.15).spacingKm(8);
    // No ray comes half way to the sheet at 50 km.
    assertThat(local.depths(0, 50).plan(Tasks.sequential()).nodes())
        .isEqualTo(local.depths(0, 5).plan(Tasks.sequential()).nodes());
    assertThatThrownBy(() -> local.region(45.9, 46.1, -8.15, -7.85).plan(Tasks.sequential()))
        .hasMessageContaining("No ray crosses the `region`");
  }

  /** The start is 4% slow in both waves, and only two stations have S. */
  @Test
  void withVpVsTheSSpeedFollowsPAndDelaysSharpenTheEvents() throws IOException {
    List<Position> truth = new SyntheticCluster(16, 1.5, 10, 10, 6, 0).write(folder, 3);
    for (String name : List.of("picks.pha", "dt.cc")) {
      Path file = folder.resolve(name);
      Files.write(
          file,
          Files.readAllLines(file).stream().filter(line -> !line.matches("S[2-9] .* S")).toList());
    }
    Path out = folder.resolve("out");
    Model found =
        from("0 5.568 3.216\n60 5.568 3.216\n")
            .depths(0, 8)
            .spacingKm(12)
            .damping(0.05)
            .smoothing(1)
            .stationTerms(false)
            .vpVs(true)
            .delays(folder.resolve("dt.cc"))
            .iterations(2)
            .run(out, Tasks.sequential());
    Place away = new Place(46.12, 8.1, 2);
    assertThat(found.vp(away)).isCloseTo(5.8, within(0.1));
    assertThat(found.vp(away) / found.vs(away)).isCloseTo(5.8 / 3.35, within(0.02));
    List<Row> events = Table.open(out.resolve("events.csv")).rows();
    double[] errors =
        IntStream.range(0, truth.size())
            .mapToDouble(i -> events.get(i).number("event_depth_km") - truth.get(i).depth())
            .toArray();
    double middle = Hampel.median(DoubleStream.of(errors));
    assertThat(Hampel.spread(DoubleStream.of(errors).map(error -> error - middle)))
        .isLessThan(0.03);
    assertThat(InversionResult.in(out).describe()).containsKey("delays");
  }
}
