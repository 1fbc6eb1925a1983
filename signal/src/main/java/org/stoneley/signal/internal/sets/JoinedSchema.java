package org.stoneley.signal.internal.sets;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.Numbers;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.dataset.BinGrid;
import org.stoneley.formats.internal.dataset.Dimension;
import org.stoneley.formats.internal.dataset.Encoding;
import org.stoneley.formats.internal.dataset.HeaderField;
import org.stoneley.formats.internal.dataset.Parset;
import org.stoneley.formats.internal.dataset.Schema;
import org.stoneley.formats.internal.dataset.TraceSource;
import org.stoneley.formats.internal.segy.SegySchema;

/**
 * Finds the schema that holds the traces of several data sets, and refuses a set that does not go
 * with the first. It has the headers of them all, and the first one's other properties.
 */
final class JoinedSchema {
  /** Intervals that differ by less than this part have only been rounded differently. */
  private static final double SAME = 1e-7;

  private record First(Path path, Schema schema) {}

  private final Map<String, HeaderField> fields = new LinkedHashMap<>();
  private final Set<Optional<BinGrid>> grids = new LinkedHashSet<>();
  private final Set<Encoding> encodings = new HashSet<>();

  /** The scalars of coordinates that some input lacks. SEG-Y's writer then chooses them. */
  private final Set<String> dropped = new HashSet<>();

  private @Nullable First first;
  private boolean scalesDelay;

  void add(TraceSource source) {
    Schema schema = source.schema();
    first = first == null ? new First(source.path(), schema) : first;
    requireAlike(first, source);
    schema
        .fields()
        .forEach(field -> fields.merge(field.label(), field, (a, b) -> wider(a, b, source)));
    Stream.of("SCALCO", "SCALEL")
        .filter(label -> schema.field(label).isEmpty())
        .forEach(dropped::add);
    grids.add(BinGrid.of(schema.custom()));
    encodings.add(schema.encoding());
    scalesDelay |= SegySchema.scalesDelay(schema.custom());
    if (schema.field("DELRT").isEmpty() || first.schema.field("DELRT").isEmpty()) {
      requireSameStart(first, source);
    }
  }

  Schema schema() {
    Schema base = Objects.requireNonNull(first).schema;
    List<HeaderField> laid = new ArrayList<>();
    int offset = 0;
    for (HeaderField field : fields.values()) {
      if (!dropped.contains(field.label())) {
        laid.add(
            new HeaderField(
                field.label(), field.description(), field.format(), field.count(), offset));
        offset += field.count() * field.format().bytes;
      }
    }
    Parset custom = withGrid(base.custom());
    return new Schema(
        base.samples(),
        encodings.size() == 1 ? base.encoding() : Encoding.FLOAT,
        laid,
        Math.ceilDiv(offset, Float.BYTES) * Float.BYTES,
        base.dataType(),
        scalesDelay ? SegySchema.scalingDelay(custom) : custom);
  }

  /** The bin grid is kept only if every input has one, and they are parts of the same. */
  private Parset withGrid(Parset custom) {
    if (grids.size() == 1) {
      return custom;
    }
    Optional<BinGrid> common =
        grids.contains(Optional.<BinGrid>empty())
            ? Optional.empty()
            : BinGrid.through(
                grids.stream().flatMap(grid -> grid.orElseThrow().corners().stream()).toList());
    return common.map(grid -> grid.addedTo(custom)).orElseGet(() -> BinGrid.removedFrom(custom));
  }

  private static void requireAlike(First first, TraceSource source) {
    Dimension a = first.schema.samples();
    Dimension b = source.schema().samples();
    if (a.length() != b.length()
        || !(isTime(a) ? isTime(b) : a.unit().equalsIgnoreCase(b.unit()))
        || Math.abs(a.delta() * unit(a) - b.delta() * unit(b))
            > SAME * Math.abs(a.delta() * unit(a))) {
      throw new BadInputException(
          "%s has %s, and %s has %s. Files that are joined need one length and sample interval. Leave one out."
              .formatted(source.path(), describe(b), first.path, describe(a)));
    }
    boolean feet = BinGrid.inFeet(source.schema().custom());
    if (feet != BinGrid.inFeet(first.schema.custom())) {
      throw new BadInputException(
          "%s has its lengths in %s, and %s in %s. Files that are joined need one unit. Leave one out."
              .formatted(
                  source.path(), feet ? "feet" : "metres", first.path, feet ? "metres" : "feet"));
    }
  }

  private static void requireSameStart(First first, TraceSource source) {
    Dimension a = first.schema.samples();
    Dimension b = source.schema().samples();
    if (Math.abs(a.origin() * unit(a) - b.origin() * unit(b))
        > SAME * Math.abs(a.delta() * unit(a))) {
      throw new BadInputException(
          "%s starts at %s %s and %s at %s %s, and one has no header DELRT to keep that. Convert that one to SEG-Y first."
              .formatted(
                  source.path(),
                  Numbers.number(b.origin()),
                  b.unit(),
                  first.path,
                  Numbers.number(a.origin()),
                  a.unit()));
    }
  }

  /** A field that holds the values of both. */
  private static HeaderField wider(HeaderField a, HeaderField b, TraceSource source) {
    if (a.format() == b.format() && a.count() == b.count()) {
      return a;
    }
    if (a.count() > 1 || b.count() > 1) {
      throw new BadInputException(
          "%s has %s values of %s in the header %s, and an earlier input has %s of %s. Convert one to SEG-Y first."
              .formatted(source.path(), b.count(), b.format(), b.label(), a.count(), a.format()));
    }
    if (a.isWhole() && b.isWhole()) {
      return a.format().bytes >= b.format().bytes ? a : b;
    }
    return new HeaderField(a.label(), a.description(), HeaderField.Format.DOUBLE, 1, 0);
  }

  private static boolean isTime(Dimension axis) {
    return !Double.isNaN(axis.seconds());
  }

  private static double unit(Dimension axis) {
    return isTime(axis) ? axis.seconds() : 1;
  }

  private static String describe(Dimension axis) {
    return "%s samples %s %s apart"
        .formatted(
            axis.length(),
            Numbers.number(axis.delta() * unit(axis)),
            isTime(axis) ? "s" : axis.unit());
  }
}
