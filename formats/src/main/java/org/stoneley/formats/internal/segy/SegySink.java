package org.stoneley.formats.internal.segy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.dataset.BinGrid;
import org.stoneley.formats.internal.dataset.Dimension;
import org.stoneley.formats.internal.dataset.HeaderField;
import org.stoneley.formats.internal.dataset.Parset;
import org.stoneley.formats.internal.dataset.Schema;
import org.stoneley.formats.internal.dataset.TraceSink;
import org.stoneley.formats.internal.io.Channels;
import org.stoneley.formats.internal.io.Inputs;

/**
 * Writes a data set's records as SEG-Y or Seismic Unix in IEEE floats, matching fields by label.
 */
public final class SegySink implements TraceSink {
  private static final int LARGEST = 0xffff;

  private record Match(SegyField to, HeaderField from) {}

  private final Path target;
  private final Dialect dialect;
  private final Schema schema;
  private final List<Match> plain;
  private final List<Match> scaled;
  private final int microseconds;
  private final int delay;
  private final float[] samples;
  private final FileChannel channel;

  /**
   * Opens a file that exists.
   *
   * @param target what the file will be called, for messages
   */
  public SegySink(Path file, Path target, Dialect dialect, Schema schema) {
    this.target = target;
    this.dialect = dialect;
    this.schema = schema;
    plain = matches(schema).filter(match -> match.to.scalar() == 0).toList();
    scaled = matches(schema).filter(match -> match.to.scalar() > 0).toList();
    Dimension axis = schema.samples();
    // By custom, depths go where times would, with a unit of length for a millisecond.
    double milliseconds = Double.isNaN(axis.seconds()) ? 1 : axis.seconds() * 1e3;
    microseconds = (int) Math.round(axis.delta() * milliseconds * 1e3);
    delay = (int) Math.round(axis.origin() * milliseconds);
    boolean timed =
        schema.field("DELRT").isPresent()
            || (delay == (short) delay && Math.abs(axis.origin() * milliseconds - delay) < 1e-6);
    if (axis.length() > LARGEST
        || microseconds < 0
        || microseconds > LARGEST
        || Math.abs(axis.delta() * milliseconds * 1e3 - microseconds) > 1e-3
        || !timed) {
      throw new BadInputException(
          "%s: %s cannot hold %s samples %s %s apart from %s. The count, the interval in microseconds and the start in milliseconds must be whole numbers of 16 bits. Use a .js data set."
              .formatted(
                  target,
                  dialect.title,
                  axis.length(),
                  Inputs.number(axis.delta()),
                  axis.unit(),
                  Inputs.number(axis.origin())));
    }
    samples = new float[schema.sampleCount()];
    try {
      channel = FileChannel.open(file, StandardOpenOption.WRITE);
    } catch (IOException e) {
      throw Channels.unwritable(target, e);
    }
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

  /** Writes the file's header, which one rank does. */
  public void start() {
    if (dialect == Dialect.SU) {
      return;
    }
    Parset kept = schema.custom().set(SegySource.KEPT);
    SegyHeader head =
        Dialect.fileHeader(
            List.of("CONVERTED FROM A JAVASEIS DATA SET BY STONELEY."),
            0,
            samples.length,
            microseconds);
    if (kept.has("fileHeader")) {
      kept.whole("version", 0, 1, SegySource.KEPT_VERSION);
      if (!kept.text("fileHeader", 0).matches("[A-Za-z0-9+/]{4800}")) {
        throw kept.error("fileHeader", "is not 3600 bytes in Base64");
      }
      head.put(1, Base64.getDecoder().decode(kept.text("fileHeader", 0)));
      head.put16(SegyHeader.FILE_SAMPLES, samples.length);
      head.put16(SegyHeader.FILE_INTERVAL, microseconds);
    } else if (BinGrid.inFeet(schema.custom())) {
      head.put16(SegyHeader.MEASUREMENT_SYSTEM, 2);
    }
    put(0, head.array());
  }

  @Override
  public void write(long first, int count, ByteBuffer records) {
    int stride = SegyHeader.TRACE_BYTES + Float.BYTES * samples.length;
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(count * stride);
    try {
      for (int i = 0; i < count; i++) {
        int start = i * schema.recordBytes();
        schema.encoding().decode(records, start + schema.headerBytes(), samples);
        dialect.append(bytes, header(first + i, records, start), samples);
      }
    } catch (IOException e) {
      throw Channels.unwritable(target, e);
    }
    put((dialect == Dialect.SU ? 0 : SegyHeader.FILE_BYTES) + first * stride, bytes.toByteArray());
  }

  private SegyHeader header(long trace, ByteBuffer records, int start) {
    SegyHeader header = dialect.traceHeader();
    header.put32(1, (int) (trace + 1));
    header.put16(SegyHeader.SAMPLES, samples.length);
    header.put16(SegyHeader.INTERVAL, microseconds);
    header.put16(SegyHeader.DELAY, delay);
    header.put16(
        SegyHeader.TRACE_KIND,
        schema
            .field(HeaderField.KIND)
            .map(kind -> (int) kind.whole(records, start))
            .orElse(HeaderField.LIVE));
    for (int scalar : new int[] {SegyHeader.ELEVATION_SCALAR, SegyHeader.COORDINATE_SCALAR}) {
      if (plain.stream().noneMatch(match -> match.to.firstByte() == scalar)) {
        double[] values =
            scaled.stream()
                .filter(m -> m.to.scalar() == scalar)
                .mapToDouble(m -> m.from.get(records, start))
                .toArray();
        header.put16(scalar, Scalar.fitting(values, Integer.MAX_VALUE).map(Scalar::code).orElse(1));
      }
    }
    for (Match match : plain) {
      store(header, match.to, match.from.get(records, start), trace);
    }
    for (Match match : scaled) {
      store(
          header,
          match.to,
          match.from.get(records, start) / header.scaled(1, match.to.scalar()),
          trace);
    }
    if (dialect == Dialect.SU) {
      // With no header for the file, these two must be right.
      header.put16(SegyHeader.SAMPLES, samples.length);
      header.put16(SegyHeader.INTERVAL, microseconds);
    }
    return header;
  }

  private void store(SegyHeader header, SegyField field, double value, long trace) {
    if (!field.holds(Math.rint(value))) {
      throw new BadInputException(
          "%s: trace %s needs %s in %s, and the %s bytes at byte %s cannot hold that. Use a .js data set."
              .formatted(
                  target,
                  trace + 1,
                  Inputs.number(value),
                  field.label(),
                  field.bytes(),
                  field.firstByte()));
    }
    field.put(header, (int) Math.rint(value));
  }

  private void put(long position, byte[] bytes) {
    try {
      Channels.write(channel, position, ByteBuffer.wrap(bytes));
    } catch (IOException e) {
      throw Channels.unwritable(target, e);
    }
  }

  @Override
  public void sync() {
    try {
      channel.force(true);
    } catch (IOException e) {
      throw Channels.unwritable(target, e);
    }
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw Channels.unwritable(target, e);
    }
  }
}
