package org.stoneley.tomography.internal.ray;

import org.stoneley.earth.internal.model.Probe;

/**
 * Two-point ray tracing by bending: moves the nodes of one trial ray, a {@link Chain}, until its
 * travel time is stationary, as Fermat's principle asks. It takes Newton steps, and shortens any
 * that does not lower the time. Most phases are a minimum of the time; those such as PP are a
 * saddle, which {@link #minimax} finds.
 */
final class Bender {
  private static final int MOST_STEPS = 150;
  private static final int MOST_RETREATS = 6;

  /** A step may move a node by this part of the whole path, and shorten a leg by this part. */
  private static final double LONGEST_MOVE = 0.1;

  private static final double MOST_SHORTENING = 0.7;

  /** A turning leg shorter than so many times the chain's rounding has become a reflection. */
  private static final double COLLAPSED = 10;

  final Chain chain;
  final ChainTime measured;
  private final Probe probe;
  private final NewtonStep step;
  private final double[] before;
  private double time;

  Bender(Chain chain, Probe probe) {
    this.chain = chain;
    this.probe = probe;
    measured = new ChainTime(chain, probe);
    step = new NewtonStep(chain, measured, probe);
    before = new double[chain.xyz.length];
    time = measured.measure();
  }

  double time() {
    return time;
  }

  /** Finds the least time, with one node held in the ray's plane unless {@code pin} is 0. */
  RayStatus minimise(int pin) {
    double tolerance = Math.clamp(1e-6 * time, 1e-6, 1e-4);
    for (int steps = 0, slow = 0; steps < MOST_STEPS; steps++) {
      if (hasCollapsed()) {
        return RayStatus.NO_SUCH_RAY;
      }
      if (!Double.isFinite(time)) {
        break;
      }
      double earlier = time;
      if (step.plan(pin) < tolerance || !descend()) {
        return RayStatus.OK;
      }
      // At a crease of the model the step promises a gain that never comes.
      slow = earlier - time < tolerance * (1 + steps) ? slow + 1 : 0;
      if (slow == 2) {
        return RayStatus.OK;
      }
    }
    return RayStatus.RAY_FAILED;
  }

  /**
   * Finds a time that is greatest over one node's place in the plane, and least over all else: that
   * of PP or PKPab. The greatest is found from parabolas through three places.
   */
  RayStatus minimax(int pin, double spacing) {
    RayStatus status = minimise(pin);
    for (double apart = spacing; status == RayStatus.OK && apart > spacing / 4; apart /= 3) {
      double[] middle = chain.xyz.clone();
      double atMiddle = time;
      double ahead = shifted(middle, pin, apart);
      double behind = shifted(middle, pin, -apart);
      double curvature = ahead + behind - 2 * atMiddle;
      double peak = curvature < 0 ? Math.clamp((behind - ahead) / (2 * curvature), -3, 3) : 0;
      if (!(shifted(middle, pin, apart * peak) >= atMiddle)) {
        restore(middle);
      }
    }
    return status;
  }

  private double shifted(double[] from, int pin, double distance) {
    restore(from);
    step.shift(pin, distance);
    apply(from, 1);
    return minimise(pin) == RayStatus.OK ? time : Double.NaN;
  }

  /** Takes as much of the planned step as lowers the time. */
  private boolean descend() {
    System.arraycopy(chain.xyz, 0, before, 0, before.length);
    double earlier = time;
    double part = safePart();
    for (int retreat = 0; retreat <= MOST_RETREATS; retreat++, part *= 0.4) {
      apply(before, part);
      if (time < earlier) {
        return true;
      }
    }
    restore(before);
    return false;
  }

  private double safePart() {
    double part = 1;
    double whole = 0;
    for (int leg = 0; leg < chain.legs.size(); leg++) {
      double length = length(leg);
      double shortening = -step.lengthening(leg);
      if (chain.first[leg + 1] - chain.first[leg] > 1
          && part * shortening > MOST_SHORTENING * length) {
        part = MOST_SHORTENING * length / shortening;
      }
      whole += length;
    }
    double largest = 0;
    for (double move : step.move) {
      largest = Math.max(largest, Math.abs(move));
    }
    return Math.min(part, LONGEST_MOVE * whole / largest);
  }

  private void apply(double[] from, double part) {
    for (int i = 0; i < from.length; i++) {
      chain.xyz[i] = from[i] + part * step.move[i];
    }
    chain.settle(probe);
    time = measured.measure();
  }

  private void restore(double[] nodes) {
    System.arraycopy(nodes, 0, chain.xyz, 0, nodes.length);
    time = measured.measure();
  }

  private boolean hasCollapsed() {
    for (int leg = 1; leg < chain.legs.size() - 1; leg++) {
      if (chain.legs.get(leg).turns() && chain.length(leg) < COLLAPSED * chain.rounding) {
        return true;
      }
    }
    return false;
  }

  /** The leg's length when it was last measured. */
  double length(int leg) {
    double length = 0;
    for (int i = chain.first[leg]; i < chain.first[leg + 1]; i++) {
      length += measured.length[i];
    }
    return length;
  }
}
