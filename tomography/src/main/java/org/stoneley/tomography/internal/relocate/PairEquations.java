package org.stoneley.tomography.internal.relocate;

import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.stoneley.tomography.internal.locate.NormalEquations;

/**
 * The normal equations of double differences, in four unknowns for each event: its move north, east
 * and down, and that of its origin time. The matrix has a 4 × 4 block for each pair.
 *
 * <p>Both events of a pair take the mean of their two rays' derivatives, so that a pair pulls them
 * equally and oppositely. The small difference of those derivatives would say where the two lie in
 * the Earth, but it is far less than the model's error, which would then drag whole families of
 * events about. So conjugate gradients solve each cluster with its mean move held at zero.
 */
final class PairEquations implements Serializable {
  private static final long serialVersionUID = 1;

  private static final int MOST_STEPS = 400;

  /** Where each entry of a symmetric block lies in its upper triangle. */
  private static final int[] TRIANGLE = {0, 1, 2, 3, 1, 4, 5, 6, 2, 5, 7, 8, 3, 6, 8, 9};

  /** For each ray, the sum of its times' weights. */
  final double[] rayWeights;

  /** For each ray, the pull of its times' residuals on its event's four unknowns. */
  final double[] rayPulls;

  private final EventClusters clusters;
  private final int[] firsts;
  private final int[] seconds;
  private final double[] diagonal;
  private final double[] inverses;
  private double[] damping = new double[0];

  /** The upper triangle of each pair's block, row by row. */
  private final double[] blocks;

  PairEquations(Differences differences, EventClusters clusters) {
    this.clusters = clusters;
    firsts = IntStream.range(0, differences.pairs()).map(differences::firstEvent).toArray();
    seconds = IntStream.range(0, differences.pairs()).map(differences::secondEvent).toArray();
    diagonal = new double[16 * clusters.of().length];
    inverses = new double[diagonal.length];
    blocks = new double[Math.multiplyExact(10, firsts.length)];
    rayWeights = new double[differences.paths.count()];
    rayPulls = new double[4 * rayWeights.length];
  }

  /**
   * Builds the matrix, and gives the data's part of the right side.
   *
   * @param damping what is added to the diagonal, for each unknown
   */
  double[] assemble(
      Differences differences, Weighting weighting, float[] slopes, double[] damping) {
    this.damping = damping;
    Arrays.fill(rayWeights, 0);
    Arrays.fill(rayPulls, 0);
    Arrays.fill(diagonal, 0);
    for (int[] pairs : clusters.pairs()) {
      for (int pair : pairs) {
        assemble(pair, differences, weighting, slopes);
      }
    }
    double[] right = new double[damping.length];
    for (int ray = 0; ray < rayWeights.length; ray++) {
      addPull(ray, right, differences.paths.event(ray));
    }
    for (int event = 0; 4 * event < damping.length; event++) {
      for (int k = 0; k < 4; k++) {
        diagonal[16 * event + 5 * k] += damping[4 * event + k];
      }
      System.arraycopy(diagonal, 16 * event, inverses, 16 * event, 16);
      NormalEquations.invert(inverses, 16 * event, false);
    }
    return right;
  }

  private void assemble(int pair, Differences differences, Weighting weighting, float[] slopes) {
    int at = 10 * pair;
    Arrays.fill(blocks, at, at + 10, 0);
    for (int k = differences.start(pair); k < differences.start(pair + 1); k++) {
      if (weighting.weights[k] > 0) {
        add(
            at,
            differences.first(k),
            differences.second(k),
            weighting.weights[k],
            weighting.residuals[k],
            slopes);
      }
    }
    for (int row = 0; row < 4; row++) {
      for (int column = 0; column < 4; column++) {
        double entry = blocks[at + TRIANGLE[4 * row + column]];
        diagonal[16 * firsts[pair] + 4 * row + column] += entry;
        diagonal[16 * seconds[pair] + 4 * row + column] += entry;
      }
    }
  }

  /** Adds one differential time, between the rays a and b, to a block. */
  private void add(int at, int a, int b, double weight, double residual, float[] slopes) {
    double north = 0.5 * (slopes[3 * a] + slopes[3 * b]);
    double east = 0.5 * (slopes[3 * a + 1] + slopes[3 * b + 1]);
    double down = 0.5 * (slopes[3 * a + 2] + slopes[3 * b + 2]);
    blocks[at] += weight * north * north;
    blocks[at + 1] += weight * north * east;
    blocks[at + 2] += weight * north * down;
    blocks[at + 3] += weight * north;
    blocks[at + 4] += weight * east * east;
    blocks[at + 5] += weight * east * down;
    blocks[at + 6] += weight * east;
    blocks[at + 7] += weight * down * down;
    blocks[at + 8] += weight * down;
    blocks[at + 9] += weight;
    rayWeights[a] += weight;
    rayWeights[b] += weight;
    double pull = weight * residual;
    exchange(rayPulls, 4 * a, 4 * b, pull * north, pull * east, pull * down, pull);
  }

