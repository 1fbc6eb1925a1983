package org.stoneley.formats.internal.trace;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All of a trace but its samples, so that a format can refuse it before a run.
 *
 * @param name the receiver, or {@code NETWORK.STATION.LOCATION} for recorded data
 * @param component a {@link Component#label()}, a recorded channel's code, or empty
 * @param origin the instant of time 0
 * @param start seconds from time 0 to the first sample
 * @param interval seconds between samples
 * @param count the number of samples
 * @param receiver where it was recorded, if known
 * @param source where the (first) source was, if known
 */
public record TraceHeader(
    String name,
    String component,
    Instant origin,
    double start,
    double interval,
    int count,
    @Nullable TracePosition receiver,
    @Nullable TracePosition source) {

  /** {@code NAME.component}, as a table heads it. */
  public String column() {
    return component.isEmpty() ? name : name + "." + component;
  }

  /** The component, if it is one that Stoneley simulates. */
  public Optional<Component> known() {
    return Component.of(component);
  }

  /** The SI unit, or empty where it is unknown. */
  public String unit() {
    return known().map(Component::unit).orElse("");
  }

  /** Seconds from time 0 to a sample. */
  public double time(int sample) {
    return start + sample * interval;
  }

  /** The instant of a sample, to the nanosecond. */
  public Instant instant(int sample) {
    double seconds = time(sample);
    double whole = Math.floor(seconds);
    return origin.plusSeconds((long) whole).plusNanos(Math.round((seconds - whole) * 1e9));
  }

  /** The same times, with time 0 at another instant. */
  public TraceHeader withOrigin(Instant zero) {
    return new TraceHeader(name, component, zero, start, interval, count, receiver, source);
  }

  /** The same trace between these positions. */
  public TraceHeader placed(
      @Nullable TracePosition newReceiver, @Nullable TracePosition newSource) {
    return new TraceHeader(name, component, origin, start, interval, count, newReceiver, newSource);
  }

  /** The same samples at the same instants, counted from another time 0. */
  public TraceHeader countedFrom(Instant zero) {
    Duration shift = Duration.between(zero, origin);
    double seconds = shift.getSeconds() + shift.getNano() / 1e9;
    return new TraceHeader(
        name, component, zero, start + seconds, interval, count, receiver, source);
  }
}
