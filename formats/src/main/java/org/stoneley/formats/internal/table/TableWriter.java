package org.stoneley.formats.internal.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.OutputStreamWriter;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.formats.internal.io.TextLine;

/** Writes a CSV table whose text stays text in a spreadsheet. */
public final class TableWriter {
  private static final Pattern FORMULA = Pattern.compile("['\\s]*+[-=+@].*", Pattern.DOTALL);

  private final CsvWriter csv;

  private TableWriter(CsvWriter csv) {
    this.csv = csv;
  }

  /** Replaces a file in one step with a header and the rows that {@code rows} adds. */
  public static void write(Path file, List<String> header, Consumer<TableWriter> rows) {
    write(
        file,
        table -> {
          table.add(header);
          rows.accept(table);
        });
  }

  /** The same, where {@code rows} adds the header too. */
  public static void write(Path file, Consumer<TableWriter> rows) {
    AtomicFile.write(
        file,
        out -> {
          CsvWriter csv =
              CsvWriter.builder()
                  .lineDelimiter(LineDelimiter.LF)
                  .build(new OutputStreamWriter(out, UTF_8));
          rows.accept(new TableWriter(csv));
          csv.flush();
        });
  }

  /** A number to so many decimals. One that is not finite makes an empty cell. */
  public static String fixed(double value, int decimals) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_EVEN).toPlainString()
        : "";
  }

  /** A name with an apostrophe in front, if a spreadsheet would run it as a formula. */
  public static String guarded(String name) {
    return FORMULA.matcher(name).matches() ? "'" + name : name;
  }

  /** A cell as it was before {@link #add} guarded it. */
  public static String unguarded(String cell) {
    return cell.startsWith("'") && FORMULA.matcher(cell).matches() ? cell.substring(1) : cell;
  }

  public void add(String... cells) {
    add(List.of(cells));
  }

  public void add(List<String> cells) {
    csv.writeRecord(
        cells.stream().map(cell -> TextLine.isNumber(cell) ? cell : guarded(cell)).toList());
  }

  /** Adds cells that are numbers, or that are {@link #guarded} already. */
  public void addAsIs(List<String> cells) {
    csv.writeRecord(cells);
  }
}
