package org.stoneley.imaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.stoneley.imaging.SmallSurvey.DOMAIN;
import static org.stoneley.imaging.SmallSurvey.GRID;
import static org.stoneley.imaging.SmallSurvey.model;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.base.Listener;
import org.stoneley.earth.ModelBounds;
import org.stoneley.earth.Property;
import org.stoneley.earth.VelocityModel;
import org.stoneley.imaging.internal.model.GridArrays;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Wavelet;
import org.stoneley.waves.Seismograms;

class WaveformInversionTest {
  private static final VelocityModel START = model(_ -> 2000);
  private static final VelocityModel TRUTH =
      model(at -> 2000 + 200 * Math.exp(-Math.pow((at.z() - 200) / 70, 2)));
  private static final List<RecordedShot> SHOTS = SmallSurvey.crosswell(TRUTH);

  @TempDir Path directory;
  private final List<String> warnings = new ArrayList<>();

  private WaveformInversion inversion(ImagingCase subject) {
    return WaveformInversion.of(subject)
        .backend("cpu")
        .listener(Listener.ofWarnings(warnings::add));
  }

  private WaveformInversion brief() {
    return inversion(ImagingCase.of(START, DOMAIN, SHOTS))
        .bands(8, 12)
        .iterations(3)
        .totalVariation(0.01);
  }

  /** The root mean square between the wells, in m/s. */
  private static double error(VelocityModel model) {
    float[] between =
        GRID.sample(at -> Math.abs(at.x() - 300) < 200 && Math.abs(at.z() - 200) < 150 ? 1 : 0);
    float[] miss = GridArrays.plus(model.samples(Property.VP), -1, TRUTH.samples(Property.VP));
    return Math.sqrt(
        GridArrays.masked(miss, between).map(value -> value * value).average().orElseThrow());
  }

  @Test
  void itFindsAFastLayerBetweenTwoWells() {
    WaveformResult result =
        inversion(ImagingCase.of(START, DOMAIN, SHOTS))
            .iterations(6)
            .fixedAbove(15)
            .threads(1)
            .run();
    assertThat(error(result.model())).isLessThan(0.4 * error(START));
    assertThat(result.bands()).hasSizeGreaterThan(2);
    assertThat(result.bands().stream().map(WaveformResult.Stage::spacing))
        .isSortedAccordingTo(Comparator.reverseOrder());
    WaveformResult.Fall heldBack = result.heldBackMisfit().orElseThrow();
    assertThat(heldBack.end()).isLessThan(0.1 * heldBack.start());
    assertThat(result.model().samples(Property.VP)[GRID.index(30, 0, 1)]).isEqualTo(2000);
    assertThat(warnings).isEmpty();
  }

  @Test
  void aStartThatSkipsCyclesGetsTheMisfitThatCopes() {
    WaveformResult result =
        inversion(ImagingCase.of(model(_ -> 1650), DOMAIN, SHOTS))
            .bands(20)
            .iterations(10)
            .holdBack(0)
            .threads(1)
            .run();
    assertThat(warnings).anyMatch(warning -> warning.contains("over half a cycle off"));
    assertThat(result.bands().stream().map(WaveformResult.Stage::misfit))
        .containsExactly(WaveformMisfit.ADAPTIVE, WaveformMisfit.LEAST_SQUARES);
    assertThat(result.usedMisfit().end()).isLessThan(0.05);
    assertThat(error(result.model())).isLessThan(0.35 * error(result.start()));
  }

  @Test
  void anEstimatedWaveletHasTheTrueOnesDelayAndSign() {
    List<RecordedShot> unknown = SmallSurvey.changed(SHOTS, Wavelet.ricker(90), _ -> {});
    WaveformResult result =
        inversion(ImagingCase.of(TRUTH, DOMAIN, unknown).estimatingWavelet())
            .bands(30)
            .iterations(1)
            .threads(1)
            .run();
    Seismograms wavelets = result.wavelets().orElseThrow();
    double[] times = wavelets.times();
    float[] truth = GridArrays.of(times.length, n -> SmallSurvey.WAVELET.at(times[n]));
    for (float[] found : wavelets.toArray()) {
      assertThat(
              GridArrays.dot(found, truth)
                  / Math.sqrt(GridArrays.dot(found, found) * GridArrays.dot(truth, truth)))
          .isGreaterThan(0.95);
    }
  }

