package org.stoneley.formats.internal.javaseis;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.IntStream;
import org.stoneley.base.internal.Channels;
import org.stoneley.base.internal.Draft;
import org.stoneley.base.internal.Inputs;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.dataset.Framework;
import org.stoneley.formats.internal.dataset.Parset;
import org.stoneley.formats.internal.dataset.Schema;
import org.stoneley.formats.internal.dataset.TraceSource;

/** An open JavaSeis data set, whose extents have been checked against its trace map. */
public final class JavaSeisReader implements TraceSource {
  static final String MAP = "TraceMap";
  static final String STATUS = "Status.properties";
  static final String FOLDERS = "VirtualFolders.xml";

  private final Path set;
  private final FileProperties properties;
  private final Framework framework;
  private final Extents traces;
  private final Extents headers;

  public JavaSeisReader(Path set) {
    this.set = set;
    if (!Files.isRegularFile(set.resolve(FileProperties.FILE))) {
      throw new BadInputException(
          Files.exists(set)
              ? set
                  + " has no "
                  + FileProperties.FILE
                  + ". It is not a JavaSeis data set, or its writing was cut short."
              : set + ": no such data set. Check the path.");
    }
    properties = FileProperties.read(set);
    requireTraces();

    List<Path> folders = folders();
    traces = Extents.of(set, folders, Extents.TRACES);
    headers = schema().headerBytes() == 0 ? traces : Extents.of(set, folders, Extents.HEADERS);
    if (!properties.mapped()) {
      // With no trace map, only the extents can vouch for the number of frames.
      traces.requireByte(
          properties.frames() * properties.axes().getFirst().length() * schema().traceBytes() - 1);
    }
    framework = new Framework(properties.axes(), folds());
    traces.require(framework, schema().traceBytes());
    headers.require(framework, schema().headerBytes());
  }

  /** Whether a path is meant as a data set, by its name or by what it holds. */
  public static boolean isNamed(Path path) {
    return String.valueOf(path.getFileName()).toLowerCase(Locale.ROOT).endsWith(".js")
        || isAt(path);
  }

  /** Whether a file of this name, in a set's folder, is a part of the set. */
  public static boolean isOfSet(String name) {
    return name.matches(
        "\\.?(Trace(File|Headers|Map)|(FileProperties|VirtualFolders)\\.xml|(Name|Status)\\.properties)\\d*(\\.xml|\\.part)?");
  }

  /** Whether there is a set, once any that a killed job had renamed is put back. */
  public static boolean isAt(Path path) {
    Draft.recover(path);
    return Files.isRegularFile(path.resolve(FileProperties.FILE));
  }

  @Override
  public Path path() {
    return set;
  }

  @Override
  public Schema schema() {
    return properties.schema();
  }

  @Override
  public long traces() {
    return framework.traces();
  }

  @Override
  public Optional<Framework> framework() {
    return Optional.of(framework);
  }

  @Override
  public void read(long first, int count, ByteBuffer records, boolean samples) {
    Schema schema = schema();
    framework.forEachRun(
        first,
        count,
        (slot, before, run) -> {
          int start = before * schema.recordBytes();
          spread(headers, slot, run, schema.headerBytes(), records, start);
          if (samples) {
            spread(traces, slot, run, schema.traceBytes(), records, start + schema.headerBytes());
          }
        });
    for (int i = 0; i < count && properties.order().equals(ByteOrder.BIG_ENDIAN); i++) {
      turn(records, i * schema.recordBytes(), samples);
    }
  }

  @Override
  public void close() {
    traces.close();
    headers.close();
  }

  private void spread(
      Extents from, long slot, int count, int bytes, ByteBuffer records, int start) {
    ByteBuffer packed = from.buffer(count * bytes);
    from.move(slot * bytes, packed);
    for (int i = 0; i < count; i++) {
      records.put(start + i * schema().recordBytes(), packed, i * bytes, bytes);
    }
  }

  /** Makes a big-endian record little-endian. */
  private void turn(ByteBuffer records, int start, boolean samples) {
    Schema schema = schema();
    schema.fields().forEach(f -> reverse(records, start + f.offset(), f.count(), f.format().bytes));
    if (samples) {
      int floats = schema.encoding().floats(schema.sampleCount());
      reverse(records, start + schema.headerBytes(), floats, 4);
      reverse(
          records,
          start + schema.headerBytes() + 4 * floats,
          schema.traceBytes() / 2 - 2 * floats,
          2);
    }
  }

  private static void reverse(ByteBuffer bytes, int start, int count, int size) {
    for (int at = start; at < start + count * size; at += size) {
      for (int low = at, high = at + size - 1; low < high; low++, high--) {
        byte kept = bytes.get(low);
        bytes.put(low, bytes.get(high)).put(high, kept);
      }
    }
  }

  private void requireTraces() {
    Properties status = new Properties();
    if (Files.exists(set.resolve(STATUS))) {
      try (InputStream in = Files.newInputStream(set.resolve(STATUS))) {
        status.load(in);
      } catch (IOException e) {
        throw Inputs.unreadable(set.resolve(STATUS), e);
      } catch (IllegalArgumentException e) {
        throw new BadInputException(set.resolve(STATUS) + " is damaged. Copy it again.", e);
      }
    }
    if (status.getProperty("HasTraces", "true").strip().equalsIgnoreCase("false")) {
      throw new BadInputException(
          set.resolve(STATUS) + " says that the data set has no traces. Write it again.");
    }
  }

  private int[] folds() {
    int full = (int) properties.axes().getFirst().length();
    if (!properties.mapped()) {
      return IntStream.generate(() -> full).limit(properties.frames()).toArray();
    }
    Path file = set.resolve(MAP);
    try (FileChannel channel = FileChannel.open(file)) {
      if (channel.size() < 4L * properties.frames()) {
        throw new BadInputException(
            "%s is short: it has %s bytes, and %s frames need 4 each. Copy it again."
                .formatted(file, channel.size(), properties.frames()));
      }
      ByteBuffer bytes = ByteBuffer.allocate(4 * properties.frames()).order(properties.order());
      Channels.read(channel, 0, bytes);
      int[] folds = new int[properties.frames()];
      bytes.flip().asIntBuffer().get(folds);
      for (int frame = 0; frame < folds.length; frame++) {
        if (folds[frame] < 0 || folds[frame] > full) {
          throw new BadInputException(
              "%s gives frame %s a fold of %s, and a frame holds 0 to %s. Copy it again."
                  .formatted(file, frame + 1, folds[frame], full));
        }
      }
      return folds;
    } catch (IOException e) {
      throw Inputs.unreadable(file, e);
    }
  }

  /** Secondary storage repeats the set's path from a root that the set does not record. */
  private List<Path> folders() {
    List<Path> folders = new ArrayList<>(List.of(set));
    if (!Files.exists(set.resolve(FOLDERS))) {
      return folders;
    }
    Parset listed = Parset.read(set.resolve(FOLDERS));
    Path whole = set.toAbsolutePath().normalize();
    for (int i = 0; listed.has("FILESYSTEM-" + i); i++) {
      String root =
          String.join(" ", listed.values("FILESYSTEM-" + i)).replaceFirst(",[A-Z_]+$", "");
      IntStream.range(0, root.equals(".") ? 0 : whole.getNameCount())
          .mapToObj(from -> set.resolve(root).resolve(whole.subpath(from, whole.getNameCount())))
          .filter(Files::isDirectory)
          .findFirst()
          .ifPresent(folders::add);
    }
    return folders;
  }
}
