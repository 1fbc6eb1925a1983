package org.stoneley.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.formats.internal.io.RawFloats;

class KnownFormatTest {
  @TempDir Path dir;

  private void assertNamedAsRaw(byte[] bytes, String name) throws IOException {
    Path file =
        Files.write(dir.resolve("vp.f32"), Arrays.copyOf(bytes, Math.ceilDiv(bytes.length, 4) * 4));
    assertThatThrownBy(() -> RawFloats.read(file, Math.ceilDiv(bytes.length, 4)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(name, "not raw float32");
  }

  @ParameterizedTest
  @CsvSource({
    "NETCDF, is NetCDF", "NETCDF_4, is NetCDF-4", "SEGY, SEG-Y", "SEISMIC_UNIX, Seismic Unix",
        "SAC, SAC", "MINISEED, miniSEED",
    "MINISEED_3, miniSEED 3", "ESRI, ESRI", "STATION_XML, StationXML", "QUAKEML, QuakeML",
        "ISF, ISF", "NDK, NDK"
  })
  void aFormatThatIsReadElsewhereIsNoRawGrid(Sample sample, String name) throws IOException {
    assertNamedAsRaw(Files.readAllBytes(sample.writeIn(dir)), name);
  }

  @ParameterizedTest
  @CsvSource({
    "344, 6e2b3100, NIfTI",
    "4, 6e2b32000d0a1a0a, NIfTI",
    "0, 934e554d5059, NumPy",
    "0, 1f8b0800, gzip",
    "0, 49492a00, GeoTIFF",
    "0, 894844460d0a1a0a, HDF5",
    "128, 4449434d0200, DICOM",
    "0, 504b0304, zip",
    "0, 4e52524430303034, NRRD"
  })
  void norIsOneThatIsNotRead(int offset, String hex, String name) throws IOException {
    assertNamedAsRaw(
        ByteBuffer.allocate(1000).put(offset, HexFormat.of().parseHex(hex)).array(), name);
  }

  @Test
  void norIsTextOrFortransOutput() throws IOException {
    assertNamedAsRaw("1500 1600 1700\n".repeat(4).getBytes(ISO_8859_1), "is text");
    ByteBuffer records = ByteBuffer.allocate(24).order(ByteOrder.LITTLE_ENDIAN);
    assertNamedAsRaw(records.putInt(16).putFloat(1500).putInt(20, 16).array(), "Fortran");
  }

  /** Constant, rounded, layered and noisy grids, of sizes that Seismic Unix's traces could fill. */
  @Test
  void gridsOfFloatsAreTakenForNothingElse() throws IOException {
    Random random = new Random(16);
    float[] common = {0, 0.7f, 0.9f, 1, 2, 3, 3.3f, 1500, 1504.25f, 3174.4f, 3.0039215f, -2000};
    for (int n = 0; n < 600; n++) {
      float[] values =
          new float[(n % 2 == 0 ? 124 : 62) * (1 + random.nextInt(30)) + (n % 3 == 0 ? 900 : 0)];
      int thickness = 1 + random.nextInt(n % 4 == 0 ? 5000 : 40);
      for (int i = 0; i < values.length; i += thickness) {
        float value =
            n < 300
                ? common[random.nextInt(common.length)]
                : (float) Math.pow(10, random.nextDouble(-9, 9));
        Arrays.fill(values, i, Math.min(values.length, i + thickness), value);
      }
      try (var out = Files.newOutputStream(dir.resolve("a.f32"))) {
        RawFloats.write(out, values);
      }
      assertThat(RawFloats.read(dir.resolve("a.f32"), values.length)).isEqualTo(values);
    }
  }
}
