package org.stoneley.tomography.internal.relocate;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.base.Vec3;
import org.stoneley.tomography.internal.locate.Hampel;
import org.stoneley.tomography.internal.relocate.Differences.Kind;

/**
 * The residual of each differential time, and its weight in least squares. The weights follow from
 * the residuals: by the {@link PairError} of each kind, by each event's and each station's own fit,
 * and by the robust loss of {@link Hampel}.
 */
final class Weighting {
  /** No delay and no pair of picks is taken to be better than so many seconds. */
  private static final double BEST_DELAY = 2e-4;

  private static final double BEST_PICKS = 2e-3;

  /** Seconds, or NaN if a time has no ray or lies in no cluster. */
  final float[] residuals;

  final float[] weights;

  /** For each time, from 0 for an outlier to 1. */
  final float[] trust;

  private final Differences differences;
  private final int[] pairs;

  /**
   * Each pick is in many pairs, and must still count once. This is how many, for each ray. A far
   * pair counts for less, as its weight does.
   */
  private final float[] uses;

  /** For each kind, the least error that its times are given, times their mean weight. */
  private final double[] floors = new double[Kind.ALL.size()];

  private final double inflation;

  Weighting(Differences differences, EventClusters clusters) {
    this.differences = differences;
    pairs = clusters.pairs().stream().flatMapToInt(IntStream::of).toArray();
    residuals = new float[differences.count()];
    weights = new float[residuals.length];
    trust = new float[residuals.length];
    Arrays.fill(residuals, Float.NaN);
    uses = new float[differences.paths.count()];
    BitSet rays = new BitSet();
    int[] ofKind = new int[floors.length];
    for (int pair : pairs) {
      for (int k = differences.start(pair); k < differences.start(pair + 1); k++) {
        rays.set(differences.first(k));
        rays.set(differences.second(k));
        ofKind[differences.kindNumber(k)]++;
        floors[differences.kindNumber(k)] += differences.weight(k);
      }
    }
    for (int kind = 0; kind < floors.length; kind++) {
      floors[kind] *=
          (Kind.ALL.get(kind).isPicked() ? BEST_PICKS : BEST_DELAY) / Math.max(1, ofKind[kind]);
    }
    double unknowns = clusters.events().stream().mapToInt(own -> 4 * (own.length - 1)).sum();
    double independent = Math.min(IntStream.of(ofKind).sum(), rays.cardinality());
    inflation = Math.sqrt(independent / Math.max(1, independent - unknowns));
  }

  /** Takes the time along each ray, and each event's place in km. */
  void update(double[] predicted, Vec3[] places) {
    PairError.Scatter[] scatters = new PairError.Scatter[floors.length];
    Arrays.setAll(scatters, kind -> new PairError.Scatter(floors[kind]));
    double[] separations = new double[pairs.length];
    for (int n = 0; n < pairs.length; n++) {
      Vec3 first = places[differences.firstEvent(pairs[n])];
      separations[n] =
          first.minus(places[differences.secondEvent(pairs[n])]).length()
              * nearness(pairs[n], predicted);
      subtract(pairs[n], predicted, separations[n], scatters);
    }
    List<PairError> models = Stream.of(scatters).map(each -> each.fitted(inflation)).toList();
    // Events and then channels: first for delays and then for picks, since one may be bad alone.
    int events = places.length;
    int groups = events + differences.paths.channels();
    ResidualSizes sizes = new ResidualSizes(2 * groups);
    double[] errors = new double[floors.length];
    double[] growths = new double[floors.length];
    Arrays.fill(uses, 0);
    for (int n = 0; n < pairs.length; n++) {
      for (int kind = 0; kind < errors.length; kind++) {
        growths[kind] = models.get(kind).growth(separations[n]);
        errors[kind] = models.get(kind).least() * Math.sqrt(growths[kind]);
      }
      count(pairs[n], errors, events, groups, sizes);
      use(pairs[n], growths);
    }
    // An event that starts far from its place would otherwise lose all its times as outliers.
    double[] factors = new double[2 * groups];
    Arrays.setAll(factors, group -> Math.max(1, sizes.spread(group)));
    for (int n = 0; n < pairs.length; n++) {
      for (int kind = 0; kind < growths.length; kind++) {
        growths[kind] = models.get(kind).growth(separations[n]);
      }
      weigh(pairs[n], factors, growths, events, groups);
    }
  }

