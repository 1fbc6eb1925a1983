package org.stoneley.tomography.internal.relocate;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.stoneley.tomography.internal.locate.NormalEquations;
import java.io.Serializable;

/**
 * The normal equations of double differences, in four unknowns for each event: its move north, east
 * and down, and that of its origin time. The matrix has a 4 × 4 block for each event and each pair.
 * Conjugate gradients solve each cluster with its mean move held at zero, since differences say next
 * to nothing of that.
 */
final class PairEquations implements Serializable {
  private static final long serialVersionUID = 1;

  private static final int MOST_STEPS = 400;

  /** For each ray, the sum of its times' weights, and of their weighted residuals. */
  final double[] rayWeights;

  final double[] rayPulls;

  private final EventClusters clusters;
  private final int[] firsts;
  private final int[] seconds;
  private final double[] diagonal;
  private final double[] inverses;
  private final double[] blocks;

  PairEquations(Differences differences, EventClusters clusters) {
    this.clusters = clusters;
    firsts = IntStream.range(0, differences.pairs()).map(differences::firstEvent).toArray();
    seconds = IntStream.range(0, differences.pairs()).map(differences::secondEvent).toArray();
    diagonal = new double[16 * clusters.of().length];
    inverses = new double[diagonal.length];
    blocks = new double[Math.multiplyExact(16, firsts.length)];
    rayWeights = new double[differences.paths.count()];
    rayPulls = new double[rayWeights.length];
  }

  /**
   * Builds the matrix, and gives the data's part of the right side.
   *
   * @param damping what is added to the diagonal, for each unknown
   */
  double[] assemble(Differences differences, Weighting weighting, float[] slopes, double[] damping) {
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
      if (rayWeights[ray] > 0) {
        int event = differences.paths.event(ray);
        addOuter(rayWeights[ray], slopes, ray, ray, diagonal, 16 * event);
        addRow(rayPulls[ray], slopes, ray, right, 4 * event);
      }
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
    Arrays.fill(blocks, 16 * pair, 16 * pair + 16, 0);
    for (int k = differences.start(pair); k < differences.start(pair + 1); k++) {
      double weight = weighting.weights[k];
      if (weight > 0) {
        int a = differences.first(k);
        int b = differences.second(k);
        addOuter(weight, slopes, a, b, blocks, 16 * pair);
        rayWeights[a] += weight;
        rayWeights[b] += weight;
        rayPulls[a] += weight * weighting.residuals[k];
        rayPulls[b] -= weight * weighting.residuals[k];
      }
    }
  }

  private static void addOuter(double weight, float[] slopes, int a, int b, double[] to, int at) {
    addRow(weight * slopes[3 * a], slopes, b, to, at);
    addRow(weight * slopes[3 * a + 1], slopes, b, to, at + 4);
    addRow(weight * slopes[3 * a + 2], slopes, b, to, at + 8);
    addRow(weight, slopes, b, to, at + 12);
  }

  /** Adds a multiple of a ray's four derivatives. */
  static void addRow(double factor, float[] slopes, int ray, double[] to, int at) {
    to[at] += factor * slopes[3 * ray];
    to[at + 1] += factor * slopes[3 * ray + 1];
    to[at + 2] += factor * slopes[3 * ray + 2];
    to[at + 3] += factor;
  }

  /** An entry of the covariance that an event would have if all the others were known. */
  double ownCovariance(int event, int row, int column) {
    return inverses[16 * event + 4 * row + column];
  }

  /** The mean of an event's three diagonal entries in space. */
  double stiffness(int event) {
    return (diagonal[16 * event] + diagonal[16 * event + 5] + diagonal[16 * event + 10]) / 3;
  }

  /** Solves until each cluster's residual has fallen to a part of its first size. */
  double[] solve(double[] right, double tolerance) {
    Solving solving = new Solving(right.clone());
    for (int cluster = 0; cluster < clusters.events().size(); cluster++) {
      solving.run(clusters.events().get(cluster), clusters.pairs().get(cluster), tolerance);
    }
    return solving.x;
  }

  /** Adds a multiple of a block times four unknowns. */
  private static void multiply(double factor, double[] m, int at, double[] x, int from, double[] y, int to) {
    for (int row = 0; row < 4; row++) {
      int k = at + 4 * row;
      y[to + row] +=
          factor * (m[k] * x[from] + m[k + 1] * x[from + 1] + m[k + 2] * x[from + 2] + m[k + 3] * x[from + 3]);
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
      int step = 0;
      for (; step < MOST_STEPS && size > wanted; step++) {
        combine(events, direction, carried, 1, work);
        apply(events, pairs);
        double length = size / dot(events, direction, work);
        combine(events, x, 1, length, direction);
        combine(events, residual, 1, -length, work);
        double next = precondition(events, centring);
        carried = next / size;
        size = next;
      }
      if (Boolean.getBoolean("dbg") && events.length > 100) System.out.print("cg" + step + " ");
    }

    /** Takes the force that holds the centroid out of the residual, and leaves the step in work. */
    private double precondition(int[] events, double[] centring) {
      double[] sum = new double[4];
      for (int event : events) {
        multiply(1, inverses, 16 * event, residual, 4 * event, sum, 0);
      }
      double[] force = new double[4];
      multiply(1, centring, 0, sum, 0, force, 0);
      for (int event : events) {
        for (int k = 0; k < 4; k++) {
          residual[4 * event + k] -= force[k];
          work[4 * event + k] = 0;
        }
        multiply(1, inverses, 16 * event, residual, 4 * event, work, 4 * event);
      }
      return dot(events, residual, work);
    }

    /** Leaves the matrix times the direction in work. */
    private void apply(int[] events, int[] pairs) {
      for (int event : events) {
        Arrays.fill(work, 4 * event, 4 * event + 4, 0);
        multiply(1, diagonal, 16 * event, direction, 4 * event, work, 4 * event);
      }
      for (int pair : pairs) {
        couple(16 * pair, 4 * firsts[pair], 4 * seconds[pair]);
      }
    }

    private void couple(int at, int a, int b) {
      multiply(-1, blocks, at, direction, b, work, a);
      for (int column = 0; column < 4; column++) {
        int k = at + column;
        work[b + column] -=
            blocks[k] * direction[a]
                + blocks[k + 4] * direction[a + 1]
                + blocks[k + 8] * direction[a + 2]
                + blocks[k + 12] * direction[a + 3];
      }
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
