package org.stoneley.base.internal;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Keeps a second job from writing a result. The system frees the lock if its process dies. */
public final class LockFile implements AutoCloseable {
  /**
   * POSIX drops a process's lock when it closes any channel to the file, so none is opened twice.
   */
  private static final Set<Path> HELD = new HashSet<>();

  private final Path file;
  private final FileChannel channel;

  private LockFile(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  /** Creates the file in a folder that exists, and locks it. It is empty if another job has. */
  public static Optional<LockFile> acquire(Path folder, String name) throws IOException {
    Path file = folder.toRealPath().resolve(name);
    synchronized (HELD) {
      if (HELD.contains(file)) {
        return Optional.empty();
      }
      FileChannel channel = FileChannel.open(file, CREATE, WRITE);
      // A job that ended just now has deleted the file that this one opened.
      if (Channels.isLockedElsewhere(channel) || !Files.exists(file)) {
        channel.close();
        return Optional.empty();
      }
      HELD.add(file);
      return Optional.of(new LockFile(file, channel));
    }
  }

  /** Whether this process holds a lock of this name in a folder, or in one above it. */
  static boolean isHeldOver(Path realFolder, String name) {
    synchronized (HELD) {
      return HELD.stream()
          .anyMatch(file -> file.endsWith(name) && realFolder.startsWith(file.getParent()));
    }
  }

  /** A second call does nothing, since the file may be another job's by then. */
  @Override
  public void close() {
    synchronized (HELD) {
      if (channel.isOpen()) {
        HELD.remove(file);
        try (channel) {
          Files.deleteIfExists(file);
        } catch (IOException harmless) {
          // The next job takes over a file that nobody has locked.
        }
      }
    }
  }
}
