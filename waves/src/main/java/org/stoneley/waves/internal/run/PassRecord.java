package org.stoneley.waves.internal.run;

import static org.stoneley.base.internal.Numbers.show;

import org.jspecify.annotations.Nullable;
import org.stoneley.propagation.internal.check.Measurement;
import org.stoneley.propagation.internal.method.ErrorBudget;
import org.stoneley.propagation.internal.method.Refinement;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.run.Forecast;
import org.stoneley.propagation.internal.run.Outcome;
import org.stoneley.propagation.internal.run.PlanKey;
import org.stoneley.propagation.internal.run.RunTimeModel;

/**
 * The summary of a {@link Pass} that has ended: its plan, its cost and its measured error.
 * Checkpoints store these, so the names are part of their format.
 *
 * @param digest that of its plan
 * @param cost its {@link RunTimeModel#passCost}
 * @param expected its plan's estimate of its error
 * @param seconds of wall-clock time in its time loop
 * @param measurement absent if no earlier pass of its method could check it
 */
record PassRecord(
    PlanKey plan,
    String digest,
    double spacing,
    long points,
    int steps,
    double cost,
    ErrorBudget expected,
    double seconds,
    @Nullable Measurement measurement,
    @Nullable String failure) {

  static PassRecord of(
      Forecast forecast, double seconds, @Nullable Measurement measured, Outcome outcome) {
    Scheme scheme = forecast.scheme();
    return new PassRecord(
        new PlanKey(forecast.method(), forecast.factor()),
        RunFingerprint.ofPlan(forecast),
        scheme.spacing(),
        scheme.points(),
        scheme.steps(),
        RunTimeModel.passCost(scheme.work()),
        scheme.errors(),
        seconds,
        measured,
        outcome.failure().orElse(null));
  }

  /**
   * How many times finer a later plan is. Past one step it is not taken on trust, since a method
   * that has met a limit gives less than its factor asks.
   */
  double ratioTo(double laterFactor, double laterSpacing) {
    return Math.min(laterFactor / plan.factor(), Math.max(Refinement.STEP, spacing / laterSpacing));
  }

  /** How it missed a tolerance, as a sentence. */
  String miss(double tolerance) {
    return measurement == null
        ? "No coarser pass could run, so the error is not measured."
        : "The measured error is %s, and may be %s at %s, over the tolerance of %s."
            .formatted(
                show(measurement.error(), 3),
                show(measurement.bound(), 3),
                measurement.worst().name(),
                show(tolerance));
  }

  /** That miss, and what follows it. */
  String verdict(double tolerance, String nextMethod) {
    return miss(tolerance)
        + (nextMethod.equals(plan.method())
            ? " Refining."
            : " Going on by %s, which promises to meet it sooner.".formatted(nextMethod));
  }

  /** With its margin. */
  double error() {
    return measurement == null ? Double.POSITIVE_INFINITY : measurement.bound();
  }
}
