package org.stoneley.formats.internal.tracefile;

/** A miniSEED sample rate: two 16-bit numbers, each of which divides where it is negative. */
record SeedRate(int factor, int multiplier) {
  private static final int LARGEST = Short.MAX_VALUE;

  /** The pair nearest to a sample interval in seconds. */
  static SeedRate nearest(double interval) {
    double rate = 1 / interval;
    SeedRate best = new SeedRate(1, 1);
    for (int n = 1; n <= LARGEST && !best.gives(interval); n++) {
      SeedRate next =
          rate > LARGEST
              ? new SeedRate(whole(rate / n), n)
              : interval > LARGEST
                  ? new SeedRate(-whole(interval / n), -n)
                  : new SeedRate(whole(rate * n), n == 1 ? 1 : -n);
      if (Math.abs(next.interval() - interval) < Math.abs(best.interval() - interval)) {
        best = next;
      }
    }
    return best;
  }

  private static int whole(double value) {
    return Math.clamp(Math.round(value), 1, LARGEST);
  }

  boolean gives(double interval) {
    return Math.abs(interval() - interval) <= 1e-12 * interval;
  }

  /** Seconds between samples. It is infinite in a record that holds no time series. */
  double interval() {
    double seconds = (factor < 0 ? -factor : 1.0) * (multiplier < 0 ? -multiplier : 1.0);
    return seconds / ((factor < 0 ? 1.0 : factor) * (multiplier < 0 ? 1.0 : multiplier));
  }
}
