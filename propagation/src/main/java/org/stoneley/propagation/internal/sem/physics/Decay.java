package org.stoneley.propagation.internal.sem.physics;

/**
 * The time step of a memory variable r in sem, as for attenuation: the trapezoid rule for {@code r'
 * = gain f - rate r}, with one stored value. A step gives {@code r = memory + direct f}, and then
 * sets {@code memory = keep memory + uptake f}.
 */
public record Decay(double keep, double direct) {
  /** Both are for one step. */
  static Decay of(double rate, double gain) {
    return new Decay((2 - rate) / (2 + rate), gain / (2 + rate));
  }

  double uptake() {
    return direct * (1 + keep);
  }
}
