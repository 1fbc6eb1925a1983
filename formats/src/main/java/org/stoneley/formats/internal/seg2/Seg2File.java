package org.stoneley.formats.internal.seg2;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.stoneley.base.internal.Inputs;
import org.stoneley.formats.internal.dataset.Schema;
import org.stoneley.formats.internal.io.KnownFormat;
import org.stoneley.formats.internal.segy.SegyBytes;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;

/**
 * An open SEG-2 file (Pullan 1990, Geophysics 55, 1260-1271). It starts with a descriptor block,
 * which holds a pointer to each trace. A trace is a descriptor block and then its samples. Each
 * descriptor has 32 fixed bytes, and says all else in {@link Keywords}.
 *
 * <p>Opening reads and checks every descriptor. Samples are read when they are asked for.
 */
public final class Seg2File implements AutoCloseable {
  private static final int FILE_ID = 0x3a55;
  private static final int TRACE_ID = 0x4422;
  private static final int FIXED_BYTES = 32;

  /** The file's strings have no stated size. They are looked for in so many bytes at most. */
  private static final int MOST_STRING_BYTES = 1 << 20;

  private final SegyBytes bytes;
  private final String terminator;
  private final Keywords keywords;
  private final List<Seg2Trace> traces = new ArrayList<>();

  private Seg2File(SegyBytes any) {
    ByteBuffer head = any.read(0, FIXED_BYTES);
    bytes = head.getChar(0) == FILE_ID ? any : any.in(ByteOrder.LITTLE_ENDIAN);
    if (head.order(bytes.order()).getChar(0) != FILE_ID) {
      throw any.error("it does not start with SEG-2's mark, 3a55. Check that it is SEG-2.");
    }
    int pointerBytes = head.getChar(4);
    int count = head.getChar(6);
    if (count == 0 || 4 * count > pointerBytes) {
      throw any.error(
          "it has %s traces, and room for the pointers of %s. Copy or export it again."
              .formatted(count, pointerBytes / 4));
    }
    terminator = ISO_8859_1.decode(head.slice(9, head.get(8) == 2 ? 2 : 1)).toString();
    ByteBuffer table = bytes.read(FIXED_BYTES, 4 * count);
    long[] pointers =
        IntStream.range(0, count)
            .mapToLong(t -> Integer.toUnsignedLong(table.getInt(4 * t)))
            .toArray();
    long[] rising = Arrays.stream(pointers).sorted().toArray();
    int strings = FIXED_BYTES + pointerBytes;
    if (rising[0] < strings || Arrays.stream(rising).distinct().count() < count) {
      throw any.error("its pointers to the traces are damaged. Copy or export it again.");
    }
    keywords =
        Keywords.read(
            path().toString(),
            bytes.read(strings, (int) Math.min(rising[0] - strings, MOST_STRING_BYTES)),
            terminator);
    for (long pointer : pointers) {
      int next = Arrays.binarySearch(rising, pointer) + 1;
      traces.add(
          describe(traces.size() + 1, pointer, next < count ? rising[next] : Long.MAX_VALUE));
    }
  }

  /** Opens a file of either byte order. A truncated one is refused. */
  public static Seg2File open(Path file) {
    return KnownFormat.reading(
        file, "SEG-2", () -> SegyBytes.open(file, Seg2File::new), KnownFormat.SEG_2);
  }

