package org.stoneley.cli;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.TravelTimes;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/**
 * The command {@code stoneley traveltime}, which predicts each pick's travel time by ray bending.
 */
@Command(
    name = "traveltime",
    description = "Bends a ray for each pick, and adds predicted_s and status to the table.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class TravelTimeCommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin PickOptions input;

  @Option(names = "--out", required = true, paramLabel = "CSV", description = "The table of times.")
  Path out;

  @Option(
      names = "--paths",
      paramLabel = "CSV",
      description = "Also writes the points of each ray.")
  @Nullable Path paths;

  @Option(
      names = "--sensitivities",
      paramLabel = "CSV",
      description = "Also writes each time's derivatives with respect to the model's nodes.")
  @Nullable Path sensitivities;

  @Mixin JobFlags job;

  @Override
  public Integer call() {
    TravelTimes times = TravelTimes.of(input.picks(), input.model());
    times = paths == null ? times : times.paths(paths);
    times = sensitivities == null ? times : times.sensitivities(sensitivities);
    try (Tasks tasks = job.mode.open()) {
      var _ =
          times
              .output(out)
              .force(job.force)
              .resume(job.resume)
              .listener(new ConsoleListener(spec.commandLine().getErr()))
              .run(tasks);
    }
    return Main.DONE;
  }
}
