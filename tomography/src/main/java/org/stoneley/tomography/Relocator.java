package org.stoneley.tomography;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.locate.Catalogue;
import org.stoneley.tomography.internal.picks.RequiredColumns;
import org.stoneley.tomography.internal.relocate.Relocation;
import org.stoneley.tomography.internal.report.StatusTally;

/**
 * Sharpens a catalogue by double differences: from its picks, which it pairs itself, and from
 * correlation delays. It chooses its own clusters, weights and damping. It is immutable: each
 * setter returns a new one. No file is written unless a setter names it.
 *
 * <pre>{@code
 * try (Tasks tasks = Tasks.concurrent()) {
 *   Picks picks = Picks.in(Path.of("swarm.pha")).withStations(Path.of("station.dat"));
 *   List<Location> events =
 *       Relocator.of(picks, Model.read("layers.nd")).delays(Path.of("dt.cc")).run(tasks).events();
 * }
 * }</pre>
 */
public final class Relocator {
  /** The relocated events, each with the place that it started from. */
  public static final class Result {
    private final Relocation relocation;

    private Result(Relocation relocation) {
      this.relocation = relocation;
    }

    /**
     * Every event, in the order of the picks' file. Errors are relative to its cluster's centroid.
     */
    public List<Location> events() {
      return Location.all(relocation.catalogue());
    }

    /**
     * Where each event started. It is empty for one that had no origin and could not be located.
     */
    public List<Optional<Place>> starts() {
      return relocation.catalogue().table().events().stream()
          .map(event -> Optional.ofNullable(event.position()).map(Place::of))
          .toList();
    }

    /** Each event's cluster, counted from 1 and from the largest, or 0 if it kept its place. */
    public int[] clusters() {
      return relocation.links().stream().mapToInt(Relocation.Links::cluster).toArray();
    }

    /** The places of the stations that have picks. */
    public List<Place> stations() {
      return Place.stationsOf(relocation.catalogue().table());
    }
  }

  private static final class Chosen extends PickJobOptions<Chosen> {
    @Nullable Path output;
    @Nullable Path quakeMl;
    @Nullable Path residuals;

    Chosen(Picks picks, Model model) {
      super(picks, model, RequiredColumns.EVENTS);
    }
  }

  private final Chosen chosen;

  private Relocator(Chosen chosen) {
    this.chosen = chosen;
  }

  /** Relocates the events of these picks in a model. Any that has no origin is located first. */
  public static Relocator of(Picks picks, Model model) {
    return new Relocator(new Chosen(picks, model));
  }

  /** Adds the correlation delays of hypoDD's {@code dt.cc} or of a table. */
  public Relocator delays(Path file) {
    return with(copy -> copy.delays = file);
  }

  /** Writes a row of CSV for each event, or QuakeML if the name ends in .xml, .qml or .quakeml. */
  public Relocator output(Path file) {
    return with(copy -> copy.output = file);
  }

  /** Writes QuakeML, whatever the name. */
  public Relocator quakeMl(Path file) {
    return with(copy -> copy.quakeMl = file);
  }

  /** Writes the picks as CSV, each with the mean residual and weight of its pairs. */
  public Relocator residuals(Path csv) {
    return with(copy -> copy.residuals = csv);
  }

  /** Whether earlier results may be replaced. They stay until all the new files are whole. */
  public Relocator force(boolean force) {
    return with(copy -> copy.force = force);
  }

  /** Whether to go on from the tasks that a stopped job finished, in {@code OUTPUT.checkpoint}. */
  public Relocator resume(boolean resume) {
    return with(copy -> copy.resume = resume);
  }

  /** Who hears of progress and warnings. By default warnings go to {@link Listener#LOG}. */
  public Relocator listener(Listener listener) {
    return with(copy -> copy.listener = listener);
  }

  /**
   * Relocates the events. Their rays and the resampling for their errors are tasks.
   *
   * @throws BadInputException if the picks, the delays or an output are refused
   */
  public Result run(Tasks tasks) {
    return chosen.run(
        Stream.of(chosen.output, chosen.quakeMl, chosen.residuals),
        () -> "relocate " + chosen.digestOfDelays(),
        tasks,
        (table, kept) ->
            report(Relocation.of(table, chosen.model.predictor, chosen.sources(), kept, tasks)));
  }

  private Result report(Relocation relocation) {
    Catalogue catalogue = relocation.catalogue();
    if (chosen.output != null && Catalogue.namesQuakeMl(chosen.output)) {
      catalogue.writeQuakeMl(chosen.output);
    } else if (chosen.output != null) {
      relocation.writeCsv(chosen.output);
    }
    if (chosen.quakeMl != null) {
      catalogue.writeQuakeMl(chosen.quakeMl);
    }
    if (chosen.residuals != null) {
      catalogue.writeResiduals(chosen.residuals);
    }
    relocation.summary().forEach(chosen.listener::notice);
    StatusTally.report(
        chosen.listener,
        "event",
        catalogue.solutions().stream().map(solution -> solution.outcome().word()));
    return new Result(relocation);
  }

  private Relocator with(Consumer<Chosen> change) {
    return new Relocator(chosen.with(change));
  }
}
