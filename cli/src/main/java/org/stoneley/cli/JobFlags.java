package org.stoneley.cli;

import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * The flags that {@code detect}, {@code locate} and {@code traveltime} share, as commands that run
 * tasks and write tables: {@code --resume}, {@code --force} and the {@link TaskOptions}.
 */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class JobFlags {
  @Option(names = "--resume", description = "Goes on from the tasks that a stopped job finished.")
  boolean resume;

  @Option(names = "--force", description = "Replaces earlier results.")
  boolean force;

  @Mixin TaskOptions mode;
}
