package org.stoneley.formats.internal.vtk;

import java.nio.file.Path;
import java.util.List;
import java.util.SequencedMap;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.formats.internal.io.Xml;
import org.stoneley.formats.internal.trace.TracePosition;

/** VTK's XML files of images and of cells, and the collection that makes them a time series. */
public final class Vtk {
  private Vtk() {}

  /** Evenly spaced points. A count of 1 makes a slice. */
  public record Grid(TracePosition origin, TracePosition spacing, int nx, int ny, int nz) {
    long points() {
      return (long) nx * ny * nz;
    }
  }

  /** One image of a series. {@code file} is relative to the series, with forward slashes. */
  public record Frame(double time, String file) {}

  /** The cells that can be written, with their numbers in the format. */
  public enum CellType {
    QUADRANGLE(9, 4),
    TETRAHEDRON(10, 4),
    HEXAHEDRON(12, 8),
    TRIQUADRATIC_HEXAHEDRON(29, 27);

    private final int code;
    private final int nodes;

    CellType(int code, int nodes) {
      this.code = code;
      this.nodes = nodes;
    }
  }

  /** Writes a {@code .vti} file. Each named array runs x fastest, then y. */
  public static void writeImage(Path file, Grid grid, SequencedMap<String, float[]> arrays) {
    Appended data = new Appended();
    String extent = "0 %s 0 %s 0 %s".formatted(grid.nx() - 1, grid.ny() - 1, grid.nz() - 1);
    data.write(
        file,
        "ImageData",
        """
          <ImageData WholeExtent="%s" Origin="%s" Spacing="%s">
            <Piece Extent="%s">%s</Piece>
          </ImageData>
        """
            .formatted(
                extent,
                triple(grid.origin()),
                triple(grid.spacing()),
                extent,
                values(data, "PointData", grid.points(), arrays)));
  }

  /**
   * Writes a {@code .vtu} file of cells of one type.
   *
   * @param nodes each cell's points, in VTK's order
   * @param onPoints whether the arrays have a value for each point, or else for each cell
   */
  public static void writeCells(
      Path file,
      CellType type,
      double[] xyz,
      int[] nodes,
      boolean onPoints,
      SequencedMap<String, float[]> arrays) {
    Appended data = new Appended();
    int points = xyz.length / 3;
    int cells = nodes.length / type.nodes;
    data.write(
        file,
        "UnstructuredGrid",
        """
          <UnstructuredGrid><Piece NumberOfPoints="%s" NumberOfCells="%s">
            <Points>%s</Points>
            <Cells>%s%s%s</Cells>
            %s
          </Piece></UnstructuredGrid>
        """
            .formatted(
                points,
                cells,
                data.add(
                    "Float64",
                    "NumberOfComponents=\"3\"",
                    xyz.length,
                    (out, n) -> out.putDouble(xyz[n])),
                data.add(
                    "Int32",
                    "Name=\"connectivity\"",
                    nodes.length,
                    (out, n) -> out.putInt(nodes[n])),
                data.add(
                    "Int32",
                    "Name=\"offsets\"",
                    cells,
                    (out, n) -> out.putInt((n + 1) * type.nodes)),
                data.add("UInt8", "Name=\"types\"", cells, (out, _) -> out.put((byte) type.code)),
                values(
                    data, onPoints ? "PointData" : "CellData", onPoints ? points : cells, arrays)));
  }

  private static String values(
      Appended data, String tag, long count, SequencedMap<String, float[]> arrays) {
    if (arrays.isEmpty()) {
      return "";
    }
    StringBuilder xml =
        new StringBuilder(
            "<%s Scalars=\"%s\">\n".formatted(tag, escape(arrays.firstEntry().getKey())));
    arrays.forEach((name, values) -> {
      if (values.length != count) {
        throw new IllegalArgumentException(name + " does not fit the grid");
      }
      xml.append("      ")
          .append(
              data.add(
                  "Float32",
                  "Name=\"" + escape(name) + "\"",
                  values.length,
                  (out, n) -> out.putFloat(values[n])))
          .append('\n');
    });
    return xml + "    </" + tag + ">";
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

  private static String triple(TracePosition p) {
    return p.x() + " " + p.y() + " " + p.z();
  }

  private static String escape(String text) {
    return Xml.legal(text)
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }
}
