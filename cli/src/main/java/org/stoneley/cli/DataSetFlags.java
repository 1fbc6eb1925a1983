package org.stoneley.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.stoneley.parallel.Communicator;
import org.stoneley.signal.Destination;
import picocli.CommandLine.Option;

/** The flags of the commands that write a data set. */
final class DataSetFlags {
  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "float or int16, for a .js data set. Default: as the input.")
  @Nullable String encoding;

  @Option(names = "--force", description = "Replaces OUT.")
  boolean force;

  /** Runs a job that writes a data set, with its progress and its warnings. */
  void write(
      Path out, PrintWriter err, RankFlags ranks, BiConsumer<Communicator, Destination> job) {
    try (PaceReport report = new PaceReport(err)) {
      Destination to = Destination.of(out).force(force).listener(report);
      Destination encoded = encoding == null ? to : to.encoding(encoding);
      ranks.run(all -> job.accept(all, encoded));
    }
  }
}
