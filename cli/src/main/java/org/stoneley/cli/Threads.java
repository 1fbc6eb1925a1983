package org.stoneley.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag {@code --threads}. */
final class Threads {
  static final int MOST = 4096;

  @Option(names = "--threads", paramLabel = "N", description = "Default: one for each processor.")
  @Nullable Integer count;

  /** The count, or 0 where it is left to the back end. */
  int orZero() {
    return count == null ? 0 : Flags.within("--threads", count, 1, MOST);
  }
}
