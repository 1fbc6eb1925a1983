package org.stoneley.cli;

import org.stoneley.parallel.task.Tasks;
import picocli.CommandLine.Mixin;

/**
 * The flags that say where a command's parallel tasks run: {@code --threads} and the {@link
 * ModeFlags}.
 */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class TaskOptions {
  @Mixin Threads threads;

  @Mixin ModeFlags mode;

  /** The tasks' executor, which the caller closes. */
  Tasks open() {
    int count = threads.orZero();
    return mode.open(count == 0 ? Runtime.getRuntime().availableProcessors() : count);
  }
}
