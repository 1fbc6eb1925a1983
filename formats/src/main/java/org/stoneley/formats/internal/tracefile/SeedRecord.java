package org.stoneley.formats.internal.tracefile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;

/**
 * A data record of miniSEED 2 or 3, whose samples are still packed.
 *
 * @param length the record's bytes
 * @param interval seconds between samples, infinite if it holds no time series
 * @param payload in the byte order of its samples
 */
record SeedRecord(
    int length,
    SeedId id,
    Instant start,
    double interval,
    int count,
    int encoding,
    ByteBuffer payload) {
  static final String TRUNCATED = "is cut short by the end of the file, which is truncated";

  /** Whether it has samples in time, and is no log, event detection or opaque data. */
  boolean isSeries() {
    return count > 0 && encoding != SeedEncoding.TEXT && interval > 0 && interval < 1e9;
  }

  boolean isText() {
    return count > 0 && encoding == SeedEncoding.TEXT;
  }

  TraceHeader header() {
    return new TraceHeader(id.name(), id.component(), start, 0, interval, count, null, null);
  }

  Trace unpack() {
    return new Trace(header(), id.turned(SeedEncoding.decode(encoding, payload, count)));
  }

  String text() {
    return UTF_8.decode(payload.slice(0, count)).toString();
  }

  /** The time in a year and a day of 16 bits, and the three bytes after them. */
  static Instant second(ByteBuffer head, int at) {
    try {
      // A leap second is number 60.
      return LocalDate.ofYearDay(head.getChar(at), head.getChar(at + 2))
          .atTime(head.get(at + 4), head.get(at + 5))
          .toInstant(ZoneOffset.UTC)
          .plusSeconds(head.get(at + 6));
    } catch (DateTimeException e) {
      throw new BadRecord("starts at no date and time");
    }
  }
}
