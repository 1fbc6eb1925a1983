package org.stoneley.waves.internal.output;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.IntStream;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;
import org.stoneley.formats.internal.tracefile.TraceFormat;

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

  /** Reads a run's directory, or any file of traces that share their times. */
  public static TraceTable read(Path path) {
    Path ofRun = path.resolve("traces.csv");
    List<Trace> traces = TraceFormat.readAny(Files.isRegularFile(ofRun) ? ofRun : path);
    TraceHeader first = traces.getFirst().header();
    TraceTable axis = of(List.of(traces.getFirst()), first);
    Set<String> names = new HashSet<>();
    for (Trace trace : traces) {
      String name = trace.header().column();
      TraceTable other = of(List.of(trace), trace.header().countedFrom(first.origin()));
      if (!names.add(name)) {
        throw new BadInputException(
            "%s: the trace %s comes in several pieces. Give each trace one piece and its own name."
                .formatted(path, name));
      }
      if (!other.hasTimesOf(axis)) {
        throw new BadInputException(
            "%s: %s has %s, and %s has %s. Put all traces on one time axis."
                .formatted(
                    path, first.column(), axis.describeTimes(), name, other.describeTimes()));
      }
    }
    return of(traces, first);
  }

  private static TraceTable of(List<Trace> traces, TraceHeader times) {
    return new TraceTable(
        traces.stream().map(trace -> trace.header().column()).toList(),
        traces.stream().map(Trace::samples).toArray(float[][]::new),
        times.start(),
        times.interval());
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
      throw new IllegalArgumentException("There is no trace " + name);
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
