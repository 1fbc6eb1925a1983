package org.stoneley.tomography.internal.ray;

/** Minimises a quadratic with a tridiagonal Hessian, within bounds on each unknown. */
final class Tridiagonal {
  private static final int MOST_PASSES = 20;

  final double[] diagonal;

  /** The entry between each unknown and the next. */
  final double[] beside;

  final double[] slope;
  final double[] low;
  final double[] high;
  final double[] solution;
  private final double[] ratio;

  /** -1 or 1 where an unknown is held at a bound. */
  private final int[] held;

  Tridiagonal(int size) {
    diagonal = new double[size];
    beside = new double[size];
    slope = new double[size];
    low = new double[size];
    high = new double[size];
    solution = new double[size];
    ratio = new double[size];
    held = new int[size];
  }

  /**
   * Solves by the primal-dual active set method (Hintermüller, Ito and Kunisch 2002).
   *
   * @return false if the Hessian is not positive definite
   */
  boolean solve() {
    int size = slope.length;
    for (int i = 0; i < size; i++) {
      held[i] =
          low[i] == high[i] || (low[i] == 0 && slope[i] > 0)
              ? -1
              : high[i] == 0 && slope[i] < 0 ? 1 : 0;
    }
    for (int pass = 0; pass < MOST_PASSES; pass++) {
      if (!eliminate()) {
        return false;
      }
      boolean changed = false;
      for (int i = 1; i < size - 1; i++) {
        int next = held[i];
        if (next == 0) {
          next = solution[i] < low[i] ? -1 : solution[i] > high[i] ? 1 : 0;
        } else if (low[i] < high[i]) {
          double push =
              slope[i]
                  + diagonal[i] * solution[i]
                  + beside[i - 1] * solution[i - 1]
                  + beside[i] * solution[i + 1];
          next = push * next > 0 ? 0 : next;
        }
        changed |= next != held[i];
        held[i] = next;
      }
      if (!changed) {
        break;
      }
    }
    return true;
  }

  /** How much the quadratic falls at the solution. */
  double gain() {
    double change = 0;
    for (int i = 1; i < slope.length - 1; i++) {
      change +=
          solution[i] * (slope[i] + diagonal[i] * solution[i] / 2 + beside[i] * solution[i + 1]);
    }
    return -change;
  }

  private boolean eliminate() {
    for (int i = 0; i < slope.length; i++) {
      if (held[i] != 0) {
        ratio[i] = 0;
        solution[i] = held[i] < 0 ? low[i] : high[i];
      } else {
        double pivot = diagonal[i] - beside[i - 1] * ratio[i - 1];
        if (!(pivot > 0)) {
          return false;
        }
        ratio[i] = beside[i] / pivot;
        solution[i] = (-slope[i] - beside[i - 1] * solution[i - 1]) / pivot;
      }
    }
    for (int i = slope.length - 2; i >= 0; i--) {
      solution[i] -= ratio[i] * solution[i + 1];
    }
    return true;
  }
}
