package org.stoneley.formats.internal.dataset;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The layout of each trace in a seismic data set: its header fields, its sample axis and its
 * encoding. In memory a trace is a little-endian record: its header, then its encoded samples.
 *
 * @param dataType JavaSeis's name for the kind of gather
 * @param custom whatever else the set says of itself, which copies keep
 */
public record Schema(
    Dimension samples,
    Encoding encoding,
    List<HeaderField> fields,
    int headerBytes,
    String dataType,
    Parset custom) {
  /** The most samples in a trace. */
  public static final int LONGEST = 1 << 24;

  private static final int BATCH_BYTES = 1 << 20;

  /** Floats with empty headers. */
  public static Schema of(Dimension samples) {
    return new Schema(
        samples, Encoding.FLOAT, List.of(), 0, "CUSTOM", Parset.named("CustomProperties"));
  }

  public int sampleCount() {
    return (int) samples.length();
  }

  public int traceBytes() {
    return encoding.bytes(sampleCount());
  }

  public int recordBytes() {
    return headerBytes + traceBytes();
  }

  /** How many records to read or write at once. */
  public int batch() {
    return Math.max(1, BATCH_BYTES / recordBytes());
  }

  public ByteBuffer allocate(int records) {
    return ByteBuffer.allocate(Math.multiplyExact(records, recordBytes()))
        .order(ByteOrder.LITTLE_ENDIAN);
  }

  public Optional<HeaderField> field(String label) {
    return fields.stream().filter(field -> field.label().equals(label)).findFirst();
  }

  /** This with a field added at the end of the header, unless it has one of that label. */
  public Schema with(String label, String description, HeaderField.Format format) {
    if (field(label).isPresent()) {
      return this;
    }
    HeaderField added = new HeaderField(label, description, format, 1, headerBytes);
    return new Schema(
        samples,
        encoding,
        Stream.concat(fields.stream(), Stream.of(added)).toList(),
        headerBytes + format.bytes,
        dataType,
        custom);
  }

  public Schema with(Encoding other) {
    return new Schema(samples, other, fields, headerBytes, dataType, custom);
  }

  public Schema with(String type, Parset properties) {
    return new Schema(samples, encoding, fields, headerBytes, type, properties);
  }
}
