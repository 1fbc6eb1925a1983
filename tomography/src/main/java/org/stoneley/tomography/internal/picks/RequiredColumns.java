package org.stoneley.tomography.internal.picks;

/** Which columns a command needs in a table of picks. */
public enum RequiredColumns {
  /** The two ends of each ray. */
  RAYS,
  /** Those, and a travel time or a residual. */
  TRAVEL_TIMES,
  /** Each event's name and its arrival times, but no origin. */
  ARRIVALS,
  /** Each event's name and its picks' times, with its origin if it has one. */
  EVENTS,
  /**
   * Each event's name and its arrival times. Origins and stations' places are kept if they are
   * there.
   */
  WAVEFORMS,
  /** Nothing: the table is only described or copied. */
  NOTHING;

  /** Whether a pick is of use without its station's place. */
  boolean needsNoSite() {
    return this == NOTHING || this == WAVEFORMS;
  }
}
