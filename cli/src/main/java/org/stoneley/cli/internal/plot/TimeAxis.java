package org.stoneley.cli.internal.plot;

import java.util.List;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;

/** The span of seconds that some traces cover. */
record TimeAxis(double start, double end) {
  static TimeAxis of(List<Trace> traces) {
    List<TraceHeader> headers = Trace.headers(traces);
    return new TimeAxis(
        headers.stream().mapToDouble(TraceHeader::start).min().orElseThrow(),
        headers.stream().mapToDouble(h -> h.time(Math.max(h.count() - 1, 1))).max().orElseThrow());
  }

  Scale scale() {
    return Scale.of(Math.min(end - start, 1), "s");
  }
}
