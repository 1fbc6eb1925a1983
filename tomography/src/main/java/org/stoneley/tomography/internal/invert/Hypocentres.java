package org.stoneley.tomography.internal.invert;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.tomography.internal.locate.EventLocator;
import org.stoneley.tomography.internal.locate.Solution;
import org.stoneley.tomography.internal.picks.Event;
import org.stoneley.tomography.internal.picks.PickTable;
import org.stoneley.tomography.internal.picks.Position;
import org.stoneley.tomography.internal.predict.Tracing;
import org.stoneley.tomography.internal.relocate.LinkedEvents;

/** The events' positions as an inversion stores and moves them. */
final class Hypocentres {
  /** An event that has moved has a fourth number after its position: its place in this list. */
  private static final List<Solution.Outcome> MOVED =
      List.of(
          Solution.Outcome.OK, Solution.Outcome.DEPTH_AT_BOUND, Solution.Outcome.ABOVE_STATIONS);

  /** An event moves only if the major half-axis of its new ellipse is shorter, in km. */
  private static final double WELL_LOCATED = 50;

  private Hypocentres() {}

  /** Whether a stored position is whole. */
  static boolean isWhole(double[] at) {
    return at.length == 0
        || at.length == 3
        || (at.length == 4 && at[3] >= 0 && at[3] < MOVED.size());
  }

  /** The status of the location that gave a stored position, or nothing if none did. */
  static String status(double[] at) {
    return at.length == 4 ? MOVED.get((int) at[3]).word() : "";
  }

  static List<double[]> positions(List<Event> events) {
    return events.stream().map(event -> stored(event.position())).toList();
  }

  static List<Event> events(PickTable table, State state) {
    List<Event> events = new ArrayList<>();
    for (Event event : table.events()) {
      double[] at = state.positions().get(events.size());
      events.add(
          new Event(
              event.name(),
              at.length == 0 ? null : new Position(at[0], at[1], at[2]),
              event.zero()));
    }
    return events;
  }

  /**
   * Locates each event afresh in a new model, and sets its time term in {@code x}. The moves that
   * the linear solution proposed have kept the model from absorbing them, and are dropped. Events
   * that delays link then move by double differences.
   */
  static List<double[]> relocate(
      StandIn model,
      State state,
      Unknowns unknowns,
      double[] x,
      @Nullable LinkedEvents linked,
      Tracing tracing) {
    PickTable table = model.table();
    List<Event> events = events(table, state);
    List<Solution> solutions =
        new EventLocator(model.predictor())
            .locateAll(
                table,
                event -> new EventLocator.Request(events.get(event).position(), Double.NaN),
                tracing.tasks(),
                tracing.listener());
    List<double[]> positions = new ArrayList<>(state.positions());
    int moved = 0;
    for (int event = 0; event < solutions.size(); event++) {
      Solution solution = solutions.get(event);
      Arrays.fill(x, unknowns.event(event) + 1, unknowns.event(event + 1), 0);
      if (solution.outcome().isSettled() && solution.errors().major() < WELL_LOCATED) {
        double[] place = Arrays.copyOf(stored(solution.position()), 4);
        place[3] = MOVED.indexOf(solution.outcome());
        positions.set(event, place);
        x[unknowns.event(event)] = solution.time();
        moved++;
      }
    }
    tracing
        .listener()
        .notice("Events located well enough to move: %s of %s.".formatted(moved, solutions.size()));
    if (linked != null) {
      List<Event> sharp = events(table, state.moved(x, positions));
      double[] times =
          IntStream.range(0, sharp.size()).mapToDouble(i -> x[unknowns.event(i)]).toArray();
      linked.sharpen(
          sharp,
          times,
          model.predictor().medium(),
          model.corrections().apply(linked.differences),
          tracing.tasks(),
          tracing.listener());
      for (int event = 0; event < times.length; event++) {
        double[] place = stored(sharp.get(event).position());
        positions.set(event, positions.get(event).clone());
        System.arraycopy(place, 0, positions.get(event), 0, place.length);
        x[unknowns.event(event)] = times[event];
      }
    }
    return positions;
  }

  private static double[] stored(@Nullable Position at) {
    return at == null ? new double[0] : new double[] {at.latitude(), at.longitude(), at.depth()};
  }
}
