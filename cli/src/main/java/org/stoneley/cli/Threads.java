package org.stoneley.cli;

import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;
import picocli.CommandLine.Option;

/** The flag {@code --threads}. */
final class Threads {
  @Option(names = "--threads", paramLabel = "N", description = "Default: one for each processor.")
  @Nullable Integer count;

  /** The count, or 0 where it is left to the back end. */
  int orZero() {
    if (count != null && (count < 1 || count > 4096)) {
      throw new BadInputException("--threads must be from 1 to 4096, not " + count + ".");
    }
    return count == null ? 0 : count;
  }
}
