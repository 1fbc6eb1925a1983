package org.stoneley.formats.internal.dataset;

import java.util.Comparator;
import java.util.Locale;
import java.util.Map;

/**
 * An axis of a seismic data set, such as time, offset or inline. Index i has the logical number
 * {@code first + i step}, which headers carry, and lies at {@code origin + i delta} in the unit.
 */
public record Dimension(
    String label,
    String unit,
    long length,
    long first,
    long step,
    double origin,
    double delta,
    String domain) {
  /** The header fields of the axes whose labels differ from them. */
  private static final Map<String, String> FIELDS =
      Map.of(
          "INLINE",
          "ILINE_NO",
          "CROSSLINE",
          "XLINE_NO",
          "CHANNEL",
          "CHAN",
          "CMP",
          "CDP",
          "OFFSET_BIN",
          "OFB_NO",
          "OFFSET",
          "OFB_NO",
          "RECEIVER",
          "REC_SLOC",
          "RECEIVER_LINE",
          "R_LINE",
          "SAIL_LINE",
          "S_LINE");

  private static final Map<String, Double> METRES =
      Map.of("meters", 1.0, "m", 1.0, "feet", 0.3048, "ft", 0.3048);
  private static final Map<String, Double> SECONDS =
      Map.of(
          "seconds",
          1.0,
          "s",
          1.0,
          "milliseconds",
          1e-3,
          "ms",
          1e-3,
          "msec",
          1e-3,
          "microseconds",
          1e-6);

  /** An axis of a header field's numbers, with no physical meaning. */
  public static Dimension of(String field, long length, long first, long step) {
    String label =
        FIELDS.keySet().stream()
            .filter(key -> field.equals(FIELDS.get(key)))
            .max(Comparator.naturalOrder())
            .orElse(field);
    return new Dimension(label, "unknown", length, first, step, 0, 1, "unknown");
  }

  /** Whether a header field can number an axis: OFFSET as a label means the bin's number. */
  public static boolean canCarry(String field) {
    return !FIELDS.containsKey(field);
  }

  public Dimension in(String newUnit, double newOrigin, double newDelta) {
    String key = newUnit.toLowerCase(Locale.ROOT);
    String newDomain =
        METRES.containsKey(key) ? "space" : SECONDS.containsKey(key) ? "time" : "unknown";
    return new Dimension(label, newUnit, length, first, step, newOrigin, newDelta, newDomain);
  }

  /** The header field that holds the logical number. */
  public String field() {
    return fieldOf(label);
  }

  public static String fieldOf(String label) {
    return FIELDS.getOrDefault(label, label);
  }

  public long logical(long index) {
    return first + index * step;
  }

  /** The index of a logical number, or -1 if it is not on the axis. */
  public long index(long number) {
    long index = (number - first) / step;
    return index >= 0 && index < length && logical(index) == number ? index : -1;
  }

  /** The metres in the unit, or NaN if it is no length. */
  public double metres() {
    return METRES.getOrDefault(unit.toLowerCase(Locale.ROOT), Double.NaN);
  }

  /** The seconds in the unit, or NaN if it is no time. */
  public double seconds() {
    return SECONDS.getOrDefault(unit.toLowerCase(Locale.ROOT), Double.NaN);
  }
}
