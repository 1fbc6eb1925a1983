package org.stoneley.waves.internal.sem;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.waves.Case;
import org.stoneley.waves.Method;
import org.stoneley.waves.Misfit;
import org.stoneley.waves.Seismograms;
import org.stoneley.waves.Simulation;

/** Where no closed form exists, finite differences are the independent answer. */
class BesideFdTest {
  @TempDir Path directory;

  @Test
  void aFaultUnderTheSeaGivesTheSameWaves() {
    assertAgree(
        """
        [[model.layers]]
        vp = 1500
        density = 1000
        [[model.layers]]
        top = 100
        vp = 2600
        vs = 1400
        density = 2100
        [[sources]]
        type = "fault"
        position = [80, 100, 200]
        length = 80
        width = 40
        strike = 30
        dip = 60
        rake = 70
        magnitude = 2
        rupture_speed = 1200
        wavelet = { type = "ricker", frequency = 4 }
        """);
  }

  @Test
  void aGridThatVariesAlongEveryAxisGivesTheSameWaves() throws IOException {
    ByteBuffer speeds = ByteBuffer.allocate(4 * 21 * 11 * 16).order(ByteOrder.LITTLE_ENDIAN);
    for (int n = 0; speeds.hasRemaining(); n++) {
      int i = n / (11 * 16);
      int j = n / 16 % 11;
      speeds.putFloat((float) (1500 + 200 * Math.sin(0.9 * i) + 100 * Math.cos(j) + 30 * (n % 16)));
    }
    Files.write(directory.resolve("vp.f32"), speeds.array());
    assertAgree(
        """
        [model.grid]
        origin = [0, 0, 0]
        spacing = [20, 20, 20]
        shape = [21, 11, 16]
        vp = "vp.f32"
        density = 1000
        [[sources]]
        type = "pressure"
        position = [80, 100, 200]
        wavelet = { type = "ricker", frequency = 4 }
        """);
  }

  private void assertAgree(String model) {
    String rest =
        """
        [domain]
        x = [0, 400]
        y = [0, 200]
        z = [0, 300]
        [time]
        duration = 0.9
        sample_interval = 0.01
        [[receivers]]
        position = [340, 150, 60]
        [[receivers]]
        position = [350, 40, 240]
        """;
    Simulation simulation = Simulation.of(Case.parse(model + rest, directory)).backend("cpu");
    Seismograms elements =
        simulation.method(Method.SEM).order(4).spacing(17).absorbingPoints(8).run();
    assertThat(
            Misfit.of(elements, simulation.method(Method.FD).tolerance(0.01).run())
                .byReceiver()
                .values())
        .hasSize(2)
        .allMatch(misfit -> misfit < 0.02);
  }
}
