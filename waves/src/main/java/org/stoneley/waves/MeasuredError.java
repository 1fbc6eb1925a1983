package org.stoneley.waves;

import java.util.Collections;
import java.util.List;
import java.util.SequencedMap;
import org.stoneley.propagation.internal.check.Measurement;

/**
 * A run's {@link Misfit} to the true solution, as estimated from its difference to a coarser run.
 *
 * <pre>{@code
 * traces.measuredError().ifPresent(error -> System.out.println(error.byReceiver()));
 * }</pre>
 */
public final class MeasuredError {
  private final Measurement measurement;

  MeasuredError(Measurement measurement) {
    this.measurement = measurement;
  }

  /** The likely error of the worst receiver or map. */
  public double worst() {
    return measurement.error();
  }

  /** A cautious estimate of the same. A run is done only if this meets the tolerance. */
  public double bound() {
    return measurement.bound();
  }

  /** The error of each receiver, in the case's order. */
  public SequencedMap<String, Double> byReceiver() {
    return Collections.unmodifiableSequencedMap(Measurement.errorsOf(measurement.receivers()));
  }

  /**
   * The errors of each map's values and of its largest: {@code map-pgv}, {@code map-pgv-largest}.
   */
  public SequencedMap<String, Double> byMap() {
    return Collections.unmodifiableSequencedMap(Measurement.errorsOf(measurement.maps()));
  }

  /**
   * The receivers that record next to nothing. Their errors are relative to a floor, a small share
   * of the direct wave, and not to their own traces.
   */
  public List<String> quietReceivers() {
    return measurement.quiet();
  }
}
