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

    Ranks.run(
        count == null ? 1 : Flags.within("--ranks", count, 1, Ranks.MOST_THREADS),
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
