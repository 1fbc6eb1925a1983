package org.stoneley.tomography.internal.picks;

import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An earthquake or a shot.
 *
 * @param zero the instant from which its picks' times count: the origin time, if that is known
 */
public record Event(String name, @Nullable Position position, Instant zero)
    implements Serializable {
  /** The header of a table of events, with more columns after their names and positions. */
  public static List<String> header(String... more) {
    return Stream.concat(
            Stream.of("event", "event_lat", "event_lon", "event_depth_km"), Stream.of(more))
        .toList();
  }

  /** A row of a table of events, for this one with the cells of a position. */
  public List<String> row(Stream<String> position, String... more) {
    return Stream.of(Stream.of(name), position, Stream.of(more)).flatMap(cells -> cells).toList();
  }
}
