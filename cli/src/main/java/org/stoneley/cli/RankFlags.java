package org.stoneley.cli;

import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Ranks;
import picocli.CommandLine.Option;

/** The flag {@code --ranks}. Having it marks a command as one that can run on several ranks. */
final class RankFlags {
  @Option(
      names = "--ranks",
      paramLabel = "N",
      description = "Ranks in this process. Under mpirun, MPI gives them.")
  @Nullable Integer count;

  void run(Consumer<Communicator> job) {
    Ranks.run(count == null ? OptionalInt.empty() : OptionalInt.of(count), job);
  }
}
