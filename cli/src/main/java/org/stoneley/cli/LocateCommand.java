package org.stoneley.cli;

import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.Targets;
import org.stoneley.tomography.internal.invert.InversionFingerprint;
import org.stoneley.tomography.internal.locate.Catalogue;
import org.stoneley.tomography.internal.locate.EventLocator;
import org.stoneley.tomography.internal.picks.PickTable;
import org.stoneley.tomography.internal.picks.RequiredColumns;
import org.stoneley.tomography.internal.predict.Predictor;
import org.stoneley.tomography.internal.ray.RayStatus;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "locate",
    description = "Locates each event from its arrival times, with no starting guess.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class LocateCommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin PickOptions input;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "CSV",
      description = "One row an event. A name that ends in .xml or .quakeml gets QuakeML.")
  Path out;

  @Option(
      names = {"--depth", "--fix-depth"},
      paramLabel = "KM",
      description = "Holds every event at this depth.")
  @Nullable Double depth;

  @Option(names = "--quakeml", paramLabel = "XML", description = "Also writes QuakeML.")
  @Nullable Path quakeMl;

  @Option(
      names = "--residuals",
      paramLabel = "CSV",
      description = "Also writes each pick's residual, weight and status.")
  @Nullable Path residuals;

  @Mixin ResumableJob job;

  @Override
  public Integer call() {
    EventLocator.Request request =
        depth == null ? EventLocator.Request.ANYWHERE : EventLocator.Request.atDepth(depth);
    job.requireFree(
        Stream.of(out, quakeMl, residuals).filter(Objects::nonNull).toList(), input.inputs());
    ConsoleListener report = new ConsoleListener(spec.commandLine().getErr());
    PickTable table = input.table(RequiredColumns.ARRIVALS, report);
    Predictor predictor = input.model(report).predictor();
    job.run(
        InversionFingerprint.of(table, predictor, "locate " + depth),
        EventLocator.class,
        tasks ->
            write(
                new Catalogue(
                    table,
                    new EventLocator(predictor).locateAll(table, _ -> request, tasks, report)),
                report));
    return Main.DONE;
  }

  private void write(Catalogue catalogue, ConsoleListener report) {
    if (Targets.extension(out).matches("xml|qml|quakeml")) {
      catalogue.writeQuakeMl(out);
    } else {
      catalogue.writeCsv(out);
    }
    if (quakeMl != null) {
      catalogue.writeQuakeMl(quakeMl);
    }
    if (residuals != null) {
      catalogue.writeResiduals(residuals);
    }
    report.tally(
        "picks",
        catalogue.fits().stream()
            .map(fit ->
                fit.status() == RayStatus.OK && fit.weight() == 0
                    ? "outliers"
                    : fit.status().word()));
    report.tally(
        "events", catalogue.solutions().stream().map(solution -> solution.outcome().word()));
  }
}
