package org.stoneley.tomography;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.base.Listener;
import org.stoneley.formats.Outside;
import org.stoneley.formats.internal.table.Table;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.grid.GridRequest;
import org.stoneley.tomography.internal.invert.Checkerboard;
import org.stoneley.tomography.internal.invert.Folder;
import org.stoneley.tomography.internal.invert.InversionSettings;
import org.stoneley.tomography.internal.invert.Inverter;
import org.stoneley.tomography.internal.invert.Result;
import org.stoneley.tomography.internal.invert.State;
import org.stoneley.tomography.internal.picks.RequiredColumns;
import org.stoneley.tomography.internal.predict.Tracing;

/** Inversions of events that lie close together, whose rays say much the same many times. */
class ClusterInversionTest {
  private static final double AUTO = Double.NaN;
  private static final Aftershocks ONE = new Aftershocks(1, 30, 24, 0, 0);

  @TempDir Path folder;
  private final List<String> notes = new ArrayList<>();

  private static InversionSettings settings(
      int iterations, double strength, double km, boolean relocate) {
    return new InversionSettings(
        iterations,
        strength,
        strength,
        AUTO,
        km,
        true,
        true,
        true,
        relocate,
        false,
        AUTO,
        null,
        GridRequest.NONE,
        "");
  }

  private Result invert(Path picks, InversionSettings settings) throws IOException {
    return invert(
        picks, Files.writeString(folder.resolve("crust.nd"), Aftershocks.CRUST), settings, false);
  }

  private Result invert(Path picks, Path model, InversionSettings settings, boolean resume) {
    Listener listener =
        new Listener() {
          @Override
          public void notice(String message) {
            notes.add(message);
          }
        };
    return new Inverter(
            Picks.in(picks).read(RequiredColumns.TRAVEL_TIMES, Listener.SILENT),
            Model.read(model.toString()).predictor,
            settings,
            null,
            new Folder(folder.resolve("out")),
            new Tracing(Tasks.sequential(), listener))
        .run(resume);
  }

  private Path picks(Aftershocks sequence, long seed) throws IOException {
    return sequence.write(folder.resolve("picks.csv"), seed);
  }

  private static double largest(double[] values) {
    return Arrays.stream(values).map(Math::abs).max().orElseThrow();
  }

  private static double apart(Result a, Result b) {
    return largest(
        IntStream.range(0, a.change.length).mapToDouble(i -> a.change[i] - b.change[i]).toArray());
  }

  private static void assertNeverWorse(Result result) {
    assertThat(result.misfits.stream().map(State.Misfit::weightedRms).toList())
        .isSortedAccordingTo(Comparator.reverseOrder());
  }

  @ParameterizedTest
  @CsvSource({
    "1, 30, 24, 0, false",
    "1, 30, 24, 0.1, false",
    "3, 36, 20, 0.03, false",
    "1, 60, 6, 0.03, false",
    "2, 40, 4, 0, false",
    "1, 16, 16, 0.05, true"
  })
  void theDefaultsGiveADampedModelThatFits(
      int clusters, int events, int stations, double blunders, boolean relocate)
      throws IOException {
    Result result =
        invert(
            picks(new Aftershocks(clusters, events, stations, blunders, 0), 1),
            settings(3, AUTO, AUTO, relocate));
    assertThat(largest(result.change)).isLessThan(2 * Aftershocks.CONTRAST);
    assertThat(result.checkerboard.peak()).isLessThan(2 * Checkerboard.AMPLITUDE);
    assertThat(result.misfits.getLast().weightedRms()).isLessThan(Aftershocks.SIGMA);
    assertNeverWorse(result);
  }

  @Test
  void severalClustersFindTheSlowSideOfTheFault() throws IOException {
    invert(picks(new Aftershocks(6, 36, 24, 0.03, 0), 2), settings(2, AUTO, AUTO, false))
        .write(new Folder(folder.resolve("out")));
    Model model = Model.read(folder.resolve("out").toString());
    double contrast =
        100 * (1 - model.vp(new Place(0, 20.12, 4)) / model.vp(new Place(0, 19.88, 4)));
    assertThat(contrast).isCloseTo(Aftershocks.CONTRAST, within(2.0));
  }

  @Test
  void errorsThatRelocationRemovesDoNotDampTheModel() throws IOException {
    Path picks = picks(new Aftershocks(6, 18, 20, 0, 0), 2);
    InversionSettings settings = settings(1, AUTO, AUTO, true);
    Result good = invert(picks, settings);
    List<String> lines = new ArrayList<>(Files.readAllLines(picks));
    for (int i = 1; i < lines.size(); i++) {
      String[] cells = lines.get(i).split(",", -1);
      double turn = 2.4 * Integer.parseInt(cells[0].substring(1));
      cells[1] = String.valueOf(Double.parseDouble(cells[1]) + 0.03 * Math.cos(turn));
      cells[2] = String.valueOf(Double.parseDouble(cells[2]) + 0.03 * Math.sin(turn));
      lines.set(i, String.join(",", cells));
    }
    Result poor = invert(Files.write(picks, lines), settings);
    assertThat(poor.state.scale() / good.state.scale()).isBetween(0.8, 1.25);
    assertThat(largest(poor.change) / largest(good.change)).isBetween(0.67, 1.5);
  }

