package org.stoneley.plot.internal;

import java.awt.image.BufferedImage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedMap;
import org.stoneley.base.Vec3;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;
import org.stoneley.formats.internal.trace.TracePosition;
import org.stoneley.propagation.Shot;
import org.stoneley.waves.Seismograms;

/** Seismograms: wiggles for a few receivers, and gathers for many. */
public final class TracePlot {
  private static final int MOST_ROWS = 12;

  private TracePlot() {}

  /** Seismograms as traces with no positions. */
  public static List<Trace> traces(Seismograms traces) {
    return traces.receivers().stream()
        .flatMap(name -> traces(traces, name, traces.names(name)).stream())
        .toList();
  }

  /** The same with the positions of a shot's first source, and of its receivers by their names. */
  public static List<Trace> traces(Seismograms traces, Shot shot) {
    Map<String, TracePosition> receivers = new HashMap<>();
    shot.receivers()
        .forEach(receiver -> receivers.put(receiver.name(), position(receiver.position())));
    TracePosition source = position(shot.sources().getFirst().position());
    return traces(traces).stream()
        .map(trace ->
            new Trace(
                trace.header().placed(receivers.get(trace.header().name()), source),
                trace.samples()))
        .toList();
  }

  private static TracePosition position(Vec3 at) {
    return new TracePosition(at.x(), at.y(), at.z());
  }

  /** Plots traces whose times count from one instant. */
  public static BufferedImage of(List<Trace> traces) {
    SequencedMap<String, List<Trace>> receivers = new LinkedHashMap<>();
    traces.forEach(
        t -> receivers.computeIfAbsent(t.header().name(), _ -> new ArrayList<>()).add(t));
    if (receivers.size() > MOST_ROWS) {
      return Gathers.draw(traces);
    }
    List<Wiggles.Row> rows = new ArrayList<>();
    receivers.forEach((name, own) -> rows.add(new Wiggles.Row(name, "", List.of(own))));
    return Wiggles.draw(rows, List.of(), "");
  }

  /** Up to four runs, one over another, at the receivers of the last. */
  public static BufferedImage overlay(
      List<Seismograms> runs, List<String> labels, Map<String, Double> misfits) {
    List<Map.Entry<String, Double>> shown = new ArrayList<>(misfits.entrySet());
    String note = "";
    if (shown.size() > MOST_ROWS) {
      note = "the worst " + MOST_ROWS + " of " + shown.size() + " receivers";
      shown.sort(Map.Entry.comparingByValue(Comparator.reverseOrder()));
    }
    List<Wiggles.Row> rows = new ArrayList<>();
    for (Map.Entry<String, Double> entry : shown.subList(0, Math.min(shown.size(), MOST_ROWS))) {
      String receiver = entry.getKey();
      List<String> names = runs.getLast().names(receiver);
      rows.add(
          new Wiggles.Row(
              receiver,
              String.format(Locale.ROOT, ", misfit %.3g", entry.getValue()),
              runs.stream().map(run -> traces(run, receiver, names)).toList()));
    }
    return Wiggles.draw(rows, labels, note);
  }

  private static List<Trace> traces(Seismograms all, String receiver, List<String> names) {
    double start = all.times()[0];
    List<Trace> traces = new ArrayList<>();
    for (String name : names) {
      float[] samples = all.trace(name);
      String component = name.substring(Math.min(name.length(), receiver.length() + 1));
      traces.add(
          new Trace(
              new TraceHeader(
                  receiver,
                  component,
                  Instant.EPOCH,
                  start,
                  all.interval(),
                  samples.length,
                  null,
                  null),
              samples));
    }
    return traces;
  }
}