  /**
   * The part of two events' present separation that their delays bear out: the delays' spread over
   * the stations, against that of their predictions, and at most 1. An event that starts far from
   * its family would otherwise have no say in its delays, and stay there.
   */
  private double nearness(int pair, double[] predicted) {
    int count = 0;
    double observed = 0;
    double observedSquares = 0;
    double expected = 0;
    double expectedSquares = 0;
    for (int k = differences.start(pair); k < differences.start(pair + 1); k++) {
      double time = predicted[differences.first(k)] - predicted[differences.second(k)];
      if (!differences.isPicked(k) && !Double.isNaN(time)) {
        count++;
        observed += differences.time(k);
        observedSquares += differences.time(k) * differences.time(k);
        expected += time;
        expectedSquares += time * time;
      }
    }
    double ratio =
        (count * observedSquares - observed * observed)
            / (count * expectedSquares - expected * expected);
    return count >= EventClusters.FEWEST_TIMES && ratio < 1 ? Math.sqrt(Math.max(0, ratio)) : 1;
  }

  /** Sets a pair's residuals, and adds each to the scatter of its kind. */
  private void subtract(
      int pair, double[] predicted, double separation, PairError.Scatter[] scatters) {
    for (int k = differences.start(pair); k < differences.start(pair + 1); k++) {
      residuals[k] =
          (float)
              (differences.time(k)
                  - predicted[differences.first(k)]
                  + predicted[differences.second(k)]);
      if (!Float.isNaN(residuals[k])) {
        scatters[differences.kindNumber(k)].add(separation, residuals[k] * differences.weight(k));
      }
    }
  }

  /**
   * Counts a pair's residuals by size for its events and channels, and leaves 1 / σ in the weights.
   */
  private void count(int pair, double[] errors, int events, int groups, ResidualSizes sizes) {
    int first = differences.firstEvent(pair);
    int second = differences.secondEvent(pair);
    for (int k = differences.start(pair); k < differences.start(pair + 1); k++) {
      weights[k] = (float) (differences.weight(k) / errors[differences.kindNumber(k)]);
      if (!Float.isNaN(residuals[k])) {
        float size = residuals[k] * weights[k];
        int half = differences.isPicked(k) ? groups : 0;
        sizes.add(half + first, size);
        sizes.add(half + second, size);
        sizes.add(half + events + channel(k), size);
      }
    }
  }

  private void use(int pair, double[] growths) {
    for (int k = differences.start(pair); k < differences.start(pair + 1); k++) {
      if (differences.isPicked(k)) {
        float share = (float) (1 / growths[differences.kindNumber(k)]);
        uses[differences.first(k)] += share;
        uses[differences.second(k)] += share;
      }
    }
  }

  private int channel(int k) {
    return differences.paths.channelNumber(differences.first(k));
  }

  /**
   * What a time's error gains from its events' separation is not noise: the pairs beside it share
   * the same wrong path. Nor is the excess of a station whose picks fit badly, since faint onsets
   * are all picked late. Neither averages out, so each lowers the weight twice.
   */
  private void weigh(int pair, double[] factors, double[] growths, int events, int groups) {
    int first = differences.firstEvent(pair);
    int second = differences.secondEvent(pair);
    double ofDelays = Math.max(factors[first], factors[second]);
    double ofPicks = Math.max(factors[groups + first], factors[groups + second]);
    for (int k = differences.start(pair); k < differences.start(pair + 1); k++) {
      boolean picked = differences.isPicked(k);
      double ofChannel = factors[(picked ? groups : 0) + events + channel(k)];
      double inverse = weights[k] / Math.max(picked ? ofPicks : ofDelays, ofChannel);
      double repeats = growths[differences.kindNumber(k)];
      if (picked) {
        repeats *=
            ofChannel
                * ofChannel
                * Math.max(1, (uses[differences.first(k)] + uses[differences.second(k)]) / 4.0);
      }
      trust[k] = (float) Hampel.weight(residuals[k] * inverse);
      weights[k] = (float) (trust[k] * inverse * inverse / repeats);
    }
  }
}
