package org.stoneley.parallel.internal.journal;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.CRC32C;
import org.stoneley.base.internal.Channels;
import org.stoneley.formats.BadInputException;

/**
 * A file of records that is only ever added to. Each has its length and its checksum, so reading
 * ends before one that a kill has cut short, and writing goes on from there.
 */
final class TaskJournal implements AutoCloseable {
  private static final long MAGIC = 0x53544E4C5954534BL; // STNLYTSK
  private static final int PREFIX_BYTES = 2 * Integer.BYTES;

  /** Results are plain values, so a file that names any other class is not a journal. */
  private static final ObjectInputFilter VALUES =
      ObjectInputFilter.Config.createFilter(
          "org.stoneley.**;java.lang.*;java.util.*;java.time.*;!*");

  /**
   * Reads a record. The first journals named their header's class in the package of the commands.
   */
  private static final class Records extends ObjectInputStream {
    Records(InputStream in) throws IOException {
      super(in);
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass type)
        throws IOException, ClassNotFoundException {
      return type.getName().equals("org.stoneley.cli.ResumableJob$Header")
          ? ResumableJob.Header.class
          : super.resolveClass(type);
    }
  }

  private final Path path;
  private final FileChannel file;
  private long end = Long.BYTES;

  /** Opens the file, or starts it, and locks it. */
  TaskJournal(Path path) {
    this.path = path;
    try {
      Files.createDirectories(path.toAbsolutePath().getParent());
      file = FileChannel.open(path, CREATE, READ, WRITE);
      try {
        start();
      } catch (IOException | RuntimeException e) {
        file.close();
        throw e;
      }
    } catch (IOException e) {
      throw Channels.unwritable(path, e);
    }
  }

  private void start() throws IOException {
    if (Channels.isLockedElsewhere(file)) {
      throw new BadInputException(
          "Another job is writing " + path + ". Wait for it, or choose another name.");
    }
    ByteBuffer magic = ByteBuffer.allocate(Long.BYTES).putLong(0, MAGIC);
    if (file.size() == 0) {
      Channels.write(file, 0, magic);
    } else if (file.size() < Long.BYTES || !read(0, Long.BYTES).equals(magic)) {
      throw new BadInputException(
          path
              + " is not a checkpoint, and is in the way of one. Move it, or choose another name.");
    }
  }

  /** The next record, or nothing at the end of those that are whole. */
  Optional<Object> next() {
    try {
      long left = file.size() - end - PREFIX_BYTES;
      ByteBuffer prefix = left > 0 ? read(end, PREFIX_BYTES) : ByteBuffer.allocate(PREFIX_BYTES);
      int length = prefix.getInt();
      if (length <= 0 || length > left) {
        return Optional.empty();
      }
      byte[] bytes = read(end + PREFIX_BYTES, length).array();
      if (checksum(bytes) != prefix.getInt()) {
        return Optional.empty();
      }
      try (var in = new Records(new ByteArrayInputStream(bytes))) {
        in.setObjectInputFilter(VALUES);
        Object value = in.readObject();
        end += PREFIX_BYTES + length;
        return Optional.of(value);
      }
    } catch (IOException | ClassNotFoundException e) {
      throw new BadInputException(
          "%s cannot be read (%s). Start again with `force`.".formatted(path, e.getMessage()), e);
    }
  }

  /** Writes a record after the last that was read or written, in place of any that follow. */
  void add(Object value) {
    try {
      ByteArrayOutputStream buffer = new ByteArrayOutputStream();
      try (var out = new ObjectOutputStream(buffer)) {
        out.writeObject(value);
      }
      byte[] bytes = buffer.toByteArray();
      ByteBuffer record = ByteBuffer.allocate(PREFIX_BYTES + bytes.length);
      file.truncate(end);
      Channels.write(
          file, end, record.putInt(bytes.length).putInt(checksum(bytes)).put(bytes).flip());
      end += record.capacity();
    } catch (IOException e) {
      throw Channels.unwritable(path, e);
    }
  }

  /** Goes back to before the first record. */
  void rewind() {
    end = Long.BYTES;
  }

  void delete() {
    try {
      Files.deleteIfExists(path);
    } catch (IOException e) {
      throw Channels.unwritable(path, e);
    }
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw Channels.unwritable(path, e);
    }
  }

  private ByteBuffer read(long position, int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    Channels.read(file, position, bytes);
    return bytes.flip();
  }

  private static int checksum(byte[] bytes) {
    CRC32C crc = new CRC32C();
    crc.update(bytes);
    return (int) crc.getValue();
  }
}
