package org.stoneley.base.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.stoneley.formats.BadInputException;

/**
 * Helpers for readers of input files: limits on size, the first bytes that tell a format, and the
 * shared wording for a file that cannot be read.
 */
public final class Inputs {
  private Inputs() {}

  /** The refusal of a file that would not open or read. */
  public static BadInputException unreadable(Path file, IOException cause) {
    return new BadInputException(file + ": " + reason(cause) + ". Check the path.", cause);
  }

  /** A file's first 16 kB, a character a byte, by which its format is told. */
  public static String head(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(1 << 14), ISO_8859_1);
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  /**
   * Refuses a file past a limit, which is whole megabytes or gigabytes, before any of it is read.
   */
  public static long requireAtMost(Path file, long bytes, String kind, String cure) {
    long size = size(file);
    if (size > bytes) {
      throw new BadInputException(
          "%s is over the limit of %s for %s. %s."
              .formatted(
                  file,
                  bytes < 1_000_000_000 ? bytes / 1_000_000 + " MB" : bytes / 1_000_000_000 + " GB",
                  kind,
                  cure));
    }
    return size;
  }

  /**
   * Refuses a file that is held whole and takes at least so much, if even an empty heap has less.
   */
  public static void requireHeap(Path file, long bytes) {
    long heap = Runtime.getRuntime().maxMemory();
    if (bytes > heap) {
      throw new BadInputException(
          "%s needs %s MB of memory or more, and Java's heap has %s MB. Split the file, or raise the heap: STONELEY_JAVA_OPTS=-Xmx%sg."
              .formatted(
                  file, bytes / 1_000_000, heap / 1_000_000, Math.ceilDiv(bytes, 250_000_000)));
    }
  }

  public static long size(Path file) {
    try {
      return Files.size(file);
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  /** The cause of a failure in words. */
  public static String reason(IOException e) {
    return switch (e) {
      case NoSuchFileException _ -> "no such file";
      case AccessDeniedException _ -> "permission denied";
      case FileAlreadyExistsException exists -> exists.getFile() + " is a file, not a folder";
      default -> String.valueOf(e.getMessage());
    };
  }
}
