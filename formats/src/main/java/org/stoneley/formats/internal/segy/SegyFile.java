package org.stoneley.formats.internal.segy;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.internal.io.KnownFormat;

/** An open SEG-Y or Seismic Unix file, read a trace at a time and in any order. */
public final class SegyFile implements AutoCloseable {
  private final SegyBytes bytes;
  private final SampleFormat format;
  private final SegyLayout layout;
  private final @Nullable FileHeader head;
  private ByteBuffer batch = ByteBuffer.allocate(0);

  private SegyFile(
      SegyBytes bytes, SampleFormat format, SegyLayout layout, @Nullable FileHeader head) {
    this.bytes = bytes;
    this.format = format;
    this.layout = layout;
    this.head = head;
  }

  /** Opens SEG-Y of either byte order. A truncated file is refused. */
  public static SegyFile open(Path file) {
    return KnownFormat.reading(
        file, "SEG-Y", () -> SegyBytes.open(file, SegyFile::segy), KnownFormat.SEGY);
  }

  private static SegyFile segy(SegyBytes file) {
    FileHeader head = FileHeader.read(file);
    return new SegyFile(head.bytes(), head.format(), head.layout(), head);
  }

  /** Opens Seismic Unix: SEG-Y's traces in float32, with no header for the file. */
  public static SegyFile openSu(Path file) {
    // It has no signature, and another format's size may happen to fit.
    if (!KnownFormat.SEISMIC_UNIX.fits(file)) {
      KnownFormat.refuse(file, "Seismic Unix");
    }
    return SegyBytes.open(file, SegyFile::su);
  }

  private static SegyFile su(SegyBytes file) {
    SegyFile best = null;
    for (ByteOrder order : List.of(ByteOrder.LITTLE_ENDIAN, ByteOrder.BIG_ENDIAN)) {
      SegyBytes bytes = file.in(order);
      var region = new SegyLayout.Region(bytes, 0, bytes.size(), 0, SampleFormat.FLOAT32);
      Optional<SegyLayout> layout =
          region.cut(bytes.traceHeader(0).uint16(SegyHeader.SAMPLES), false);
      if (layout.isPresent()) {
        SegyFile su = new SegyFile(bytes, SampleFormat.FLOAT32, layout.get(), null);
        best = best == null || su.wildSamples() < best.wildSamples() ? su : best;
      }
    }
    if (best == null) {
      throw file.truncated("inside a Seismic Unix trace");
    }
    return best;
  }

  /** A length such as 257 reads the same both ways, but floats read backwards have any exponent. */
  private int wildSamples() {
    int wild = 0;
    for (float sample : read(traceCount() / 2)) {
      wild += sample == 0 || Math.abs(Math.getExponent(sample)) < 64 ? 0 : 1;
    }
    return wild;
  }

  Path path() {
    return bytes.file();
  }

  public int traceCount() {
    return layout.traces();
  }

  /** The samples in one trace. Traces are counted from 0, and may differ in length. */
  public int sampleCount(int trace) {
    return place(trace).samples();
  }

  public SampleFormat format() {
    return format;
  }

  public ByteOrder byteOrder() {
    return bytes.order();
  }

  /** The major revision: 0, 1 or 2. */
  public int revision() {
    return head == null ? 0 : head.revision();
  }

  /** The 40 lines of 80 characters, without line breaks. Seismic Unix has none. */
  public String text() {
    return head == null ? "" : head.text();
  }

  /** Whether lengths in the headers are in feet. */
  boolean inFeet() {
    return head != null && head.fields().int16(SegyHeader.MEASUREMENT_SYSTEM) == 2;
  }

  /** Seconds between a trace's samples, or 0 if the file does not say. */
  public double interval(SegyHeader trace) {
    double stated = head == null ? 0 : head.interval();
    int own = trace.uint16(SegyHeader.INTERVAL);
    return (stated == 0 || (own > 0 && layout instanceof SegyLayout.Listed) ? own : stated) / 1e6;
  }

  /** Milliseconds from a trace's time 0 to its first sample. Revision 1 gave them a scalar. */
  double delay(SegyHeader trace) {
    int stored = trace.int16(SegyHeader.DELAY);
    return revision() > 0 ? trace.scaled(stored, SegyHeader.TIME_SCALAR) : stored;
  }

  public SegyHeader header(int trace) {
    return asSegy(bytes.traceHeader(place(trace).header()));
  }

  private SegyHeader asSegy(SegyHeader stored) {
    return head == null ? SuFields.read(stored) : stored;
  }

  /** A trace's samples, rounded to float32. */
  public float[] read(int trace) {
    float[] samples = new float[sampleCount(trace)];
    format.decode(data(trace), samples);
    return samples;
  }

  /** Visits consecutive traces, which are fetched in one read. The buffers last for the visit. */
  void scan(int first, int count, Visitor visit) {
    long start = place(first).header();
    SegyLayout.Place last = place(first + count - 1);
    int length = Math.toIntExact(last.data() + (long) last.samples() * format.bytes - start);
    batch = batch.capacity() < length ? ByteBuffer.allocate(length) : batch;
    bytes.fill(start, batch.clear().limit(length));
    for (int i = 0; i < count; i++) {
      SegyLayout.Place place = place(first + i);
      visit.accept(
          i,
          asSegy(
              new SegyHeader(
                  batch
                      .slice((int) (place.header() - start), SegyHeader.TRACE_BYTES)
                      .order(byteOrder()))),
          batch
              .slice((int) (place.data() - start), place.samples() * format.bytes)
              .order(byteOrder()));
    }
  }

  interface Visitor {
    void accept(int before, SegyHeader header, ByteBuffer samples);
  }

  /** The blocks of 3,200 bytes between the file's header and its traces. */
  byte[] extendedText() {
    return head == null ? new byte[0] : head.extendedText(place(0).header());
  }

  /** The grid of inlines and crosslines, if the traces fill one exactly once. */
  public Optional<SegyGeometry> geometry() {
    return SegyGeometry.of(this);
  }

  /** The file's header. Seismic Unix has none. */
  Optional<FileHeader> head() {
    return Optional.ofNullable(head);
  }

  private ByteBuffer data(int trace) {
    SegyLayout.Place place = place(trace);
    return bytes.read(place.data(), place.samples() * format.bytes);
  }

  private SegyLayout.Place place(int trace) {
    return layout.place(Objects.checkIndex(trace, layout.traces()));
  }

  @Override
  public void close() {
    bytes.close();
  }
}
