package org.stoneley.tomography.internal.relocate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.tomography.internal.locate.Hampel;
import org.stoneley.tomography.internal.relocate.Differences.Kind;

/**
 * The residual of each differential time, and its weight in least squares. The weights follow from
 * the residuals: by the {@link PairError} of each kind, by each event's and each station's own fit,
 * and by the robust loss of {@link Hampel}.
 */
final class Weighting {
  /** The residuals from which each kind's scatter is found. */
  private static final int SAMPLES = 4000;

  /** No delay and no pair of picks is taken to be better than so many seconds. */
  private static final double BEST_DELAY = 2e-4;

  private static final double BEST_PICKS = 2e-3;

  /** Sizes of residuals are counted in bins of half an octave, from half an error up. */
  private static final int BINS = 32;

  /** Seconds, or NaN if a time has no ray or lies in no cluster. */
  final float[] residuals;

  final float[] weights;

  /** For each time, from 0 for an outlier to 1. */
  final float[] trust;

  private final Differences differences;
  private final int[] pairs;

  /** Each pick is in many pairs, and must still count once. This is how many, for each ray. */
  private final int[] uses;

  private final int[] ofKind = new int[Kind.ALL.size()];
  private final double inflation;

  Weighting(Differences differences, EventClusters clusters) {
    this.differences = differences;
    pairs = clusters.pairs().stream().flatMapToInt(IntStream::of).toArray();
    residuals = new float[differences.count()];
    weights = new float[residuals.length];
    trust = new float[residuals.length];
    Arrays.fill(residuals, Float.NaN);
    uses = new int[differences.paths.count()];
    BitSet rays = new BitSet();
    for (int pair : pairs) {
      for (int k = differences.start(pair); k < differences.start(pair + 1); k++) {
        int picked = differences.isPicked(k) ? 1 : 0;
        uses[differences.first(k)] += picked;
        uses[differences.second(k)] += picked;
        rays.set(differences.first(k));
        rays.set(differences.second(k));
        ofKind[differences.kindNumber(k)]++;
      }
    }
    double unknowns = clusters.events().stream().mapToInt(own -> 4 * (own.length - 1)).sum();
    double independent = Math.min(IntStream.of(ofKind).sum(), rays.cardinality());
    inflation = Math.sqrt(independent / Math.max(1, independent - unknowns));
  }

  /** Takes the time along each ray, and each event's place in km. */
  void update(double[] predicted, Vec3[] places) {
    double[] separations = new double[pairs.length];
    Arrays.setAll(
        separations,
        n ->
            places[differences.firstEvent(pairs[n])]
                .minus(places[differences.secondEvent(pairs[n])])
                .length());
    PairError[] models = models(predicted, separations);
    // Events and then channels: first for delays and then for picks, since one may be bad alone.
    int events = places.length;
    int groups = events + differences.paths.channels();
    int[] counts = new int[2 * groups * BINS];
    double[] errors = new double[models.length];
    for (int n = 0; n < pairs.length; n++) {
      for (int kind = 0; kind < errors.length; kind++) {
        errors[kind] = models[kind].at(separations[n]);
      }
      count(pairs[n], errors, events, groups, counts);
    }
    double[] factors = new double[2 * groups];
    Arrays.setAll(factors, group -> factor(counts, group));
    double[] growths = new double[models.length];
    for (int n = 0; n < pairs.length; n++) {
      for (int kind = 0; kind < growths.length; kind++) {
        growths[kind] = models[kind].growth(separations[n]);
      }
      weigh(pairs[n], factors, growths, events, groups);
    }
  }

