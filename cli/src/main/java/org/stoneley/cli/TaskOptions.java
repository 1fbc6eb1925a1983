package org.stoneley.cli;

import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.task.Tasks;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of commands that run tasks. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class TaskOptions {
  @Option(names = "--threads", paramLabel = "N", description = "Default: one on each core.")
  @Nullable Integer threads;

  @Mixin ModeFlags mode;

  /** The tasks' executor, which the caller closes. */
  Tasks open() {
    if (threads != null && (threads < 1 || threads > 4096)) {
      throw new BadInputException("--threads is " + threads + ". Give a number from 1 to 4096.");
    }
    return mode.open(threads == null ? Runtime.getRuntime().availableProcessors() : threads);
  }
}
