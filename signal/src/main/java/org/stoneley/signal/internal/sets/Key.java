package org.stoneley.signal.internal.sets;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.dataset.Dimension;
import org.stoneley.formats.internal.dataset.HeaderField;
import org.stoneley.formats.internal.dataset.Schema;
import org.stoneley.formats.internal.dataset.TraceSource;
import org.stoneley.formats.internal.segy.SegyField;

/** A header field to order traces by. */
public record Key(HeaderField field, boolean descending) {
  /** The most keys of a sort. */
  public static final int MOST = 8;

  /** Reads names such as {@code crossline}, {@code -OFFSET} or {@code 189}. */
  public static List<Key> parse(TraceSource source, List<String> names) {
    if (names.isEmpty() || names.size() > MOST) {
      throw new BadInputException("A sort takes 1 to " + MOST + " keys, not " + names.size() + ".");
    }
    List<Key> keys =
        names.stream()
            .map(String::strip)
            .map(name ->
                new Key(field(source, name.replaceFirst("^[-+]", "")), name.startsWith("-")))
            .toList();
    if (keys.stream().map(Key::field).distinct().count() < keys.size()) {
      throw new BadInputException(
          "The keys " + String.join(",", names) + " name one header twice. Leave one out.");
    }
    return keys;
  }

  /**
   * A field by its label, its axis's label, its name in Seismic Unix or its first byte in SEG-Y.
   */
  public static HeaderField field(TraceSource source, String name) {
    Schema schema = source.schema();
    String upper = name.toUpperCase(Locale.ROOT);
    Stream<String> fromSegy =
        SegyField.ALL.stream()
            .filter(f ->
                f.mnemonic().equalsIgnoreCase(name) || name.equals(Integer.toString(f.firstByte())))
            .map(SegyField::label);
    return Stream.concat(Stream.of(name, upper, Dimension.fieldOf(upper)), fromSegy)
        .flatMap(label -> schema.field(label).stream())
        .filter(field -> field.count() == 1)
        .findFirst()
        .orElseThrow(() ->
            new BadInputException(
                "%s has no header '%s' of one number. Its headers are %s."
                    .formatted(
                        source.path(),
                        name,
                        schema.fields().stream()
                            .map(HeaderField::label)
                            .collect(Collectors.joining(", ")))));
  }

  /** A number that rises in this key's order, for the header at a position. */
  long rank(ByteBuffer records, int start) {
    long value;
    if (field.isWhole()) {
      value = field.whole(records, start);
    } else {
      // Adding 0 makes -0 equal to 0.
      long bits = Double.doubleToLongBits(field.get(records, start) + 0.0);
      value = bits < 0 ? bits ^ Long.MAX_VALUE : bits;
    }
    return descending ? ~value : value;
  }

  /** The whole number that has a {@link #rank}. */
  long value(long rank) {
    return descending ? ~rank : rank;
  }

  boolean canNumberAnAxis() {
    return field.isWhole()
        && field.format() != HeaderField.Format.LONG
        && Dimension.canCarry(field.label())
        && !List.of(Framer.TRACE, Framer.FRAME).contains(field.label());
  }
}
