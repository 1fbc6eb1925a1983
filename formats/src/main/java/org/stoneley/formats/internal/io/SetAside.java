package org.stoneley.formats.internal.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Keeps a result of several files while another is written in its place. The earlier files wait in
 * a folder inside their own. They come back if this is closed, or a signal ends the program, before
 * they are discarded. All of that is renaming, which a full disk allows.
 */
public final class SetAside implements AutoCloseable {
  private static final String PREFIX = "stoneley-earlier-";

  /** Innermost first, since one result may be part of another. The class's lock guards both. */
  private static final Deque<SetAside> OPEN = new ArrayDeque<>();

  private static final List<Path> RESTORED_AT_EXIT = new ArrayList<>();

  static {
    AtomicFile.unlessExiting(() ->
        Runtime.getRuntime().addShutdownHook(new Thread(SetAside::restoreAll, "stoneley-restore")));
  }

  private final Path folder;
  private final Path aside;
  private final Supplier<List<String>> result;
  private final BooleanSupplier resumable;
  private final List<String> moved = new ArrayList<>();
  private boolean cleared;

  private SetAside(Path folder, Supplier<List<String>> result, BooleanSupplier resumable) {
    this.folder = folder;
    this.result = result;
    this.resumable = resumable;
    int number = 1;
    while (Files.exists(folder.resolve(PREFIX + number))) {
      number++;
    }
    aside = folder.resolve(PREFIX + number);
  }

  /**
   * Moves a folder's result out of the way.
   *
   * @param result lists its files as they are now, starting with any that marks it as whole
   * @param resumable whether the new work is worth keeping. Then the earlier files stay aside
   */
  public static synchronized SetAside in(
      Path folder, Supplier<List<String>> result, BooleanSupplier resumable) {
    SetAside earlier = new SetAside(folder, result, resumable);
    try {
      requireOpen(folder);
      // Even when empty, it marks as unfinished a result that has no mark of its own.
      Files.createDirectories(resumable.getAsBoolean() ? folder : earlier.aside);
      OPEN.push(earlier);
      for (String name : result.get()) {
        move(folder.resolve(name), earlier.aside.resolve(name));
        earlier.moved.add(name);
      }
      earlier.cleared = true;
      return earlier;
    } catch (IOException e) {
      earlier.close();
      throw Channels.unwritable(folder, e);
    }
  }

  /** Replaces a folder's result with these files of another. A signal waits until that is done. */
  public static synchronized void replace(
      Path folder, Supplier<List<String>> result, Path source, List<String> names) {
    try (SetAside earlier = in(folder, result, () -> false)) {
      for (String name : names) {
        move(source.resolve(name), folder.resolve(name));
      }
      earlier.discard();
    } catch (IOException e) {
      throw Channels.unwritable(folder, e);
    }
  }

  /** What writes that never ended have left aside in a folder. */
  public static List<Path> leftIn(Path folder) {
    String[] names = folder.toFile().list((_, name) -> name.matches(PREFIX + "\\d+"));
    return names == null ? List.of() : Stream.of(names).sorted().map(folder::resolve).toList();
  }

  /** For a shutdown hook. Earlier results are back when it returns, and no new file gets in. */
  public static synchronized void stopWrites(Path folder) {
    RESTORED_AT_EXIT.add(folder.toAbsolutePath());
    restoreAll();
  }

  /** Renames a file, unless that would spoil a result that a signal has brought back. */
  static synchronized void publish(Path from, Path to) throws IOException {
    requireOpen(to);
    Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Deletes a file, unless a signal may have brought an earlier one back in its place. */
  public static synchronized void delete(Path file) throws IOException {
    requireOpen(file);
    Files.deleteIfExists(file);
  }

  /** The new result is whole: removes the earlier one, and any that was left aside before. */
  public void discard() {
    discard(_ -> true);
  }

  /** The new result stays, and of the folders of earlier ones only those that match are removed. */
  public void discard(Predicate<Path> worthless) {
    synchronized (SetAside.class) {
      try {
        if (OPEN.remove(this)) {
          for (Path left : leftIn(folder)) {
            if (worthless.test(left)) {
              Folders.delete(left);
            }
          }
        }
      } catch (IOException e) {
        throw Channels.unwritable(folder, e);
      }
    }
  }

  @Override
  public void close() {
    synchronized (SetAside.class) {
      try {
        if (OPEN.remove(this)) {
          restore();
        }
      } catch (IOException e) {
        throw new UncheckedIOException(
            "%s cannot be restored: %s. Move the files in %s back."
                .formatted(folder, Inputs.reason(e), aside),
            e);
      }
    }
  }

  private void restore() throws IOException {
    if (cleared && resumable.getAsBoolean()) {
      return;
    }
    for (String name : cleared ? result.get() : List.<String>of()) {
      Files.deleteIfExists(folder.resolve(name));
    }
    for (String name : moved.reversed()) {
      move(aside.resolve(name), folder.resolve(name));
    }
    Folders.delete(aside);
  }

  /** The writers' threads run on while this does. */
  private static synchronized void restoreAll() {
    for (SetAside earlier : List.copyOf(OPEN)) {
      RESTORED_AT_EXIT.add(earlier.folder.toAbsolutePath());
      earlier.close();
    }
  }

  private static void requireOpen(Path path) throws IOException {
    if (RESTORED_AT_EXIT.stream().anyMatch(path.toAbsolutePath()::startsWith)) {
      throw new IOException("the program is being stopped");
    }
  }

  private static void move(Path from, Path to) throws IOException {
    Files.createDirectories(to.getParent());
    Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
  }
}
