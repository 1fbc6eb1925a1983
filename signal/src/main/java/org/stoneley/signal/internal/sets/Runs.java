package org.stoneley.signal.internal.sets;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.SequencedMap;

/**
 * The runs of traces that share a key, in the order stored, for as long as no value has two runs.
 * Ranks join theirs in order.
 */
final class Runs implements Serializable {
  private static final long serialVersionUID = 1;

  private final SequencedMap<Long, Long> lengths = new LinkedHashMap<>();
  private boolean broken;

  void add(long value, long traces) {
    broken |=
        lengths.size() > EnsembleCounter.MOST_ENSEMBLES
            || (lengths.containsKey(value) && lengths.lastEntry().getKey() != value);
    if (broken) {
      lengths.clear();
    } else {
      lengths.merge(value, traces, Long::sum);
    }
  }

  Runs then(Runs next) {
    next.lengths.forEach(this::add);
    broken |= next.broken;
    return this;
  }

  /** The traces of each run, if each value's traces lie together. */
  Optional<int[]> folds() {
    return broken
        ? Optional.empty()
        : Optional.of(lengths.values().stream().mapToInt(Long::intValue).toArray());
  }
}
