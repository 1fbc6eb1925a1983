package org.stoneley.files.internal;

import static org.stoneley.base.internal.Numbers.number;

import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.Numbers;
import org.stoneley.base.internal.PlainText;
import org.stoneley.formats.internal.seg2.Seg2File;
import org.stoneley.formats.internal.seg2.Seg2Source;
import org.stoneley.formats.internal.seg2.Seg2Trace;
import org.stoneley.formats.internal.trace.TracePosition;

/** What is said of a SEG-2 file. */
final class Seg2Facts {
  private Seg2Facts() {}

  /** The summary, then the strings of the file and of its first trace as they were written. */
  static void print(Page out, Path path) {
    try (Seg2File file = Seg2File.open(path)) {
      out.facts(facts(file));
      print(out, "The file's strings:", file.keywords().values());
      print(out, "The first trace's strings:", file.traces().getFirst().keywords().values());
    }
  }

  private static SequencedMap<String, String> facts(Seg2File file) {
    List<Seg2Trace> traces = file.traces();
    ValueRange values = new ValueRange();
    traces.forEach(trace -> values.add(file.read(trace)));
    SequencedMap<String, String> facts = new LinkedHashMap<>();
    facts.put("format", "SEG-2");
    facts.put(
        "encoding",
        traces.stream()
                .map(trace -> trace.format().description())
                .distinct()
                .collect(Collectors.joining(" and "))
            + (file.byteOrder().equals(ByteOrder.BIG_ENDIAN) ? ", big-endian" : ", little-endian"));
    facts.put("traces", Numbers.count(traces.size()));
    facts.put("samples", span(traces, Seg2Trace::samples));
    facts.put("interval", span(traces, Seg2Trace::interval) + " s");
    facts.put("delay", span(traces, Seg2Trace::delay) + " s");
    facts.put("field record", span(traces, trace -> Seg2Source.fieldRecord(file, trace)));
    facts.put("time", file.time().map(Object::toString).orElse("not given"));
    facts.put("stacked blows", span(traces, Seg2Trace::stack));
    String unit = file.lacksUnit() ? ", taken as m" : " m";
    facts.put("source", places(traces, Seg2Trace::source, unit));
    facts.put("receivers", places(traces, Seg2Trace::receiver, unit));
    facts.put("values", values + (traces.stream().allMatch(Seg2Trace::inMillivolts) ? " mV" : ""));
    return facts;
  }

  private static String places(
      List<Seg2Trace> traces, Function<Seg2Trace, @Nullable TracePosition> place, String unit) {
    List<TracePosition> points = traces.stream().map(place).filter(Objects::nonNull).toList();
    return points.isEmpty()
        ? "not given"
        : "x %s, y %s, elevation %s%s"
            .formatted(
                span(points, TracePosition::x),
                span(points, TracePosition::y),
                span(points, p -> -p.z()),
                unit);
  }

  private static <T> String span(List<T> items, ToDoubleFunction<T> value) {
    DoubleSummaryStatistics range = items.stream().mapToDouble(value).summaryStatistics();
    return number(range.getMin())
        + (range.getMax() > range.getMin() ? " to " + number(range.getMax()) : "");
  }

  private static void print(Page out, String heading, Map<String, String> strings) {
    if (!strings.isEmpty()) {
      out.line(heading);
      strings.forEach((keyword, value) -> out.line(PlainText.of("  " + keyword + " " + value)));
    }
  }
}
