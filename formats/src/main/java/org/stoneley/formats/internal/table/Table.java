package org.stoneley.formats.internal.table;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.Inputs;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.KnownFormat;

/**
 * A CSV file with a header. The header is the first row that names the columns asked for, which
 * also settles the separator, so titles above it do no harm. Rows are streamed from the file.
 */
public final class Table {
  private static final int MOST_TITLE_ROWS = 100;
  private static final int MOST_COLUMNS = 4_000_000;

  private final Path file;
  private final char separator;
  private final long headerLine;
  private final Header header;
  private @Nullable DecimalMark decimalMark;

  /** The rows of a table that has no file. */
  private final @Nullable List<List<String>> held;

  private Table(Path file, char separator, CsvRecord headerRow) {
    this.file = file;
    this.separator = separator;
    this.headerLine = headerRow.getStartingLineNumber();
    this.header = new Header(headerRow.getFields().stream().map(Table::trim).toList());
    held = null;
  }

  private Table(String name, List<String> columns, List<List<String>> rows) {
    file = Path.of(name);
    separator = ',';
    headerLine = -1;
    header = new Header(columns);
    held = rows;
    decimalMark = DecimalMark.POINT;
  }

  /** A table in memory. Messages give its name, and a row's index in place of a line. */
  public static Table of(
      String name, List<String> columns, List<List<String>> rows, String... required) {
    return new Table(name, columns, rows).having(required);
  }

  /** Finds the header that has all the {@code required} columns, given in lower case. */
  public static Table open(Path file, String... required) {
    return KnownFormat.reading(file, "a CSV table", () -> find(file, required));
  }

  private static Table find(Path file, String... required) {
    List<Table> candidates = new ArrayList<>();
    for (char separator : new char[] {',', ';', '\t'}) {
      scan(
          file,
          separator,
          true,
          row -> {
            candidates.add(new Table(file, separator, row));
            return candidates.getLast().matches(required) < required.length
                && row.getStartingLineNumber() < MOST_TITLE_ROWS;
          });
      if (!candidates.isEmpty() && candidates.getLast().matches(required) == required.length) {
        return candidates.getLast();
      }
    }
    Table nearest = null;
    for (Table candidate : candidates) {
      if (candidate.matches(required) > (nearest == null ? 0 : nearest.matches(required))) {
        nearest = candidate;
      }
    }
    String wanted = String.join(",", required);
    if (nearest == null) {
      throw new BadInputException(
          "%s: there is no header row. Start the table with a line that has the columns %s, separated by commas, semicolons or tabs."
              .formatted(file, wanted));
    }
    throw nearest.lacking(required);
  }

  private Table having(String... required) {
    if (Stream.of(required).allMatch(this::has)) {
      return this;
    }
    throw lacking(required);
  }

  private BadInputException lacking(String... required) {
    List<String> missing = new ArrayList<>(List.of(required));
    missing.removeIf(this::has);
    return error(
        "the header has no column %s. It needs %s."
            .formatted(String.join(" or ", missing), String.join(",", required)));
  }

  /** The header's cells as typed. */
  public List<String> header() {
    return header.cells;
  }

  /** Of columns that compete, those named in words are the user's own if any has its exact name. */
  public void preferExact(String... rivals) {
    header.preferExact(List.of(rivals));
  }

  /** Whether there is a column of this lower-case name. */
  public boolean has(String column) {
    return header.has(column);
  }

  /** The place of the one column of this lower-case name. */
  public int index(String column) {
    int index = header.index(column);
    if (index < 0) {
      throw error("the header needs exactly one column called " + column + ".");
    }
    return index;
  }

  /** The same, or a negative number if there is not exactly one. */
  int place(String column) {
    return header.index(column);
  }

  /** Refuses a header such as {@code x (km)} that declares a unit other than these spellings. */
  public void expectUnit(String column, String... spellings) {
    Optional<String> unit = header.unit(index(column));
    if (unit.isPresent() && !List.of(spellings).contains(unit.get().toLowerCase(Locale.ROOT))) {
      throw error(
          "column %s is in %s. Convert it to %s.".formatted(column, unit.get(), spellings[0]));
    }
  }

  /**
   * A warning if an optional column, whose name ends in its unit, is there only with another unit
   * or none.
   */
  public Optional<String> passedOver(String column) {
    String unit = column.substring(column.lastIndexOf('_') + 1);
    return header
        .inAnyUnit(column)
        .filter(_ -> !has(column))
        .map(cell ->
            "%s: the column '%s' is not read. To have it read, give it in %s and call it %s."
                .formatted(where(headerLine), cell, unit, column));
  }

