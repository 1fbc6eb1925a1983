package org.stoneley.signal.internal.detect;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.base.PhaseArrival;
import org.stoneley.base.internal.Numbers;
import org.stoneley.parallel.task.Tasks;

/**
 * The picks of a catalogue's events and of those that its templates have found, and the delays
 * between them.
 */
public final class DetectedCatalogue {
  private final List<PhaseArrival> picks;
  private final Map<String, List<String>> finders = new HashMap<>();
  private final Windowing how;
  private final Listener listener;

  /** Every given event is kept, whether or not it was found. */
  public DetectedCatalogue(
      List<PhaseArrival> given, List<NetworkEvent> events, Windowing how, Listener listener) {
    this.how = how;
    this.listener = listener;
    picks = new ArrayList<>(given);
    Set<String> known = Windowing.byEvent(given).keySet();
    List<String> unpicked = new ArrayList<>();
    for (NetworkEvent event : events) {
      finders.put(event.name(), event.templates());
      if (!known.contains(event.name()) && !picks.addAll(event.picks(how.least()))) {
        unpicked.add(event.name());
      }
    }
    if (!unpicked.isEmpty()) {
      listener.warning(
          "%s %s no picks, since no channel reaches `min_correlation`: %s."
              .formatted(
                  Numbers.count(unpicked.size()),
                  unpicked.size() == 1 ? "detection gets" : "detections get",
                  Numbers.some(unpicked)));
    }
  }

  /**
   * Writes those of the two tables that are wanted. Each event is also paired with the templates
   * that found it.
   */
  public void write(
      @Nullable Path picksFile, @Nullable Path delaysFile, List<Archive> archives, Tasks tasks) {
    if (picksFile != null) {
      DetectionFiles.writePicks(picksFile, picks);
    }
    if (delaysFile != null) {
      PairDelays pairs = new PairDelays(picks, archives, how, listener);
      long count =
          DetectionFiles.writeDelays(
              delaysFile,
              rows ->
                  pairs.measure(
                      event -> finders.getOrDefault(event, List.of()), tasks, listener, rows));
      listener.notice("Delays: " + Numbers.count(count) + ".");
    }
  }
}
