package org.stoneley.parallel;

/**
 * A way to combine numbers.
 *
 * <pre>{@code
 * double total = ranks.reduce(own, Reduction.SUM);
 * }</pre>
 */
public enum Reduction {
  SUM,
  MIN,
  MAX;

  long apply(long a, long b) {
    return switch (this) {
      case SUM -> a + b;
      case MIN -> Math.min(a, b);
      case MAX -> Math.max(a, b);
    };
  }

  double apply(double a, double b) {
    return switch (this) {
      case SUM -> a + b;
      case MIN -> Math.min(a, b);
      case MAX -> Math.max(a, b);
    };
  }
}
