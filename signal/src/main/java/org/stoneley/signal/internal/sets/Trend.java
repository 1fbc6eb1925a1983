package org.stoneley.signal.internal.sets;

import java.io.Serializable;

/**
 * Tells whether a header key rises, falls or repeats from trace to trace within groups, such as a
 * data set's frames. Each rank scans its own traces, and the results are joined in the ranks'
 * order.
 */
final class Trend implements Serializable {
  private static final long serialVersionUID = 1;

  private boolean empty = true;
  private long firstGroup;
  private long firstValue;
  private long lastGroup;
  private long lastValue;
  boolean rises;
  boolean falls;
  boolean repeats;

  void add(long group, long value) {
    if (empty) {
      firstGroup = group;
      firstValue = value;
    } else if (group == lastGroup) {
      rises |= value > lastValue;
      falls |= value < lastValue;
      repeats |= value == lastValue;
    }
    empty = false;
    lastGroup = group;
    lastValue = value;
  }

  Trend then(Trend next) {
    if (!next.empty) {
      add(next.firstGroup, next.firstValue);
      lastGroup = next.lastGroup;
      lastValue = next.lastValue;
      rises |= next.rises;
      falls |= next.falls;
      repeats |= next.repeats;
    }
    return this;
  }

  boolean isOneWay() {
    return !(rises && falls);
  }
}
