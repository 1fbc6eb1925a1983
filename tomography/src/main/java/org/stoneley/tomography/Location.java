package org.stoneley.tomography;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.stoneley.formats.internal.bulletin.Times;
import org.stoneley.tomography.internal.locate.Catalogue;
import org.stoneley.tomography.internal.locate.Solution;
import org.stoneley.tomography.internal.picks.Event;

/**
 * An event's hypocentre and origin time, as a {@link Locator} or a {@link Relocator} found them.
 * Errors are half-widths at 95% confidence.
 *
 * <pre>{@code
 * for (Location event : Locator.of(picks, model).run(tasks).events()) {
 *   event.hypocentre().ifPresent(at -> System.out.println(event.event() + " " + at));
 * }
 * }</pre>
 */
public final class Location {
  private final Event event;
  private final Solution solution;

  private Location(Event event, Solution solution) {
    this.event = event;
    this.solution = solution;
  }

  static List<Location> all(Catalogue catalogue) {
    return IntStream.range(0, catalogue.solutions().size())
        .mapToObj(
            i -> new Location(catalogue.table().events().get(i), catalogue.solutions().get(i)))
        .toList();
  }

  public String event() {
    return event.name();
  }

  /**
   * "ok", "depth_at_bound", "above_stations", "not_converged", "too_few_picks" or "too_few_links".
   */
  public String status() {
    return solution.outcome().word();
  }

  /** Empty if there were too few picks. The numbers below are then NaN. */
  public Optional<Place> hypocentre() {
    return Optional.ofNullable(solution.position()).map(Place::of);
  }

  public Optional<Instant> originTime() {
    return hypocentre().map(_ -> Times.after(event.zero(), solution.time()));
  }

  public double semiMajorKm() {
    return solution.errors().major();
  }

  public double semiMinorKm() {
    return solution.errors().minor();
  }

  /** The direction of the ellipse's major axis, clockwise from north. */
  public double azimuthDegrees() {
    return solution.errors().azimuth();
  }

  /** NaN if the depth was fixed. */
  public double depthErrorKm() {
    return solution.errors().depth();
  }

  public double timeErrorSeconds() {
    return solution.errors().time();
  }

  public double rmsSeconds() {
    return solution.rms();
  }

  /** The picks that have a ray and are not outliers. */
  public int picksUsed() {
    return solution.picksUsed();
  }
}
