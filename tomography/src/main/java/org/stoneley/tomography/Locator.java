package org.stoneley.tomography;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.locate.Catalogue;
import org.stoneley.tomography.internal.locate.EventLocator;
import org.stoneley.tomography.internal.locate.Solution;
import org.stoneley.tomography.internal.picks.RequiredColumns;
import org.stoneley.tomography.internal.ray.RayStatus;
import org.stoneley.tomography.internal.report.StatusTally;

/**
 * Locates each event from its arrival times, with no starting guess. It is immutable: each setter
 * returns a new one. No file is written unless a setter names it.
 *
 * <pre>{@code
 * try (Tasks tasks = Tasks.concurrent()) {
 *   List<Location> events =
 *       Locator.of(Picks.in(path), Model.read("ak135")).depth(10).run(tasks).events();
 * }
 * }</pre>
 */
public final class Locator {
  /** The located events, and how their picks fit. */
  public static final class Result {
    private final Catalogue catalogue;

    private Result(Catalogue catalogue) {
      this.catalogue = catalogue;
    }

    /** Every event, in the order of their first picks. */
    public List<Location> events() {
      return Location.all(catalogue);
    }

    /** The places of the stations that have picks. */
    public List<Place> stations() {
      return Place.stationsOf(catalogue.table());
    }

    /** For each pick, its time less the predicted one in seconds, or NaN if it has no ray. */
    public double[] residuals() {
      return catalogue.fits().stream().mapToDouble(Solution.Fit::residual).toArray();
    }

    /** For each pick, its weight: from 0 for an outlier or one with no ray, to 1. */
    public double[] weights() {
      return catalogue.fits().stream().mapToDouble(Solution.Fit::weight).toArray();
    }
  }

  private static final class Chosen extends PickJobOptions<Chosen> {
    EventLocator.Request request = EventLocator.Request.ANYWHERE;
    @Nullable Path output;
    @Nullable Path quakeMl;
    @Nullable Path residuals;

    Chosen(Picks picks, Model model) {
      super(picks, model, RequiredColumns.ARRIVALS);
    }
  }

  private final Chosen chosen;

  private Locator(Chosen chosen) {
    this.chosen = chosen;
  }

  /** Locates the events of these picks in a model. */
  public static Locator of(Picks picks, Model model) {
    return new Locator(new Chosen(picks, model));
  }

  /** Holds every event at this depth below sea level. */
  public Locator depth(double km) {
    return with(copy -> copy.request = EventLocator.Request.atDepth(km));
  }

  /** Writes a row of CSV for each event, or QuakeML if the name ends in .xml, .qml or .quakeml. */
  public Locator output(Path file) {
    return with(copy -> copy.output = file);
  }

  /** Writes QuakeML, whatever the name. */
  public Locator quakeMl(Path file) {
    return with(copy -> copy.quakeMl = file);
  }

  /** Writes the picks as CSV, with each one's residual, weight and status. */
  public Locator residuals(Path csv) {
    return with(copy -> copy.residuals = csv);
  }

  /** Whether earlier results may be replaced. They stay until all the new files are whole. */
  public Locator force(boolean force) {
    return with(copy -> copy.force = force);
  }

  /** Whether to go on from the tasks that a stopped job finished, in {@code OUTPUT.checkpoint}. */
  public Locator resume(boolean resume) {
    return with(copy -> copy.resume = resume);
  }

  /** Who hears of progress and warnings. By default warnings go to {@link Listener#LOG}. */
  public Locator listener(Listener listener) {
    return with(copy -> copy.listener = listener);
  }

  /**
   * Locates the events, one a task.
   *
   * @throws BadInputException if the picks or an output are refused
   */
  public Result run(Tasks tasks) {
    return chosen.run(
        Stream.of(chosen.output, chosen.quakeMl, chosen.residuals),
        () -> "locate " + chosen.request.fixedDepth(),
        tasks,
        (table, kept) ->
            report(
                new Catalogue(
                    table,
                    new EventLocator(chosen.model.predictor)
                        .locateAll(table, _ -> chosen.request, kept, chosen.listener))));
  }

  private Result report(Catalogue catalogue) {
    Path output = chosen.output;
    if (output != null && Catalogue.namesQuakeMl(output)) {
      catalogue.writeQuakeMl(output);
    } else if (output != null) {
      catalogue.writeCsv(output);
    }
    if (chosen.quakeMl != null) {
      catalogue.writeQuakeMl(chosen.quakeMl);
    }
    if (chosen.residuals != null) {
      catalogue.writeResiduals(chosen.residuals);
    }
    StatusTally.report(
        chosen.listener,
        "pick",
        catalogue.fits().stream()
            .map(fit ->
                fit.status() == RayStatus.OK && fit.weight() == 0
                    ? "outliers"
                    : fit.status().word()));
    StatusTally.report(
        chosen.listener,
        "event",
        catalogue.solutions().stream().map(solution -> solution.outcome().word()));
    return new Result(catalogue);
  }

  private Locator with(Consumer<Chosen> change) {
    return new Locator(chosen.with(change));
  }
}