  /** Reads the descriptor of a trace, counted from 1, which must end before the next starts. */
  private Seg2Trace describe(int number, long start, long next) {
    if (start + FIXED_BYTES > bytes.size()) {
      throw bytes.truncated("before trace " + number);
    }
    ByteBuffer head = bytes.read(start, FIXED_BYTES);
    int length = head.getChar(2);
    if (head.getChar(0) != TRACE_ID || length < FIXED_BYTES) {
      throw bytes.error(
          "trace %s has no descriptor block at byte %s. Copy or export it again."
              .formatted(number, start));
    }
    int code = Byte.toUnsignedInt(head.get(12));
    Seg2Format format =
        Seg2Format.of(code)
            .orElseThrow(() ->
                bytes.error(
                    "trace %s has the sample format %s, and SEG-2 has 1 to 5. Export it again."
                        .formatted(number, code)));
    long samples = Integer.toUnsignedLong(head.getInt(8));
    if (samples < 1 || samples > Schema.LONGEST) {
      throw bytes.error(
          "trace %s has %s samples, and must have from 1 to %s. Export it again."
              .formatted(number, samples, Schema.LONGEST));
    }
    long end = start + length + format.bytes(samples);
    if (end > bytes.size()) {
      throw bytes.truncated("inside trace " + number);
    }
    if (end > next) {
      throw bytes.error(
          "the %s samples of trace %s run into another trace. Copy or export it again."
              .formatted(samples, number));
    }
    Keywords own =
        Keywords.read(
            path() + ", trace " + number,
            bytes.read(start + FIXED_BYTES, length - FIXED_BYTES),
            terminator);
    return Seg2Trace.of(
        own.inheriting(keywords, Seg2Trace.INHERITED),
        start + length,
        (int) samples,
        format,
        metres());
  }

  /** The metres in the file's unit of length. With none, lengths are taken as metres. */
  private double metres() {
    return switch (keywords.word("UNITS")) {
      case "METERS", "METER", "METRES", "METRE", "M", "NONE", "" -> 1;
      case "CENTIMETERS", "CENTIMETRES", "CM" -> 0.01;
      case "FEET", "FOOT", "FT" -> 0.3048;
      case "INCHES", "INCH" -> 0.0254;
      default -> throw keywords.error("UNITS", "METERS, CENTIMETERS, FEET, INCHES or NONE");
    };
  }

  /** Whether it has positions, and does not say in what unit. */
  public boolean lacksUnit() {
    return keywords.word("UNITS").matches("(NONE)?")
        && traces.stream().anyMatch(trace -> trace.receiver() != null || trace.source() != null);
  }

  public Path path() {
    return bytes.file();
  }

  public ByteOrder byteOrder() {
    return bytes.order();
  }

  /** The strings of the file's own descriptor. */
  public Keywords keywords() {
    return keywords;
  }

  /** There is at least one. They may differ in length, interval and format. */
  public List<Seg2Trace> traces() {
    return traces;
  }

  /** When it was shot, by the instrument's clock. */
  public Optional<LocalDateTime> time() {
    return AcquisitionTime.of(keywords);
  }

  /** The signal of one blow: the stored numbers times the descaling factor, over the stack. */
  public float[] read(Seg2Trace trace) {
    ByteBuffer data = bytes.read(trace.data(), (int) trace.format().bytes(trace.samples()));
    double scale = trace.scale();
    float[] samples = new float[trace.samples()];
    for (int i = 0; i < samples.length; i++) {
      samples[i] = (float) (scale * trace.format().decode(data, i));
    }
    return samples;
  }

  /** Every trace, named as in a SEG-Y file that is made from this one. Time 0 is the shot. */
  public List<Trace> seismograms() {
    Inputs.requireHeap(path(), Float.BYTES * traces.stream().mapToLong(Seg2Trace::samples).sum());
    Instant origin = time().map(time -> time.toInstant(ZoneOffset.UTC)).orElse(Instant.EPOCH);
    List<Trace> read = new ArrayList<>();
    for (Seg2Trace trace : traces) {
      TraceHeader header =
          new TraceHeader(
              "trace" + (read.size() + 1),
              "",
              origin,
              trace.delay(),
              trace.interval(),
              trace.samples(),
              trace.receiver(),
              trace.source());
      read.add(new Trace(header, read(trace)));
    }
    return read;
  }

  @Override
  public void close() {
    bytes.close();
  }
}
