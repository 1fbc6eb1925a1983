package org.stoneley.cli;

import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.task.Tasks;
import picocli.CommandLine.Option;

/** The flags of commands that run tasks. */
final class TaskOptions {
  @Option(
      names = "--mode",
      paramLabel = "MODE",
      description = "sequential or concurrent (default).")
  String mode = "concurrent";

  @Option(names = "--threads", paramLabel = "N", description = "Default: one on each core.")
  @Nullable Integer threads;

  /** The tasks' executor, which the caller closes. */
  Tasks open() {
    if (threads != null && (threads < 1 || threads > 4096)) {
      throw new BadInputException("--threads is " + threads + ". Give a number from 1 to 4096.");
    }
    return switch (mode) {
      case "sequential" -> Tasks.sequential();
      case "concurrent" -> threads == null ? Tasks.concurrent() : Tasks.concurrent(threads);
      default ->
          throw new BadInputException(
              "This version has no --mode '" + mode + "'. Give sequential or concurrent.");
    };
  }
}
