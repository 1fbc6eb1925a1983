package org.stoneley.formats.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.stoneley.formats.BadInputException;

/** Replaces a file in one step, so that a crash leaves the old content or the new, never a part. */
public final class AtomicFile {
  private AtomicFile() {}

  /** Writes a file's bytes. It flushes any wrapper of its own and leaves the stream open. */
  @FunctionalInterface
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /**
   * Refuses the hidden name that a file has until it is whole. Seismic Unix and CSV record no count
   * of their own, so a part of one would look whole.
   */
  public static void refuseDraft(Path file) {
    String name = String.valueOf(file.getFileName());
    if (name.startsWith(".") && name.endsWith(".part")) {
      throw new BadInputException(
          file + " is a write that is under way or was cut short. Run its command to the end.");
    }
  }

  /** Writes UTF-8 text. */
  public static void write(Path file, String text) {
    write(file, out -> out.write(text.getBytes(UTF_8)));
  }

  /** Writes the content, creating missing folders. */
  public static void write(Path file, Content content) {
    // A fixed name, so that the next write replaces what a killed one left.
    Path part = file.toAbsolutePath().resolveSibling("." + file.getFileName() + ".part");
    Thread onSignal = new Thread(part.toFile()::delete, "stoneley-discard");
    try {
      Files.createDirectories(part.getParent());
      unlessExiting(() -> Runtime.getRuntime().addShutdownHook(onSignal));
      try {
        try (var stream = new FileOutputStream(part.toFile())) {
          var out = new BufferedOutputStream(stream, 1 << 16);
          content.writeTo(out);
          out.flush();
          stream.getFD().sync();
        }
        SetAside.publish(part, file);
      } finally {
        unlessExiting(() -> Runtime.getRuntime().removeShutdownHook(onSignal));
        Files.deleteIfExists(part);
      }
    } catch (IOException e) {
      throw Channels.unwritable(file, e);
    }
  }

  /** Adds or removes a shutdown hook, if there is still time. */
  public static void unlessExiting(Runnable change) {
    try {
      change.run();
    } catch (IllegalStateException exiting) {
      // The hooks are running already, and the caller may be one of them.
    }
  }
}
