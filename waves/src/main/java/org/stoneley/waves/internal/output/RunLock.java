package org.stoneley.waves.internal.output;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.AtomicFile;
import org.stoneley.formats.internal.io.Channels;
import org.stoneley.formats.internal.io.SetAside;

/** Keeps a second run out of a directory, by a file that goes when the run ends or is stopped. */
final class RunLock implements RunDirectory.Claim {
  /**
   * POSIX drops a process's lock when it closes any channel to the file, so none is opened twice.
   */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path directory;
  private final Path file;
  private final FileChannel channel;
  private final Thread onSignal = new Thread(this::stop, "stoneley-unlock");

  RunLock(Path directory) throws IOException {
    this.directory = directory;
    file = directory.toRealPath().resolve(".stoneley-lock");
    synchronized (HELD) {
      if (HELD.contains(file)) {
        throw busy();
      }
      channel = FileChannel.open(file, CREATE, WRITE);
      // A run that ended just now has deleted the file that this one opened.
      if (Channels.isLockedElsewhere(channel) || !Files.exists(file)) {
        channel.close();
        throw busy();
      }
      HELD.add(file);
    }
    AtomicFile.unlessExiting(() -> Runtime.getRuntime().addShutdownHook(onSignal));
  }

  private BadInputException busy() {
    return new BadInputException(
        "Another run is writing to " + directory + ". Wait for it, or choose another directory.");
  }

  /** The run goes on meanwhile, so it keeps the lock until it can no longer save a checkpoint. */
  private void stop() {
    try {
      SetAside.stopWrites(directory);
    } finally {
      close();
    }
  }

  /** A second call does nothing, since the file may be another run's by then. */
  @Override
  public synchronized void close() {
    if (!channel.isOpen()) {
      return;
    }
    try (channel) {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot unlock " + directory + ": " + e, e);
    } finally {
      HELD.remove(file);
      AtomicFile.unlessExiting(() -> Runtime.getRuntime().removeShutdownHook(onSignal));
    }
  }
}
