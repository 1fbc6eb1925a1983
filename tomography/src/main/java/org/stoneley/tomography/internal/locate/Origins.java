package org.stoneley.tomography.internal.locate;

import java.util.ArrayList;
import java.util.List;
import org.stoneley.base.Listener;
import org.stoneley.formats.internal.bulletin.Times;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.picks.Event;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.PickTable;
import org.stoneley.tomography.internal.picks.Plural;
import org.stoneley.tomography.internal.predict.Predictor;

/** Gives origins to the events of a table that has none for them, by locating them. */
public final class Origins {
  private Origins() {}

  /** The table with a place and an origin time for each event that had none and can be located. */
  public static PickTable completed(
      PickTable table, Predictor predictor, Tasks tasks, Listener listener) {
    List<Pick> unplaced =
        table.picks().stream()
            .filter(pick -> table.events().get(pick.event()).position() == null)
            .toList();
    if (unplaced.isEmpty()) {
      return table;
    }
    List<Solution> solutions =
        new EventLocator(predictor)
            .locateAll(
                table.with(table.events(), unplaced),
                _ -> EventLocator.Request.ANYWHERE,
                tasks,
                listener);
    List<Event> events = new ArrayList<>(table.events());
    double[] shifts = new double[events.size()];
    int located = 0;
    for (int i = 0; i < shifts.length; i++) {
      Solution solution = solutions.get(i);
      if (solution.position() != null) {
        Event event = events.get(i);
        shifts[i] = solution.time();
        events.set(
            i, new Event(event.name(), solution.position(), Times.after(event.zero(), shifts[i])));
        located++;
      }
    }
    listener.notice(
        Plural.of(located, "event had no origin, and was", "events had no origin, and were")
            + " located first.");
    return table.with(
        events,
        table.picks().stream().map(pick -> pick.at(pick.time() - shifts[pick.event()])).toList());
  }
}
