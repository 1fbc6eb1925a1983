package org.stoneley.files.internal;

import static org.stoneley.base.internal.Numbers.number;

import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import org.stoneley.base.internal.Numbers;
import org.stoneley.base.internal.PlainText;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.bulletin.Centroid;
import org.stoneley.formats.internal.elevation.Heights;
import org.stoneley.formats.internal.io.KnownFormat;
import org.stoneley.formats.internal.io.RawFloats;
import org.stoneley.formats.internal.segy.SegyFile;
import org.stoneley.formats.internal.segy.SegyGeometry;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;
import org.stoneley.formats.internal.trace.TracePosition;
import org.stoneley.formats.internal.tracefile.MiniSeedReader;
import org.stoneley.formats.internal.tracefile.TraceFormat;

/**
 * Describes files in standard formats for {@code stoneley info}: traces, SEG-Y, raw grids,
 * elevation grids and moment tensors.
 */
final class FileFacts {
  private static final int CHUNK = 1 << 16;

  private FileFacts() {}

  static void printTraces(Page out, TraceFormat format, List<Trace> traces, int listed) {
    SequencedMap<String, String> facts = new LinkedHashMap<>();
    facts.put("format", format.title());
    facts.put("traces", Numbers.count(traces.size()));
    out.facts(facts);
    for (Trace trace : traces.subList(0, Math.min(listed, traces.size()))) {
      TraceHeader h = trace.header();
      TracePosition at = h.receiver();
      out.line(
          PlainText.of(
              "%s: %s samples %s s apart from %s, values %s%s%s"
                  .formatted(
                      h.column(),
                      h.count(),
                      number(h.interval()),
                      format == TraceFormat.CSV ? number(h.start()) + " s" : h.instant(0),
                      new ValueRange().add(trace.samples()),
                      h.unit().isEmpty() ? "" : " " + h.unit(),
                      at == null
                          ? ""
                          : (at.geographic()
                                  ? ", at latitude %s, longitude %s, depth %s m"
                                  : ", at [%s, %s, %s] m")
                              .formatted(number(at.x()), number(at.y()), number(at.z())))));
    }
    if (traces.size() > listed) {
      out.line("and " + Numbers.count(traces.size() - listed) + " more, which `all` lists");
    }
  }

  static void printMiniSeed(Page out, MiniSeedReader.Contents contents, int listed) {
    printTraces(out, TraceFormat.MSEED, contents.traces(), listed);
    contents
        .logs()
        .forEach((channel, text) -> {
          out.line(PlainText.of("%s: text of %s characters".formatted(channel, text.length())));
          text.lines().limit(listed).forEach(line -> out.line("  " + PlainText.of(line)));
        });
  }

  /** Reads a trace at a time, since these files may be larger than memory. */
  static void printSegy(Page out, TraceFormat format, SegyFile file) {
    ValueRange values = new ValueRange();
    IntStream.range(0, file.traceCount()).forEach(t -> values.add(file.read(t)));
    IntSummaryStatistics lengths =
        IntStream.range(0, file.traceCount()).map(file::sampleCount).summaryStatistics();
    double interval = file.interval(file.header(0));
    SequencedMap<String, String> facts = new LinkedHashMap<>();
    facts.put(
        "format",
        format.title() + (format == TraceFormat.SEGY ? ", revision " + file.revision() : ""));
    facts.put(
        "encoding",
        file.format().description()
            + (file.byteOrder().equals(ByteOrder.BIG_ENDIAN) ? ", big-endian" : ", little-endian"));
    facts.put("traces", Numbers.count(file.traceCount()));
    facts.put(
        "samples",
        lengths.getMin() + (lengths.getMax() > lengths.getMin() ? " to " + lengths.getMax() : ""));
    facts.put("interval", interval > 0 ? number(interval) + " s" : "not given");
    facts.put(
        "geometry",
        file.geometry()
            .map(g -> lines(g.inlines(), "inlines") + " by " + lines(g.crosslines(), "crosslines"))
            .orElse("no regular grid of inlines and crosslines"));
    facts.put("values", values.toString());
    out.facts(facts);
    String text = file.text();
    for (int at = 0; at < text.length(); at += 80) {
      String line = text.substring(at, at + 80).stripTrailing();
      if (!line.matches("C? *\\d*")) {
        out.line(line);
      }
    }
  }

  static SequencedMap<String, String> ofRaw(Path file, long bytes) {
    KnownFormat.requireRaw(file);
    if (bytes % Float.BYTES != 0) {
      throw new BadInputException(
          "%s: its %s bytes are not a whole number of float32 values. It may be truncated; copy it again."
              .formatted(file, bytes));
    }
    long count = bytes / Float.BYTES;
    ValueRange values = new ValueRange();
    try (RawFloats raw = RawFloats.open(file, count)) {
      for (long first = 0; first < count; first += CHUNK) {
        float[] chunk = new float[(int) Math.min(CHUNK, count - first)];
        raw.read(first, chunk, 0, chunk.length);
        values.add(chunk);
      }
    }
    SequencedMap<String, String> facts = new LinkedHashMap<>();
    facts.put("format", "raw float32, taken as little-endian");
    facts.put("count", Numbers.count(count));
    facts.put("values", values.toString());
    return facts;
  }

  static SequencedMap<String, String> ofHeights(Heights heights) {
    List<String> axes =
        switch (heights.axes()) {
          case NORTH_EAST -> List.of("north", "east");
          case GEOGRAPHIC -> List.of("latitude", "longitude");
          case UNKNOWN -> List.of("first axis", "second axis");
        };
    DoubleSummaryStatistics range =
        Arrays.stream(heights.values()).filter(Double::isFinite).summaryStatistics();
    SequencedMap<String, String> facts = new LinkedHashMap<>();
    facts.put("format", "elevation grid");
    facts.put(axes.getFirst(), samples(heights.first()));
    facts.put(axes.getLast(), samples(heights.second()));
    facts.put(
        heights.sense() == Heights.Sense.DOWN ? "depths" : "heights",
        range.getCount() == 0
            ? "none"
            : number(range.getMin()) + " to " + number(range.getMax()) + " m");
    facts.put("holes", Numbers.count(heights.values().length - range.getCount()));
    return facts;
  }

  private static String samples(Heights.Line line) {
    return "%s samples %s apart, from %s to %s"
        .formatted(
            Numbers.count(line.count()),
            number(line.spacing()),
            number(line.origin()),
            number(line.end()));
  }

  static SequencedMap<String, String> ofEvents(List<Centroid> events) {
    SequencedMap<String, String> facts = new LinkedHashMap<>();
    facts.put("format", "catalogue of moment tensors");
    facts.put(
        "events", events.isEmpty() ? "none with a moment tensor" : Numbers.count(events.size()));
    events.stream()
        .limit(20)
        .forEach(e ->
            facts.put(
                e.name(),
                "%s, latitude %s, longitude %s, depth %s m, rr to tp %s N m"
                    .formatted(
                        e.time(),
                        number(e.latitude()),
                        number(e.longitude()),
                        number(e.depth()),
                        e.tensor().stream().map(Numbers::number).toList())));
    return facts;
  }

  private static String lines(SegyGeometry.Lines lines, String kind) {
    return "%s %s (%s to %s)".formatted(lines.count(), kind, lines.first(), lines.last());
  }
}
