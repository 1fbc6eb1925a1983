package org.stoneley.signal.internal.sets;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.Channels;
import org.stoneley.formats.internal.io.Folders;
import org.stoneley.formats.internal.io.Inputs;

/**
 * The hidden file or folder that becomes a data set once it is whole. Rank 0 makes it, holds its
 * lock and renames it. Any rank may discard it, since under MPI the others are killed unwarned.
 */
public final class Draft {
  /** Longer than any rank waits for its turn to report. */
  private static final Duration LAST_WORD = Duration.ofSeconds(10);

  private final Path target;
  private final String role;
  private final Path part;
  private final Thread onSignal = new Thread(this::discard, "stoneley-discard");
  private @Nullable FileChannel lock;
  private boolean ended;

  Draft(Path target) {
    this(target, "");
  }

  /** A folder for files on the way to the target. It is never published, only discarded. */
  public static Draft scratch(Path target) {
    Draft draft = new Draft(target, ".via");
    draft.create(true);
    return draft;
  }

  private Draft(Path target, String role) {
    this.target = target;
    this.role = role;
    part = sibling("part");
  }

  public Path path() {
    return part;
  }

  /** Refuses if another write to this name is under way, and clears what a killed one left. */
  synchronized void create(boolean folder) {
    try {
      Files.createDirectories(part.getParent());
      lock = lock();
      Runtime.getRuntime().addShutdownHook(onSignal);
      Folders.delete(sibling("gone"));
      Folders.delete(part);
      if (folder) {
        Files.createDirectory(part);
      } else {
        Files.createFile(part);
      }
    } catch (IOException e) {
      unlock();
      throw Channels.unwritable(target, e);
    }
  }

  /** Makes the last writes, and gives the draft its name. A signal waits until both are done. */
  synchronized void publish(Runnable finish) {
    Path old = sibling("old");
    try {
      if (ended || !Files.exists(part)) {
        throw new IOException(part + " was removed");
      }
      boolean folder = Files.isDirectory(part);
      finish.run();
      if (folder && Files.exists(target, NOFOLLOW_LINKS)) {
        replaceFolder(old);
      } else {
        Files.move(part, target, ATOMIC_MOVE);
      }
      Folders.delete(old);
    } catch (IOException e) {
      throw Channels.unwritable(target, e);
    }
    ended = true;
    unlock();
  }

  /** A folder cannot be renamed over another, so the old one steps aside first. */
  private void replaceFolder(Path old) throws IOException {
    Folders.delete(old);
    Files.move(target, old, ATOMIC_MOVE);
    try {
      Files.move(part, target, ATOMIC_MOVE);
    } catch (IOException e) {
      try {
        Files.move(old, target, ATOMIC_MOVE);
      } catch (IOException again) {
        e.addSuppressed(again);
        throw new UncheckedIOException(
            "%s cannot be written: %s. The earlier set is whole in %s. Rename it back."
                .formatted(target, Inputs.reason(e), old),
            e);
      }
      throw e;
    }
  }

  public synchronized void discard() {
    if (ended) {
      return;
    }
    ended = true;
    try {
      // Out of reach first, or another rank could add an extent to the folder as it is emptied.
      Files.move(part, sibling("gone"), ATOMIC_MOVE);
      Files.deleteIfExists(sibling("lock"));
    } catch (IOException racing) {
      // Another rank has moved it, perhaps while this one was making an extent.
    }
    try {
      Folders.delete(sibling("gone"));
    } catch (IOException | UncheckedIOException racing) {
      // Another rank is removing it, or else the next write will.
    }
    unlock();
  }

  /**
   * A write that fails because the draft was discarded is not the cause. This gives whoever
   * discarded it the time to say what is, and to end the job.
   */
  void awaitCause() {
    try {
      if (!Files.exists(part)) {
        Thread.sleep(LAST_WORD);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private FileChannel lock() throws IOException {
    FileChannel channel = FileChannel.open(sibling("lock"), CREATE, WRITE);
    if (Channels.isLockedElsewhere(channel)) {
      channel.close();
      throw new BadInputException(
          "Another job is writing " + target + ". Wait for it, or choose another name.");
    }
    return channel;
  }

  private void unlock() {
    if (lock == null) {
      return;
    }
    try (FileChannel _ = lock) {
      lock = null;
      Files.deleteIfExists(sibling("lock"));
      Runtime.getRuntime().removeShutdownHook(onSignal);
    } catch (IOException | IllegalStateException harmless) {
      // The lock ends with the process, which may be ending now.
    }
  }

  private Path sibling(String ending) {
    Path whole = target.toAbsolutePath().normalize();
    return whole.resolveSibling("." + whole.getFileName() + role + "." + ending);
  }
}
