package org.stoneley.tomography.internal.relocate;
import java.util.ArrayList;
import org.stoneley.formats.BadInputException;
import org.stoneley.tomography.internal.locate.Catalogue;
import java.util.function.IntFunction;
import java.util.List;
import org.stoneley.base.Listener;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.Numbers;
import org.stoneley.tomography.internal.locate.Origins;
import java.nio.file.Path;
import org.stoneley.tomography.internal.picks.PickTable;
import org.stoneley.tomography.internal.predict.Predictor;
import org.stoneley.tomography.internal.ray.RayMedium;
import org.stoneley.tomography.internal.locate.Solution;
import org.stoneley.formats.internal.bulletin.StationList;
import org.stoneley.formats.internal.table.TableWriter;
import org.stoneley.parallel.task.Tasks;

/**
 * A whole relocation: it pairs the picks, reads the delays, moves the events and reports each one.
 *
 * @param catalogue its table has the events where they started
 * @param links one for each event
 * @param delays how all the delays fit
 * @param pairs how all the pairs of picks fit
 */
public record Relocation(Catalogue catalogue, List<Links> links, Tally delays, Tally pairs) {
  /** Some differential times, and how they fit. */
  public static final class Tally {
    private long all;
    private long used;
    private double weights;
    private double squares;

    void add(double residual, double trust) {
      all++;
      if (trust > 0) {
        used++;
        weights += trust;
        squares += trust * residual * residual;
      }
    }

    public long all() {
      return all;
    }

    /** Those that are neither outliers nor outside every cluster. */
    public long used() {
      return used;
    }

    /** In seconds, with the robust weights. */
    public double rms() {
      return Math.sqrt(squares / weights);
    }
  }

  /**
   * How an event is tied to the others.
   *
   * @param cluster counted from 1 and from the largest, or 0 if it is in none
   * @param shift how far it moved, in km
   */
  public record Links(int cluster, Tally delays, double shift) {}

  /** What a relocation reads beside the picks, and where its tasks run. */
  public record Setting(
      Predictor predictor, @Nullable Path delays, @Nullable StationList stations, Listener listener) {}

  /**
   * Relocates the events of a table.
   *
   * @param kept runs the tasks whose results are worth keeping for a resumed job
   * @param quick runs those that are sooner computed again than read
   */
  public static Relocation of(PickTable given, Setting setting, Tasks kept, Tasks quick) {
    if (given.relative()) {
      throw new BadInputException("Residuals cannot move events. Give arrival times or travel times.");
    }
    Listener listener = setting.listener;
    RayMedium medium = setting.predictor.medium();
    PickTable table = Origins.completed(given, setting.predictor, kept, listener);
    Differences differences = new Differences(table.events().size());
    PickPairs pairs = new PickPairs(table, differences);
    if (setting.delays != null) {
      new DelayImport(
              table, event -> given.events().get(event).position() != null, setting.stations, differences)
          .read(setting.delays, listener::warning);
    }
    pairs.pair(medium.ellipsoid());
    DoubleDifference solver =
        new DoubleDifference(
            differences, table.events(), medium, medium.reference().isRadial() ? quick : kept);
    IntFunction<Solution.Errors> errors = _ -> Solution.Errors.UNKNOWN;
    if (solver.clustered.length > 0) {
      solver.run(listener);
      errors = solver.errors(kept, listener);
    }
    return new RelocationReport(table, differences, pairs, solver, medium.ellipsoid()).with(errors);
  }

  /** Writes the columns of a location to a tenth of a metre, and then each event's links. */
  public void writeCsv(Path file) {
    catalogue.writeCsv(
        file,
        1,
        List.of("cluster", "delays_used", "delays", "shift_km"),
        event -> {
          Links own = links.get(event);
          return List.of(
              own.cluster == 0 ? "" : Integer.toString(own.cluster),
              Long.toString(own.delays.used),
              Long.toString(own.delays.all),
              TableWriter.fixed(own.shift, 4));
        });
  }

  /** The clusters and the fit, in sentences. */
  public List<String> summary() {
    List<String> lines = new ArrayList<>();
    lines.add(
        "Clusters: %s, with %s events in the largest."
            .formatted(
                Numbers.count(links.stream().mapToInt(Links::cluster).filter(n -> n > 0).distinct().count()),
                Numbers.count(links.stream().filter(own -> own.cluster == 1).count())));
    for (var kind : List.of(Map.entry("delays", delays), Map.entry("pairs of picks", pairs))) {
      Tally tally = kind.getValue();
      if (tally.used > 0) {
        lines.add(
            "%s of %s %s are used, and fit to %s ms."
                .formatted(
                    Numbers.count(tally.used), Numbers.count(tally.all), kind.getKey(), Numbers.show(1000 * tally.rms(), 2)));
      }
    }
    return lines;
  }
}
