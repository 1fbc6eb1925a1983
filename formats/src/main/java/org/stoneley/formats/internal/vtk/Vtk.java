package org.stoneley.formats.internal.vtk;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import org.stoneley.formats.internal.io.AtomicFile;
import org.stoneley.formats.internal.io.RawFloats;
import org.stoneley.formats.internal.trace.Position;

/** VTK's XML image files, and the collection that makes them one time series in ParaView. */
public final class Vtk {
  private Vtk() {}

  /** Evenly spaced points. A count of 1 makes a slice. */
  public record Grid(Position origin, Position spacing, int nx, int ny, int nz) {
    long points() {
      return (long) nx * ny * nz;
    }
  }

  /** One image of a series. {@code file} is relative to the series, with forward slashes. */
  public record Frame(double time, String file) {}

  /** Writes a {@code .vti} file. Each named array runs x fastest, then y. */
  public static void writeImage(Path file, Grid grid, SequencedMap<String, float[]> arrays) {
    long bytes = grid.points() * Float.BYTES;
    StringBuilder list = new StringBuilder();
    long offset = 0;
    for (Map.Entry<String, float[]> array : arrays.entrySet()) {
      if (array.getValue().length != grid.points()) {
        throw new IllegalArgumentException(array.getKey() + " does not fit the grid");
      }
      list.append(
          "      <DataArray type=\"Float32\" Name=\"%s\" format=\"appended\" offset=\"%s\"/>\n"
              .formatted(escape(array.getKey()), offset));
      offset += Long.BYTES + bytes;
    }
    String extent = "0 %s 0 %s 0 %s".formatted(grid.nx() - 1, grid.ny() - 1, grid.nz() - 1);
    String head =
        """
        <?xml version="1.0" encoding="UTF-8"?>
        <VTKFile type="ImageData" version="1.0" byte_order="LittleEndian" header_type="UInt64">
          <ImageData WholeExtent="%s" Origin="%s" Spacing="%s">
            <Piece Extent="%s"><PointData Scalars="%s">
        %s    </PointData></Piece>
          </ImageData>
          <AppendedData encoding="raw">_\
        """
            .formatted(
                extent,
                triple(grid.origin()),
                triple(grid.spacing()),
                extent,
                escape(arrays.firstEntry().getKey()),
                list);
    AtomicFile.write(
        file,
        out -> {
          out.write(head.getBytes(UTF_8));
          for (float[] values : arrays.values()) {
            out.write(
                ByteBuffer.allocate(Long.BYTES)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putLong(bytes)
                    .array());
            writeRows(out, grid, values);
          }
          out.write("\n  </AppendedData>\n</VTKFile>\n".getBytes(UTF_8));
        });
  }

  /** Writes a {@code .pvd} file. Call it after each frame to keep the series whole. */
  public static void writeSeries(Path file, List<Frame> frames) {
    StringBuilder xml =
        new StringBuilder(
            """
            <?xml version="1.0" encoding="UTF-8"?>
            <VTKFile type="Collection" version="1.0" byte_order="LittleEndian">
              <Collection>
            """);
    for (Frame frame : frames) {
      xml.append(
          "    <DataSet timestep=\"%s\" part=\"0\" file=\"%s\"/>\n"
              .formatted(frame.time(), escape(frame.file())));
    }
    AtomicFile.write(file, xml + "  </Collection>\n</VTKFile>\n");
  }

  private static void writeRows(OutputStream out, Grid grid, float[] values) throws IOException {
    float[] row = new float[grid.nx()];
    for (int first = 0; first < values.length; first += row.length) {
      System.arraycopy(values, first, row, 0, row.length);
      RawFloats.write(out, row);
    }
  }

  private static String triple(Position p) {
    return p.x() + " " + p.y() + " " + p.z();
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;")
        .replaceAll("\\p{Cntrl}", " ");
  }
}
