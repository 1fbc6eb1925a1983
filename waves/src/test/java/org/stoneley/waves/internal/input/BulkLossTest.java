package org.stoneley.waves.internal.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.stoneley.waves.internal.input.Cases.SEABED;
import static org.stoneley.waves.internal.input.Cases.assertRefused;
import static org.stoneley.waves.internal.input.Cases.edit;
import static org.stoneley.waves.internal.input.Cases.parse;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.Material;
import org.stoneley.waves.Case;
import org.stoneley.waves.Method;
import org.stoneley.waves.Simulation;

/** No material may gain energy in compression. */
class BulkLossTest {
  /** A log of mud on rock, which are two samples. */
  private static final String LOG =
      """
      domain = { x = [0, 100], y = [0, 100], z = [0, 100] }
      time = { duration = 2, sample_interval = 0.05 }
      sources = [{ type = "force", position = [30, 50, 40], force = [1e6, 0, 1e6], wavelet = { type = "ricker", frequency = 1.5 } }]
      receivers = [{ name = "A", position = [90, 50, 0] }]
      [model]
      reference_frequency = 1.5
      [model.grid]
      origin = [0, 0, 0]
      spacing = [1, 1, 100]
      shape = [1, 1, 2]
      vp = 2000
      vs = "vs.f32"
      density = 2000
      qs = 5
      """;

  @TempDir Path directory;

  private static String rock(String keys) {
    return edit(SEABED, "vs = 1700", "vs = 1500\n" + keys) + "[model]\nreference_frequency = 8\n";
  }

  private Material at(String toml, double depth) {
    return parse(toml, directory).problem().model().at(new Vec3(50, 50, depth));
  }

  private void write(String file, float top, float bottom) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN);
    Files.write(directory.resolve(file), bytes.putFloat(top).putFloat(bottom).array());
  }

  @Test
  void anAbsentQpIsThatOfNoBulkLoss() {
    assertThat(at(rock("qs = 10"), 200).qp()).isEqualTo(30);
    assertThat(at(rock("qs = 10\nqp = inf"), 200).qp()).isEqualTo(30);
    assertThat(at(rock("qs = 10"), 50).qp()).isInfinite();
    assertThat(at(rock("qp = 20"), 200).qp()).isEqualTo(20);
  }

  @Test
  void aStatedQpThatGainsIsRefusedUnlessOnlyByRounding() {
    assertRefused(rock("qs = 10\nqp = 31"), directory, "qp is 31", "gain energy", "which is 30");
    assertThat(at(rock("qs = 10\nqp = 30.2"), 200).qp()).isEqualTo(30);
  }

  @Test
  void anAnisotropicSolidIsJudgedByItsIsotropicAverage() throws IOException {
    write("vs.f32", 1000, 1000);
    for (Material solid :
        new Material[] {at(rock("qs = 5\nepsilon = 0.3"), 200), at(LOG + "epsilon = 0.3", 50)}) {
      double shear = solid.anisotropy().shearModulus();
      double modulus = solid.anisotropy().bulkModulus() + 4 * shear / 3;
      assertThat(modulus / solid.qp()).isCloseTo(4 * shear / 3 / 5, withinPercentage(1e-6));
    }
    assertRefused(rock("qs = 5\nepsilon = 0.3\nqp = 40"), directory, "gain energy");
  }

  @Test
  void aGridGainsNothingAtItsSamplesOrBetweenThem() throws IOException {
    write("vs.f32", 250, 1000);
    write("qp.f32", 240, 15);
    String stated = LOG + "qp = 'qp.f32'";
    // Halfway vp/vs is 3.2, and the samples' mean qp of 127.5 would gain.
    assertThat(at(stated, 50).qp()).isCloseTo(38.4, withinPercentage(1e-4));
    assertThat(at(LOG, 50).qp()).isCloseTo(38.4, withinPercentage(1e-4));
    write("qp.f32", 240, 16);
    assertRefused(stated, directory, "model.grid.qp", "sample [0, 0, 1]", "gain energy");
  }

  @Test
  void finiteDifferencesGiveAGridThatQp() throws IOException {
    write("vs.f32", 1000, 1000);
    float[] stated = trace(LOG + "qp = 15");
    float[] absent = trace(LOG);
    double gap = 0;
    double norm = 0;
    for (int i = 0; i < stated.length; i++) {
      gap = Math.hypot(gap, absent[i] - stated[i]);
      norm = Math.hypot(norm, stated[i]);
    }
    assertThat(gap / norm).isLessThan(1e-3);
  }

  private float[] trace(String toml) throws IOException {
    Path file = Files.writeString(directory.resolve("case.toml"), toml);
    return Simulation.of(Case.read(file))
        .method(Method.FD)
        .spacing(50)
        .backend("cpu")
        .threads(1)
        .run()
        .trace("A.vx");
  }
}
