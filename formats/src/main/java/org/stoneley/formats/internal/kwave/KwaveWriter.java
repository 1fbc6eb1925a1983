package org.stoneley.formats.internal.kwave;

import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.Draft;
import org.stoneley.formats.internal.hdf5.Hdf5Output;
import org.stoneley.formats.internal.hdf5.Hdf5Output.Entry;

/**
 * Writes an HDF5 output or checkpoint file in k-Wave's format, version 1.2. Lengths are in HDF5's
 * order, slowest first.
 */
public final class KwaveWriter implements AutoCloseable {
  private final Hdf5Output file = new Hdf5Output();
  private final List<Runnable> constants = new ArrayList<>();
  private final Map<String, String> header = new HashMap<>();
  private Path path = Path.of("");
  private @Nullable Draft draft;

  /** A file of a type such as {@code output}. */
  public KwaveWriter(String type, String description) {
    header.put("created_by", "Stoneley");
    header.put(
        "creation_date",
        LocalDateTime.now(ZoneId.systemDefault())
            .format(DateTimeFormatter.ofPattern("dd/MM/yy, HH:mm:ss")));
    header.put("file_description", description);
    header.put("file_type", type);
    header.put("major_version", "1");
    header.put("minor_version", "2");
  }

  public void attribute(String name, String value) {
    header.put(name, value);
  }

  /** Declares floats that will be written later. */
  public Entry floats(String name, long... lengths) {
    return file.declare(name, false, Map.of("data_type", "float", "domain_type", "real"), lengths);
  }

  public void floats(String name, float[] values, long... lengths) {
    Entry entry = floats(name, lengths);
    constants.add(() -> file.write(entry, 0, values, values.length));
  }

  public void scalar(String name, double value) {
    floats(name, new float[] {(float) value}, 1, 1, 1);
  }

  /** Declares integers, whose values are asked for when the file is finished. */
  public void integers(String name, Supplier<long[]> values, long... lengths) {
    Entry entry =
        file.declare(name, true, Map.of("data_type", "long", "domain_type", "real"), lengths);
    constants.add(() -> file.write(entry, values.get()));
  }

  public void integer(String name, long value) {
    integers(name, () -> new long[] {value}, 1, 1, 1);
  }

  /** The size of the datasets so far. */
  public long bytes() {
    return file.bytes();
  }

  /** Starts a new file, which has a hidden name until it is finished. */
  public void create(Path path) {
    this.path = path;
    draft = Draft.ofFile(path);
    file.open(draft.path(), false);
  }

  /** Goes on with a file that was finished with the same declarations. */
  public void reopen(Path path) {
    this.path = path;
    file.open(path, true);
  }

  public void write(Entry entry, long first, float[] values, int count) {
    file.write(entry, first, values, count);
  }

  /** Makes the file whole, with a level of compression from 0 to 9. Only 0 can be reopened. */
  public void finish(int compression) {
    constants.forEach(Runnable::run);
    if (compression > 0) {
      try (Draft packed = Draft.ofFile(path, ".packed")) {
        file.copyDeflated(packed.path(), compression, header);
        packed.publish();
      }
    } else {
      file.finish(header);
      if (draft != null) {
        draft.publish();
        draft = null;
      }
    }
  }

  /** Discards a new file that was not finished. */
  @Override
  public void close() {
    file.close();
    if (draft != null) {
      draft.close();
    }
  }
}
