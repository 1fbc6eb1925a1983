package org.stoneley.waves.internal.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.base.Vec3;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.formats.internal.io.RawFloats;
import org.stoneley.formats.internal.netcdf.NetCdf;
import org.stoneley.formats.internal.netcdf.NetCdf.Variable;
import org.stoneley.propagation.internal.fd.FiniteDifferences;
import org.stoneley.propagation.internal.problem.Problem;

class ReliefReaderTest {
  @TempDir Path directory;

  /** Unlike along x and y, and in quarters of a metre so that every format holds it exactly. */
  private static float elevation(double north, double east) {
    return Math.round(4 * (30 + 20 * Math.sin(north / 150) + 0.05 * east)) / 4f;
  }

  private static String under(String topography) {
    return Cases.edit(Cases.SEABED, "z = [0, 300]", "z = [0, 300]\ntopography = " + topography);
  }

  /** Eleven samples north and six east, 50 m apart from (-50, 0). */
  private void write(String name) throws IOException {
    float[] values = new float[66];
    StringBuilder esri =
        new StringBuilder(
            "NCOLS 6\r\nnrows 11\r\nxllcorner -25\r\nyllcorner -75\r\ncellsize 50\r\nNODATA_value -9999\r\n");
    StringBuilder points =
        new StringBuilder(name.endsWith("csv") ? "Easting;Northing;Elevation (m)\n" : "");
    for (int i = 10; i >= 0; i--) {
      for (int j = 0; j < 6; j++) {
        values[6 * i + j] = elevation(50 * i - 50, 50 * j);
        esri.append(values[6 * i + j]).append(j == 5 ? "\r\n" : " ");
        points.append(
            (50 * j + " " + (50 * i - 50) + " " + values[6 * i + j] + "\n")
                .replace(' ', name.endsWith("csv") ? ';' : ' '));
      }
    }
    Path file = directory.resolve(name);
    switch (name) {
      case "dem.asc" -> Files.writeString(file, esri);
      case "dem.f32" -> AtomicFile.write(file, out -> RawFloats.write(out, values));
      case "dem.nc" ->
          new NetCdf(
                  Map.of(),
                  List.of(
                      new Variable(
                          "y",
                          List.of("y"),
                          Map.of(),
                          new float[] {-50, 0, 50, 100, 150, 200, 250, 300, 350, 400, 450}),
                      new Variable(
                          "x",
                          List.of("x"),
                          Map.of("units", "km"),
                          new float[] {0, 0.05f, 0.1f, 0.15f, 0.2f, 0.25f}),
                      new Variable("z", List.of("y", "x"), Map.of(), values)))
              .write(file);
      default -> Files.writeString(file, points);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "dem.asc |",
        "dem.csv |",
        "dem.nc |",
        "dem.xyz | , axes = \"east-north\"",
        "dem.f32 | , origin = [-50, 0], spacing = 50, shape = [11, 6]"
      })
  void everyFormatGivesTheSameGround(String name, String keys) throws IOException {
    write(name);
    String toml =
        Cases.edit(
            under("{ file = \"" + name + "\"" + (keys == null ? "" : keys) + " }"),
            "[300, 100, 50]",
            "{ x = 300, y = 100, depth = 2 }");
    Problem problem = Cases.parse(toml, directory).problem();
    for (int north = 0; north <= 400; north += 50) {
      assertThat(problem.domain().surfaceAt(north, 150))
          .isCloseTo(-elevation(north, 150), within(1e-5));
    }
    assertThat(problem.domain().surfaceAt(225, 75)).isCloseTo(-elevation(225, 75), within(0.3));
    assertThat(problem.domain().low().z()).isCloseTo(-60, within(0.3));
    assertThat(problem.receivers().getFirst().position().z())
        .isCloseTo(2 - elevation(300, 100), within(1e-5));
    assertThat(FiniteDifferences.obstacle(problem)).contains("it has topography");
  }

  @Test
  void aLineFollowsTheGroundAndAReceiverAboveItIsNamed() throws IOException {
    write("dem.asc");
    String line =
        under("\"dem.asc\"")
            + "[[receivers]]\nname = \"L\"\nline = { start = [0, 0, 0], end = [400, 200, 0], count = 7 }\nbelow_surface = true";
    Problem problem = Cases.parse(line, directory).problem();
    assertThat(problem.receivers().subList(2, 9))
        .allMatch(r ->
            r.position().z() == problem.domain().surfaceAt(r.position().x(), r.position().y()));
    Cases.assertRefused(
        Cases.edit(line, "[300, 100, 50]", "[0, 0, -40]"),
        directory,
        "is 10 m above the ground",
        "receiver WET");
    Files.writeString(directory.resolve("r.csv"), "x,y,depth\n0,0,5\n");
    Cases.assertRefused(
        line + "\n[[receivers]]\nfile = \"r.csv\"", directory, "below_surface", "may be z");
  }

  @Test
  void interfacesThatCrossAreNamed() throws IOException {
    write("dem.asc");
    String third =
        Cases.SEABED
            + "[[model.layers]]\nvp = 4000\nvs = 2000\ndensity = 2500\ntop = { file = \"dem.asc\", values = \"depth\" }";
    CaseFile file = Cases.parse(Cases.edit(third, "top = 100", "top = 45"), directory);
    assertThat(file.warnings())
        .singleElement()
        .asString()
        .contains("the tops of layers 2 and 3 cross, and are out of order at x = 0 m, y = 0 m");
    assertThat(file.problem().model().at(new Vec3(0, 0, 35)).vp()).isEqualTo(4000);
    assertThat(file.problem().model().at(new Vec3(250, 200, 50)).vp()).isEqualTo(3000);
    Cases.assertRefused(third, directory, "nowhere below the top of layer 2");
  }

  @Test
  void anAmbiguousOrBrokenGridIsRefused() throws IOException {
    write("dem.xyz");
    Cases.assertRefused(under("\"dem.xyz\""), directory, "axes", "east-north");
    Cases.assertRefused(
        under("{ file = \"dem.xyz\", axes = \"north-east\" }"), directory, "values", "either way");
    write("dem.asc");
    Cases.assertRefused(
        under("{ file = \"dem.asc\", origin = [100, 0] }"), directory, "does not cover");
    Path file = directory.resolve("dem.asc");
    String text = Files.readString(file);
    Files.writeString(file, Cases.edit(text, "\n30.0 ", "\n-9999 "));
    Cases.assertRefused(under("\"dem.asc\""), directory, "no height at x = 0 m, y = 0 m");
    Files.writeString(file, text.substring(0, text.length() - 20));
    Cases.assertRefused(under("\"dem.asc\""), directory, "promises 11 rows of 6");
    // A void outside the domain does no harm.
    Files.writeString(file, text.replaceFirst("\\S+\\s*$", "-9999"));
    assertThat(Cases.parse(under("\"dem.asc\""), directory).problem().domain().surfaceAt(0, 0))
        .isCloseTo(-30, within(1e-9));
  }
}
