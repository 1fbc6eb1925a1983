package org.stoneley.waves;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.internal.method.TraceTable;

/**
 * For each receiver, {@code |traces - reference| / |reference|} in the 2-norm over all its
 * components and samples. Nothing is shifted, scaled or filtered.
 *
 * <pre>{@code
 * double worst = Misfit.of(traces, Seismograms.read(Path.of("reference"))).worst();
 * }</pre>
 */
public final class Misfit {
  private final SequencedMap<String, Double> byReceiver;

  private Misfit(SequencedMap<String, Double> byReceiver) {
    this.byReceiver = Collections.unmodifiableSequencedMap(byReceiver);
  }

  /**
   * Measures the receivers that the reference has. A silent reference gives 0 against silence, and
   * infinity otherwise.
   *
   * @throws BadInputException if the times differ, or a trace of the reference is missing
   */
  public static Misfit of(Seismograms traces, Seismograms reference) {
    TraceTable ours = traces.table();
    TraceTable theirs = reference.table();
    if (!ours.hasTimesOf(theirs)) {
      throw new BadInputException(
          "The times differ: the traces have %s, and the reference has %s. Give both the same duration and sample_interval."
              .formatted(ours.describeTimes(), theirs.describeTimes()));
    }
    SequencedMap<String, Double> result = new LinkedHashMap<>();
    theirs.byReceiver().forEach((name, parts) -> result.put(name, measure(ours, theirs, parts)));
    return new Misfit(result);
  }

  private static double measure(TraceTable ours, TraceTable theirs, List<String> names) {
    double difference = 0;
    double norm = 0;
    for (String name : names) {
      if (!ours.has(name)) {
        throw new BadInputException(
            "The reference has a trace %s that the other lacks; its first is %s. Compare runs with the same receivers."
                .formatted(name, ours.names().getFirst()));
      }
      float[] a = ours.trace(name);
      float[] b = theirs.trace(name);
      for (int i = 0; i < b.length; i++) {
        double error = (double) a[i] - b[i];
        difference += error * error;
        norm += (double) b[i] * b[i];
      }
    }
    return difference == 0 ? 0 : Math.sqrt(difference / norm);
  }

  /** The misfit of each receiver, in the reference's order. */
  public SequencedMap<String, Double> byReceiver() {
    return byReceiver;
  }

  /** The largest misfit, which is what a tolerance bounds. It is NaN if any is. */
  public double worst() {
    return byReceiver.values().stream().reduce(0.0, Math::max);
  }
}