  /** Refuses the same column, where a result without it would be wrong. */
  public void refusePassedOver(String column) {
    Optional<String> cause = passedOver(column);
    if (cause.isPresent()) {
      throw new BadInputException(cause.get() + " If it holds something else, rename it.");
    }
  }

  /** All rows below the header, without blank rows, comments and a last row of totals. */
  public List<Row> rows() {
    List<Row> rows = new ArrayList<>();
    forEach(rows::add);
    return rows;
  }

  /** Streams the same rows as {@link #rows()}. */
  public void forEach(Consumer<Row> action) {
    // A row that is labelled as totals waits, until it is known whether it is the last.
    Deque<Row> waiting = new ArrayDeque<>(1);
    eachRow(row -> {
      if (!waiting.isEmpty()) {
        action.accept(waiting.pop());
      }
      if (Totals.labels(row)) {
        waiting.push(row);
      } else {
        action.accept(row);
      }
    });
    waiting.stream().filter(last -> !Totals.addUp(this, last)).forEach(action);
  }

  void eachRow(Consumer<Row> action) {
    if (held != null) {
      for (int i = 0; i < held.size(); i++) {
        action.accept(new Row(this, i, held.get(i)));
      }
      return;
    }
    scan(
        file,
        separator,
        false,
        record -> {
          if (record.getStartingLineNumber() > headerLine) {
            List<String> cells = record.getFields().stream().map(Table::trim).toList();
            long filled = cells.stream().filter(cell -> !cell.isEmpty()).count();
            // A name may be #1, so a comment with separators in it needs a space after its mark.
            if (filled > 0 && !cells.getFirst().startsWith(filled == 1 ? "#" : "# ")) {
              action.accept(new Row(this, record.getStartingLineNumber(), cells));
            }
          }
          return true;
        });
  }

  /** A refusal that points at the header. */
  public BadInputException error(String problem) {
    return error(headerLine, problem);
  }

  BadInputException error(long line, String problem) {
    return new BadInputException(where(line) + ": " + problem);
  }

  /** The place of a row, for a message. */
  public String where(long line) {
    return held == null ? file + ", line " + line : file + (line < 0 ? "" : ", index " + line);
  }

  public char separator() {
    return separator;
  }

  /** What the file's unambiguous numbers use. It costs a pass, so it waits until it is needed. */
  DecimalMark decimalMark() {
    if (decimalMark == null) {
      List<DecimalMark> seen = new ArrayList<>();
      eachRow(row ->
          row.cells().stream()
              .map(DecimalMark::shownBy)
              .filter(mark -> mark != DecimalMark.UNKNOWN && !seen.contains(mark))
              .forEach(seen::add));
      decimalMark = seen.size() == 1 ? seen.getFirst() : DecimalMark.UNKNOWN;
    }
    return decimalMark;
  }

  private long matches(String[] required) {
    // One cell alone is a title, or a row cut at the wrong separator.
    return header().size() < 2 ? 0 : Stream.of(required).filter(this::has).count();
  }

  /**
   * A quote that is left open would swallow the rows below. At a wrong separator it means nothing.
   */
  private static void scan(Path file, char separator, boolean guessed, Predicate<CsvRecord> goOn) {
    try (CsvReader<CsvRecord> reader =
        CsvReader.builder()
            .fieldSeparator(separator)
            .detectBomHeader(true)
            .allowUnclosedQuote(guessed)
            .trimWhitespacesAroundQuotes(true)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .build(CsvRecordHandler.of(c -> c.maxFields(MOST_COLUMNS)), file)) {
      for (CsvRecord record : reader) {
        if (!goOn.test(record)) {
          return;
        }
      }
    } catch (IOException e) {
      throw Inputs.unreadable(file, e);
    } catch (UncheckedIOException e) {
      throw Inputs.unreadable(file, new IOException(e.getMessage(), e));
    } catch (CsvParseException e) {
      throw new BadInputException(
          "%s: this is not a CSV table (%s). Close any quote, or save it as CSV."
              .formatted(file, Objects.requireNonNullElse(e.getCause(), e).getMessage()),
          e);
    }
  }

  private static String trim(String cell) {
    return cell.replace('\u00a0', ' ').strip();
  }
}
