package org.stoneley.base.internal;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;

/**
 * Helpers for file channels: reads and writes of a whole buffer at a position, which several ranks
 * may make in one file, and file locks.
 */
public final class Channels {
  private Channels() {}

  public static void read(FileChannel file, long position, ByteBuffer into) throws IOException {
    for (long start = position - into.position(); into.hasRemaining(); ) {
      if (file.read(into, start + into.position()) < 0) {
        throw new EOFException("it ends at byte " + file.size() + ", too soon");
      }
    }
  }

  public static void write(FileChannel file, long position, ByteBuffer from) throws IOException {
    for (long start = position - from.position(); from.hasRemaining(); ) {
      file.write(from, start + from.position());
    }
  }

  /** Locks the file until it is closed, or says that another writer has. */
  public static boolean isLockedElsewhere(FileChannel file) {
    try {
      return file.tryLock() == null;
    } catch (OverlappingFileLockException e) {
      return true;
    } catch (IOException e) {
      // Cluster file systems are often mounted without locks, and jobs must work there.
      return false;
    }
  }

  public static UncheckedIOException unwritable(Path file, IOException cause) {
    return new UncheckedIOException(file + " cannot be written: " + Inputs.reason(cause), cause);
  }
}
