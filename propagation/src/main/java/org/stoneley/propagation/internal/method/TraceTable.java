package org.stoneley.propagation.internal.method;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.SequencedMap;
import java.util.stream.IntStream;

/** Named traces of one length, on one even time axis. */
public final class TraceTable {
  private final SequencedMap<String, float[]> traces = new LinkedHashMap<>();
  private final SequencedMap<String, List<String>> byReceiver = new LinkedHashMap<>();
  private final double start;
  private final double interval;

  /** Takes over the rows, one for each name. There is at least one. */
  public TraceTable(List<String> names, float[][] rows, double start, double interval) {
    this.start = start;
    this.interval = interval;
    for (int i = 0; i < rows.length; i++) {
      String name = names.get(i);
      int dot = name.lastIndexOf('.');
      traces.put(name, rows[i]);
      byReceiver
          .computeIfAbsent(dot < 0 ? name : name.substring(0, dot), _ -> new ArrayList<>())
          .add(name);
    }
  }

  public List<String> names() {
    return List.copyOf(traces.keySet());
  }

  /** The names of each receiver's traces. */
  public SequencedMap<String, List<String>> byReceiver() {
    return byReceiver;
  }

  public boolean has(String name) {
    return traces.containsKey(name);
  }

  public float[] trace(String name) {
    float[] trace = traces.get(name);
    if (trace == null) {
      throw new IllegalArgumentException(
          "There is no trace %s. There are %s.".formatted(name, Planning.some(traces.keySet())));
    }
    return trace;
  }

  public int length() {
    return traces.firstEntry().getValue().length;
  }

  public double start() {
    return start;
  }

  public double interval() {
    return interval;
  }

  public double[] times() {
    return IntStream.range(0, length()).mapToDouble(this::time).toArray();
  }

  /** Whether the times agree, up to the rounding that trace formats put on them. */
  public boolean hasTimesOf(TraceTable other) {
    int last = length() - 1;
    double slack = 1e-3 * interval;
    return length() == other.length()
        && Math.abs(start - other.start) <= slack
        && Math.abs(time(last) - other.time(last)) <= slack + 1e-5 * last * interval;
  }

  public String describeTimes() {
    return String.format(
        Locale.ROOT, "%d samples %.7g s apart from %.7g s", length(), interval, start);
  }

  private double time(int sample) {
    return start + sample * interval;
  }
}
