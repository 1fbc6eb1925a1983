package org.stoneley.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.dataset.TraceSource;
import org.stoneley.formats.internal.javaseis.JavaSeisReader;
import org.stoneley.formats.internal.segy.HeaderMapping;
import org.stoneley.formats.internal.segy.SegySource;
import org.stoneley.parallel.Communicator;
import org.stoneley.signal.Destination;
import org.stoneley.signal.internal.sets.TraceSources;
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
      Path in,
      Path out,
      PrintWriter err,
      RankFlags flags,
      BiConsumer<Communicator, Destination> job) {
    ProgressLine line = new ProgressLine(err);
    long start = System.nanoTime();
    Destination to =
        encoded(Destination.of(out).force(force))
            .progress(done -> line.update(done, (System.nanoTime() - start) * 1e-9));
    try {
      flags.run(ranks -> {
        job.accept(ranks, to);
        if (ranks.rank() == 0) {
          line.clear();
          warnOfLosses(in, out, err);
        }
      });
    } finally {
      line.clear();
    }
  }

  private Destination encoded(Destination to) {
    return switch (encoding == null ? "" : encoding.toLowerCase(Locale.ROOT)) {
      case "" -> to;
      case "float", "float32" -> to.compressed(false);
      case "int16", "compressed_int16" -> to.compressed(true);
      default ->
          throw new BadInputException("--encoding is float or int16, not '" + encoding + "'.");
    };
  }

  private static void warnOfLosses(Path in, Path out, PrintWriter err) {
    try (TraceSource source = TraceSources.open(in)) {
      if (source instanceof SegySource segy) {
        segy.losses().forEach(loss -> err.println(Show.plain("warning: " + in + " " + loss + ".")));
      }
      List<String> dropped = HeaderMapping.dropped(source.schema());
      if (!JavaSeisReader.isNamed(out) && !dropped.isEmpty()) {
        err.println(
            Show.plain(
                "warning: %s has no place for the headers %s."
                    .formatted(out, String.join(", ", dropped))));
      }
      if (!JavaSeisReader.isNamed(out) && !(source instanceof SegySource)) {
        warnOfRounding(source, out, err);
      }
    }
  }

  private static void warnOfRounding(TraceSource source, Path out, PrintWriter err) {
    HeaderMapping mapping = new HeaderMapping(out, source.schema());
    TraceSources.scan(
        Communicator.alone(),
        source,
        false,
        (first, count, records) -> {
          for (int i = 0; i < count; i++) {
            mapping.rehearse(first + i, records, i * source.schema().recordBytes());
          }
        });
    if (!mapping.rounded().isEmpty()) {
      err.println(
          Show.plain(
              "warning: %s holds headers as integers, so %s lost digits. A .js data set keeps them."
                  .formatted(out, String.join(", ", mapping.rounded()))));
    }
  }
}