  /** Sets the residuals, and fits each kind's scatter to an even sample of its own. */
  private PairError[] models(double[] predicted, double[] separations) {
    List<List<PairError.Sample>> samples = new ArrayList<>();
    Kind.ALL.forEach(_ -> samples.add(new ArrayList<>()));
    int[] seen = new int[ofKind.length];
    double[] sums = new double[ofKind.length];
    for (int n = 0; n < pairs.length; n++) {
      sample(pairs[n], separations[n], predicted, seen, sums, samples);
    }
    PairError[] models = new PairError[ofKind.length];
    Arrays.setAll(
        models,
        kind ->
            PairError.of(
                samples.get(kind),
                inflation,
                (Kind.ALL.get(kind).isPicked() ? BEST_PICKS : BEST_DELAY)
                    * (samples.get(kind).isEmpty() ? 1 : sums[kind] / samples.get(kind).size())));
    return models;
  }

  private void sample(
      int pair,
      double separation,
      double[] predicted,
      int[] seen,
      double[] sums,
      List<List<PairError.Sample>> samples) {
    for (int k = differences.start(pair); k < differences.start(pair + 1); k++) {
      int kind = differences.kindNumber(k);
      residuals[k] =
          (float)
              (differences.time(k)
                  - predicted[differences.first(k)]
                  + predicted[differences.second(k)]);
      seen[kind] += SAMPLES;
      if (seen[kind] >= ofKind[kind]) {
        seen[kind] %= ofKind[kind];
        sums[kind] += differences.weight(k);
        samples
            .get(kind)
            .add(new PairError.Sample(separation, residuals[k] * differences.weight(k)));
      }
    }
  }

  /**
   * Counts a pair's residuals by size for its events and channels, and leaves 1 / σ in the weights.
   */
  private void count(int pair, double[] errors, int events, int groups, int[] counts) {
    int first = differences.firstEvent(pair);
    int second = differences.secondEvent(pair);
    for (int k = differences.start(pair); k < differences.start(pair + 1); k++) {
      weights[k] = (float) (differences.weight(k) / errors[differences.kindNumber(k)]);
      if (!Float.isNaN(residuals[k])) {
        float size = residuals[k] * weights[k];
        int bin = Math.clamp(Math.getExponent(size * size) + 2, 0, BINS - 1);
        int half = differences.isPicked(k) ? groups : 0;
        counts[(half + first) * BINS + bin]++;
        counts[(half + second) * BINS + bin]++;
        counts[(half + events + channel(k)) * BINS + bin]++;
      }
    }
  }

  private int channel(int k) {
    return differences.paths.channelNumber(differences.first(k));
  }

  /**
   * How many times the usual error the residuals of an event or a channel have, and at least 1. An
   * event that starts far from its place would otherwise lose all its times as outliers, and stay
   * there.
   */
  private static double factor(int[] counts, int group) {
    int at = group * BINS;
    double left = Arrays.stream(counts, at, at + BINS).sum() / 2.0;
    int bin = 0;
    for (; left > counts[at + bin]; bin++) {
      left -= counts[at + bin];
    }
    return bin == 0
        ? 1
        : Math.max(1, 1.4826 * Math.pow(2, (bin - 2 + left / counts[at + bin]) / 2));
  }

  /**
   * A delay between events that lie far apart is of unlike waveforms, and leans towards where the
   * search for it began. That does not average out, so the growth of its error lowers its weight
   * twice.
   */
  private void weigh(int pair, double[] factors, double[] growths, int events, int groups) {
    int first = differences.firstEvent(pair);
    int second = differences.secondEvent(pair);
    double ofDelays = Math.max(factors[first], factors[second]);
    double ofPicks = Math.max(factors[groups + first], factors[groups + second]);
    for (int k = differences.start(pair); k < differences.start(pair + 1); k++) {
      boolean picked = differences.isPicked(k);
      double inverse =
          weights[k]
              / Math.max(
                  picked ? ofPicks : ofDelays,
                  factors[(picked ? groups : 0) + events + channel(k)]);
      double repeats =
          picked
              ? Math.max(1, (uses[differences.first(k)] + uses[differences.second(k)]) / 4.0)
              : growths[differences.kindNumber(k)];
      trust[k] = (float) Hampel.weight(residuals[k] * inverse);
      weights[k] = (float) (trust[k] * inverse * inverse / repeats);
    }
  }
}
