package org.stoneley.base.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.stoneley.formats.BadInputException;

/**
 * Helpers for code that writes results: lists and deletes folders, and refuses an output that would
 * replace its input.
 */
public final class Folders {
  private Folders() {}

  /** Removes a file, or a folder with all that it holds, if it is there. Links are not followed. */
  public static void delete(Path path) throws IOException {
    if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
      try (Stream<Path> all = Files.walk(path)) {
        for (Path each : all.sorted(Comparator.reverseOrder()).toList()) {
          Files.deleteIfExists(each);
        }
      }
    }
  }

  /** The names in a folder, in order. There are none if it cannot be listed. */
  public static List<String> names(Path folder) {
    String[] names = folder.toAbsolutePath().toFile().list();
    return names == null ? List.of() : Stream.of(names).sorted().toList();
  }

  /** The path itself, or else the closest above it that exists, if only as a broken link. */
  public static Path nearestExisting(Path path) {
    Path existing = path.toAbsolutePath();
    while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS) && existing.getParent() != null) {
      existing = existing.getParent();
    }
    return existing;
  }

  /** Refuses an output that is the input, or a folder that holds it. */
  public static void requireApart(Path input, Path output) {
    try {
      Path source = input.toRealPath();
      if (Files.exists(output) && source.startsWith(output.toRealPath())) {
        throw new BadInputException(
            output + " would replace the input " + input + ". Choose another name.");
      }
    } catch (IOException e) {
      throw Inputs.unreadable(input, e);
    }
  }
}
