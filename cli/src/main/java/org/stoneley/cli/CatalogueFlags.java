package org.stoneley.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.Targets;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.plot.Plot;
import picocli.CommandLine.Option;

/** The files that {@code locate} and {@code relocate} write. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class CatalogueFlags {
  @Option(
      names = "--out",
      required = true,
      paramLabel = "CSV",
      description = "One row an event. A name that ends in .xml or .quakeml gets QuakeML.")
  Path out;

  @Option(names = "--quakeml", paramLabel = "XML", description = "Also writes QuakeML.")
  @Nullable Path quakeMl;

  @Option(
      names = "--residuals",
      paramLabel = "CSV",
      description = "Also writes each pick's residual, weight and status.")
  @Nullable Path residuals;

  @Option(
      names = "--plot",
      paramLabel = "PNG",
      description = "Also draws the epicentres and sections, with stations and errors.")
  @Nullable Path plot;

  /** Does a command's work, and draws its result if that is asked for. */
  <R> int run(JobFlags job, Function<Tasks, R> work, Function<R, Plot> picture) {
    requirePlot(job);
    try (Tasks tasks = job.mode.open()) {
      R result = work.apply(tasks);
      if (plot != null) {
        picture.apply(result).save(plot);
      }
    }
    return Main.DONE;
  }

  /** Refuses a picture that could not be saved, before any work is done. */
  private void requirePlot(JobFlags job) {
    if (plot != null) {
      Targets.requirePicture(plot, job.force);
      Targets.requireFree(
          List.of(plot),
          Stream.of(out, quakeMl, residuals).filter(Objects::nonNull).toList(),
          job.force);
    }
  }
}
