package org.stoneley.formats.internal.tracefile;

import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.table.TableWriter;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;

/**
 * Writes a time column, then a column a trace. There is a row for each time at which any trace has
 * a sample, and a trace with none there has an empty cell.
 */
final class CsvWriting {

  /** Times closer than this part of an interval share a row. */
  private static final double SAME_TIME = 1e-3;

  private static final MathContext TIME_DIGITS = new MathContext(14);

  private CsvWriting() {}

  static Map<String, String> check(Path file, List<TraceHeader> headers) {
    Map<String, TraceHeader> latest = new HashMap<>();
    for (TraceHeader h :
        headers.stream().sorted(Comparator.comparing(each -> each.instant(0))).toList()) {
      TraceHeader before = latest.put(h.column(), h);
      if (before != null && !h.instant(0).isAfter(before.instant(before.count() - 1))) {
        throw new BadInputException(
            "%s: one CSV column cannot hold the two traces %s that overlap at %s. Use mseed or sac."
                .formatted(file, h.column(), h.instant(0)));
      }
    }
    return Map.of();
  }

  static void write(Path file, List<Trace> traces) {
    Instant zero = traces.getFirst().header().origin();
    Map<String, List<Trace>> pieces = new LinkedHashMap<>();
    for (Trace trace : traces) {
      pieces
          .computeIfAbsent(trace.header().column(), _ -> new ArrayList<>())
          .add(new Trace(trace.header().countedFrom(zero), trace.samples()));
    }
    List<Column> columns = pieces.values().stream().map(Column::new).toList();
    TableWriter.write(
        file,
        table -> {
          List<String> row = new ArrayList<>(List.of("time"));
          for (String name : pieces.keySet()) {
            row.add(TableWriter.guarded(name));
          }
          table.addAsIs(row);
          for (double time = next(columns); Double.isFinite(time); time = next(columns)) {
            row.clear();
            row.add(
                BigDecimal.valueOf(time).round(TIME_DIGITS).stripTrailingZeros().toPlainString());
            for (Column column : columns) {
              row.add(column.take(time));
            }
            table.addAsIs(row);
          }
        });
  }

  private static double next(List<Column> columns) {
    return columns.stream().mapToDouble(Column::next).min().orElseThrow();
  }

  /** A cursor over the pieces of one trace. */
  private static final class Column {
    private final Deque<Trace> pieces = new ArrayDeque<>();
    private int sample;

    Column(List<Trace> all) {
      all.stream()
          .filter(piece -> piece.header().count() > 0)
          .sorted(Comparator.comparingDouble(piece -> piece.header().start()))
          .forEach(pieces::add);
    }

    double next() {
      if (pieces.isEmpty()) {
        return Double.POSITIVE_INFINITY;
      }
      TraceHeader h = pieces.getFirst().header();
      // Past the end of a piece comes one empty cell, which marks the gap.
      return sample < h.count() ? h.time(sample) : gapTime(h);
    }

    private double gapTime(TraceHeader h) {
      double resumes = pieces.stream().skip(1).findFirst().orElseThrow().header().start();
      return Math.min(h.time(h.count()), (h.time(h.count() - 1) + resumes) / 2);
    }

    String take(double time) {
      if (pieces.isEmpty() || next() - time > SAME_TIME * pieces.getFirst().header().interval()) {
        return "";
      }
      float[] samples = pieces.getFirst().samples();
      String cell = sample < samples.length ? Float.toString(samples[sample]) : "";
      if (++sample >= samples.length + (pieces.size() > 1 ? 1 : 0)) {
        pieces.removeFirst();
        sample = 0;
      }
      return cell;
    }
  }
}
