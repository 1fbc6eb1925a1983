package org.stoneley.tomography.internal.relocate;

import java.util.Arrays;
import java.util.List;
import org.stoneley.earth.internal.model.Wave;

/**
 * Differential times: each is the time along one of the {@link Paths} less that along another, each
 * counted from its event's origin time. Those of one pair of events follow each other.
 */
public final class Differences {
  /** What a differential time comes from. Each kind has an error of its own. */
  enum Kind {
    DELAY_P,
    DELAY_S,
    PICK_P,
    PICK_S;

    static final List<Kind> ALL = List.of(values());

    static Kind of(boolean picked, Wave wave) {
      return ALL.get((picked ? 2 : 0) + (wave == Wave.P ? 0 : 1));
    }

    boolean isPicked() {
      return this == PICK_P || this == PICK_S;
    }
  }

  public final Paths paths;

  private int count;
  private int[] firsts = new int[1024];
  private int[] seconds = new int[firsts.length];
  private float[] times = new float[firsts.length];
  private float[] weights = new float[firsts.length];
  private byte[] kinds = new byte[firsts.length];

  private int pairs;

  /** Where each pair's times start. */
  private int[] starts = new int[1024];

  public Differences(int events) {
    paths = new Paths(events);
  }

  /**
   * Takes two rays, the difference of their times, and a weight in inverse proportion to its error.
   */
  void add(int first, int second, double time, double weight, Kind kind) {
    if (count == firsts.length) {
      int room = count + count / 2;
      firsts = Arrays.copyOf(firsts, room);
      seconds = Arrays.copyOf(seconds, room);
      times = Arrays.copyOf(times, room);
      weights = Arrays.copyOf(weights, room);
      kinds = Arrays.copyOf(kinds, room);
    }
    if (pairs == 0
        || paths.event(first) != firstEvent(pairs - 1)
        || paths.event(second) != secondEvent(pairs - 1)) {
      starts = pairs + 1 < starts.length ? starts : Arrays.copyOf(starts, 2 * pairs);
      starts[pairs++] = count;
    }
    firsts[count] = first;
    seconds[count] = second;
    times[count] = (float) time;
    weights[count] = (float) weight;
    kinds[count] = (byte) Kind.ALL.indexOf(kind);
    starts[pairs] = ++count;
  }

  public int count() {
    return count;
  }

  int pairs() {
    return pairs;
  }

  /** The number of a pair's first time, or the count of all times after the last pair. */
  int start(int pair) {
    return starts[pair];
  }

  int firstEvent(int pair) {
    return paths.event(firsts[starts[pair]]);
  }

  int secondEvent(int pair) {
    return paths.event(seconds[starts[pair]]);
  }

  public int first(int k) {
    return firsts[k];
  }

  public int second(int k) {
    return seconds[k];
  }

  public double time(int k) {
    return times[k];
  }

  public double weight(int k) {
    return weights[k];
  }

  /** Its place in {@link Kind#ALL}. */
  int kindNumber(int k) {
    return kinds[k];
  }

  public boolean isPicked(int k) {
    return Kind.ALL.get(kinds[k]).isPicked();
  }
}
