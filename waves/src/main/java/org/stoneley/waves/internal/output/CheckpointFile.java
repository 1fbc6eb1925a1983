package org.stoneley.waves.internal.output;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.stoneley.base.internal.Numbers.show;
import static org.stoneley.base.internal.Numbers.showBytes;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.RawFloats;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/**
 * The checkpoint format, which docs/reference/output.md lays out. An instance has passed its
 * checksum.
 */
public final class CheckpointFile {
  private static final int VERSION = 2;
  private static final byte[] MAGIC = "STNLYCKP".getBytes(US_ASCII);

  /** Reads and writes the header. */
  public static final JsonMapper JSON =
      JsonMapper.builder().propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE).build();

  /** A field's name and its index ranges, as x0, x1, y0, y1, z0, z1. */
  public record Layout(String name, List<Integer> box) {}

  /**
   * The JSON that precedes the samples.
   *
   * @param plan as in {@code run.json}, so that a release that plans otherwise can still tell what
   *     the fields mean
   * @param arrays the length of each array after the fields. Absent in version 1
   * @param run the settings and the earlier passes, which the arrays belong to. Absent in version 1
   */
  public record Header(
      String release,
      String caseFile,
      String caseDigest,
      String planDigest,
      String method,
      JsonNode plan,
      int checkpointEvery,
      long points,
      int step,
      int steps,
      double time,
      double loopSeconds,
      int channels,
      List<Layout> fields,
      @Nullable List<Integer> arrays,
      @Nullable JsonNode run) {

    public Header {
      run = run == null || !run.isObject() ? null : run;
    }

    /** The choices that a resumed run must repeat. */
    public String describePlan() {
      return "tolerance %s, spacing %s m, order %s, time step %s s"
          .formatted(
              show(plan.path("tolerance").asDouble()),
              show(plan.path("spacing").asDouble()),
              plan.path("order").asInt(),
              show(plan.path("time_step").asDouble()));
    }
  }

  private final Path path;
  private final int version;
  private final Header header;
  private final long dataOffset;

  private CheckpointFile(Path path, int version, Header header, long dataOffset) {
    this.version = version;
    this.path = path;
    this.header = header;
    this.dataOffset = dataOffset;
  }

  public Header header() {
    return header;
  }

  public static List<Layout> layoutOf(List<Field> state) {
    return state.stream()
        .map(field -> {
          Box b = field.shape().box();
          return new Layout(field.name(), List.of(b.x0(), b.x1(), b.y0(), b.y1(), b.z0(), b.z1()));
        })
        .toList();
  }

  /** Replaces the file in one step, once the new one is whole and on the disk. */
  public static void write(
      Path path, Header header, float[][] raw, List<Field> state, List<float[]> arrays) {
    byte[] json = JSON.writeValueAsBytes(header);
    AtomicFile.write(
        path,
        stream -> {
          CheckedOutputStream out = new CheckedOutputStream(stream, new CRC32C());
          out.write(MAGIC);
          writeInt(out, VERSION);
          writeInt(out, json.length);
          out.write(json);
          byte[] row = new byte[header.step() * Float.BYTES];
          for (float[] channel : raw) {
            view(row).asFloatBuffer().put(channel, 0, header.step());
            out.write(row);
          }
          for (Field field : state) {
            eachPlane(
                field,
                (plane, values, bytes) -> {
                  field.read(plane, values);
                  view(bytes).asFloatBuffer().put(values);
                  out.write(bytes);
                });
          }
          for (float[] array : arrays) {
            RawFloats.write(out, array);
          }
          writeInt(stream, (int) out.getChecksum().getValue());
        });
  }

  public static boolean isCheckpoint(Path path) {
    try (InputStream in = Files.newInputStream(path)) {
      return Arrays.equals(in.readNBytes(MAGIC.length), MAGIC);
    } catch (IOException e) {
      return false;
    }
  }

  /** Reads the header, after a pass over the whole file for its checksum. */
  public static CheckpointFile open(Path path) {
    try (CheckedInputStream checked =
            new CheckedInputStream(Files.newInputStream(path), new CRC32C());
        DataInputStream in = new DataInputStream(checked)) {
      if (!Arrays.equals(in.readNBytes(MAGIC.length), MAGIC)) {
        throw damaged(path, "it does not start as a checkpoint does");
      }
      int version = Integer.reverseBytes(in.readInt());
      if (version < 1 || version > VERSION) {
        throw new BadInputException(
            "%s: this checkpoint has version %s, and this Stoneley reads up to version %s. Use the Stoneley that wrote it."
                .formatted(path, version, VERSION));
      }
      int length = Integer.reverseBytes(in.readInt());
      if (length < 0 || length > Files.size(path)) {
        throw damaged(path, "its header has an impossible length");
      }
      byte[] json = new byte[length];
      in.readFully(json);
      long dataOffset = MAGIC.length + 2L * Integer.BYTES + length;
      byte[] block = new byte[1 << 16];
      for (long left = Files.size(path) - dataOffset - Integer.BYTES;
          left > 0;
          left -= block.length) {
        in.readFully(block, 0, (int) Math.min(left, block.length));
      }
      int sum = (int) checked.getChecksum().getValue();
      if (sum != Integer.reverseBytes(in.readInt())) {
        throw damaged(path, "its checksum does not match");
      }
      return new CheckpointFile(path, version, JSON.readValue(json, Header.class), dataOffset);
    } catch (EOFException e) {
      throw damaged(path, "it is cut short");
    } catch (IOException | JacksonException e) {
      throw damaged(path, "it cannot be read: " + e.getMessage());
    }
  }

  /** Fills the first columns of the raw samples, and fields that lie as the header says. */
  public void load(float[][] raw, List<Field> state) {
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(Files.newInputStream(path)))) {
      in.skipNBytes(dataOffset);
      byte[] row = new byte[header.step() * Float.BYTES];
      for (float[] channel : raw) {
        in.readFully(row);
        view(row).asFloatBuffer().get(channel, 0, header.step());
      }
      for (Field field : state) {
        eachPlane(
            field,
            (plane, values, bytes) -> {
              in.readFully(bytes);
              view(bytes).asFloatBuffer().get(values);
              field.write(plane, values);
            });
      }
    } catch (IOException e) {
      throw damaged(path, "it cannot be read: " + e.getMessage());
    }
  }

  /** The results of earlier passes. */
  public List<float[]> arrays() {
    List<Integer> lengths = Objects.requireNonNullElse(header.arrays(), List.of());
    try (FileChannel in = FileChannel.open(path)) {
      long values = lengths.stream().mapToLong(Integer::longValue).sum();
      in.position(in.size() - Integer.BYTES - Float.BYTES * values);
      InputStream stream = new BufferedInputStream(Channels.newInputStream(in));
      List<float[]> arrays = new ArrayList<>();
      for (int length : lengths) {
        float[] array = new float[length];
        for (int done = 0, count; done < length; done += count) {
          count = Math.min(length - done, 1 << 16);
          view(stream.readNBytes(count * Float.BYTES)).asFloatBuffer().get(array, done, count);
        }
        arrays.add(array);
      }
      return arrays;
    } catch (IOException e) {
      throw damaged(path, "it cannot be read: " + e.getMessage());
    }
  }

  public static SequencedMap<String, String> describe(Path path) {
    CheckpointFile file = open(path);
    Header header = file.header;
    SequencedMap<String, String> facts = new LinkedHashMap<>();
    facts.put("format", "Stoneley checkpoint, version " + file.version + ", checksum verified");
    facts.put("written by", "Stoneley " + header.release());
    facts.put("case", header.caseFile());
    facts.put("method", header.method());
    facts.put("plan", header.describePlan());
    if (header.run() != null) {
      facts.put("pass", Integer.toString(header.run().path("passes").size() + 1));
    }
    facts.put("points", Long.toString(header.points()));
    facts.put("step", header.step() + " of " + header.steps());
    facts.put("time", show(header.time()) + " s");
    facts.put("fields", Integer.toString(header.fields().size()));
    facts.put("size", showBytes(path.toFile().length()));
    return facts;
  }

  private interface PlaneCopy {
    void copy(Box plane, float[] values, byte[] bytes) throws IOException;
  }

  /** A plane at a time, so that a checkpoint needs no memory to speak of. */
  private static void eachPlane(Field field, PlaneCopy copy) throws IOException {
    Box box = field.shape().box();
    float[] values = new float[Math.multiplyExact(box.size(Axis.X), box.size(Axis.Y))];
    byte[] bytes = new byte[Math.multiplyExact(values.length, Float.BYTES)];
    for (int z = box.z0(); z < box.z1(); z++) {
      copy.copy(box.with(Axis.Z, z, z + 1), values, bytes);
    }
  }

  private static ByteBuffer view(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
  }

  private static void writeInt(OutputStream out, int value) throws IOException {
    new DataOutputStream(out).writeInt(Integer.reverseBytes(value));
  }

  private static BadInputException damaged(Path path, String how) {
    return new BadInputException(
        path
            + ": this checkpoint is damaged: "
            + how
            + ". Restore a copy, or start again with `force` in place of `resume`.");
  }
}
