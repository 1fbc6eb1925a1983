package org.stoneley.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.formats.internal.elevation.Heights;
import org.stoneley.formats.internal.geotess.GeoTessReader;
import org.stoneley.formats.internal.io.RawFloats;
import org.stoneley.formats.internal.trace.TracePosition;
import org.stoneley.formats.internal.vtk.Vtk;
import org.w3c.dom.Element;

/** Atomic writes, and the formats that have no test of their own. */
class PlainFilesTest {
  @TempDir Path dir;

  @Test
  void aFailedWriteLeavesTheOldFileAndNothingElse() {
    Path file = dir.resolve("a");
    AtomicFile.write(file, "old");
    AtomicFile.Content failing =
        out -> {
          out.write(new byte[1 << 20]);
          throw new IOException("No space left on device");
        };
    assertThatThrownBy(() -> AtomicFile.write(file, failing))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining("No space left");
    assertThat(file).hasContent("old");
    assertThat(dir.toFile().list()).containsExactly("a");
  }

  @Test
  void rawFloatsAreLittleEndianAndMustFillTheShape() throws IOException {
    Path file =
        Files.write(
            dir.resolve("a.f32"), new byte[] {0, 0, (byte) 0xc0, 0x3f, 0, 0, 0, (byte) 0xc0});
    assertThat(RawFloats.read(file, 2)).containsExactly(1.5f, -2);
    assertThatThrownBy(() -> RawFloats.read(file, 3)).hasMessageContaining("truncated");
    assertThatThrownBy(() -> RawFloats.read(file, 1)).hasMessageContaining("float64");
  }

  @Test
  void anImageAppendsEachArrayAfterItsLength() throws IOException {
    SequencedMap<String, float[]> arrays = new LinkedHashMap<>();
    arrays.put("vx", new float[] {1, 2});
    arrays.put("v<y", new float[] {3, 4});
    Path file = dir.resolve("a.vti");
    Vtk.writeImage(
        file,
        new Vtk.Grid(new TracePosition(1, 2, 3), new TracePosition(4, 5, 6), 2, 1, 1),
        arrays);
    String text = Files.readString(file, ISO_8859_1);
    assertThat(text)
        .contains("WholeExtent=\"0 1 0 0 0 0\" Origin=\"1.0 2.0 3.0\" Spacing=\"4.0 5.0 6.0\"")
        .contains("Name=\"v&lt;y\" format=\"appended\" offset=\"16\"");
    ByteBuffer data = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
    data.position(text.indexOf(">_") + 2 + 16);
    assertThat(data.getLong()).isEqualTo(8);
    assertThat(List.of(data.getFloat(), data.getFloat())).containsExactly(3f, 4f);
  }

  @Test
  void aSeriesListsItsFramesAsXml() throws Exception {
    Path file = dir.resolve("a.pvd");
    Vtk.writeSeries(
        file, List.of(new Vtk.Frame(0.5, "s/a.vti"), new Vtk.Frame(1e-7, "\"b\"&.vti")));
    Element last =
        (Element)
            DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(file.toFile())
                .getElementsByTagName("DataSet")
                .item(1);
    assertThat(last.getAttribute("file")).isEqualTo("\"b\"&.vti");
    assertThat(Double.parseDouble(last.getAttribute("timestep"))).isEqualTo(1e-7);
  }

  @Test
  void aGeoTessHeaderMayHaveFortransExponent() throws IOException {
    Path file =
        Files.writeString(
            dir.resolve("a.geotess"),
"""
GEOTESSMODEL
3
Model
attributeNames = vp
layerNames = SURFACE
dataType = FLOAT
eulerRotationAngles = 9d1 0 0

1 0 4 5.0
*
id
GEOTESSGRID
2
program
date
id
1 1 1 1  0 1  0 1  1.0 0.0 0.0  0 0 0
""");
    assertThat(GeoTessReader.readModel(file).grid().vertices())
        .containsExactly(new double[] {0, 1, 0}, within(1e-15));
  }

  @Test
  void heightsUnderATitleThatStartsAsATiffDoesAreRead() throws IOException {
    Path file = Files.writeString(dir.resolve("a.csv"), "MMS survey\nx,y,z\n0,0,1\n0,5,2\n");
    assertThat(Heights.read(file).values()).containsExactly(1, 2);
    Files.writeString(file, "MM\0*\0\0\0\b");
    assertThatThrownBy(() -> Heights.read(file)).hasMessageContaining("is a TIFF");
  }
}
