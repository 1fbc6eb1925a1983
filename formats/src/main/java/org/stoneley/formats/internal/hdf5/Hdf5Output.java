package org.stoneley.formats.internal.hdf5;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.Channels;
import org.stoneley.formats.BadInputException;

/**
 * An HDF5 file whose datasets are declared first, and then written in any order and in pieces.
 *
 * <p>Each lies in one piece at a place that the declarations fix, and the headers follow them all.
 * So a later run that declares the same can go on writing it. jHDF writes only what fits in memory.
 */
public final class Hdf5Output implements AutoCloseable {
  /**
   * A dataset of float32 or of uint64.
   *
   * @param path its name, or that of a group, a slash and its name
   * @param lengths slowest first
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Entry(
      String path, boolean integers, long[] lengths, Map<String, String> attributes, long address) {
    int valueBytes() {
      return integers ? Long.BYTES : Float.BYTES;
    }

    long bytes() {
      return LongStream.of(lengths).reduce(valueBytes(), Math::multiplyExact);
    }
  }

  private final List<Entry> entries = new ArrayList<>();
  private long end = Structures.SUPERBLOCK_BYTES;
  private Path path = Path.of("");
  private @Nullable FileChannel file;
  private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN);

  /**
   * Adds a dataset.
   *
   * @throws ArithmeticException if the file's size overflows
   */
  public Entry declare(
      String path, boolean integers, Map<String, String> attributes, long... lengths) {
    entries.add(new Entry(path, integers, lengths.clone(), attributes, end));
    end = Math.addExact(end, entries.getLast().bytes());
    return entries.getLast();
  }

  /** The size of the file, but for its headers. */
  public long bytes() {
    return end;
  }

  /** Opens a new file, or one with the same declarations to go on with. */
  public void open(Path path, boolean resumes) {
    this.path = path;
    try {
      file =
          FileChannel.open(
              path,
              resumes ? StandardOpenOption.READ : StandardOpenOption.CREATE,
              StandardOpenOption.READ,
              StandardOpenOption.WRITE);
      if (Channels.isLockedElsewhere(file)) {
        throw new BadInputException(
            path + " is being written by another run. Wait for it, or give another name.");
      }
      if (!resumes) {
        file.truncate(0);
      }
    } catch (IOException e) {
      throw Channels.unwritable(path, e);
    }
  }

  /** Writes the start of an array to a dataset, from a place counted with its last axis fastest. */
  public void write(Entry entry, long first, float[] values, int count) {
    for (int done = 0, run; done < count; done += run) {
      run = Math.min(count - done, buffer.capacity() / Float.BYTES);
      buffer.clear().asFloatBuffer().put(values, done, run);
      put(entry.address + (first + done) * Float.BYTES, buffer.limit(run * Float.BYTES));
    }
  }

  public void write(Entry entry, long... values) {
    put(entry.address, new Hdf5Bytes().add(Long.BYTES, values).buffer());
  }

  /** Writes the headers, which makes the file whole and lasting. */
  public void finish(Map<String, String> attributes) {
    finish(attributes, entry -> Structures.contiguous(entry.address, entry.bytes()), entries);
  }

  /** Writes a whole copy whose datasets, but for scalars, are deflated at a level from 1 to 9. */
  public void copyDeflated(Path to, int level, Map<String, String> attributes) {
    try (Hdf5Output copy = new Hdf5Output()) {
      copy.open(to, false);
      copy.finish(attributes, entry -> new Deflation(this, copy, level).store(entry), entries);
    }
  }

  private void finish(
      Map<String, String> attributes, Function<Entry, Hdf5Bytes> storage, List<Entry> all) {
    Map<String, Long> root = new TreeMap<>();
    Map<String, Map<String, Long>> groups = new TreeMap<>();
    for (Entry entry : all) {
      int slash = entry.path.indexOf('/');
      Map<String, Long> links =
          slash < 0
              ? root
              : groups.computeIfAbsent(entry.path.substring(0, slash), _ -> new LinkedHashMap<>());
      links.put(
          entry.path.substring(slash + 1),
          append(Structures.dataset(entry, storage.apply(entry)).buffer()));
    }
    groups.forEach(
        (name, links) -> root.put(name, append(Structures.group(links, Map.of()).buffer())));
    long address = append(Structures.group(root, attributes).buffer());
    put(0, Structures.superblock(address, end).buffer());
    try {
      channel().truncate(end).force(false);
    } catch (IOException e) {
      throw Channels.unwritable(path, e);
    }
  }

  /** Adds to the end of the file, and returns the address. */
  long append(ByteBuffer bytes) {
    long address = end;
    end += bytes.remaining();
    put(address, bytes);
    return address;
  }

  ByteBuffer get(long address, int count) {
    ByteBuffer bytes = ByteBuffer.allocate(count);
    try {
      Channels.read(channel(), address, bytes);
    } catch (IOException e) {
      throw Channels.unwritable(path, e);
    }
    return bytes.flip();
  }

  private void put(long address, ByteBuffer bytes) {
    try {
      Channels.write(channel(), address, bytes);
    } catch (IOException e) {
      throw Channels.unwritable(path, e);
    }
  }

  private FileChannel channel() {
    return Objects.requireNonNull(file, "The file is not open");
  }

  @Override
  public void close() {
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw Channels.unwritable(path, e);
    }
  }
}