  @Test
  void deadTracesAreCountedAndAReversedSignIsFound() {
    List<RecordedShot> field =
        SmallSurvey.changed(
            SHOTS,
            SmallSurvey.WAVELET,
            rows ->
                Arrays.setAll(
                    rows,
                    row ->
                        GridArrays.plus(
                            new float[rows[row].length], row == 3 ? 0 : -1e-9, rows[row])));
    WaveformResult result =
        inversion(ImagingCase.of(TRUTH, DOMAIN, field)).bands(12).iterations(1).threads(1).run();
    assertThat(warnings)
        .anyMatch(warning -> warning.contains("4 dead"))
        .anyMatch(warning -> warning.contains("opposite sign"));
    assertThat(result.usedMisfit().start()).isLessThan(0.01);
  }

  @Test
  void threadsRanksTasksAndAResumptionGiveTheSameBits() throws IOException {
    float[] alone = brief().threads(1).run().model().samples(Property.VP);
    assertThat(alone).isNotEqualTo(START.samples(Property.VP));
    assertThat(brief().threads(3).run().model().samples(Property.VP)).isEqualTo(alone);
    assertThat(brief().ranks(3).run().model().samples(Property.VP)).isEqualTo(alone);
    try (Tasks tasks = Tasks.concurrent(2)) {
      assertThat(brief().runOn(tasks).model().samples(Property.VP)).isEqualTo(alone);
    }
    WaveformInversion kept = brief().threads(1).output(directory);
    assertThatThrownBy(() -> kept.listener(SmallSurvey.stoppingAt(7)).run())
        .isInstanceOf(CancellationException.class);
    assertThat(directory.resolve("report.json")).doesNotExist();
    assertThatThrownBy(kept::run).hasMessageContaining("unfinished work");
    assertThatThrownBy(() -> kept.iterations(4).resume(true).run())
        .hasMessageContaining("other settings");
    // Only the last two of the eight reports are left, so this would stop a run from the start.
    assertThat(
            kept.resume(true)
                .listener(SmallSurvey.stoppingAt(3))
                .run()
                .model()
                .samples(Property.VP))
        .isEqualTo(alone);
    assertThat(Files.size(directory.resolve("vp.f32"))).isEqualTo(4L * GRID.size());
    assertThatThrownBy(kept::run).hasMessageContaining("holds a result");
  }

  @Test
  void noFileOfTheUsersIsLost() throws IOException {
    Path mine = Files.writeString(directory.resolve("vp.f32"), "mine");
    assertThatThrownBy(() -> brief().output(directory).force(true).run())
        .hasMessageContaining("no part of an earlier result");
    assertThat(mine).hasContent("mine");
  }

  @Test
  void badInputIsRefusedByName() {
    assertThatThrownBy(() -> brief().bounds(ModelBounds.of(Property.VP, 2100, 3000)).run())
        .hasMessageContaining("starting model's vp");
    assertThatThrownBy(() -> brief().parameters(Property.VS).run())
        .hasMessageContaining("all fluid");
    assertThatThrownBy(() -> brief().bands(8, 200).run()).hasMessageContaining("found 200 Hz");
    assertThatThrownBy(() -> brief().holdBack(4).run()).hasMessageContaining("Leave one or more");
    assertThatThrownBy(() -> brief().fixedAbove(500).run()).hasMessageContaining("no sample under");
    assertThatThrownBy(() -> brief().memory(1000).run()).hasMessageContaining("needs at least");
    for (double frequency : new double[] {1.6, 160}) {
      ImagingCase other =
          ImagingCase.of(
              START, DOMAIN, SmallSurvey.changed(SHOTS, Wavelet.ricker(frequency), _ -> {}));
      assertThatThrownBy(() -> inversion(other).run())
          .hasMessageContaining("wavelet")
          .hasMessageContaining("its band is");
    }
    assertThatThrownBy(() -> ImagingCase.of(START, Domain.section(0, 600, 0, 300), SHOTS))
        .hasMessageContaining("shot 1, receiver H11");
    assertThatThrownBy(() -> ImagingCase.of(START, DOMAIN, SHOTS).offsets(600, 900))
        .hasMessageContaining("No trace is left");
  }
}
