package org.stoneley.tomography.internal.picks;

import org.stoneley.base.internal.Numbers;

/** Counts in messages. */
public final class Plural {
  private Plural() {}

  /** A count and its noun, as in "1 event" and "2,000 events". */
  public static String of(long count, String noun) {
    return of(count, noun, noun + "s");
  }

  /** The same where more words change, as in "1 pick is" and "2 picks are". */
  public static String of(long count, String one, String many) {
    return Numbers.count(count) + " " + (count == 1 ? one : many);
  }
}
