package org.stoneley.propagation.internal.method;

/**
 * How much finer or coarser a plan is than the first that a tolerance gives. A run measures its
 * error from two plans a {@link #STEP} or more apart, so they must have no cause of error in
 * common.
 *
 * <p>Every planner keeps two rules. Spacing shrinks at least as {@code 1 / factor} along every
 * axis, even where its own estimates see no need. Every error that it can estimate, those of
 * boundaries and of attenuation included, is aimed at {@link #errorScale} times its first target.
 * Choices that the user fixed are scaled too.
 *
 * @param factor the resolution over that of the first plan: under 1 for the cheaper check
 */
public record Refinement(double factor) {
  /** The least ratio of resolution between two runs that are compared. */
  public static final double STEP = 4.0 / 3;

  public static final Refinement NONE = new Refinement(1);

  /** The run that the first plan is checked against. */
  public static final Refinement CHECK = new Refinement(1 / STEP);

  /** What the errors are meant to be multiplied by: that of a scheme of fourth order. */
  public double errorScale() {
    return 1 / (factor * factor * factor * factor);
  }
}
