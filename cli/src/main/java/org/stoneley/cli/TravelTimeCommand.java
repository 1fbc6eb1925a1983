package org.stoneley.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.tomography.internal.invert.InversionFingerprint;
import org.stoneley.tomography.internal.invert.StoredModel;
import org.stoneley.tomography.internal.picks.PickTable;
import org.stoneley.tomography.internal.picks.RequiredColumns;
import org.stoneley.tomography.internal.predict.Tracing;
import org.stoneley.tomography.internal.ray.RayStatus;
import org.stoneley.tomography.internal.report.RayTables;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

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

  @Mixin ResumableJob job;

  @Override
  public Integer call() {
    job.requireFree(
        Stream.of(out, paths, sensitivities).filter(Objects::nonNull).toList(), input.inputs());
    ConsoleListener report = new ConsoleListener(spec.commandLine().getErr());
    PickTable table = input.table(RequiredColumns.RAYS, report);
    StoredModel model = input.model(report);
    String asked =
        "traveltime "
            + List.of(paths != null, sensitivities != null, model.covariance().isPresent());
    job.run(
        InversionFingerprint.of(table, model.predictor(), asked),
        RayTables.class,
        tasks -> {
          RayTables tables = new RayTables(table, model, new Tracing(tasks, report));
          List<RayStatus> statuses = tables.writeTimes(out);
          if (paths != null) {
            tables.writePaths(paths);
          }
          if (sensitivities != null) {
            tables.writeSensitivities(sensitivities);
          }
          report.tally("picks", statuses.stream().map(RayStatus::word));
        });
    return Main.DONE;
  }
}
