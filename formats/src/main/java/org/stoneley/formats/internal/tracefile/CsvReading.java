package org.stoneley.formats.internal.tracefile;

import static org.stoneley.base.internal.Numbers.number;

import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.Inputs;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.table.Row;
import org.stoneley.formats.internal.table.Table;
import org.stoneley.formats.internal.table.TableWriter;
import org.stoneley.formats.internal.trace.Component;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;

/**
 * Reads a time column and a column a trace. Empty cells part a column into evenly sampled pieces.
 */
final class CsvReading {
  /** Times may be rounded by this part of an interval. */
  private static final double JITTER = 0.05;

  private static final Pattern NOT_FINITE = Pattern.compile("(?i)[-+]?(nan|inf|infinity)");

  private final Path file;
  private final Table table;
  private final int timeColumn;
  private final List<Column> columns = new ArrayList<>();
  private double[] times = new double[256];
  private long[] lines = new long[256];
  private int rows;

  private static final class Column {
    final int index;
    final BitSet filled = new BitSet();
    float[] values = new float[256];
    @Nullable BadInputException fault;

    Column(int index) {
      this.index = index;
    }
  }

  private CsvReading(Path file) {
    this.file = file;
    this.table = open(file);
    this.timeColumn = table.index("time");
    table.expectUnit("time", "s", "sec", "seconds");
    Set<String> seen = new HashSet<>();
    for (int i = 0; i < table.header().size(); i++) {
      String name = table.header().get(i);
      // A column without a name is a spreadsheet's margin, or pandas' row numbers.
      if (i != timeColumn && !name.isEmpty()) {
        if (!seen.add(name)) {
          throw table.error("two columns are called " + name + ". Rename one.");
        }
        if (name.indexOf('\ufffd') >= 0) {
          throw table.error("'" + name + "' is not UTF-8 text. Save the file as CSV UTF-8.");
        }
        columns.add(new Column(i));
      }
    }
  }

  static Table open(Path file) {
    return Table.open(file, "time");
  }

  static List<Trace> read(Path file) {
    // The longest sample that is written takes 16 bytes.
    Inputs.requireHeap(file, Inputs.size(file) / 4);
    CsvReading reading = new CsvReading(file);
    reading.table.forEach(reading::add);
    List<Trace> traces = new ArrayList<>();
    for (Column column : reading.columns) {
      traces.addAll(reading.pieces(column));
    }
    if (traces.isEmpty()) {
      throw reading.table.error("there are no samples. Give a time column, then a column a trace.");
    }
    return traces;
  }

  private void add(Row row) {
    if (rows == times.length) {
      times = Arrays.copyOf(times, 2 * rows);
      lines = Arrays.copyOf(lines, 2 * rows);
      columns.forEach(column -> column.values = Arrays.copyOf(column.values, times.length));
    }
    times[rows] = row.number(timeColumn);
    lines[rows] = row.line();
    if (rows > 0 && times[rows] <= times[rows - 1]) {
      throw row.error(
          "the time %s does not come after %s. Sort the rows, and give times enough digits."
              .formatted(number(times[rows]), number(times[rows - 1])));
    }
    for (Column column : columns) {
      if (!row.reaches(column.index)) {
        throw row.error(
            "the row ends before column %s. The file may be truncated; give every row every cell."
                .formatted(table.header().get(column.index)));
      }
      String cell = row.text(column.index);
      if (cell.isEmpty()) {
        continue;
      }
      try {
        column.values[rows] =
            NOT_FINITE.matcher(cell).matches() ? Float.NaN : sample(row, column.index);
        column.filled.set(rows);
      } catch (BadInputException e) {
        column.fault = column.fault == null ? e : column.fault;
      }
    }
    rows++;
  }

  private static float sample(Row row, int column) {
    float value = (float) row.number(column);
    if (Float.isInfinite(value)) {
      throw row.error(row.text(column) + " is too large for a float32 sample. Rescale the trace.");
    }
    return value;
  }

  private List<Trace> pieces(Column column) {
    int[] at = column.filled.stream().toArray();
    String title = table.header().get(column.index);
    // A column of remarks has no number, and no component in its name.
    if (at.length == 0 && !title.contains(".")) {
      return List.of();
    }
    if (column.fault != null) {
      throw column.fault;
    }
    if (at.length == 0) {
      throw table.error("column " + title + " has no samples. Fill it, or remove it.");
    }
    double[] steps = new double[Math.max(at.length - 1, 0)];
    Arrays.setAll(steps, i -> times[at[i + 1]] - times[at[i]]);
    double usual = Arrays.stream(steps).sorted().skip(steps.length / 2).findFirst().orElse(1);
    List<Trace> pieces = new ArrayList<>();
    int from = 0;
    for (int i = 1; i <= at.length; i++) {
      boolean jumps = i < at.length && Math.abs(steps[i - 1] - usual) > 2 * JITTER * usual;
      if (jumps && at[i] == at[i - 1] + 1) {
        throw uneven(at[i], times[at[i - 1]] + usual);
      }
      if (jumps || i == at.length) {
        pieces.add(piece(column, Arrays.copyOfRange(at, from, i), usual));
        from = i;
      }
    }
    return pieces;
  }

  private Trace piece(Column column, int[] at, double usual) {
    double start = times[at[0]];
    double mean = at.length > 1 ? (times[at[at.length - 1]] - start) / (at.length - 1) : usual;
    double interval = BigDecimal.valueOf(mean).round(new MathContext(10)).doubleValue();
    float[] samples = new float[at.length];
    for (int i = 0; i < at.length; i++) {
      if (Math.abs(times[at[i]] - start - i * interval) > 2 * JITTER * interval) {
        throw uneven(at[i], start + i * interval);
      }
      samples[i] = column.values[at[i]];
    }
    String title = TableWriter.unguarded(table.header().get(column.index));
    int dot = title.lastIndexOf('.');
    String name = dot <= 0 ? title : title.substring(0, dot);
    String suffix = dot <= 0 ? "" : title.substring(dot + 1);
    String component = Component.of(suffix).map(Component::label).orElse(suffix);
    return new Trace(
        new TraceHeader(name, component, Instant.EPOCH, start, interval, at.length, null, null),
        samples);
  }

  private BadInputException uneven(int row, double expected) {
    return new BadInputException(
        "%s, line %s: the time is %s where even sampling needs %s. Restore any missing row, or resample."
            .formatted(file, lines[row], number(times[row]), number(expected)));
  }
}
