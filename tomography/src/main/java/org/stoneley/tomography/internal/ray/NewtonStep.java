package org.stoneley.tomography.internal.ray;

import java.util.Arrays;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.model.Probe;

/**
 * One Newton step of ray bending: the move of a {@link Chain}'s nodes towards a stationary travel
 * time. A node has two freedoms: across the ray or, on a boundary, along that boundary, where a
 * stationary time is Snell's law. One freedom lies near the ray's plane and one across it. They
 * hardly couple, so each makes a tridiagonal system.
 */
final class NewtonStep {
  /** A node nearer than this to its layer's limit touches it. */
  private static final double TOUCH = 1e-5;

  /** A leg shorter than this crosses a thin layer. */
  private static final double THIN = 5;

  /** Three values a node. */
  final double[] move;

  private final Chain chain;
  private final ChainTime time;
  private final Probe probe;
  private final Tridiagonal inPlane;
  private final Tridiagonal across;
  private final double[] inPlaneAxes;
  private final double[] acrossAxes;

  /** What a node's time gains from the curve of the boundary that it slides on. */
  private final double[] curving;

  /** Whether a segment is a whole leg. */
  private final boolean[] crossing;

  private final double[] normal = new double[3];

  NewtonStep(Chain chain, ChainTime time, Probe probe) {
    this.chain = chain;
    this.time = time;
    this.probe = probe;
    inPlane = new Tridiagonal(chain.nodes());
    across = new Tridiagonal(chain.nodes());
    inPlaneAxes = new double[chain.xyz.length];
    acrossAxes = new double[chain.xyz.length];
    move = new double[chain.xyz.length];
    curving = new double[chain.nodes()];
    crossing = new boolean[chain.nodes()];
    for (int leg = 0; leg < chain.legs.size(); leg++) {
      crossing[chain.first[leg]] = chain.first[leg + 1] - chain.first[leg] == 1;
    }
  }

  /**
   * Sets the move from the last measurement, and returns the time that it should save.
   *
   * @param pin a node that is held in the plane, and across it too if the ray goes the long way, or
   *     0
   */
  double plan(int pin) {
    return plan(pin, 0);
  }

  /** Sets the move by which a bent chain follows one node that is shifted in the plane. */
  void shift(int pin, double distance) {
    Arrays.fill(time.force, 0);
    plan(pin, distance);
  }

  private double plan(int pin, double pinMove) {
    for (int leg = 0; leg < chain.legs.size(); leg++) {
      for (int i = chain.first[leg] + 1; i < chain.first[leg + 1]; i++) {
        frameInside(leg, i);
      }
      if (leg < chain.legs.size() - 1) {
        frameOnBoundary(chain.legs.get(leg).exit(), chain.first[leg + 1]);
      }
    }
    inPlane.low[pin] = pinMove;
    inPlane.high[pin] = pinMove;
    if (chain.longWay) {
      across.low[pin] = 0;
      across.high[pin] = 0;
    }
    solve(inPlane, inPlaneAxes);
    solve(across, acrossAxes);
    for (int i = 0; i < move.length; i++) {
      move[i] = inPlane.solution[i / 3] * inPlaneAxes[i] + across.solution[i / 3] * acrossAxes[i];
    }
    for (int leg = 0; leg < chain.legs.size(); leg++) {
      follow(chain.first[leg], chain.first[leg + 1]);
    }
    return inPlane.gain() + across.gain();
  }

  /** How far the move lengthens a leg. */
  double lengthening(int leg) {
    int end = chain.first[leg + 1];
    return dot(move, end, time.tangent, end - 1)
        - dot(move, chain.first[leg], time.tangent, chain.first[leg]);
  }

  private void frameInside(int leg, int i) {
    Vec3 along = vector(time.tangent, i - 1).plus(vector(time.tangent, i)).unit();
    Vec3 side = chain.pole.minus(along.times(along.dot(chain.pole))).unit();
    Vec3 out = along.cross(side);
    Vec3 node = chain.node(i);
    probe.at(node);
    int layer = chain.legs.get(leg).layer();
    double below = probe.meanRadius() - probe.boundary(layer);
    double above = chain.ceiling(leg, probe) - probe.meanRadius();
    double rise = out.dot(node) / probe.radius();
    free(i);
    // A steep ray meets its layer's limits only at its ends.
    if (rise > 0.5) {
      inPlane.low[i] = below < TOUCH ? 0 : -below / rise;
      inPlane.high[i] = above < TOUCH ? 0 : above / rise;
      if (Math.min(below, above) < TOUCH) {
        probe.normal(below < TOUCH ? layer : layer + 1, normal);
        side =
            side.minus(
                out.times(side.dot(Vec3.of(normal)) / Math.max(out.dot(Vec3.of(normal)), 0.3)));
        curving[i] = -vector(time.force, i).dot(node) / node.dot(node);
      }
    }
    put(out, inPlaneAxes, i);
    put(side, acrossAxes, i);
  }

