package org.stoneley.signal.internal.sets;

import java.io.Serializable;
import java.util.Comparator;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Counts the traces of each ensemble, those that share the frame keys, in any order. */
final class EnsembleCounter implements Serializable {
  private static final long serialVersionUID = 1;

  /** Past this many, ensembles are too small to be worth a frame each. */
  static final int MOST_ENSEMBLES = 1 << 20;

  /** The {@link Key#rank}s of up to three frame keys. */
  record Ensemble(long first, long second, long third)
      implements Comparable<Ensemble>, Serializable {
    private static final Comparator<Ensemble> ORDER =
        Comparator.comparingLong(Ensemble::first)
            .thenComparingLong(Ensemble::second)
            .thenComparingLong(Ensemble::third);

    long rank(int key) {
      return key == 0 ? first : key == 1 ? second : third;
    }

    @Override
    public int compareTo(Ensemble other) {
      return ORDER.compare(this, other);
    }
  }

  /** Empty if there are too many. */
  final NavigableMap<Ensemble, Long> counts = new TreeMap<>();

  final Spacing traceKey = new Spacing();
  final Spacing inlines = new Spacing();
  final Spacing crosslines = new Spacing();
  private boolean overflowed;

  void add(Ensemble ensemble, long traces) {
    if (!overflowed) {
      counts.merge(ensemble, traces, Long::sum);
    }
    if (counts.size() > MOST_ENSEMBLES) {
      overflowed = true;
      counts.clear();
    }
  }

  EnsembleCounter and(EnsembleCounter other) {
    other.counts.forEach(this::add);
    overflowed |= other.overflowed;
    if (overflowed) {
      counts.clear();
    }
    traceKey.add(other.traceKey);
    inlines.add(other.inlines);
    crosslines.add(other.crosslines);
    return this;
  }
}
