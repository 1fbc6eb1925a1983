package org.stoneley.formats.internal.netcdf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.stoneley.formats.internal.netcdf.NetCdf.Variable;

/** Writes the 64-bit offset format. */
final class ClassicWriter {
  private ClassicWriter() {}

  static void write(NetCdf file, OutputStream stream) throws IOException {
    DataOutputStream sizing = new DataOutputStream(OutputStream.nullOutputStream());
    header(file, sizing, 0);
    DataOutputStream out = new DataOutputStream(stream);
    header(file, out, sizing.size());
    for (Variable variable : file.variables()) {
      for (float value : variable.values()) {
        out.writeFloat(value);
      }
    }
  }

  private static void header(NetCdf file, DataOutputStream out, long dataStart) throws IOException {
    out.writeBytes("CDF\2");
    out.writeInt(0);
    List<String> dimensions =
        file.variables().stream().flatMap(v -> v.dimensions().stream()).distinct().toList();
    out.writeInt(NetCdf.DIMENSIONS);
    out.writeInt(dimensions.size());
    for (String dimension : dimensions) {
      text(out, dimension);
      out.writeInt(file.variable(dimension).orElseThrow().values().length);
    }
    attributes(out, file.attributes());
    out.writeInt(NetCdf.VARIABLES);
    out.writeInt(file.variables().size());
    long begin = dataStart;
    for (Variable variable : file.variables()) {
      text(out, variable.name());
      out.writeInt(variable.dimensions().size());
      for (String dimension : variable.dimensions()) {
        out.writeInt(dimensions.indexOf(dimension));
      }
      attributes(out, variable.attributes());
      int bytes = Math.multiplyExact(Float.BYTES, variable.values().length);
      out.writeInt(NetCdf.FLOAT);
      out.writeInt(bytes);
      out.writeLong(begin);
      begin += bytes;
    }
  }

  private static void attributes(DataOutputStream out, Map<String, String> attributes)
      throws IOException {
    out.writeInt(attributes.isEmpty() ? 0 : NetCdf.ATTRIBUTES);
    out.writeInt(attributes.size());
    for (Map.Entry<String, String> attribute : new TreeMap<>(attributes).entrySet()) {
      text(out, attribute.getKey());
      out.writeInt(NetCdf.CHAR);
      text(out, attribute.getValue());
    }
  }

  private static void text(DataOutputStream out, String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    out.writeInt(bytes.length);
    out.write(Arrays.copyOf(bytes, (bytes.length + 3) / 4 * 4));
  }
}
