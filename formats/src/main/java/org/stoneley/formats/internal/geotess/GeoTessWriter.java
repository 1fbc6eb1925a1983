package org.stoneley.formats.internal.geotess;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.formats.internal.geotess.GeoTessModel.Layer;
import org.stoneley.formats.internal.geotess.GeoTessModel.Profile;

/** Writes binary GeoTess models of format 2, with the grid inside and one level a tessellation. */
public final class GeoTessWriter {
  private static final int FORMAT = 2;
  private static final String PROGRAM = "Stoneley";

  /** Equal models make equal files. */
  private static final String DATE = "undated";

  private GeoTessWriter() {}

  public static void write(Path file, GeoTessModel model) {
    AtomicFile.write(file, stream -> write(new DataOutputStream(stream), model));
  }

  private static void write(DataOutputStream out, GeoTessModel model) throws IOException {
    out.writeBytes(GeoTessReader.MODEL);
    out.writeInt(FORMAT);
    texts(out, PROGRAM, DATE, model.shape(), model.description());
    texts(out, String.join(";", model.attributes()), String.join(";", model.units()));
    texts(out, String.join(";", model.layers().stream().map(Layer::name).toList()), "FLOAT");
    out.writeInt(model.grid().vertexCount());
    for (Layer layer : model.layers()) {
      out.writeInt(layer.tessellation());
    }
    for (Profile[] column : model.profiles()) {
      for (Profile profile : column) {
        write(out, profile, model.attributes().size());
      }
    }
    String id = id(model.grid());
    texts(out, "*", id);
    out.writeBytes(GeoTessReader.GRID);
    out.writeInt(FORMAT);
    texts(out, PROGRAM, DATE, id);
    write(out, model.grid());
  }

  private static void write(DataOutputStream out, Profile profile, int attributes)
      throws IOException {
    float[] radii = profile.radii();
    boolean empty = profile.values().length == 0;
    boolean thin = !empty && radii[0] == radii[radii.length - 1];
    out.writeByte(empty ? 0 : thin ? 1 : 3);
    if (!empty && !thin) {
      out.writeInt(radii.length);
    }
    for (int i = 0; i < (thin ? 1 : radii.length); i++) {
      out.writeFloat(radii[i]);
      for (int k = 0; !empty && k < attributes; k++) {
        out.writeFloat(profile.values()[i * attributes + k]);
      }
    }
  }

  private static void write(DataOutputStream out, GeoTessGrid grid) throws IOException {
    List<int[]> levels = grid.tessellations();
    out.writeInt(levels.size());
    out.writeInt(levels.size());
    out.writeInt(levels.stream().mapToInt(corners -> corners.length / 3).sum());
    out.writeInt(grid.vertexCount());
    for (int i = 0; i < levels.size(); i++) {
      out.writeInt(i);
      out.writeInt(i + 1);
    }
    int triangles = 0;
    for (int[] corners : levels) {
      out.writeInt(triangles);
      triangles += corners.length / 3;
      out.writeInt(triangles);
    }
    for (double coordinate : grid.vertices()) {
      out.writeDouble(coordinate);
    }
    for (int[] corners : levels) {
      for (int corner : corners) {
        out.writeInt(corner);
      }
    }
  }

  /**
   * GeoTess reuses a grid that it has seen under the same ID, so the ID must follow the content.
   */
  private static String id(GeoTessGrid grid) throws IOException {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      write(
          new DataOutputStream(new DigestOutputStream(OutputStream.nullOutputStream(), digest)),
          grid);
      return HexFormat.of().withUpperCase().formatHex(digest.digest(), 0, 16);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every Java has SHA-256", e);
    }
  }

  private static void texts(DataOutputStream out, String... texts) throws IOException {
    for (String text : texts) {
      byte[] bytes = text.getBytes(UTF_8);
      out.writeInt(bytes.length);
      out.write(bytes);
    }
  }
}
