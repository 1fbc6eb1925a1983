package org.stoneley.base.internal;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;

/**
 * A job's hold on a folder whose result is several files, and which may hold the user's own too.
 * The earlier result waits in {@code stoneley-earlier-N} until the new one is whole. It comes back
 * if the job ends with nothing that could be resumed.
 *
 * <p>Files move only by renaming, which a full disk allows, and on their way in or out they pass
 * through one hidden folder. Whatever a kill leaves there belongs in the folder itself. So each
 * result is whole in one place after {@link #recover}, wherever its job was stopped.
 */
public final class ResultFolder implements AutoCloseable {
  private static final String EARLIER = "stoneley-earlier-";
  private static final String IN_TRANSIT = ".stoneley-moving";
  private static final String DISCARDED = ".stoneley-gone";
  private static final String LOCK = ".stoneley-lock";

  /** Marks a result that is not whole, and lists the files that it will have. */
  private static final String UNFINISHED = ".stoneley-unfinished";

  /** Lists the files that were set aside. Any other beside them is the user's. */
  private static final String SET_ASIDE = ".stoneley-set-aside";

  /** Takes the user's files out of an earlier result that is removed. */
  private static final String KEPT = "stoneley-kept-";

  /** The folders that a signal has closed. The class's lock guards this, and every move. */
  private static final List<Path> STOPPED = new ArrayList<>();

  interface Change {
    void make() throws IOException;
  }

  private record Begun(
      Supplier<List<String>> result, BooleanSupplier resumable, Optional<Path> earlier) {}

  private final Path folder;
  private final LockFile lock;
  private final Shutdown.Registration onSignal;
  private @Nullable Begun begun;

  private ResultFolder(Path folder, LockFile lock) {
    this.folder = folder;
    this.lock = lock;
    onSignal = Shutdown.atExit(this::stop);
  }

  /** Creates the folder and locks it. */
  public static synchronized ResultFolder claim(Path folder) {
    try {
      unlessStopped(folder, () -> Files.createDirectories(folder));
      LockFile lock =
          LockFile.acquire(folder, LOCK)
              .orElseThrow(() ->
                  new BadInputException(
                      "Another run is writing to %s. Wait for it, or choose another directory."
                          .formatted(folder)));
      ResultFolder claimed = new ResultFolder(folder, lock);
      try {
        claimed.moveIn();
      } catch (IOException e) {
        claimed.close();
        throw e;
      }
      return claimed;
    } catch (IOException e) {
      throw Channels.unwritable(folder, e);
    }
  }

  /** Puts a result together again, if a job was killed while it moved the files. */
  public static void recover(Path folder) {
    if (Files.isDirectory(folder.resolve(IN_TRANSIT))) {
      claim(folder).close();
    }
  }

  /** Whether a job is at work in a folder, or was killed there. */
  public static boolean isClaimed(Path folder) {
    return Stream.of(LOCK, UNFINISHED).map(folder::resolve).anyMatch(Files::exists);
  }

  /** Whether a file lies in a folder that this process has claimed. */
  static boolean isGuarded(Path file) throws IOException {
    return LockFile.isHeldOver(file.toAbsolutePath().resolveSibling("").toRealPath(), LOCK);
  }

  /** The earlier results that wait in a folder, oldest first. */
  public static List<Path> earlierIn(Path folder) {
    return Folders.names(folder).stream()
        .filter(name -> name.matches(EARLIER + "\\d+"))
        .sorted(Comparator.comparingInt(String::length))
        .map(folder::resolve)
        .toList();
  }

  /**
   * What this class keeps in a folder, as relative paths. It moves when the folder's result does.
   */
  public static List<String> ownFilesIn(Path folder) {
    recover(folder);
    List<String> names = new ArrayList<>();
    for (Path own :
        Stream.concat(earlierIn(folder).stream(), Stream.of(folder.resolve(UNFINISHED)))
            .filter(Files::exists)
            .toList()) {
      try {
        filesUnder(own).forEach(file -> names.add(folder.relativize(file).toString()));
      } catch (IOException e) {
        throw Inputs.unreadable(own, e);
      }
    }
    return names;
  }

  /** The files of a result that is begun and not finished, whether they are written yet or not. */
  public static Optional<List<String>> unfinishedIn(Path folder) {
    Path list = folder.resolve(UNFINISHED);
    try {
      return Files.exists(list) ? Optional.of(Files.readAllLines(list)) : Optional.empty();
    } catch (IOException e) {
      throw Inputs.unreadable(list, e);
    }
  }

  /** Refuses to write over a file that is no part of the earlier result, and so is the user's. */
  public static void requireFree(Path folder, List<String> planned, List<String> earlier) {
    for (String name : planned) {
      if (Files.exists(folder.resolve(name), NOFOLLOW_LINKS) && !earlier.contains(name)) {
        throw new BadInputException(
            "%s would be overwritten, and it is no part of an earlier result. Move it, or choose another directory."
                .formatted(folder.resolve(name)));
      }
    }
  }

  /** Refuses to replace a result that the new one is made from. */
  public static void requireApart(Path folder, List<String> earlier, List<Path> inputs) {
    Stream.concat(earlier.stream().map(folder::resolve), earlierIn(folder).stream())
        .forEach(replaced -> inputs.forEach(input -> Folders.requireApart(input, replaced)));
  }

  /**
   * Sets the earlier result aside, and marks the folder as unfinished.
   *
   * @param result lists the result's files as they are now, from any that marks it as whole
   * @param planned the files that the new result will have, as far as their names do not tell
   * @param resumable whether the new work is worth keeping. Then the earlier files stay aside
   */
  public void begin(
      Supplier<List<String>> result, List<String> planned, BooleanSupplier resumable) {
    change(() -> {
      begun = new Begun(result, resumable, setAside(result.get()));
      AtomicFile.write(folder.resolve(UNFINISHED), String.join("\n", planned));
    });
  }

