package org.stoneley.propagation.internal.fd.plan;

/** The forms of the wave equation, cheapest first. */
public enum Form {
  CONSTANT_DENSITY("acoustic, constant density", 0.5, 0.14),
  ACOUSTIC("acoustic", 1.8, 0.32),
  ELASTIC("elastic", 4.4, 1);

  private final String description;
  private final double base;
  private final double perRadius;

  Form(String description, double base, double perRadius) {
    this.description = description;
    this.base = base;
    this.perRadius = perRadius;
  }

  public String description() {
    return description;
  }

  /**
   * Nanoseconds for one point and step on one core, as docs/methods/performance.md measures them.
   * Plans use only their ratios, and never the machine's own speed, so that a case has one grid
   * everywhere.
   */
  public double cost(int order, int mechanisms) {
    return base * (1 + 0.5 * mechanisms) + perRadius * order / 2;
  }
}
