package org.stoneley.tomography.internal.relocate;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.base.Vec3;
import org.stoneley.base.internal.Numbers;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.bulletin.StationList;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.picks.Event;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.PickTable;
import org.stoneley.tomography.internal.ray.RayMedium;

/**
 * The events of a table with their differential times: the pairs of their picks, and the delays of
 * a file. It serves a relocation, and each model of an inversion.
 */
public final class LinkedEvents {
  /** What links events beside their picks, and who hears of it. */
  public record Sources(@Nullable Path delays, @Nullable StationList stations, Listener listener) {}

  /**
   * How the differential times fit some predictions.
   *
   * @param weights in least squares, as inverse variances
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Weighed(float[] residuals, float[] weights) {}

  /** So few delays could go against their picks by chance. */
  private static final int FEWEST_OPPOSITE = 50;

  public final Differences differences;
  final PickPairs pairs;
  final EventClusters clusters;

  /** Takes the table as it was read, and as it is once its events have origins. */
  public LinkedEvents(
      PickTable given, PickTable placed, Sources sources, ReferenceEllipsoid ellipsoid) {
    if (given.relative()) {
      throw new BadInputException(
          "Residuals cannot move events. Give arrival times or travel times.");
    }
    if (given.picks().isEmpty() && sources.delays == null) {
      throw new BadInputException(
          "The catalogue has no picks, so nothing links its events. Give delays, or a file with picks.");
    }
    differences = new Differences(placed.events().size());
    pairs = new PickPairs(placed, differences);
    if (sources.delays != null) {
      new DelayImport(
              placed,
              event -> given.events().get(event).position() != null,
              sources.stations,
              differences)
          .read(sources.delays, sources.listener::warning);
      requireSignOfPicks(placed, sources.delays);
    }
    pairs.pair(ellipsoid);
    clusters = EventClusters.of(differences);
  }

  /** Delays of the wrong sign fit the mirror image of a small cluster as well as the truth. */
  private void requireSignOfPicks(PickTable table, Path file) {
    double[] picked = new double[differences.paths.count()];
    Arrays.fill(picked, Double.NaN);
    table.picks().stream()
        .filter(pick -> pairs.ray(pick) >= 0)
        .forEach(pick -> picked[pairs.ray(pick)] = pick.time());
    int alike = 0;
    int opposite = 0;
    for (int k = 0; k < differences.count(); k++) {
      double product =
          differences.time(k) * (picked[differences.first(k)] - picked[differences.second(k)]);
      alike += product > 0 ? 1 : 0;
      opposite += product < 0 ? 1 : 0;
    }
    if (opposite > 2 * alike + FEWEST_OPPOSITE) {
      throw new BadInputException(
          "%s: %s of %s delays have the opposite sign to their picks' difference. A delay is the first event's travel time less the second's."
              .formatted(file, Numbers.count(opposite), Numbers.count(alike + opposite)));
    }
  }

  /** The number of a pick's path, or -1 if it has none. */
  public int path(Pick pick) {
    int ray = pairs.ray(pick);
    return ray >= 0 && differences.paths.site(ray).equals(pick.site()) ? ray : -1;
  }

  /** Takes the time along each of the paths, with its event's shift of origin time. */
  public Weighed weigh(double[] predicted, List<Event> events, ReferenceEllipsoid ellipsoid) {
    Vec3[] places = new Vec3[events.size()];
    for (int event : clusters.members()) {
      places[event] = Objects.requireNonNull(events.get(event).position()).point(ellipsoid);
    }
    Weighting weighting = new Weighting(differences, clusters);
    weighting.update(predicted, places);
    return new Weighed(weighting.residuals, weighting.weights);
  }

  /**
   * Moves the linked events by double differences. Each cluster keeps its centroid and its mean
   * time.
   *
   * @param events is given each one's new place
   * @param times is given each one's new origin time, in seconds from its zero
   * @param corrections what is added to each path's time in the medium
   */
  public void sharpen(
      List<Event> events,
      double[] times,
      RayMedium medium,
      double[] corrections,
      Tasks tasks,
      Listener listener) {
    DoubleDifference solver = new DoubleDifference(this, List.copyOf(events), medium, tasks);
    for (int event : solver.clustered) {
      solver.moves[4 * event + 3] = times[event];
    }
    solver.times.correct(corrections);
    solver.run(listener);
    for (int event : solver.clustered) {
      Event own = events.get(event);
      events.set(
          event, new Event(own.name(), solver.times.position(event, solver.moves), own.zero()));
      times[event] = solver.moves[4 * event + 3];
    }
  }
}
