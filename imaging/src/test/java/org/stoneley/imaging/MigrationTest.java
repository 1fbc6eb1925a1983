package org.stoneley.imaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.stoneley.imaging.SmallSurvey.DOMAIN;
import static org.stoneley.imaging.SmallSurvey.GRID;
import static org.stoneley.imaging.SmallSurvey.model;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.base.internal.Folders;
import org.stoneley.earth.VelocityModel;
import org.stoneley.imaging.internal.model.GridArrays;

class MigrationTest {
  /** A fast bed, whose top and base each lie on a sample. */
  private static final VelocityModel TRUTH =
      model(at -> 2000 + 150 * Math.clamp((50 - Math.abs(at.z() - 270)) / 20 + 0.5, 0, 1));

  private static final ImagingCase CASE =
      ImagingCase.of(model(_ -> 2000), DOMAIN, SmallSurvey.fromAbove(TRUTH));

  @TempDir Path directory;

  private static Migration migration(ImagingCase subject) {
    return Migration.of(subject).backend("cpu").threads(1);
  }

  private static void assertBed(float[] image) {
    for (int i = 20; i <= 40; i += 5) {
      int first = GRID.index(i, 0, 0);
      for (int k : new int[] {22, 32}) {
        int strongest =
            IntStream.rangeClosed(k - 5, k + 5)
                .boxed()
                .max(Comparator.comparingDouble(n -> Math.abs(image[first + n])))
                .orElseThrow();
        assertThat(strongest).isBetween(k - 1, k + 1);
        assertThat(Math.signum(image[first + strongest])).isEqualTo(k == 22 ? 1 : -1);
      }
    }
  }

  @Test
  void reflectorsLieWithinACellWithTheirSignsWhetherOrNotTheModelHasThem() {
    assertBed(migration(CASE).run().image());
    float[] image = migration(CASE.withModel(TRUTH)).fixedAbove(55).run().image();
    assertBed(image);
    assertThat(image[GRID.index(30, 0, 5)]).isZero();
  }

  @Test
  void leastSquaresFitsTheReflectionsAndResumesAtAShot() {
    Migration migration = migration(CASE).iterations(3);
    MigrationResult result = migration.run();
    assertBed(result.image());
    assertThat(result.residuals()).isSortedAccordingTo(Comparator.reverseOrder());
    assertThat(result.residuals().getLast()).isBetween(0.0, 0.3);
    Migration kept = migration.output(directory);
    assertThatThrownBy(() -> kept.listener(SmallSurvey.stoppingAt(10)).run())
        .isInstanceOf(CancellationException.class);
    // Six shots are left of the sixteen.
    assertThat(kept.resume(true).listener(SmallSurvey.stoppingAt(7)).run().image())
        .isEqualTo(result.image());
  }

  @Test
  void aWaveletIsNotEstimatedFromDataWithNoDirectWave() {
    List<RecordedShot> shots = SmallSurvey.fromAbove(TRUTH);
    assertBed(
        migration(ImagingCase.of(model(_ -> 2000), DOMAIN, shots).estimatingWavelet())
            .run()
            .image());
    Iterator<RecordedShot> direct = SmallSurvey.fromAbove(model(_ -> 2000)).iterator();
    List<RecordedShot> muted =
        SmallSurvey.changed(
            shots,
            SmallSurvey.WAVELET,
            rows -> {
              float[][] wave = direct.next().traces().toArray();
              Arrays.setAll(rows, row -> GridArrays.plus(rows[row], -1, wave[row]));
            });
    ImagingCase unknown = ImagingCase.of(model(_ -> 2000), DOMAIN, muted).estimatingWavelet();
    assertThatThrownBy(() -> migration(unknown).run()).hasMessageContaining("has been muted");
  }

  @Test
  void sensorsInOtherUnitsOrOfOppositeSignsAreRefused() {
    List<RecordedShot> shots = SmallSurvey.withGeophones(TRUTH);
    Function<Double, Migration> scaled =
        gain ->
            migration(
                    ImagingCase.of(
                        TRUTH,
                        DOMAIN,
                        SmallSurvey.changed(
                            shots,
                            SmallSurvey.WAVELET,
                            rows ->
                                Arrays.setAll(
                                    rows,
                                    row ->
                                        GridArrays.plus(
                                            new float[rows[row].length],
                                            row < SmallSurvey.STATIONS ? 1 : gain,
                                            rows[row])))))
                .maxFrequency(20);
    assertThat(scaled.apply(1.0).run().image()).hasSize(61 * 41);
    assertThatThrownBy(() -> scaled.apply(1e3).run()).hasMessageContaining("SI units");
    assertThatThrownBy(() -> scaled.apply(-1.0).run()).hasMessageContaining("opposite signs");
  }

  @Test
  void aDamagedStateIsRefusedAndForceReplacesIt() throws IOException {
    Migration kept = migration(CASE).maxFrequency(15).output(directory);
    assertThatThrownBy(() -> kept.listener(SmallSurvey.stoppingAt(1)).run())
        .isInstanceOf(CancellationException.class);
    byte[] state = Files.readAllBytes(directory.resolve("state.bin"));
    state[state.length / 2] ^= 1;
    Files.write(directory.resolve("state.bin"), state);
    assertThatThrownBy(() -> kept.resume(true).run()).hasMessageContaining("it is damaged");
    kept.force(true).run();
    assertThat(Folders.names(directory))
        .containsExactly(
            "illumination.f32",
            "illumination.sgy",
            "image.f32",
            "image.sgy",
            "report.json",
            "state.bin");
  }
}
