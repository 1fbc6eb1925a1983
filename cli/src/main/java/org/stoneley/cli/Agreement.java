package org.stoneley.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.SequencedSet;
import java.util.stream.Stream;
import org.stoneley.formats.internal.table.TableWriter;
import org.stoneley.plot.internal.TracePlot;
import org.stoneley.waves.Misfit;
import org.stoneley.waves.Seismograms;

/**
 * How far several methods' seismograms of one case agree: an error estimate with no exact answer.
 */
final class Agreement {
  static final String TABLE = "agreement.csv";
  static final String PLOT = "agreement.png";

  /**
   * Under this share of the loudest trace in its unit, a receiver records only the methods' noise.
   */
  private static final double SILENT = 1e-3;

  private final SequencedMap<String, Seismograms> runs;
  private final SequencedSet<String> silent;

  /** Each pair of methods, with the earlier one as the reference. */
  private final SequencedMap<String, Misfit> pairs = new LinkedHashMap<>();

  Agreement(SequencedMap<String, Seismograms> runs) {
    this.runs = runs;
    List<String> names = List.copyOf(runs.keySet());
    List<Seismograms> traces = List.copyOf(runs.values());
    silent = silent(traces.getFirst());
    for (int i = 0; i < names.size(); i++) {
      for (int j = i + 1; j < names.size(); j++) {
        pairs.put(
            names.get(j) + " against " + names.get(i), Misfit.of(traces.get(j), traces.get(i)));
      }
    }
  }

  private static SequencedSet<String> silent(Seismograms traces) {
    Map<String, Double> peaks = new LinkedHashMap<>();
    Map<String, Character> units = new HashMap<>();
    Map<Character, Double> loudest = new HashMap<>();
    for (String name : traces.names()) {
      String receiver = name.substring(0, name.lastIndexOf('.'));
      char unit = name.charAt(receiver.length() + 1);
      units.put(receiver, unit);
      for (float value : traces.trace(name)) {
        peaks.merge(receiver, (double) Math.abs(value), Math::max);
      }
      loudest.merge(unit, peaks.getOrDefault(receiver, 0.0), Math::max);
    }
    peaks
        .entrySet()
        .removeIf(peak ->
            peak.getValue() >= SILENT * loudest.getOrDefault(units.get(peak.getKey()), 0.0));
    return new LinkedHashSet<>(peaks.keySet());
  }

  double worst() {
    return pairs.values().stream()
        .mapToDouble(misfit -> worst(misfit).getValue())
        .max()
        .orElseThrow();
  }

  private Map.Entry<String, Double> worst(Misfit misfit) {
    return misfit.byReceiver().entrySet().stream()
        .filter(entry -> !silent.contains(entry.getKey()))
        .max(Map.Entry.comparingByValue())
        .orElseThrow();
  }

  void print(PrintWriter out) {
    Map<String, String> rows = new LinkedHashMap<>();
    pairs.forEach((pair, misfit) ->
        rows.put(pair, Show.digits(worst(misfit).getValue(), 3) + " at " + worst(misfit).getKey()));
    if (!silent.isEmpty()) {
      rows.put(
          "too quiet to count",
          silent.getFirst() + (silent.size() > 1 ? " and " + (silent.size() - 1) + " more" : ""));
    }
    Show.facts(out, rows);
    out.println("worst misfit: " + Show.digits(worst(), 3));
  }

  void write(Path directory, PlotSaver pictures) {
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
