package org.stoneley.signal.internal.detect;

import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.internal.bulletin.Times;
import org.stoneley.formats.internal.tracefile.Piece;

/**
 * How template matching cuts continuous data into stretches of time, which tasks take. The
 * stretches are counted from 1970, and their length follows from one template alone, so its
 * arithmetic is the same whichever templates share its tasks.
 *
 * @param interval seconds between the samples of the template's fastest channel
 * @param reach a power of two of those samples that holds the template
 * @param settling seconds in which the filter forgets its start
 */
record Stretches(double interval, int reach, double settling) implements Serializable {
  private static final int LEAST_REACH = 1024;
  private static final int REACHES_A_BLOCK = 4;

  /** The most that, with the margins, fills no more than one batch of blocks. */
  private static final int REACHES_A_STRETCH = BlockFft.BATCH * (REACHES_A_BLOCK - 1) - 2;

  /** The most samples that are read for a filter to settle in. */
  private static final double LONGEST_LEAD = 4e6;

  static Stretches of(Template template, @Nullable BandPass band) {
    return new Stretches(
        template.interval(),
        Math.max(LEAST_REACH, 2 * Integer.highestOneBit((int) template.span())),
        band == null ? 0 : Math.min(band.settling(), LONGEST_LEAD * template.interval()));
  }

  /** The seconds in which a stretch looks for the starts of templates. */
  double length() {
    return duration().toNanos() / 1e9;
  }

  /** Seconds on either side that are correlated too, so that peaks can be interpolated. */
  double margin() {
    return reach * interval;
  }

  /** The first time that is read, in seconds after a stretch's start. */
  double readFrom() {
    return -margin() - settling;
  }

  double readTo() {
    return length() + 2 * margin();
  }

  /** The length of the FFT for a channel with some interval. */
  int blockLength(double other) {
    double samples = REACHES_A_BLOCK * reach * interval / other / SegmentResampler.NEARLY_EQUAL;
    return 2 * Integer.highestOneBit(Math.max(64, (int) samples - 1));
  }

  /** The pieces that each stretch reads, by its start. */
  Map<Instant, List<Piece>> assign(List<Piece> pieces) {
    double length = length();
    double readTo = readTo();
    Map<Long, List<Piece>> byNumber = new TreeMap<>();
    for (Piece piece : pieces) {
      double start = Times.seconds(Instant.EPOCH, piece.header().instant(0));
      double end = start + piece.header().count() * piece.header().interval();
      long last = (long) Math.floor((end - readFrom()) / length);
      for (long n = (long) Math.ceil((start - readTo) / length); n <= last; n++) {
        byNumber.computeIfAbsent(n, _ -> new ArrayList<>()).add(piece);
      }
    }
    Map<Instant, List<Piece>> byStart = new TreeMap<>();
    byNumber.forEach((n, its) -> byStart.put(Instant.EPOCH.plus(duration().multipliedBy(n)), its));
    return byStart;
  }

  private Duration duration() {
    return Duration.ofNanos(Math.max(1, Math.round(1e9 * REACHES_A_STRETCH * margin())));
  }
}