  private void frameOnBoundary(int boundary, int i) {
    Vec3 node = chain.node(i);
    probe.at(node).normal(boundary, normal);
    Vec3 up = Vec3.of(normal).unit();
    Vec3 ahead = chain.pole.cross(up).unit();
    free(i);
    curving[i] = -vector(time.force, i).dot(node) / node.dot(node);
    put(ahead, inPlaneAxes, i);
    put(up.cross(ahead), acrossAxes, i);
  }

  private void free(int i) {
    curving[i] = 0;
    inPlane.low[i] = Double.NEGATIVE_INFINITY;
    inPlane.high[i] = Double.POSITIVE_INFINITY;
    across.low[i] = Double.NEGATIVE_INFINITY;
    across.high[i] = Double.POSITIVE_INFINITY;
  }

  /** Near a caustic the Hessian is not positive, and the path's stiffness alone is. */
  private void solve(Tridiagonal system, double[] axes) {
    for (double share : new double[] {1, 0.7, 0}) {
      assemble(system, axes, share);
      if (system.solve()) {
        return;
      }
    }
    Arrays.fill(system.solution, 0);
  }

  /**
   * The second variation of each segment's length times its slowness. The slowness's own second
   * derivatives are taken as those of a speed that is linear in radius.
   */
  private void assemble(Tridiagonal system, double[] axes, double share) {
    double[] x = chain.xyz;
    system.diagonal[0] = 0;
    for (int i = 0; i < time.length.length; i++) {
      int j = i + 1;
      double stiffness = time.slowness[i] / time.length[i];
      double ti = dot(time.tangent, i, axes, i);
      double tj = dot(time.tangent, i, axes, j);
      double gi = dot(time.gradient, i, axes, i);
      double gj = dot(time.gradient, i, axes, j);
      double radius2 = dot(x, i, x, i) + 1;
      double round = dot(time.gradient, i, x, i) / radius2;
      double ri = dot(axes, i, x, i);
      double rj = dot(axes, j, x, j);
      double ci = 2 * gi * gi / time.slowness[i] + round * (1 - ri * ri / radius2);
      double cj = 2 * gj * gj / time.slowness[i] + round * (1 - rj * rj / radius2);
      system.diagonal[i] +=
          stiffness * (dot(axes, i, axes, i) - ti * ti)
              + share * (time.length[i] / 2 * ci - ti * gi);
      system.diagonal[j] =
          stiffness * (dot(axes, j, axes, j) - tj * tj)
              + share * (time.length[i] / 2 * cj + tj * gj + curving[j]);
      system.beside[i] =
          stiffness * (ti * tj - dot(axes, i, axes, j)) + share * (tj * gi - ti * gj) / 2;
      system.slope[j] = dot(time.force, j, axes, j);
      if (crossing[i] && time.length[i] < THIN) {
        // Lying flat in a thin layer it has no stiffness, and Newton would overshoot without end.
        double extra = stiffness * Math.abs(ti * tj);
        system.diagonal[i] += extra;
        system.diagonal[j] += extra;
        system.beside[i] -= extra;
      }
    }
  }

  /** Slides a leg's inner nodes along it as its ends slide, so that none is overtaken. */
  private void follow(int start, int end) {
    double atStart = dot(move, start, time.tangent, start);
    double atEnd = dot(move, end, time.tangent, end - 1);
    for (int i = start + 1; i < end; i++) {
      double slide = atStart + (atEnd - atStart) * (i - start) / (end - start);
      for (int k = 3 * i; k < 3 * i + 3; k++) {
        move[k] += slide * (time.tangent[k - 3] + time.tangent[k]) / 2;
      }
    }
  }

  private static double dot(double[] a, int i, double[] b, int j) {
    return a[3 * i] * b[3 * j] + a[3 * i + 1] * b[3 * j + 1] + a[3 * i + 2] * b[3 * j + 2];
  }

  private static Vec3 vector(double[] values, int i) {
    return new Vec3(values[3 * i], values[3 * i + 1], values[3 * i + 2]);
  }

  private static void put(Vec3 vector, double[] values, int i) {
    values[3 * i] = vector.x();
    values[3 * i + 1] = vector.y();
    values[3 * i + 2] = vector.z();
  }
}
