package org.stoneley.formats.internal.segy;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.base.internal.Numbers;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.dataset.HeaderField;
import org.stoneley.formats.internal.dataset.Schema;

/**
 * Puts a data set's header fields into SEG-Y's trace header by their labels, and lists those that
 * are dropped or rounded on the way.
 */
public final class HeaderMapping {
  private record Match(SegyField to, HeaderField from) {}

  private final Path target;
  private final List<Match> plain;
  private final List<Match> scaled;
  private final Set<String> rounded = new TreeSet<>();

  /** The scalars that no field gives, by their bytes. Each trace gets one that fits. */
  private final int[] chosenScalars;

  /** The target is for messages. */
  public HeaderMapping(Path target, Schema schema) {
    this.target = target;
    plain = matches(schema).filter(match -> match.to.scalar() == 0).toList();
    scaled = matches(schema).filter(match -> match.to.scalar() > 0).toList();
    chosenScalars =
        IntStream.of(SegyHeader.ELEVATION_SCALAR, SegyHeader.COORDINATE_SCALAR)
            .filter(scalar -> plain.stream().noneMatch(match -> match.to.firstByte() == scalar))
            .toArray();
  }

  /** The labels of the fields that SEG-Y has no place for, beside those of the framework. */
  public static List<String> dropped(Schema schema) {
    Set<String> kept = new HashSet<>(Set.of(HeaderField.KIND, "TRACE", "FRAME"));
    matches(schema).forEach(match -> kept.add(match.from.label()));
    return schema.fields().stream()
        .map(HeaderField::label)
        .filter(label -> !kept.contains(label))
        .toList();
  }

  /** ProMAX has each coordinate as a double, such as SOU_XD, and as a float, SOU_X. */
  private static Stream<Match> matches(Schema schema) {
    return SegyField.ALL.stream()
        .flatMap(to ->
            schema
                .field(to.label())
                .or(() -> schema.field(to.label().replaceFirst("(_[XY])D$", "$1")))
                .map(from -> new Match(to, from))
                .stream());
  }

  /** The labels of the fields that have been rounded in any header filled so far. */
  public List<String> rounded() {
    return List.copyOf(rounded);
  }

  /** Fills a header that is thrown away, to learn what is {@link #rounded}. */
  public void rehearse(long trace, ByteBuffer records, int start) {
    fill(new SegyHeader(ByteBuffer.allocate(SegyHeader.TRACE_BYTES)), trace, records, start);
  }

  void fill(SegyHeader header, long trace, ByteBuffer records, int start) {
    for (int scalar : chosenScalars) {
      double[] values =
          scaled.stream()
              .filter(m -> m.to.scalar() == scalar)
              .mapToDouble(m -> m.from.get(records, start))
              .toArray();
      header.put16(scalar, Scalar.fitting(values, Integer.MAX_VALUE).map(Scalar::code).orElse(1));
    }
    for (Match match : plain) {
      store(header, match, match.from.get(records, start), trace);
    }
    for (Match match : scaled) {
      store(
          header,
          match,
          match.from.get(records, start) / header.scaled(1, match.to.scalar()),
          trace);
    }
  }

  private void store(SegyHeader header, Match match, double value, long trace) {
    SegyField field = match.to;
    if (!field.holds(Math.rint(value))) {
      throw new BadInputException(
          "%s: trace %s needs %s in %s, and the %s bytes at byte %s cannot hold that. Use a .js data set."
              .formatted(
                  target,
                  trace + 1,
                  Numbers.number(value),
                  field.label(),
                  field.bytes(),
                  field.firstByte()));
    }
    // Less than this is the error of the field's own type, as in a float's 1234.56.
    double slack = match.from.format() == HeaderField.Format.FLOAT ? Math.ulp(1f) : 1e-12;
    if (Math.abs(Math.rint(value) - value) > slack * Math.abs(value)) {
      rounded.add(match.from.label());
    }
    field.put(header, (int) Math.rint(value));
  }
}
