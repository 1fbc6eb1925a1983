package org.stoneley.waves.internal.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.stoneley.waves.internal.input.Cases.SEABED;
import static org.stoneley.waves.internal.input.Cases.assertRefused;
import static org.stoneley.waves.internal.input.Cases.edit;
import static org.stoneley.waves.internal.input.Cases.parse;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.Material;

class GridReaderTest {
  private static final String GRID =
      SEABED.substring(0, SEABED.indexOf("[[model"))
          + SEABED.substring(SEABED.indexOf("[[sources"))
          + """
          [model.grid]
          origin = [-200, 0, 0]
          spacing = [100, 100, 100]
          shape = [7, 3, 5]
          vp = "vp.f32"
          density = 1000
          """;

  @TempDir Path directory;

  private static double speed(Vec3 p) {
    return 2000 + p.x() + 2 * p.y() + 4 * p.z();
  }

  @Test
  void aRawFileHasZFastestAndIsTrilinear() throws IOException {
    write("vp.f32", 3, GridReaderTest::speed);
    Vec3 p = new Vec3(123, 45, 267);
    assertThat(model(GRID).at(p).vp()).isCloseTo(speed(p), within(1e-3));
    assertThat(model(GRID).at(p).qp()).isInfinite();
  }

  @Test
  void aSectionExtendsAlongY() throws IOException {
    write("vp.f32", 1, GridReaderTest::speed);
    assertThat(model(edit(GRID, "7, 3, 5", "7, 1, 5")).at(new Vec3(50, 170, 50)).vp())
        .isEqualTo(2250);
  }

  @Test
  void nullValuesMatterOnlyInsideTheDomain() throws IOException {
    write("vp.f32", 3, p -> p.x() < 0 || p.z() > 300 ? -999 : 1500);
    assertThat(model(GRID).at(new Vec3(0, 0, 300)).vp()).isEqualTo(1500);
    write("vp.f32", 3, p -> p.equals(new Vec3(100, 200, 300)) ? Double.NaN : 1500);
    assertRefused(GRID, directory, "model.grid.vp", "sample [3, 2, 3]", "[100, 200, 300]", "NaN");
  }

  @Test
  void refusesAGridThatIsTooSmallOrAFileThatIsCutShort() throws IOException {
    write("vp.f32", 3, GridReaderTest::speed);
    assertRefused(edit(GRID, "[-200,", "[-201,"), directory, "does not cover", "Along x", "399");
    assertRefused(edit(GRID, "7, 3, 5", "7, 3, 6"), directory, "vp.f32", "420", "504");
    assertRefused(edit(GRID, "shape = [7, 3, 5]", ""), directory, "vp.f32", "shape");
  }

  @Test
  void kilometresASecondMustBeDeclared() throws IOException {
    write("vp.f32", 3, _ -> 1.5);
    assertRefused(GRID, directory, "units = \"km/s\"");
    assertThat(model(GRID + "units = 'km/s'").at(new Vec3(1, 2, 3)).vp()).isEqualTo(1500);
  }

  @Test
  void aBigEndianFileIsRefusedWithTheByteOrder() throws IOException {
    write("vp.f32", 3, _ -> Float.intBitsToFloat(Integer.reverseBytes(Float.floatToIntBits(1500))));
    assertRefused(GRID, directory, "little-endian");
  }

  @Test
  void zeroQsInWaterIsNotBlendedIntoRock() throws IOException {
    write("vp.f32", 3, GridReaderTest::speed);
    write("vs.f32", 3, p -> p.z() <= 100 ? 0 : 1000);
    write("qs.f32", 3, p -> p.z() <= 100 ? 0 : 40);
    write("qp.f32", 3, p -> p.z() <= 100 ? Double.POSITIVE_INFINITY : 80);
    String lossy = GRID + "vs = 'vs.f32'\nqs = 'qs.f32'\nqp = 'qp.f32'\n";
    assertRefused(lossy, directory, "reference_frequency");
    Material between = model(lossy + "[model]\nreference_frequency = 5").at(new Vec3(0, 0, 110));
    assertThat(between.qs()).isEqualTo(40);
    assertThat(between.qp()).isFinite();
  }

  @Test
  void marmousiIsTheSameFromSegyAndRaw() {
    Path data =
        Path.of(System.getProperty("stoneley.root"))
            .resolveSibling("shared")
            .resolve("data/marmousi2");
    assumeTrue(
        Files.isDirectory(data) || "true".equals(System.getenv("CI")), "There is no " + data);
    String raw = edit(GRID, "7, 3, 5", "500, 1, 174", "100, 100, 100", "2, 2, 2");
    EarthModel expected = parse(raw, data).problem().model();
    EarthModel segy = parse(edit(raw, "vp.f32", "vp.sgy", "shape =", "#"), data).problem().model();
    for (int i = 0; i < 300; i += 7) {
      Vec3 p = new Vec3(400 - i, 9, i);
      assertThat(segy.at(p).vp()).isCloseTo(expected.at(p).vp(), within(0.01));
    }
  }

  private EarthModel model(String toml) {
    return parse(toml, directory).problem().model();
  }

  private void write(String name, int ny, ToDoubleFunction<Vec3> value) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(4 * 7 * ny * 5).order(ByteOrder.LITTLE_ENDIAN);
    for (int n = 0; n < 7 * ny * 5; n++) {
      int i = n / (5 * ny);
      int j = n / 5 % ny;
      bytes.putFloat((float) value.applyAsDouble(new Vec3(-200 + 100 * i, 100 * j, 100 * (n % 5))));
    }
    Files.write(directory.resolve(name), bytes.array());
  }
}
