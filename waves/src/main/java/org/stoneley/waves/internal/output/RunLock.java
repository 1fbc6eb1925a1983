package org.stoneley.waves.internal.output;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.AtomicFile;
import org.stoneley.formats.internal.io.Channels;
import org.stoneley.formats.internal.io.SetAside;

/** Keeps a second run out of a directory, by a file that goes when the run ends or is stopped. */
final class RunLock implements RunDirectory.Claim {
  private final Path directory;
  private final Path file;
  private final FileChannel channel;
  private final Thread onSignal = new Thread(this::stop, "stoneley-unlock");

  RunLock(Path directory) throws IOException {
    this.directory = directory;
    file = directory.resolve(".stoneley-lock");
    channel = FileChannel.open(file, CREATE, WRITE);
    if (Channels.isLockedElsewhere(channel)) {
      channel.close();
      throw new BadInputException(
          "Another run is writing to " + directory + ". Wait for it, or choose another directory.");
    }
    AtomicFile.unlessExiting(() -> Runtime.getRuntime().addShutdownHook(onSignal));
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
      AtomicFile.unlessExiting(() -> Runtime.getRuntime().removeShutdownHook(onSignal));
    }
  }
}
