package org.stoneley.formats.internal.segy;

import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.formats.BadInputException;

/** Rewrites SEG-Y or Seismic Unix in IEEE floats, a trace at a time, with its standard headers. */
public final class SegyCopy {

  /** The file's fields have 32 bits before this byte, and 16 from it on. */
  private static final int NARROW_FIELDS = 3213;

  private static final int END_OF_FILE_FIELDS = 3261;
  private static final int LARGEST = 0xffff;

  private SegyCopy() {}

  public static void write(SegyFile from, Path to, Dialect dialect) {
    AtomicFile.write(
        to,
        out -> {
          dialect.start(out, fileHeader(from));
          if (dialect == Dialect.SEGY) {
            out.write(from.extendedText());
          }
          for (int t = 0; t < from.traceCount(); t++) {
            dialect.append(out, traceHeader(from, t, to, dialect), from.read(t));
          }
        });
  }

  static SegyHeader fileHeader(SegyFile from) {
    int samples = from.sampleCount(0);
    int microseconds = (int) Math.round(from.interval(from.header(0)) * 1e6);
    SegyHeader head =
        Dialect.fileHeader(List.of("CONVERTED FROM SEISMIC UNIX."), 0, samples, microseconds);
    if (from.head().isPresent()) {
      head.put(1, from.text().getBytes(FileHeader.EBCDIC));
      copyFields(from.head().get().fields(), head);
      if (from.revision() < 2 && from.byteOrder().equals(ByteOrder.BIG_ENDIAN)) {
        // Before revision 2 the rest is the writer's own, and only it knows how to turn it.
        int rest = SegyHeader.FILE_BYTES + 1 - END_OF_FILE_FIELDS;
        head.put(END_OF_FILE_FIELDS, from.head().get().fields().bytes(END_OF_FILE_FIELDS, rest));
      }
      head.put16(SegyHeader.EXTENDED_TEXTS, from.extendedText().length / SegyHeader.TEXT_BYTES);
      head.put16(SegyHeader.FILE_INTERVAL, microseconds);
      head.put16(SegyHeader.FILE_SAMPLES, samples);
      head.put16(SegyHeader.FORMAT, SampleFormat.FLOAT32.code);
    }
    // Revision 1 gave a meaning to bytes that older files use as they please.
    head.put16(SegyHeader.REVISION, Math.min(from.revision(), 1) << 8);
    boolean even =
        IntStream.range(0, from.traceCount()).allMatch(t -> from.sampleCount(t) == samples);
    // Revision 0 has no such flag.
    head.put16(
        SegyHeader.FIXED_LENGTH, even && (from.revision() > 0 || from.head().isEmpty()) ? 1 : 0);
    return head;
  }

  private static SegyHeader traceHeader(SegyFile from, int trace, Path to, Dialect dialect) {
    SegyHeader old = from.header(trace);
    SegyHeader header = dialect.traceHeader();
    SegyField.ALL.forEach(field -> field.put(header, field.get(old)));
    double microseconds = from.interval(old) * 1e6;
    double delay = old.int16(SegyHeader.DELAY);
    if (dialect == Dialect.SU && from.revision() > 0) {
      delay = from.delay(old);
      header.put16(SegyHeader.TIME_SCALAR, 1);
    }
    if (from.sampleCount(trace) > LARGEST
        || !fits(microseconds, LARGEST)
        || !fits(delay, Short.MAX_VALUE)) {
      throw new BadInputException(
          "%s: %s cannot hold trace %s of %s: its length, interval in microseconds and delay in milliseconds must be whole numbers of 16 bits. Use csv or sac."
              .formatted(to, dialect.title, trace + 1, from.path()));
    }
    header.put16(SegyHeader.SAMPLES, from.sampleCount(trace));
    header.put16(SegyHeader.INTERVAL, (int) Math.round(microseconds));
    header.put16(SegyHeader.DELAY, (int) Math.round(delay));
    return header;
  }

  private static boolean fits(double value, int largest) {
    return Math.abs(value - Math.rint(value)) < 1e-6 && Math.abs(Math.rint(value)) <= largest;
  }

  private static void copyFields(SegyHeader from, SegyHeader to) {
    for (int at = SegyHeader.TEXT_BYTES + 1; at < NARROW_FIELDS; at += 4) {
      to.put32(at, from.int32(at));
    }
    for (int at = NARROW_FIELDS; at < END_OF_FILE_FIELDS; at += 2) {
      to.put16(at, from.int16(at));
    }
  }
}