  @Test
  void theChoiceHoldsForShuffledRowsAndFewerEvents() throws IOException {
    Path picks = picks(ONE, 1);
    InversionSettings settings = settings(1, AUTO, AUTO, false);
    Result all = invert(picks, settings);
    List<String> lines = new ArrayList<>(Files.readAllLines(picks));
    Collections.shuffle(lines.subList(1, lines.size()), new Random(1));
    Result shuffled = invert(Files.write(picks, lines), settings);
    assertThat(shuffled.state.regularisation()).isEqualTo(all.state.regularisation());
    assertThat(apart(shuffled, all)).isLessThan(0.05);
    lines.removeIf(line -> line.matches("e\\d*[147],.*"));
    assertThat(
            invert(Files.write(picks, lines), settings).state.regularisation().damping()
                / all.state.regularisation().damping())
        .isBetween(0.39, 2.6);
  }

  /** Summary rays alone leave the events' terms free to absorb every residual. */
  @Test
  void mergedRaysFitAsWellAsUnmergedOnes() throws IOException {
    Path picks = picks(ONE, 3);
    Result merged = invert(picks, settings(1, 0.3, 5, false));
    Result unmerged = invert(picks, settings(1, 0.3, 0, false));
    assertThat(merged.misfits.getFirst().clusters()).isEqualTo(ONE.stations());
    assertThat(merged.misfits.getLast().rms())
        .isCloseTo(unmerged.misfits.getLast().rms(), within(0.002));
    assertThat(apart(merged, unmerged)).isLessThan(1);
  }

  @Test
  void aWrongClockBecomesItsStationsTerm() throws IOException {
    InversionSettings settings = settings(2, 0.3, AUTO, false);
    Result right = invert(picks(ONE, 1), settings);
    Result wrong = invert(picks(new Aftershocks(1, 30, 24, 0, 10), 1), settings);
    wrong.write(new Folder(folder.resolve("out")));
    assertThat(Table.open(folder.resolve("out/stations.csv"), "station").rows())
        .filteredOn(row -> row.text("station").equals("S0"))
        .singleElement()
        .satisfies(row -> assertThat(row.number("term_s")).isCloseTo(10, within(0.4)));
    assertThat(wrong.misfits.getLast().rms()).isLessThan(2 * Aftershocks.NOISE);
    assertThat(apart(wrong, right)).isLessThan(1);
  }

  /** With next to no damping, a step goes far beyond where its rays hold. */
  @Test
  void aStepThatFitsWorseIsNotKept() throws IOException {
    Result result = invert(picks(new Aftershocks(1, 8, 10, 0, 0), 4), settings(8, 1e-4, 0, false));
    assertThat(notes)
        .last()
        .asString()
        .startsWith("No step from model " + (result.misfits.size() - 1));
    assertNeverWorse(result);
  }

  /** Location weighs picks in its own way, so near the end it may undo a step's gain. */
  @Test
  void aRelocationThatFitsWorseIsNotKept() throws IOException {
    for (int seed = 1; seed <= 4; seed++) {
      assertNeverWorse(
          invert(picks(new Aftershocks(1, 8, 10, 0.05, 0), seed), settings(8, 0.3, AUTO, true)));
    }
    assertThat(notes).anyMatch(note -> note.startsWith("No step from model"));
  }

  @Test
  void aCheckpointOfVersion1IsComputedAgain() throws IOException {
    Path picks = picks(ONE, 1);
    InversionSettings settings = settings(1, 0.3, AUTO, false);
    Result unbroken = invert(picks, settings);
    Path checkpoint = folder.resolve("out/checkpoint.json");
    Files.writeString(
        checkpoint,
        Files.readString(checkpoint)
            .replace("\"version\":2", "\"version\":1")
            .replaceFirst("\"x\":\\[[^,]*", "\"x\":[65"));
    assertThat(invert(picks, folder.resolve("crust.nd"), settings, true).change)
        .isEqualTo(unbroken.change);
    assertThat(notes).anyMatch(note -> note.contains("computed again"));
  }

  /** The table is too slow: residuals fall by over a second from near stations to far ones. */
  @Test
  void theCalaverasClusterGivesAPlausibleModel() {
    Path inputs = Outside.data("../faults/cluster-inversion");
    Result result =
        invert(
            inputs.resolve("picks.csv"),
            inputs.resolve("gradient.nd"),
            settings(1, AUTO, AUTO, false),
            false);
    assertThat(Arrays.stream(result.change).boxed()).allMatch(c -> c > -5 && c < 25);
    assertThat(result.checkerboard.peak()).isLessThan(2 * Checkerboard.AMPLITUDE);
    assertThat(result.misfits.getLast().weightedRms()).isLessThan(0.04);
  }
}
