package org.stoneley.formats.internal.javaseis;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.base.internal.Channels;
import org.stoneley.base.internal.Inputs;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.dataset.Framework;
import org.stoneley.formats.internal.dataset.Parset;

/**
 * The traces or the headers of a JavaSeis data set: one stream of bytes, kept as numbered files of
 * one size, which JavaSeis calls extents. It opens one of them at a time.
 */
final class Extents implements AutoCloseable {
  static final String TRACES = "TraceFile";
  static final String HEADERS = "TraceHeaders";

  private final List<Path> folders;
  private final String name;
  private final long size;
  private final boolean writing;
  private @Nullable FileChannel channel;
  private long open = -1;
  private ByteBuffer buffer = ByteBuffer.allocate(0);
  private final Set<Long> written = new HashSet<>();

  /** Files are sought in each folder in turn, and made in the first. */
  Extents(List<Path> folders, String name, long size, boolean writing) {
    this.folders = folders;
    this.name = name;
    this.size = size;
    this.writing = writing;
  }

  /** The extents that a data set describes in NAME.xml. */
  static Extents of(Path set, List<Path> folders, String name) {
    Parset manager = Parset.read(set.resolve(name + ".xml"));
    String stem = manager.has("VFIO_EXTNAME") ? manager.text("VFIO_EXTNAME", 0) : name;
    if (!stem.matches("\\w+")) {
      throw manager.error("VFIO_EXTNAME", "is not a plain name");
    }
    return new Extents(folders, stem, manager.whole("VFIO_EXTSIZE", 0, 1, Long.MAX_VALUE), false);
  }

  /** Refuses, by name, a file that lacks part of the live traces. Others may be absent. */
  void require(Framework frames, int recordBytes) {
    SortedMap<Long, Long> needed = new TreeMap<>();
    for (int frame = 0; frame < frames.frames(); frame++) {
      long start = frame * frames.axes().getFirst().length() * recordBytes;
      long end = start + (long) frames.fold(frame) * recordBytes;
      for (long extent = start / size; end > start && extent * size < end; extent++) {
        if (needed.put(extent, Math.min(size, end - extent * size)) == null
            && !Files.isRegularFile(file(extent))) {
          throw new BadInputException(
              file(extent)
                  + " is missing, and the trace map says that it holds traces. Restore it, or copy the data set again.");
        }
      }
    }
    needed.forEach((extent, bytes) -> {
      long found = file(extent).toFile().length();
      if (found < bytes) {
        throw new BadInputException(
            "%s is short: it has %s bytes, and its traces need %s. Copy it again."
                .formatted(file(extent), found, bytes));
      }
    });
  }

  /** Refuses a stream that ends before this position. */
  void requireByte(long position) {
    Path last = file(position / size);
    if (last.toFile().length() <= position % size) {
      throw new BadInputException(
          last
              + " is missing or short, and AxisLengths says that it holds traces. Copy the data set again.");
    }
  }

  /** A buffer of this length, good until the next call. */
  ByteBuffer buffer(int bytes) {
    buffer = buffer.capacity() < bytes ? ByteBuffer.allocate(bytes) : buffer;
    return buffer.clear().limit(bytes);
  }

  /** Reads or writes the buffer, from 0 to its limit. */
  void move(long position, ByteBuffer bytes) {
    for (int done = 0; done < bytes.limit(); ) {
      long extent = (position + done) / size;
      long within = (position + done) % size;
      ByteBuffer part = bytes.slice(done, (int) Math.min(bytes.limit() - done, size - within));
      try {
        if (writing) {
          Channels.write(channel(extent), within, part);
          written.add(extent);
        } else {
          Channels.read(channel(extent), within, part);
        }
      } catch (IOException e) {
        throw failure(extent, e);
      }
      done += part.limit();
    }
  }

  void sync() {
    for (long extent : written) {
      try {
        channel(extent).force(true);
      } catch (IOException e) {
        throw failure(extent, e);
      }
    }
  }

  /**
   * Describes a stream of this length, and gives each file its full size, as other readers expect.
   */
  void finish(long total) {
    long count = Math.ceilDiv(total, size);
    for (long extent = 0; extent < count; extent++) {
      try (RandomAccessFile file = new RandomAccessFile(file(extent).toFile(), "rw")) {
        file.setLength(Math.min(size, total - extent * size));
      } catch (IOException e) {
        throw failure(extent, e);
      }
    }
    Parset manager =
        Parset.named("ExtentManager")
            .with("VFIO_VERSION", "string", "2006.2")
            .with("VFIO_EXTSIZE", "long", size)
            .with("VFIO_MAXFILE", "int", count)
            .with("VFIO_MAXPOS", "long", total)
            .with("VFIO_EXTNAME", "string", name)
            .with("VFIO_POLICY", "string", "RANDOM");
    AtomicFile.write(folders.getFirst().resolve(name + ".xml"), manager.toXml());
  }

  @Override
  public void close() {
    try {
      if (channel != null) {
        channel.close();
      }
    } catch (IOException e) {
      throw failure(open, e);
    }
  }

  private FileChannel channel(long extent) throws IOException {
    if (channel == null || extent != open) {
      close();
      channel =
          writing
              ? FileChannel.open(file(extent), StandardOpenOption.CREATE, StandardOpenOption.WRITE)
              : FileChannel.open(file(extent));
      open = extent;
    }
    return channel;
  }

  private Path file(long extent) {
    return folders.stream()
        .map(folder -> folder.resolve(name + extent))
        .filter(Files::exists)
        .findFirst()
        .orElse(folders.getFirst().resolve(name + extent));
  }

  private RuntimeException failure(long extent, IOException e) {
    return writing ? Channels.unwritable(file(extent), e) : Inputs.unreadable(file(extent), e);
  }
}
