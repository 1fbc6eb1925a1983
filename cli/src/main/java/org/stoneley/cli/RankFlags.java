package org.stoneley.cli;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Ranks;
import picocli.CommandLine.Option;

/** The flag {@code --ranks}, which marks a command that can run on several. */
final class RankFlags {
  @Option(
      names = "--ranks",
      paramLabel = "N",
      description = "Ranks in this process. Under mpirun, MPI gives them.")
  @Nullable Integer count;

  void run(Consumer<Communicator> job) {
    if (count != null && (count < 1 || count > Ranks.MOST_THREADS)) {
      throw new BadInputException(
          "--ranks must be from 1 to " + Ranks.MOST_THREADS + ", not " + count + ".");
    }
    Ranks.run(
        count == null ? 1 : count,
        ranks -> {
          if (count != null && count != ranks.size()) {
            throw new BadInputException(
                "MPI started %s ranks, and --ranks asks for %s. Leave --ranks out."
                    .formatted(ranks.size(), count));
          }
          job.accept(ranks);
        });
  }
}
