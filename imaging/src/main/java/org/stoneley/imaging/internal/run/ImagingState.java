package org.stoneley.imaging.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.base.internal.Inputs;
import org.stoneley.formats.BadInputException;
import tools.jackson.databind.json.JsonMapper;

/**
 * All that a job has found so far: a record of plain values as JSON, and arrays by name. A job
 * resumes from it, and its results are made from the last one.
 *
 * <p>The file is big-endian. It has the mark and the version, the fingerprint, the JSON, and the
 * count of the arrays. Each then has its name, its length and its values. A CRC-32 of all that ends
 * the file.
 */
public record ImagingState(String json, SortedMap<String, float[]> arrays) implements Serializable {
  private static final String MARK = "STONELEY IMAGING";
  private static final int VERSION = 1;

  /** The values that are converted at once. */
  private static final int BLOCK = 1 << 16;

  static ImagingState of(Record values, Map<String, float[]> arrays) {
    return new ImagingState(JsonMapper.shared().writeValueAsString(values), new TreeMap<>(arrays));
  }

  public <T extends Record> T values(Class<T> type) {
    return JsonMapper.shared().readValue(json, type);
  }

  public float[] array(String name) {
    return Objects.requireNonNull(arrays.get(name), name);
  }

  void write(Path file, String fingerprint) {
    AtomicFile.write(
        file,
        stream -> {
          var checked = new CheckedOutputStream(stream, new CRC32());
          var out = new DataOutputStream(checked);
          out.writeUTF(MARK);
          out.writeInt(VERSION);
          out.writeUTF(fingerprint);
          writeBlock(out, json.getBytes(UTF_8));
          out.writeInt(arrays.size());
          for (Map.Entry<String, float[]> array : arrays.entrySet()) {
            out.writeUTF(array.getKey());
            out.writeInt(array.getValue().length);
            for (int first = 0; first < array.getValue().length; first += BLOCK) {
              int count = Math.min(BLOCK, array.getValue().length - first);
              ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * count);
              bytes.asFloatBuffer().put(array.getValue(), first, count);
              out.write(bytes.array());
            }
          }
          out.writeLong(checked.getChecksum().getValue());
        });
  }

  private static void writeBlock(DataOutputStream out, byte[] bytes) throws IOException {
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  /** Nothing if the file is of another case or of other settings. */
  static Optional<ImagingState> read(Path file, String fingerprint) {
    long size = Inputs.size(file);
    try (var checked =
        new CheckedInputStream(new BufferedInputStream(Files.newInputStream(file)), new CRC32())) {
      var in = new DataInputStream(checked);
      if (!in.readUTF().equals(MARK) || in.readInt() != VERSION) {
        throw new IOException("it is not of this release");
      }
      boolean same = in.readUTF().equals(fingerprint);
      String json = new String(in.readNBytes(length(in, size)), UTF_8);
      SortedMap<String, float[]> arrays = new TreeMap<>();
      for (int left = length(in, size); left > 0; left--) {
        String name = in.readUTF();
        float[] values = new float[length(in, size / Float.BYTES)];
        for (int first = 0; first < values.length; first += BLOCK) {
          byte[] bytes = new byte[Float.BYTES * Math.min(BLOCK, values.length - first)];
          in.readFully(bytes);
          ByteBuffer.wrap(bytes).asFloatBuffer().get(values, first, bytes.length / Float.BYTES);
        }
        arrays.put(name, values);
      }
      if (checked.getChecksum().getValue() != in.readLong()) {
        throw new IOException("it is damaged");
      }
      return Optional.of(new ImagingState(json, arrays)).filter(_ -> same);
    } catch (IOException e) {
      throw new BadInputException(
          "%s cannot be resumed: %s. Start again with `force` in place of `resume`."
              .formatted(file, e instanceof EOFException ? "it is cut short" : Inputs.reason(e)),
          e);
    }
  }

  private static int length(DataInputStream in, long most) throws IOException {
    int length = in.readInt();
    if (length < 0 || length > most) {
      throw new IOException("it is damaged");
    }
    return length;
  }
}
