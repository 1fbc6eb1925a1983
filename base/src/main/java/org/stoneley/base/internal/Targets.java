package org.stoneley.base.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.stoneley.formats.BadInputException;

/**
 * Checks the paths that a job is asked to write, so that it replaces no input, and no earlier
 * result unless it is forced to.
 */
public final class Targets {
  private Targets() {}

  /** What follows the name's last dot, in lower case. It is empty if there is no dot. */
  public static String extension(Path file) {
    String name = String.valueOf(file.getFileName());
    int dot = name.lastIndexOf('.');
    return dot < 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
  }

  public static void requirePicture(Path file, boolean force) {
    if (!extension(file).equals("png")) {
      throw new BadInputException(file + ": a picture's name ends in .png.");
    }
    requireFree(file, force);
  }

  /** Refuses outputs that are taken, or that would replace an input or each other. */
  public static void requireFree(List<Path> outputs, List<Path> inputs, boolean force) {
    List<Path> others = new ArrayList<>(inputs);
    for (Path output : outputs) {
      if (others.stream().anyMatch(other -> isSame(other, output))) {
        throw new BadInputException(
            output + " is also an input or another output. Choose another name.");
      }
      requireFree(output, force);
      others.add(output);
    }
  }

  public static boolean isSame(Path a, Path b) {
    try {
      return Files.isSameFile(a.toAbsolutePath().normalize(), b.toAbsolutePath().normalize());
    } catch (IOException absent) {
      return false;
    }
  }

  /** Refuses a path that is taken, or that lies where nothing can be written. */
  public static void requireFree(Path file, boolean force) {
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !force) {
      throw new BadInputException(
          file + " exists already. Choose another name, or replace it with `force`.");
    }
    if (Files.isDirectory(file) && !extension(file).equals("sac")) {
      throw new BadInputException(file + " is a directory. Choose another name.");
    }
    Path parent = Folders.nearestExisting(file.toAbsolutePath().resolveSibling(""));
    if (!(Files.isDirectory(parent) && Files.isWritable(parent))) {
      throw new BadInputException(
          parent
              + " is not a directory that can be written. Choose another place for "
              + file
              + ".");
    }
  }
}
