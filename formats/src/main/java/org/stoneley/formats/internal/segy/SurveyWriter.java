package org.stoneley.formats.internal.segy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.stoneley.formats.internal.trace.ShortCodes;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;

/**
 * Makes the bytes of a survey's SEG-Y file, a field record at a time. All traces have one length,
 * so records may be written in any order.
 */
public final class SurveyWriter {
  private static final List<String> NOTES =
      List.of(
          "FIELD RECORD: BYTE 9. CHANNEL: BYTE 13. SHOT, FROM 1: BYTE 17. CDP: BYTE 21.",
          "SIGNED OFFSET, IN WHOLE METRES: BYTE 37. MIDPOINT X, Y: BYTES 181, 185.",
          "IN 3D, THE BIN ALONG Y (INLINE): BYTE 189, AND ALONG X (CROSSLINE): BYTE 193.");

  private static final int DEAD = 2;

  /** What a survey adds to a trace's header. Lengths are in metres. */
  public record Keys(
      int channel, double offset, double midX, double midY, int cdp, int inline, int crossline) {}

  /**
   * One shot's traces, each with its keys.
   *
   * @param shot its place in the survey, from 1
   * @param before the traces of all earlier shots
   * @param dead whether to mark the traces as holding no data
   */
  public record Gather(
      int record, int shot, int before, List<Trace> traces, List<Keys> keys, boolean dead) {}

  private final SegyWriter writer;

  /**
   * Refuses what SEG-Y cannot hold.
   *
   * @param extremes headers with the survey's time axis, whose positions enclose all others
   */
  public SurveyWriter(Path file, List<TraceHeader> extremes) {
    writer = SegyWriter.ofAnyWithin(file, extremes);
  }

  /** The file's header, for a survey whose largest shot has so many traces. */
  public byte[] header(int mostTraces) {
    return writer
        .fileHeader(Stream.concat(SegyWriter.NOTES.stream(), NOTES.stream()).toList(), mostTraces)
        .array();
  }

  /** Where the trace starts that has so many before it. */
  public long position(long before) {
    return SegyHeader.FILE_BYTES
        + before * (SegyHeader.TRACE_BYTES + (long) Float.BYTES * writer.samples());
  }

  /** Hands on the bytes of each trace in turn. */
  public void write(Gather gather, Sink sink) throws IOException {
    Map<String, String> codes =
        ShortCodes.EIGHT.assign(gather.traces.stream().map(t -> t.header().name()).toList());
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (int t = 0; t < gather.traces.size(); t++) {
      Trace trace = gather.traces.get(t);
      Keys keys = gather.keys.get(t);
      SegyHeader header = writer.traceHeader(gather.before + t + 1, trace.header(), codes);
      header.put32(SegyHeader.FIELD_RECORD, gather.record);
      header.put32(SegyHeader.CHANNEL, keys.channel);
      header.put32(SegyHeader.SOURCE_POINT, gather.shot);
      header.put32(SegyHeader.CDP, keys.cdp);
      header.put32(SegyHeader.OFFSET, (int) Math.rint(keys.offset));
      header.put32(SegyHeader.BIN_XY, writer.horizontal().store(keys.midX));
      header.put32(SegyHeader.BIN_XY + 4, writer.horizontal().store(keys.midY));
      header.put32(SegyHeader.INLINE, keys.inline);
      header.put32(SegyHeader.CROSSLINE, keys.crossline);
      if (gather.dead) {
        header.put16(SegyHeader.TRACE_KIND, DEAD);
      }
      bytes.reset();
      Dialect.SEGY.append(bytes, header, trace.samples());
      sink.write(position(gather.before + (long) t), bytes.toByteArray());
    }
  }

  /** Takes bytes for a place in the file. */
  public interface Sink {
    void write(long position, byte[] bytes) throws IOException;
  }
}
