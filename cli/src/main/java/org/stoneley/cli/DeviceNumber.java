package org.stoneley.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag {@code --device}, which chooses a GPU by its number. */
final class DeviceNumber {
  @Option(
      names = "--device",
      paramLabel = "N",
      description = "A GPU, by the number that check lists.")
  @Nullable Integer number;
}