  /** The new result is whole: removes every earlier one. */
  public void finish() {
    finish(_ -> true);
  }

  /** The new result stays, and of the earlier ones only those that match are removed. */
  public void finish(Predicate<Path> worthless) {
    change(() -> {
      begun = null;
      Folders.delete(folder.resolve(DISCARDED));
      for (Path earlier : earlierIn(folder)) {
        if (worthless.test(earlier)) {
          discard(earlier);
        }
      }
      Files.deleteIfExists(folder.resolve(UNFINISHED));
    });
  }

  /** Replaces these files with the whole result that a folder inside this one holds. */
  public void replace(List<String> earlier, Path successor) {
    change(() -> {
      var _ = setAside(earlier);
      Files.move(successor, folder.resolve(IN_TRANSIT), ATOMIC_MOVE);
      moveIn();
      finish();
    });
  }

  /** Deletes a file of the new result. */
  public void delete(String name) {
    change(() -> Files.deleteIfExists(folder.resolve(name)));
  }

  @Override
  public void close() {
    synchronized (ResultFolder.class) {
      Begun unfinished = begun;
      begun = null;
      try (onSignal;
          lock) {
        if (unfinished != null && !unfinished.resumable.getAsBoolean()) {
          restore(unfinished);
        }
      }
    }
  }

  /** The job's threads run on after a signal, and must not spoil a result that it brought back. */
  static synchronized void unlessStopped(Path path, Change change) throws IOException {
    if (STOPPED.stream().anyMatch(path.toAbsolutePath()::startsWith)) {
      throw new IOException("the program is being stopped");
    }
    change.make();
  }

  private void change(Change change) {
    try {
      unlessStopped(folder, change);
    } catch (IOException e) {
      throw Channels.unwritable(folder, e);
    }
  }

  private void stop() {
    synchronized (ResultFolder.class) {
      STOPPED.add(folder.toAbsolutePath());
      close();
    }
  }

  private Optional<Path> setAside(List<String> names) throws IOException {
    if (names.isEmpty()) {
      return Optional.empty();
    }
    Path moving = folder.resolve(IN_TRANSIT);
    try {
      for (String name : names) {
        move(folder, moving, name);
      }

      if (Files.exists(folder.resolve(UNFINISHED))) {
        move(folder, moving, UNFINISHED);
      }
      Files.write(moving.resolve(SET_ASIDE), names);
      return Optional.of(Files.move(moving, firstFree(EARLIER), ATOMIC_MOVE));
    } catch (IOException e) {
      moveIn();
      throw e;
    }
  }

  private Path firstFree(String prefix) {
    return Stream.iterate(1, number -> number + 1)
        .map(number -> folder.resolve(prefix + number))
        .filter(path -> !Files.exists(path, NOFOLLOW_LINKS))
        .findFirst()
        .orElseThrow();
  }

  private void restore(Begun unfinished) {
    try {
      for (String name : unfinished.result.get()) {
        Files.deleteIfExists(folder.resolve(name));
      }
      Files.deleteIfExists(folder.resolve(UNFINISHED));
      if (unfinished.earlier.isPresent()) {
        Files.move(unfinished.earlier.get(), folder.resolve(IN_TRANSIT), ATOMIC_MOVE);
        moveIn();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(
          "%s cannot be restored: %s. The earlier result is kept inside it."
              .formatted(folder, Inputs.reason(e)),
          e);
    }
  }

  private void moveIn() throws IOException {
    Path moving = folder.resolve(IN_TRANSIT);
    if (Files.isDirectory(moving)) {
      Files.deleteIfExists(moving.resolve(SET_ASIDE));
      for (Path file : filesUnder(moving)) {
        move(moving, folder, moving.relativize(file).toString());
      }
      Folders.delete(moving);
    }
  }

  /** A result's record is JSON, and comes last, since it marks the result as whole. */
  private static List<Path> filesUnder(Path top) throws IOException {
    try (Stream<Path> all = Files.walk(top)) {
      return all.filter(path -> !Files.isDirectory(path, NOFOLLOW_LINKS))
          .sorted()
          .sorted(Comparator.comparing(path -> path.toString().endsWith(".json")))
          .toList();
    }
  }

  /** Also removes the folders that only the earlier result had a use for. */
  private void discard(Path earlier) throws IOException {
    Set<String> own = new HashSet<>(List.of(SET_ASIDE, UNFINISHED));
    if (Files.exists(earlier.resolve(SET_ASIDE))) {
      own.addAll(Files.readAllLines(earlier.resolve(SET_ASIDE)));
    }
    Path kept = firstFree(KEPT);
    for (Path file : filesUnder(earlier)) {
      String name = earlier.relativize(file).toString();
      if (!own.contains(name)) {
        move(earlier, kept, name);
      }
    }
    Path gone = Files.move(earlier, folder.resolve(DISCARDED), ATOMIC_MOVE);
    try (Stream<Path> all = Files.walk(gone)) {
      for (Path path : all.skip(1).sorted(Comparator.reverseOrder()).toList()) {
        Path twin = folder.resolve(gone.relativize(path));
        if (Files.isDirectory(twin, NOFOLLOW_LINKS) && Folders.names(twin).isEmpty()) {
          Files.delete(twin);
        }
      }
    }
    Folders.delete(gone);
  }

  private static void move(Path from, Path to, String name) throws IOException {
    Files.createDirectories(to.resolve(name).getParent());
    Files.move(from.resolve(name), to.resolve(name));
  }
}
