package org.stoneley.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.stoneley.formats.Examples.fault;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.formats.internal.elevation.Heights;
import org.stoneley.formats.internal.netcdf.NetCdf;
import org.stoneley.formats.internal.segy.Dialect;
import org.stoneley.formats.internal.segy.SegyCopy;
import org.stoneley.formats.internal.segy.SegyFile;
import org.stoneley.formats.internal.segy.SegyVolume;
import org.stoneley.formats.internal.trace.TracePosition;

/** Grids in NetCDF and Seismic Unix. The expected values of NetCDF are netCDF4-python 1.7's. */
class GridsTest {
  private static final double NONE = Double.NaN;

  @TempDir Path dir;

  @Test
  void theDefaultFillOfShortsIsAHole() {
    double[] heights = Heights.read(fault("short-void.nc")).values();
    assertThat(Arrays.stream(heights).filter(Double::isNaN)).hasSize(1);
    assertThat(Arrays.stream(heights).filter(height -> height == 100)).hasSize(440);
  }

  @Test
  void aHalfMetreGridInUtmKeepsItsCoordinates() throws IOException {
    try (InputStream in = new GZIPInputStream(Files.newInputStream(fault("utm-half.nc.gz")))) {
      Files.copy(in, dir.resolve("a.nc"));
    }
    Heights heights = Heights.read(dir.resolve("a.nc"));
    assertThat(heights.first()).isEqualTo(new Heights.Line(5200000.25, 0.5, 200));
    assertThat(heights.second()).isEqualTo(new Heights.Line(500000.25, 0.5, 200));
  }

  /** The last row of each variable was never written. In NetCDF-4 it has no chunk. */
  @ParameterizedTest
  @ValueSource(strings = {"packed-3.nc", "packed-4.nc"})
  void attributesMaskAndScale(String name) {
    NetCdf file = NetCdf.read(fault(name));
    assertThat(values(file, "plain")).containsExactly(0, 1, 2, 16777217, NONE, NONE);
    assertThat(values(file, "doubles")).containsExactly(0, 0.001, 2, 5000000.25, NONE, NONE);
    assertThat(values(file, "missing")).containsExactly(1, NONE, NONE, NONE, NONE, NONE);
    assertThat(values(file, "ranged")).containsExactly(NONE, 101, 105.5, NONE, NONE, NONE);
    assertThat(values(file, "unsigned")).containsExactly(1, 200, NONE, NONE, NONE, NONE);
  }

  private static double[] values(NetCdf file, String name) {
    return file.variable(name).orElseThrow().exact();
  }

  @Test
  void seismicUnixHasFloatsForItsSpacingAndKeepsTheGrid() throws IOException {
    SegyVolume grid =
        new SegyVolume(new SegyVolume.Shape(3, 2, 2), column -> new float[] {column, 1});
    Path su = dir.resolve("a.su");
    grid.writeSegy(su, Dialect.SU, new TracePosition(30, 20, 12.5));
    assertThat(floats(su)).containsExactly(12.5f, 0, 20, 0);
    Path segy = copied(su, Dialect.SU, "b.sgy", Dialect.SEGY);
    assertThat(ByteBuffer.wrap(Files.readAllBytes(segy)).getInt(3600 + 5 * 248 + 188)).isEqualTo(3);
    Path again = copied(segy, Dialect.SEGY, "c.su", Dialect.SU);
    assertThat(floats(again)).containsOnly(0);
    for (Path file : List.of(su, again)) {
      try (SegyFile read = SegyFile.openSu(file)) {
        assertThat(SegyVolume.of(read, null).shape()).isEqualTo(grid.shape());
        assertThat(SegyVolume.of(read, null).xFastest()).isEqualTo(grid.xFastest());
      }
    }
  }

  @Test
  void integersAtD2AndF2AreLinesAndFloatsAreNot() throws IOException {
    ByteBuffer lines = ByteBuffer.allocate(4 * 244).order(ByteOrder.LITTLE_ENDIAN);
    ByteBuffer floats = ByteBuffer.allocate(4 * 244).order(ByteOrder.LITTLE_ENDIAN);
    for (int t = 0; t < 4; t++) {
      lines
          .putShort(244 * t + 114, (short) 1)
          .putInt(244 * t + 188, t / 2 + 1)
          .putInt(244 * t + 192, t % 2 + 1);
      floats
          .putShort(244 * t + 114, (short) 1)
          .putFloat(244 * t + 188, 10)
          .putFloat(244 * t + 192, 100f - t);
    }
    Path foreign = Files.write(dir.resolve("b.su"), floats.array());
    try (SegyFile earlier = SegyFile.openSu(Files.write(dir.resolve("a.su"), lines.array()));
        SegyFile other = SegyFile.openSu(foreign)) {
      assertThat(SegyVolume.of(earlier, null).shape()).isEqualTo(new SegyVolume.Shape(2, 2, 1));
      assertThat(other.geometry()).isEmpty();
    }
    assertThat(floats(copied(foreign, Dialect.SU, "c.su", Dialect.SU)))
        .containsExactly(0, 0, 10, 100);
  }

  private Path copied(Path file, Dialect from, String name, Dialect to) {
    try (SegyFile read = from.open(file)) {
      SegyCopy.write(read, dir.resolve(name), to);
    }
    return dir.resolve(name);
  }

  /** The first trace's d1, f1, d2 and f2. */
  private static float[] floats(Path su) throws IOException {
    float[] values = new float[4];
    ByteBuffer.wrap(Files.readAllBytes(su), 180, 16)
        .order(ByteOrder.LITTLE_ENDIAN)
        .asFloatBuffer()
        .get(values);
    return values;
  }
}
