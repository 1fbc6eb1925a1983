package org.stoneley.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.stream.Stream;
import org.stoneley.cli.internal.plot.TracePlot;
import org.stoneley.formats.internal.table.TableWriter;
import org.stoneley.waves.Misfit;
import org.stoneley.waves.Seismograms;

/**
 * How far several methods' seismograms of one case agree: an error estimate with no exact answer.
 */
final class Agreement {
  static final String TABLE = "agreement.csv";
  static final String PLOT = "agreement.png";

  private final SequencedMap<String, Seismograms> runs;

  /** Each pair of methods, with the earlier one as the reference. */
  private final SequencedMap<String, Misfit> pairs = new LinkedHashMap<>();

  Agreement(SequencedMap<String, Seismograms> runs) {
    this.runs = runs;
    List<String> names = List.copyOf(runs.keySet());
    List<Seismograms> traces = List.copyOf(runs.values());
    for (int i = 0; i < names.size(); i++) {
      for (int j = i + 1; j < names.size(); j++) {
        pairs.put(
            names.get(j) + " against " + names.get(i), Misfit.of(traces.get(j), traces.get(i)));
      }
    }
  }

  double worst() {
    return pairs.values().stream().mapToDouble(Misfit::worst).max().orElseThrow();
  }

  void print(PrintWriter out) {
    Map<String, String> rows = new LinkedHashMap<>();
    pairs.forEach((pair, misfit) ->
        rows.put(
            pair,
            Show.digits(misfit.worst(), 3)
                + " at "
                + Collections.max(misfit.byReceiver().entrySet(), Map.Entry.comparingByValue())
                    .getKey()));
    Show.facts(out, rows);
    out.println("worst misfit: " + Show.digits(worst(), 3));
  }

  void write(Path directory, Pictures pictures) {
    SequencedMap<String, Double> worst = new LinkedHashMap<>();
    Map<String, List<String>> rows = new LinkedHashMap<>();
    pairs
        .values()
        .forEach(misfit ->
            misfit
                .byReceiver()
                .forEach((receiver, value) -> {
                  worst.merge(receiver, value, Math::max);
                  rows.computeIfAbsent(receiver, _ -> new ArrayList<>(List.of(receiver)))
                      .add(Show.digits(value, 4));
                }));
    TableWriter.write(
        directory.resolve(TABLE),
        Stream.concat(
                Stream.of("receiver"), pairs.keySet().stream().map(pair -> pair.replace(' ', '_')))
            .toList(),
        table -> rows.values().forEach(table::add));
    pictures.save(
        directory.resolve(PLOT),
        () -> TracePlot.overlay(List.copyOf(runs.values()), List.copyOf(runs.keySet()), worst));
  }
}
