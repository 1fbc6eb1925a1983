package org.stoneley.tomography.internal.picks;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.formats.internal.table.TableWriter;

/**
 * The picks and events that {@code traveltime}, {@code locate} and {@code invert} work on. Picks
 * keep the order of their file.
 *
 * @param relative whether times are residuals with an unknown constant for each event
 * @param rows each pick's cells, joined to save memory
 */
public record PickTable(
    List<Event> events,
    List<Pick> picks,
    boolean relative,
    List<String> header,
    List<String> rows) {
  static final String JOINT = "\0";

  /** Writes the table with more columns, which replace any of the same names. */
  public void write(Path file, List<String> added, IntFunction<List<String>> cells) {
    int[] kept = others(added);
    TableWriter.write(
        file,
        joined(header, kept, added),
        table -> {
          for (int i = 0; i < rows.size(); i++) {
            table.add(joined(List.of(rows.get(i).split(JOINT, -1)), kept, cells.apply(i)));
          }
        });
  }

  /** The same rows, with other origins and times. */
  public PickTable with(List<Event> others, List<Pick> theirs) {
    return new PickTable(others, theirs, relative, header, rows);
  }

  /** The table with no column of this name. */
  public PickTable without(String column) {
    int[] kept = others(List.of(column));
    return kept.length == header.size()
        ? this
        : new PickTable(
            events,
            picks,
            relative,
            joined(header, kept, List.of()),
            rows.stream()
                .map(row ->
                    String.join(JOINT, joined(List.of(row.split(JOINT, -1)), kept, List.of())))
                .toList());
  }

  private int[] others(List<String> columns) {
    return IntStream.range(0, header.size())
        .filter(i -> !columns.contains(header.get(i).toLowerCase(Locale.ROOT)))
        .toArray();
  }

  /** The numbers of each event's picks. */
  public List<int[]> byEvent() {
    List<IntStream.Builder> numbers = events.stream().map(_ -> IntStream.builder()).toList();
    for (int i = 0; i < picks.size(); i++) {
      numbers.get(picks.get(i).event()).add(i);
    }
    return numbers.stream().map(each -> each.build().toArray()).toList();
  }

  private static List<String> joined(List<String> own, int[] kept, List<String> added) {
    return Stream.concat(Arrays.stream(kept).mapToObj(own::get), added.stream()).toList();
  }
}
