package org.stoneley.cli;

import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of a command that runs tasks and writes tables. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class JobFlags {
  @Option(names = "--resume", description = "Goes on from the tasks that a stopped job finished.")
  boolean resume;

  @Option(names = "--force", description = "Replaces earlier results.")
  boolean force;

  @Mixin TaskOptions mode;
}