  /** Adds four values at one place, and takes them away at another. */
  private static void exchange(
      double[] y, int to, int from, double v0, double v1, double v2, double v3) {
    y[to] += v0;
    y[to + 1] += v1;
    y[to + 2] += v2;
    y[to + 3] += v3;
    y[from] -= v0;
    y[from + 1] -= v1;
    y[from + 2] -= v2;
    y[from + 3] -= v3;
  }

  /** Adds a ray's pull to its event's part of a right side. */
  void addPull(int ray, double[] right, int event) {
    for (int k = 0; k < 4; k++) {
      right[4 * event + k] += rayPulls[4 * ray + k];
    }
  }

  /** An entry of the covariance that an event would have if all the others were known. */
  double ownCovariance(int event, int row, int column) {
    return inverses[16 * event + 4 * row + column];
  }

  /** Solves until each cluster's residual has fallen to a part of its first size. */
  double[] solve(double[] right, double tolerance) {
    Solving solving = new Solving(right.clone());
    for (int cluster = 0; cluster < clusters.events().size(); cluster++) {
      solving.run(clusters.events().get(cluster), clusters.pairs().get(cluster), tolerance);
    }
    return solving.x;
  }

  /** Adds a whole block times four unknowns. */
  private static void multiply(double[] m, int at, double[] x, int from, double[] y, int to) {
    for (int row = 0; row < 4; row++) {
      int k = at + 4 * row;
      y[to + row] +=
          m[k] * x[from] + m[k + 1] * x[from + 1] + m[k + 2] * x[from + 2] + m[k + 3] * x[from + 3];
    }
  }

  /** Conjugate gradients, with the inverses of the events' own blocks as the preconditioner. */
  private final class Solving {
    private final double[] residual;
    private final double[] x;
    private final double[] direction;
    private final double[] work;

    Solving(double[] right) {
      residual = right;
      x = new double[right.length];
      direction = new double[right.length];
      work = new double[right.length];
    }

    void run(int[] events, int[] pairs, double tolerance) {
      double[] centring = new double[16];
      for (int event : events) {
        for (int k = 0; k < 16; k++) {
          centring[k] += inverses[16 * event + k];
        }
      }
      NormalEquations.invert(centring, 0, false);
      double size = precondition(events, centring);
      double wanted = tolerance * tolerance * size;
      double carried = 0;
      for (int step = 0; step < MOST_STEPS && size > wanted; step++) {
        combine(events, direction, carried, 1, work);
        apply(events, pairs);
        double length = size / dot(events, direction, work);
        combine(events, x, 1, length, direction);
        combine(events, residual, 1, -length, work);
        double next = precondition(events, centring);
        carried = next / size;
        size = next;
      }
    }

    /** Takes the force that holds the centroid out of the residual, and leaves the step in work. */
    private double precondition(int[] events, double[] centring) {
      double[] sum = new double[4];
      for (int event : events) {
        multiply(inverses, 16 * event, residual, 4 * event, sum, 0);
      }
      double[] force = new double[4];
      multiply(centring, 0, sum, 0, force, 0);
      for (int event : events) {
        for (int k = 0; k < 4; k++) {
          residual[4 * event + k] -= force[k];
          work[4 * event + k] = 0;
        }
        multiply(inverses, 16 * event, residual, 4 * event, work, 4 * event);
      }
      return dot(events, residual, work);
    }

    /** Leaves the matrix times the direction in work. */
    private void apply(int[] events, int[] pairs) {
      for (int event : events) {
        for (int i = 4 * event; i < 4 * event + 4; i++) {
          work[i] = damping[i] * direction[i];
        }
      }
      for (int pair : pairs) {
        couple(10 * pair, 4 * firsts[pair], 4 * seconds[pair]);
      }
    }

    private void couple(int at, int a, int b) {
      double d0 = direction[a] - direction[b];
      double d1 = direction[a + 1] - direction[b + 1];
      double d2 = direction[a + 2] - direction[b + 2];
      double d3 = direction[a + 3] - direction[b + 3];
      double[] m = blocks;
      exchange(
          work,
          a,
          b,
          m[at] * d0 + m[at + 1] * d1 + m[at + 2] * d2 + m[at + 3] * d3,
          m[at + 1] * d0 + m[at + 4] * d1 + m[at + 5] * d2 + m[at + 6] * d3,
          m[at + 2] * d0 + m[at + 5] * d1 + m[at + 7] * d2 + m[at + 8] * d3,
          m[at + 3] * d0 + m[at + 6] * d1 + m[at + 8] * d2 + m[at + 9] * d3);
    }
  }

  /** Sets y to a y + b x. */
  private static void combine(int[] events, double[] y, double a, double b, double[] x) {
    for (int event : events) {
      for (int i = 4 * event; i < 4 * event + 4; i++) {
        y[i] = a * y[i] + b * x[i];
      }
    }
  }

  private static double dot(int[] events, double[] a, double[] b) {
    double sum = 0;
    for (int event : events) {
      for (int i = 4 * event; i < 4 * event + 4; i++) {
        sum += a[i] * b[i];
      }
    }
    return sum;
  }
}
