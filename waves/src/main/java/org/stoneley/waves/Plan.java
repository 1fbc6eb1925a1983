package org.stoneley.waves;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import org.stoneley.propagation.internal.run.Forecast;

/**
 * How a case will be run, and what that will cost.
 *
 * <pre>{@code
 * Plan plan = simulation.plan();
 * System.out.println(plan.points() + " points, " + plan.steps() + " steps");
 * }</pre>
 */
public final class Plan {
  private final Forecast forecast;
  private final long bytes;
  private final double seconds;
  private final Map<String, String> surveyFacts;

  Plan(Forecast forecast) {
    this(forecast, forecast.fieldBytes() + forecast.heapBytes(), forecast.seconds(), Map.of());
  }

  /** That of a survey, with the memory and the time of all its shots. */
  Plan(Forecast forecast, long bytes, double seconds, Map<String, String> surveyFacts) {
    this.forecast = forecast;
    this.bytes = bytes;
    this.seconds = seconds;
    this.surveyFacts = surveyFacts;
  }

  Forecast forecast() {
    return forecast;
  }

  public Method method() {
    return Method.named(forecast.method());
  }

  /** Why this method runs the case, as a sentence. */
  public String reason() {
    return forecast.reason();
  }

  /** The back end's name, never {@code auto}. */
  public String backend() {
    return forecast.backend();
  }

  /** What is active on the back end, in one line for people. */
  public String backendDescription() {
    return forecast.backendDescription();
  }

  /** The threads of each rank. */
  public int threads() {
    return forecast.threads();
  }

  public int ranks() {
    return forecast.ranks();
  }

  /** Into how many parts the ranks cut the grid along x, y and z. Empty if there is no grid. */
  public List<Integer> partition() {
    return forecast.partition();
  }

  /** Grid points or elements, absorbing layers included. */
  public long points() {
    return forecast.scheme().points();
  }

  /** The typical distance between points, in metres. */
  public double spacing() {
    return forecast.scheme().spacing();
  }

  public int order() {
    return forecast.scheme().order();
  }

  /** The time step in seconds. */
  public double timeStep() {
    return forecast.scheme().timeStep();
  }

  public long steps() {
    return forecast.scheme().steps();
  }

  /** Its resolution over that which the tolerance gives, as {@link Simulation#refinement} takes. */
  public double refinement() {
    return forecast.factor();
  }

  /** The misfit that was asked for. */
  public double tolerance() {
    return forecast.tolerance();
  }

  /** In Hz. Losing all of the direct waves below it would cost a misfit of the tolerance. */
  public double lowestFrequency() {
    return forecast.band().lowest();
  }

  /** In Hz. Losing all of the direct waves above it would cost a misfit of the tolerance. */
  public double highestFrequency() {
    return forecast.band().highest();
  }

  /** Whether the run will measure its error. It may then go on to finer plans than this. */
  public boolean verifies() {
    return forecast.verified();
  }

  /** The misfit that the method's analysis of its own error predicts. */
  public double expectedError() {
    return forecast.scheme().errors().total();
  }

  /** The memory for fields, traces and snapshots, and for the check's results. */
  public long bytes() {
    return bytes;
  }

  /** A rough forecast of the run's duration, from the plan to the last file, its check included. */
  public double expectedSeconds() {
    return seconds;
  }

  /** The method's own choices for people to read: numbers, text or lists. The keys may change. */
  public SequencedMap<String, Object> details() {
    return Collections.unmodifiableSequencedMap(forecast.scheme().details());
  }

  /** What users should know before the run, a sentence each. */
  public List<String> warnings() {
    return forecast.warnings();
  }

  /** All of it as facts for people to read, by label. Their wording may change. */
  public SequencedMap<String, String> describe() {
    return PlanFacts.of(this, surveyFacts);
  }
}
