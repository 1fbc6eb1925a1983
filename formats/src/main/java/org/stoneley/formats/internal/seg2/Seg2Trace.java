package org.stoneley.formats.internal.seg2;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.internal.trace.TracePosition;

/**
 * What a trace's descriptor block says, in seconds and metres.
 *
 * @param data the offset of its samples in the file
 * @param delay from the shot to the first sample, negative where recording began before it
 * @param descaling the millivolts of one count, or 0 if that is not given
 * @param stack the blows that were summed into it
 */
public record Seg2Trace(
    Keywords keywords,
    long data,
    int samples,
    Seg2Format format,
    double interval,
    double delay,
    double descaling,
    int stack,
    @Nullable TracePosition receiver,
    @Nullable TracePosition source) {

  /** Keywords of a trace that some instruments give once, for the whole file. */
  static final List<String> INHERITED =
      List.of(
          "DATUM",
          "DELAY",
          "DESCALING_FACTOR",
          "SAMPLE_INTERVAL",
          "SHOT_SEQUENCE_NUMBER",
          "SOURCE_LOCATION",
          "SOURCE_STATION_NUMBER",
          "STACK");

  /** A femtosecond, far under any radar's interval. */
  private static final double SHORTEST = 1e-15;

  private static final double LONGEST = 1e6;

  /** The unit of the file's lengths is so many metres. */
  static Seg2Trace of(Keywords keywords, long data, int samples, Seg2Format format, double metres) {
    double interval = keywords.number("SAMPLE_INTERVAL", 0);
    if (interval < SHORTEST || interval > LONGEST) {
      throw keywords.error("SAMPLE_INTERVAL", "the seconds between samples, from 1e-15 to 1e6");
    }
    double stack = keywords.number("STACK", 1);
    if (stack < 0 || stack != (int) stack) {
      throw keywords.error("STACK", "a count of blows");
    }
    return new Seg2Trace(
        keywords,
        data,
        samples,
        format,
        interval,
        keywords.number("DELAY", 0),
        keywords.number("DESCALING_FACTOR", 0),
        Math.max(1, (int) stack),
        position(keywords, "RECEIVER_LOCATION", metres),
        position(keywords, "SOURCE_LOCATION", metres));
  }

  /** What turns a stored number into the signal of one blow. */
  double scale() {
    return (descaling == 0 ? 1 : descaling) / stack;
  }

  /** Whether the scaled samples are millivolts. DMT's instruments name another unit. */
  public boolean inMillivolts() {
    return descaling != 0 && !keywords.has("SCALE_UNIT");
  }

  /** One number is the distance along the line. A third is the height above the datum. */
  private static @Nullable TracePosition position(
      Keywords keywords, String keyword, double metres) {
    if (!keywords.has(keyword)) {
      return null;
    }
    double[] at = Arrays.copyOf(keywords.numbers(keyword, 3), 3);
    double elevation = at[2] + keywords.number("DATUM", 0);
    return new TracePosition(metres * at[0], metres * at[1], 0 - metres * elevation);
  }
}
