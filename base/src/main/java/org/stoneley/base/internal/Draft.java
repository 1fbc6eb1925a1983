package org.stoneley.base.internal;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;

/**
 * A file or a data set under a hidden name, which takes the place of an earlier one once it is
 * whole. A failure or a signal removes it. The name is fixed, so the next write removes what a
 * killed one left.
 *
 * <p>Of several ranks, one creates and publishes it. Any may discard it, since under MPI the others
 * are killed unwarned.
 */
public final class Draft implements AutoCloseable {
  /** Longer than any rank waits for its turn to report. */
  private static final Duration LAST_WORD = Duration.ofSeconds(10);

  private final Path target;
  private final String role;
  private final Path part;
  private Shutdown.@Nullable Registration onSignal;
  private @Nullable LockFile lock;
  private boolean ended;

  /** Only names the draft. */
  public Draft(Path target) {
    this(target, "");
  }

  private Draft(Path target, String role) {
    this.target = target;
    this.role = role;
    part = sibling("part");
  }

  /** The draft of one file, which the caller creates. It is refused while another job has one. */
  public static Draft ofFile(Path target) {
    return ofFile(target, "");
  }

  /** One of several drafts of a file, which a word in their names tells apart. */
  public static Draft ofFile(Path target, String role) {
    Draft draft = new Draft(target, role);
    try {
      ResultFolder.unlessStopped(target, () -> Files.createDirectories(draft.part.getParent()));
      if (!ResultFolder.isGuarded(target)) {
        draft.lock();
      }
    } catch (IOException e) {
      throw Channels.unwritable(target, e);
    }
    draft.onSignal = Shutdown.atExit(draft::close);
    return draft;
  }

  /** A folder for files on the way to the target. It is never published, only discarded. */
  public static Draft scratch(Path target) {
    Draft draft = new Draft(target, ".via");
    draft.create(true);
    return draft;
  }

  /** Gives a data set its name again, if a job was killed just as another was to take it. */
  public static void recover(Path target) {
    Draft draft = new Draft(target);
    if (Files.exists(draft.sibling("old")) && !Files.exists(target, NOFOLLOW_LINKS)) {
      try {
        Optional<LockFile> free = draft.tryLock();
        if (free.isPresent()) {
          try (LockFile _ = free.get()) {
            draft.putBack();
          }
        }
      } catch (IOException e) {
        throw draft.stranded(e);
      }
    }
  }

  public Path path() {
    return part;
  }

  /** Refuses if another write to this name is under way, and clears what a killed one left. */
  public synchronized void create(boolean folder) {
    try {
      Files.createDirectories(part.getParent());
      lock();
      onSignal = Shutdown.atExit(this::close);
      putBack();
      Folders.delete(sibling("gone"));
      Folders.delete(part);
      if (folder) {
        Files.createDirectory(part);
      } else {
        Files.createFile(part);
      }
    } catch (IOException e) {
      release();
      throw Channels.unwritable(target, e);
    }
  }

  /** Gives the draft of a file its name. */
  public void publish() {
    publish(() -> {}, _ -> true);
  }

  /**
   * Makes the last writes, and gives the draft its name. A signal waits until both are done.
   *
   * @param ofResult tells by name what an earlier folder holds as a result. The rest is the user's,
   *     and moves into the new one
   */
  public synchronized void publish(Runnable finish, Predicate<String> ofResult) {
    try {
      if (ended || !Files.exists(part)) {
        throw new IOException(part + " was removed");
      }
      boolean folder = Files.isDirectory(part);
      finish.run();
      if (folder && Files.exists(target, NOFOLLOW_LINKS)) {
        replaceFolder(ofResult);
      } else {
        ResultFolder.unlessStopped(target, () -> Files.move(part, target, ATOMIC_MOVE));
      }
    } catch (IOException e) {
      throw Channels.unwritable(target, e);
    }
    ended = true;
    release();
  }

  /** A folder cannot be renamed over another, so the old one steps aside first. */
  private void replaceFolder(Predicate<String> ofResult) throws IOException {
    Path old = sibling("old");
    retire(old, ofResult);
    Files.move(target, old, ATOMIC_MOVE);
    try {
      Files.move(part, target, ATOMIC_MOVE);
    } catch (IOException e) {
      try {
        putBack();
      } catch (IOException again) {
        e.addSuppressed(again);
        throw stranded(e);
      }
      throw e;
    }
    retire(old, ofResult);
  }

  private void retire(Path old, Predicate<String> ofResult) throws IOException {
    if (Files.isDirectory(old, NOFOLLOW_LINKS)) {
      for (String name : Folders.names(old)) {
        if (!ofResult.test(name)) {
          Files.move(old.resolve(name), target.resolve(name));
        }
      }
    }
    if (Files.exists(old, NOFOLLOW_LINKS)) {
      // Under another name first, so that no part of it is ever put back.
      Folders.delete(Files.move(old, sibling("gone"), ATOMIC_MOVE));
    }
  }

  private void putBack() throws IOException {
    if (Files.exists(sibling("old")) && !Files.exists(target, NOFOLLOW_LINKS)) {
      Files.move(sibling("old"), target, ATOMIC_MOVE);
    }
  }

  private UncheckedIOException stranded(IOException e) {
    return new UncheckedIOException(
        "%s cannot be written: %s. The earlier set is whole in %s. Rename it back."
            .formatted(target, Inputs.reason(e), sibling("old")),
        e);
  }

  /** Discards the draft, unless it has been published. */
  @Override
  public synchronized void close() {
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
    release();
  }

  /**
   * A write that fails because the draft was discarded is not the cause. This gives whoever
   * discarded it the time to say what is, and to end the job.
   */
  public void awaitCause() {
    try {
      if (!Files.exists(part)) {
        Thread.sleep(LAST_WORD);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void lock() throws IOException {
    lock =
        tryLock()
            .orElseThrow(() ->
                new BadInputException(
                    "Another job is writing " + target + ". Wait for it, or choose another name."));
  }

  private Optional<LockFile> tryLock() throws IOException {
    return LockFile.acquire(
        Objects.requireNonNull(part.getParent()), String.valueOf(sibling("lock").getFileName()));
  }

  private void release() {
    if (lock != null) {
      lock.close();
    }
    if (onSignal != null) {
      onSignal.close();
    }
  }

  private Path sibling(String ending) {
    Path whole = target.toAbsolutePath();
    // Only where it must be, since a link makes "link/.." another folder than the name suggests.
    Path named = whole.endsWith(".") || whole.endsWith("..") ? whole.normalize() : whole;
    return named.resolveSibling("." + named.getFileName() + role + "." + ending);
  }
}
