package org.stoneley.formats.internal.javaseis;

import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.formats.internal.dataset.Dimension;
import org.stoneley.formats.internal.dataset.Encoding;
import org.stoneley.formats.internal.dataset.Framework;
import org.stoneley.formats.internal.dataset.HeaderField;
import org.stoneley.formats.internal.dataset.Parset;
import org.stoneley.formats.internal.dataset.Schema;

/**
 * FileProperties.xml: a data set's axes and header fields.
 *
 * @param axes those after the samples'
 * @param mapped whether a trace map gives each frame's fold. Without one, all are full
 */
record FileProperties(Schema schema, List<Dimension> axes, ByteOrder order, boolean mapped) {
  static final String FILE = "FileProperties.xml";

  private static final int LONGEST_HEADER = 1 << 20;

  static FileProperties read(Path set) {
    Parset root = Parset.read(set.resolve(FILE));
    Parset file = root.set("FileProperties");
    List<Dimension> axes =
        IntStream.range(0, (int) file.whole("DataDimensions", 0, 3, 5))
            .mapToObj(axis -> axis(file, axis))
            .toList();
    double frames = axes.stream().skip(2).mapToDouble(Dimension::length).reduce(1, (a, b) -> a * b);
    if (frames > Framework.MOST_FRAMES
        || frames * axes.get(0).length() * axes.get(1).length() > 1e18 / 8) {
      throw file.error(
          "AxisLengths", "make more than " + Framework.MOST_FRAMES + " frames, or an exabyte");
    }
    int headerBytes = (int) file.whole("HeaderLengthBytes", 0, 0, LONGEST_HEADER);
    Schema schema =
        new Schema(
            axes.getFirst(),
            choice(file, "TraceFormat", List.of(Encoding.values())),
            root.set("TraceProperties").sets().stream()
                .map(entry -> field(entry, headerBytes))
                .toList(),
            headerBytes,
            file.has("DataType") ? file.text("DataType", 0) : "UNKNOWN",
            root.set("CustomProperties"));
    return new FileProperties(
        schema,
        axes.subList(1, axes.size()),
        choice(file, "ByteOrder", List.of(ByteOrder.LITTLE_ENDIAN, ByteOrder.BIG_ENDIAN)),
        choice(file, "Mapped", List.of(true, false)));
  }

  void write(Path set) {
    List<Dimension> all = Stream.concat(Stream.of(schema.samples()), axes.stream()).toList();
    Function<Function<Dimension, Object>, Object[]> each = part -> all.stream().map(part).toArray();
    Parset file =
        Parset.named("FileProperties")
            .with("Comments", "string", "JavaSeis File Properties 2006.3, written by Stoneley")
            .with("JavaSeisVersion", "string", "2006.3")
            .with("DataType", "string", schema.dataType())
            .with("TraceFormat", "string", schema.encoding())
            .with("ByteOrder", "string", order)
            .with("Mapped", "boolean", mapped)
            .with("DataDimensions", "int", all.size())
            .with("AxisLabels", "string", each.apply(Dimension::label))
            .with("AxisUnits", "string", each.apply(Dimension::unit))
            .with("AxisDomains", "string", each.apply(Dimension::domain))
            .with("AxisLengths", "long", each.apply(Dimension::length))
            .with("LogicalOrigins", "long", each.apply(Dimension::first))
            .with("LogicalDeltas", "long", each.apply(Dimension::step))
            .with("PhysicalOrigins", "double", each.apply(Dimension::origin))
            .with("PhysicalDeltas", "double", each.apply(Dimension::delta))
            .with("HeaderLengthBytes", "int", schema.headerBytes());
    Parset fields = Parset.named("TraceProperties");
    for (HeaderField field : schema.fields()) {
      fields =
          fields.with(
              Parset.named("entry_" + fields.sets().size())
                  .with("label", "string", field.label())
                  .with("description", "string", field.description())
                  .with("format", "string", field.format())
                  .with("elementCount", "int", field.count())
                  .with("byteOffset", "int", field.offset()));
    }
    AtomicFile.write(
        set.resolve(FILE),
        Parset.named("JavaSeis Metadata").with(file).with(fields).with(schema.custom()).toXml());
  }

  int frames() {
    return (int) axes.stream().skip(1).mapToLong(Dimension::length).reduce(1, Math::multiplyExact);
  }

  private static Dimension axis(Parset file, int axis) {
    long step = file.whole("LogicalDeltas", axis, Long.MIN_VALUE, Long.MAX_VALUE);
    return new Dimension(
        file.text("AxisLabels", axis),
        file.text("AxisUnits", axis),
        file.whole("AxisLengths", axis, 1, axis == 0 ? Schema.LONGEST : Integer.MAX_VALUE),
        file.whole("LogicalOrigins", axis, Long.MIN_VALUE, Long.MAX_VALUE),
        step == 0 ? 1 : step,
        file.number("PhysicalOrigins", axis),
        file.number("PhysicalDeltas", axis),
        file.text("AxisDomains", axis));
  }

  private static HeaderField field(Parset entry, int headerBytes) {
    HeaderField.Format format = choice(entry, "format", List.of(HeaderField.Format.values()));
    int count = (int) entry.whole("elementCount", 0, 1, LONGEST_HEADER);
    return new HeaderField(
        entry.text("label", 0),
        String.join(" ", entry.values("description")),
        format,
        count,
        (int) entry.whole("byteOffset", 0, 0, headerBytes - (long) count * format.bytes));
  }

  private static <T> T choice(Parset set, String key, List<T> choices) {
    String given = set.text(key, 0);
    return choices.stream()
        .filter(choice -> choice.toString().equalsIgnoreCase(given))
        .findFirst()
        .orElseThrow(() -> set.error(key, "is " + given + ", and Stoneley reads only " + choices));
  }
}
