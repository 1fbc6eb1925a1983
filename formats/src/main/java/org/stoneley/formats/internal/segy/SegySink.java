package org.stoneley.formats.internal.segy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import org.stoneley.base.internal.Channels;
import org.stoneley.base.internal.Numbers;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.dataset.BinGrid;
import org.stoneley.formats.internal.dataset.Dimension;
import org.stoneley.formats.internal.dataset.HeaderField;
import org.stoneley.formats.internal.dataset.Schema;
import org.stoneley.formats.internal.dataset.TraceSink;

/**
 * Writes a data set's records as SEG-Y or Seismic Unix in IEEE floats, matching fields by label.
 */
public final class SegySink implements TraceSink {
  private static final int LARGEST = 0xffff;
  private static final byte[] BLANK = new byte[SegyHeader.TRACE_BYTES];

  private final Path target;
  private final Dialect dialect;
  private final Schema schema;
  private final HeaderMapping mapping;
  private final int microseconds;
  private final int delay;
  private final float[] samples;
  private final Optional<HeaderField> kind;

  /** All that comes before the traces. */
  private final byte[] opening;

  /** Whether the set's delays have revision 1's scalar, which Seismic Unix does not know. */
  private final boolean unscalesDelay;

  private final FileChannel channel;
  private ByteBuffer batch = ByteBuffer.allocate(0);

  /**
   * Opens a file that exists.
   *
   * @param target what the file will be called, for messages
   */
  public SegySink(Path file, Path target, Dialect dialect, Schema schema) {
    this.target = target;
    this.dialect = dialect;
    this.schema = schema;
    mapping = new HeaderMapping(target, schema);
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
                  Numbers.number(axis.delta()),
                  axis.unit(),
                  Numbers.number(axis.origin())));
    }
    samples = new float[schema.sampleCount()];
    kind = schema.field(HeaderField.KIND);
    opening = dialect == Dialect.SU ? new byte[0] : opening();
    unscalesDelay = dialect == Dialect.SU && SegySchema.scalesDelay(schema.custom());
    try {
      channel = FileChannel.open(file, StandardOpenOption.WRITE);
    } catch (IOException e) {
      throw Channels.unwritable(target, e);
    }
  }

  /** Writes the file's header, once all ranks have synced their traces. */
  public void finish() {
    put(0, ByteBuffer.wrap(opening));
    sync();
  }

  private byte[] opening() {
    Optional<SegyHeader> kept = SegySchema.fileHeader(schema.custom());
    SegyHeader head =
        kept.orElseGet(() ->
            Dialect.fileHeader(
                List.of("CONVERTED FROM A JAVASEIS DATA SET BY STONELEY."), 0, 0, 0));
    head.put16(SegyHeader.FILE_SAMPLES, samples.length);
    head.put16(SegyHeader.FILE_INTERVAL, microseconds);
    if (kept.isEmpty() && BinGrid.inFeet(schema.custom())) {
      head.put16(SegyHeader.MEASUREMENT_SYSTEM, 2);
    }
    byte[] texts = SegySchema.extendedText(schema.custom());
    head.put16(SegyHeader.EXTENDED_TEXTS, texts.length / SegyHeader.TEXT_BYTES);
    return ByteBuffer.allocate(SegyHeader.FILE_BYTES + texts.length)
        .put(head.array())
        .put(texts)
        .array();
  }

  @Override
  public void write(long first, int count, ByteBuffer records) {
    int stride = SegyHeader.TRACE_BYTES + Float.BYTES * samples.length;
    batch = batch.capacity() < count * stride ? ByteBuffer.allocate(count * stride) : batch;
    FloatBuffer floats = batch.clear().order(dialect.order()).asFloatBuffer();
    for (int i = 0; i < count; i++) {
      int start = i * schema.recordBytes();
      ByteBuffer header = batch.slice(i * stride, SegyHeader.TRACE_BYTES).order(dialect.order());
      fill(new SegyHeader(header.put(0, BLANK)), first + i, records, start);
      schema.encoding().decode(records, start + schema.headerBytes(), samples);
      floats.put((i * stride + SegyHeader.TRACE_BYTES) / Float.BYTES, samples);
    }
    put(opening.length + first * stride, batch.limit(count * stride));
  }

  private void fill(SegyHeader header, long trace, ByteBuffer records, int start) {
    header.put32(1, (int) (trace + 1));
    header.put16(SegyHeader.SAMPLES, samples.length);
    header.put16(SegyHeader.INTERVAL, microseconds);
    header.put16(SegyHeader.DELAY, delay);
    header.put16(
        SegyHeader.TRACE_KIND,
        kind.isPresent() ? (int) kind.get().whole(records, start) : HeaderField.LIVE);
    mapping.fill(header, trace, records, start);
    if (dialect == Dialect.SU) {
      // With no header for the file, these two must be right.
      header.put16(SegyHeader.SAMPLES, samples.length);
      header.put16(SegyHeader.INTERVAL, microseconds);
    }
    if (unscalesDelay && Math.abs(header.int16(SegyHeader.TIME_SCALAR)) > 1) {
      unscaleDelay(header, trace);
    }
    SuFields.prepare(header, dialect);
  }

  private void unscaleDelay(SegyHeader header, long trace) {
    double milliseconds = header.scaled(header.int16(SegyHeader.DELAY), SegyHeader.TIME_SCALAR);
    if (milliseconds != (short) milliseconds) {
      throw new BadInputException(
          "%s: trace %s starts at %s ms, and %s needs a whole number of 16 bits. Use SEG-Y or a .js data set."
              .formatted(target, trace + 1, Numbers.number(milliseconds), dialect.title));
    }
    header.put16(SegyHeader.DELAY, (int) milliseconds);
    header.put16(SegyHeader.TIME_SCALAR, 1);
  }

  private void put(long position, ByteBuffer bytes) {
    try {
      Channels.write(channel, position, bytes);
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
