package org.stoneley.waves.internal.output;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;
import org.stoneley.formats.internal.trace.TracePosition;
import org.stoneley.formats.internal.tracefile.SacFolder;
import org.stoneley.formats.internal.tracefile.TraceFormat;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.internal.method.TraceTable;
import org.stoneley.propagation.internal.problem.Problem;

/** Writes a run's seismograms as CSV, and in the other formats that were asked for. */
public final class TraceExport {
  private final Problem problem;
  private final Instant origin;
  private final List<TraceFormat> formats;

  public TraceExport(Problem problem, Instant origin, List<String> names) {
    this.problem = problem;
    this.origin = origin;
    formats =
        Stream.concat(Stream.of("csv"), names.stream())
            .map(name -> TraceFormat.named(name).orElseThrow())
            .toList();
  }

  /** The files, relative to the output directory. */
  public List<String> targets() {
    return formats.stream().flatMap(format -> files(format).stream()).toList();
  }

  /**
   * Refuses a format that cannot hold the traces.
   *
   * @return for each format, the short codes that stand for names
   */
  public Map<String, Map<String, String>> check() {
    List<TraceHeader> headers = headers(problem.sampling().count());
    Map<String, Map<String, String>> codes = new LinkedHashMap<>();
    formats.forEach(f -> codes.put(f.extension(), f.check(Path.of(target(f)), headers)));
    codes.values().removeIf(Map::isEmpty);
    return codes;
  }

  /** Writes the traces, and lists the files. With no samples there is only the CSV header. */
  public List<String> write(Path directory, TraceTable table) {
    List<Trace> traces =
        headers(table.length()).stream().map(h -> new Trace(h, table.trace(h.column()))).toList();
    List<String> files = new ArrayList<>();
    for (TraceFormat format : table.length() == 0 ? List.of(TraceFormat.CSV) : formats) {
      Path target = directory.resolve(target(format));
      if (format == TraceFormat.SAC) {
        SacFolder.add(target, traces);
      } else {
        format.write(target, traces);
      }
      files.addAll(files(format));
    }
    return files;
  }

  static TracePosition position(Vec3 v) {
    return new TracePosition(v.x(), v.y(), v.z());
  }

  private TracePosition place(Vec3 at) {
    return problem.model() instanceof Planet planet
        ? new TracePosition(planet.latitude(at), planet.longitude(at), planet.depth(at), true)
        : position(at);
  }

  private static String target(TraceFormat format) {
    return format == TraceFormat.SAC ? "sac" : "traces." + format.extension();
  }

  private List<String> files(TraceFormat format) {
    return format == TraceFormat.SAC
        ? SacFolder.names(headers(1)).stream().map(name -> "sac/" + name).sorted().toList()
        : List.of(target(format));
  }

  private List<TraceHeader> headers(int samples) {
    TracePosition source = place(problem.start());
    double interval = problem.sampling().interval();
    List<TraceHeader> headers = new ArrayList<>();
    List<Integer> motion = problem.motionAxes();
    for (Receiver receiver : problem.receivers()) {
      for (String part : receiver.recording().components(motion)) {
        headers.add(
            new TraceHeader(
                receiver.name(),
                part,
                origin,
                0,
                interval,
                samples,
                place(receiver.position()),
                source));
      }
    }
    return headers;
  }
}
