package org.stoneley.propagation.internal.check;

import java.io.Serializable;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.Stream;

/**
 * The estimated error of a pass (one solution of a case at one resolution) at each receiver and in
 * each map, as measured against the pass before it.
 */
public record Measurement(List<Entry> receivers, List<Entry> maps) implements Serializable {
  /**
   * One receiver, or a map's values or peak.
   *
   * @param difference the misfit between the two passes
   * @param order the order of convergence that turned the difference into the error
   * @param error the likely error, which is reported
   * @param bound the cautious estimate, which must meet the tolerance
   * @param quiet whether it records so little that it was judged against a floor
   */
  public record Entry(
      String name, double difference, double order, double error, double bound, boolean quiet)
      implements Serializable {
    public Entry {
      bound = Math.max(bound, error);
    }
  }

  private Stream<Entry> entries() {
    return Stream.concat(receivers.stream(), maps.stream());
  }

  /** The entry with the highest bound. */
  public Entry worst() {
    return entries()
        .max(Comparator.comparingDouble(Entry::bound))
        .orElse(new Entry("no receiver", 0, 0, 0, 0, false));
  }

  public double error() {
    return entries().mapToDouble(Entry::error).max().orElse(0);
  }

  public double bound() {
    return worst().bound();
  }

  public List<String> quiet() {
    return receivers.stream().filter(Entry::quiet).map(Entry::name).toList();
  }

  public static SequencedMap<String, Double> errorsOf(List<Entry> entries) {
    SequencedMap<String, Double> errors = new LinkedHashMap<>();
    entries.forEach(entry -> errors.put(entry.name, entry.error));
    return errors;
  }
}
