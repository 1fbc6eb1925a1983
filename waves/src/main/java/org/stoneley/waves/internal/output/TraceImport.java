package org.stoneley.waves.internal.output;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;
import org.stoneley.formats.internal.tracefile.TraceFormat;
import org.stoneley.propagation.internal.method.TraceTable;

/** Reads stored traces into a table with one time axis. */
public final class TraceImport {
  private TraceImport() {}

  /** Reads a run's directory, or any file of traces that share their times. */
  public static TraceTable read(Path path) {
    Path ofRun = path.resolve("traces.csv");
    Path file = Files.isRegularFile(ofRun) ? ofRun : path;
    TraceFormat format = TraceFormat.of(file);
    List<Trace> traces = format.read(file);
    TraceHeader first = traces.getFirst().header();
    TraceTable axis = of(List.of(traces.getFirst()), first);
    Set<String> names = new HashSet<>();
    for (Trace trace : traces) {
      String name = trace.header().column();
      TraceHeader own = trace.header();
      TraceTable other =
          of(List.of(trace), format.countsFromShot() ? own : own.countedFrom(first.origin()));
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
}
