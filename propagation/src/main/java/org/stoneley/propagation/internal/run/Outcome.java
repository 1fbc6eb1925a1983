package org.stoneley.propagation.internal.run;

import java.io.Serializable;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.stoneley.parallel.Communicator;
import org.stoneley.propagation.internal.check.Measurement;
import org.stoneley.propagation.internal.method.FieldMap;
import org.stoneley.propagation.internal.method.TraceTable;

/**
 * A run's seismograms and maps, and how it ended.
 *
 * @param maps none after a failure, or on any rank but 0
 * @param failure why it is not done
 * @param measurement the error of these seismograms, if they were checked
 */
public record Outcome(
    TraceTable traces,
    List<FieldMap> maps,
    Status status,
    Optional<String> failure,
    Optional<Measurement> measurement) {

  /** How a run ends. The traces of one that failed stop early. */
  public enum Status {
    DONE,
    INACCURATE,
    FAILED;

    public String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** What a rank other than 0 has of a run. */
  public static final Outcome NONE =
      done(new TraceTable(List.of(), new float[0][], 0, 0), List.of());

  static Outcome done(TraceTable traces, List<FieldMap> maps) {
    return new Outcome(traces, maps, Status.DONE, Optional.empty(), Optional.empty());
  }

  static Outcome failed(TraceTable traces, String cause) {
    return new Outcome(traces, List.of(), Status.FAILED, Optional.of(cause), Optional.empty());
  }

  public Outcome measured(@Nullable Measurement error) {
    return new Outcome(traces, maps, status, failure, Optional.ofNullable(error));
  }

  private record Summary(
      List<String> names,
      int length,
      double start,
      double interval,
      Status status,
      @Nullable String failure,
      @Nullable Measurement measurement)
      implements Serializable {}

  /** Rank 0's, on all ranks. A trace goes at a time, since together they may pass a size limit. */
  public Outcome sharedAmong(Communicator ranks) {
    boolean first = ranks.rank() == 0;
    Summary summary =
        ranks.broadcastObject(
            new Summary(
                traces.names(),
                first ? traces.length() : 0,
                traces.start(),
                traces.interval(),
                status,
                failure.orElse(null),
                measurement.orElse(null)),
            0);
    float[][] rows = new float[summary.names.size()][];
    for (int i = 0; i < rows.length; i++) {
      rows[i] = first ? traces.trace(summary.names.get(i)) : new float[summary.length];
      ranks.broadcast(MemorySegment.ofArray(rows[i]), 0);
    }
    return new Outcome(
        new TraceTable(summary.names, rows, summary.start, summary.interval),
        maps,
        summary.status,
        Optional.ofNullable(summary.failure),
        Optional.ofNullable(summary.measurement));
  }
}
