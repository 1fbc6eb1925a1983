package org.stoneley.formats.internal.segy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * SEG-Y or Seismic Unix: the two file formats that hold SEG-Y's traces. Each is written in IEEE
 * floats and in its usual byte order.
 */
public enum Dialect {
  /** Big-endian, after a header for the file. */
  SEGY("SEG-Y"),
  /** Little-endian, with no header for the file. */
  SU("Seismic Unix");

  final String title;

  Dialect(String title) {
    this.title = title;
  }

  /** Opens a file of either byte order. */
  public SegyFile open(Path file) {
    return this == SU ? SegyFile.openSu(file) : SegyFile.open(file);
  }

  /** A revision 1 header for traces of one length, with these lines of text. */
  static SegyHeader fileHeader(List<String> notes, int traces, int samples, int microseconds) {
    String[] lines = Arrays.copyOf(notes.toArray(String[]::new), 40);
    lines[38] = "SEG Y REV1";
    lines[39] = "END TEXTUAL HEADER";
    SegyHeader head = new SegyHeader(ByteBuffer.allocate(SegyHeader.FILE_BYTES));
    for (int i = 0; i < lines.length; i++) {
      String line = "C%2s %-76.76s".formatted(i + 1, Objects.requireNonNullElse(lines[i], ""));
      head.put(80 * i + 1, line.getBytes(FileHeader.EBCDIC));
    }
    head.put16(3213, traces <= Short.MAX_VALUE ? traces : 0); // In an ensemble; 0 is unknown.
    head.put16(SegyHeader.FILE_INTERVAL, microseconds);
    head.put16(SegyHeader.FILE_SAMPLES, samples);
    head.put16(SegyHeader.FORMAT, SampleFormat.FLOAT32.code);
    head.put16(3229, 1); // Sorted as recorded.
    head.put16(SegyHeader.MEASUREMENT_SYSTEM, 1);
    head.put16(SegyHeader.REVISION, 0x0100);
    head.put16(SegyHeader.FIXED_LENGTH, 1);
    return head;
  }

  SegyHeader traceHeader() {
    return new SegyHeader(ByteBuffer.allocate(SegyHeader.TRACE_BYTES).order(order()));
  }

  void start(OutputStream out, SegyHeader fileHeader) throws IOException {
    if (this == SEGY) {
      out.write(fileHeader.array());
    }
  }

  void append(OutputStream out, SegyHeader traceHeader, float[] samples) throws IOException {
    ByteBuffer data = ByteBuffer.allocate(samples.length * Float.BYTES);
    data.order(order()).asFloatBuffer().put(samples);
    SuFields.prepare(traceHeader, this);
    out.write(traceHeader.array());
    out.write(data.array());
  }

  ByteOrder order() {
    return this == SU ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
  }
}
