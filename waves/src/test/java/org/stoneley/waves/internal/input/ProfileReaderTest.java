package org.stoneley.waves.internal.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.base.Polyline;
import org.stoneley.base.Vec3;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.RawFloats;
import org.stoneley.propagation.internal.problem.Problem;

class ProfileReaderTest {
  @TempDir Path directory;

  private Problem read(String topography, String text) throws IOException {
    Files.writeString(directory.resolve("p.txt"), text.replace("/", "\r\n"));
    AtomicFile.write(
        directory.resolve("p.f32"), out -> RawFloats.write(out, new float[] {10, 50.5f, -20}));
    String toml =
        """
        domain = { x = [0, 400], z = [0, 300], topography = %s }
        time = { duration = 0.5, sample_interval = 0.01 }
        model.layers = [{ vp = 2000, vs = 1200, density = 2000 }]
        sources = [{ type = 'force', position = { x = 100, depth = 5 }, force = [0, 1], wavelet = { type = 'ricker', frequency = 8 } }]
        receivers = [{ line = { start = [200, 0], end = [300, 0], count = 2 }, below_surface = true }]
        """
            .formatted(topography);
    return CaseFile.parse(toml, "case", directory).problem();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "[[0, -10], [200, -50.5], [400, 20]] | none",
        "[[400, 20], [200, -50.5], [200, -50.5], [0, -10], [-70, 3]] | none",
        "'p.txt' | Line 7/Distance (m);Elevation (m)/0;10/200;50,5/400;-20/500;",
        "'p.txt' | x depth/0 -10/200 -50.5/400 20",
        "{ file = 'p.txt', values = 'depth' } | x,z/0,-10/200,-50.5/400,20",
        "{ file = 'p.txt', values = 'elevation' } | # a ridge/0 10/200 50.5/400 -20/600 -9999",
        "{ file = 'p.f32', origin = 0, spacing = 200, shape = 3 } | none"
      })
  void everyFormGivesTheSameRidgeWithPointsOnIt(String topography, String text) throws IOException {
    Problem problem = read(topography, text);
    assertThat(problem.domain().topography())
        .isEqualTo(new Polyline(new double[] {0, 200, 400}, new double[] {-10, -50.5, 20}));
    assertThat(problem.domain().low().z()).isEqualTo(-50.5);
    assertThat(problem.sources().getFirst().position()).isEqualTo(new Vec3(100, 0, -25.25));
    assertThat(problem.receivers().getLast().position()).isEqualTo(new Vec3(300, 0, -15.25));
  }

  /** The elevation is 0.1 of the northing and 0.05 of the easting. */
  @Test
  void aLineAcrossAGridCountsXFromItsStart() throws IOException {
    Problem problem =
        read(
            "{ file = 'p.txt', line = { start = [100, 500], end = [400, 100] } }",
            "northing,easting,elevation/0,0,0/0,600,30/600,0,60/600,600,90");
    assertThat(problem.domain().surfaceAt(250, 0)).isCloseTo(-40, within(1e-9));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "[[0, 0], [0.4, 0.02]] | none | does not cover the domain",
        "[[0, 0], [200, 0], [200, 50], [400, 50]] | none | a cliff some width",
        "[[0, 0], [300, 0], [200, 50], [400, 50]] | none | x = 200.0 m follows x = 300.0 m",
        "[[0, 0, 0], [400, 0, 9]] | none | the case is 2D",
        "[[0, 0], [400, 900]] | none | the ground sinks to z = 900 m",
        "'p.txt' | x,z/0,10/400,20 | which way its heights count",
        "'p.txt' | x,elevation/0,10/200,-9999/400,20 | no height at x = 200 m",
        "'p.txt' | x (km),elevation/0,10/400,20 | is in km",
        "'p.txt' | x,y,elevation/0,0,10/400,0,20 | there is a column y",
        "'p.txt' | x,elevation | two or more points",
        "'p.txt' | ncols 1/nrows 1/xllcorner 0/yllcorner 0/cellsize 5/7 | give the profile's ends"
      })
  void whatIsNoProfileIsRefusedWithItsCause(String topography, String text, String message) {
    assertThatThrownBy(() -> read(topography, text))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }
}
