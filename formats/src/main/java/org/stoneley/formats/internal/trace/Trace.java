package org.stoneley.formats.internal.trace;

import java.util.List;

/** One evenly sampled seismogram. The samples are shared, not copied. */
@SuppressWarnings("ArrayRecordComponent")
public record Trace(TraceHeader header, float[] samples) {
  public Trace {
    if (samples.length != header.count()) {
      throw new IllegalArgumentException(
          header.column() + " has " + samples.length + " samples, not " + header.count());
    }
  }

  public static List<TraceHeader> headers(List<Trace> traces) {
    return traces.stream().map(Trace::header).toList();
  }

  /** The largest absolute value among the finite samples. */
  public float peak() {
    float peak = 0;
    for (float sample : samples) {
      if (Float.isFinite(sample)) {
        peak = Math.max(peak, Math.abs(sample));
      }
    }
    return peak;
  }
}
