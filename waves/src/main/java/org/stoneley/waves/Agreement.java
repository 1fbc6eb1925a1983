package org.stoneley.waves;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.SequencedSet;
import java.util.stream.Stream;
import org.stoneley.base.internal.Numbers;
import org.stoneley.formats.internal.table.TableWriter;

/**
 * How far several methods' seismograms of one case agree: an estimate of their error that needs no
 * exact answer. A {@link MethodComparison} makes it.
 *
 * <pre>{@code
 * Agreement agreement = MethodComparison.of(simulation, List.of(Method.FD, Method.SEM)).run();
 * agreement.describe().forEach((pair, misfit) -> System.out.println(pair + ": " + misfit));
 * boolean close = agreement.worst() < 0.06;
 * }</pre>
 */
public final class Agreement {
  static final String TABLE = "agreement.csv";
  static final String PLOT = "agreement.png";

  /**
   * Under this share of the loudest trace in its unit, a receiver records only the methods' noise.
   */
  private static final double SILENT = 1e-3;

  private final SequencedMap<Method, Seismograms> runs;
  private final SequencedMap<Method, String> inaccurate;
  private final SequencedSet<String> silent;

  /** Each pair of methods, with the earlier one as the reference. */
  private final SequencedMap<String, Misfit> pairs = new LinkedHashMap<>();

  Agreement(SequencedMap<Method, Seismograms> runs, SequencedMap<Method, String> inaccurate) {
    this.runs = runs;
    this.inaccurate = inaccurate;
    List<Method> names = List.copyOf(runs.keySet());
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

  /** Each method's traces, in the order in which they ran. */
  public SequencedMap<Method, Seismograms> runs() {
    return Collections.unmodifiableSequencedMap(runs);
  }

  /** The methods that could not meet the tolerance, each with the cause. Their traces are whole. */
  public SequencedMap<Method, String> inaccurate() {
    return Collections.unmodifiableSequencedMap(inaccurate);
  }

  /** The misfit of each pair, under a name such as "sem against fd". */
  public SequencedMap<String, Misfit> pairs() {
    return Collections.unmodifiableSequencedMap(pairs);
  }

  /** The receivers that record only the methods' noise, which {@link #worst} leaves out. */
  public List<String> quietReceivers() {
    return List.copyOf(silent);
  }

  /** The largest misfit of any pair at each receiver, the quiet ones included. */
  public SequencedMap<String, Double> byReceiver() {
    SequencedMap<String, Double> worst = new LinkedHashMap<>();
    for (Misfit misfit : pairs.values()) {
      misfit.byReceiver().forEach((receiver, value) -> worst.merge(receiver, value, Math::max));
    }
    return worst;
  }

  /** The largest misfit of any pair, at any receiver that is not quiet. */
  public double worst() {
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

  /** For people to read: each pair's worst misfit and its receiver. The wording may change. */
  public SequencedMap<String, String> describe() {
    SequencedMap<String, String> rows = new LinkedHashMap<>();
    pairs.forEach((pair, misfit) ->
        rows.put(
            pair, Numbers.show(worst(misfit).getValue(), 3) + " at " + worst(misfit).getKey()));
    if (!silent.isEmpty()) {
      rows.put(
          "too quiet to count",
          silent.getFirst() + (silent.size() > 1 ? " and " + (silent.size() - 1) + " more" : ""));
    }
    return rows;
  }

  /** Writes a row for each receiver, with a column for each pair. */
  void write(Path directory) {
    Map<String, List<String>> rows = new LinkedHashMap<>();
    for (Misfit misfit : pairs.values()) {
      misfit
          .byReceiver()
          .forEach((receiver, value) ->
              rows.computeIfAbsent(receiver, _ -> new ArrayList<>(List.of(receiver)))
                  .add(Numbers.show(value, 4)));
    }
    TableWriter.write(
        directory.resolve(TABLE),
        Stream.concat(
                Stream.of("receiver"), pairs.keySet().stream().map(pair -> pair.replace(' ', '_')))
            .toList(),
        table -> rows.values().forEach(table::add));
  }
}
