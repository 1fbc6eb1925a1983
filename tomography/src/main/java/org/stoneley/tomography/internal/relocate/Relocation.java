package org.stoneley.tomography.internal.relocate;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.stoneley.base.Listener;
import org.stoneley.base.internal.Numbers;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.table.TableWriter;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.locate.Catalogue;
import org.stoneley.tomography.internal.locate.Origins;
import org.stoneley.tomography.internal.locate.Solution;
import org.stoneley.tomography.internal.picks.PickTable;
import org.stoneley.tomography.internal.picks.Plural;
import org.stoneley.tomography.internal.predict.Predictor;
import org.stoneley.tomography.internal.ray.RayMedium;

/**
 * A whole relocation: it pairs the picks, reads the delays, moves the events and reports each one.
 *
 * @param catalogue its table has the events where they started
 * @param links one for each event
 * @param delays how all the delays fit
 * @param pairs how all the pairs of picks fit
 */
public record Relocation(Catalogue catalogue, List<Links> links, Tally delays, Tally pairs) {
  /** In seconds. No error of a model or a catalogue puts most picks so far from their rays. */
  private static final double WIDEST_MISFIT = 30;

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

  /**
   * Relocates the events of a table.
   *
   * @param kept runs the tasks whose results are worth keeping for a resumed job
   * @param quick runs those that are sooner computed again than read
   */
  public static Relocation of(
      PickTable given, Predictor predictor, LinkedEvents.Sources sources, Tasks kept, Tasks quick) {
    Listener listener = sources.listener();
    RayMedium medium = predictor.medium();
    PickTable table = Origins.completed(given, predictor, kept, listener);
    LinkedEvents linked = new LinkedEvents(given, table, sources, medium.ellipsoid());
    DoubleDifference solver =
        new DoubleDifference(
            linked, table.events(), medium, medium.reference().isRadial() ? quick : kept);
    IntFunction<Solution.Errors> errors = _ -> Solution.Errors.UNKNOWN;
    if (solver.clustered.length > 0) {
      solver.run(listener);
      requireNear(table, linked.pairs, solver.times.predicted);
      errors = solver.errors(kept, listener);
    }
    return new RelocationReport(table, linked.differences, linked.pairs, solver, medium.ellipsoid())
        .with(errors);
  }

  /**
   * Differences hide what all times share, so stations on the wrong side of the Earth would still
   * seem to fit.
   */
  private static void requireNear(PickTable table, PickPairs pairs, double[] predicted) {
    double[] gaps =
        table.picks().stream()
            .filter(pick -> pairs.ray(pick) >= 0 && predicted[pairs.ray(pick)] > 0)
            .mapToDouble(pick -> Math.abs(pick.time() - predicted[pairs.ray(pick)]))
            .sorted()
            .toArray();
    if (gaps.length > 0 && gaps[gaps.length / 2] > WIDEST_MISFIT) {
      throw new BadInputException(
          "The picks lie a median of %s s from their rays' times. Check the origin times, and the places of stations and events: west and south are negative."
              .formatted(Numbers.show(gaps[gaps.length / 2], 3)));
    }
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
        "Clusters: %s, with %s in the largest."
            .formatted(
                Numbers.count(
                    links.stream().mapToInt(Links::cluster).filter(n -> n > 0).distinct().count()),
                Plural.of(links.stream().filter(own -> own.cluster == 1).count(), "event")));
    for (var kind : List.of(Map.entry("delays", delays), Map.entry("pairs of picks", pairs))) {
      Tally tally = kind.getValue();
      if (tally.used > 0) {
        lines.add(
            "%s of %s %s are used, and fit to %s ms."
                .formatted(
                    Numbers.count(tally.used),
                    Numbers.count(tally.all),
                    kind.getKey(),
                    Numbers.show(1000 * tally.rms(), 2)));
      }
    }
    return lines;
  }
}
