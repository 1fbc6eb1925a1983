package org.stoneley.waves.internal.method;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.stoneley.compute.internal.Backend;

/** A method's plan for one case. Making it allocates no field. */
public interface Scheme {
  /** Grid points or elements, absorbing layers included. */
  long points();

  /** The typical distance between points, in metres. */
  double spacing();

  int order();

  /** The time before the first step, in seconds. It is negative if a wavelet starts early. */
  double startTime();

  double timeStep();

  int steps();

  /** The misfit that the method's analysis of its own error predicts. */
  ErrorBudget errors();

  /** The memory that the solver's fields will take on this back end. */
  long bytes(Backend backend);

  /** A rough forecast of the time loop's duration on this back end. */
  double expectedSeconds(Backend backend);

  /** The method's own choices for users to read, by snake_case name: numbers, text or lists. */
  SequencedMap<String, Object> choices();

  /** The choices, and then the expected error of each cause. */
  default SequencedMap<String, Object> details() {
    SequencedMap<String, Object> details = new LinkedHashMap<>(choices());
    errors().causes().forEach((cause, error) -> details.put("error_from_" + cause, error));
    return details;
  }

  /** What users should know before the run, a sentence each. */
  List<String> warnings();

  /** How many raw samples the solver records in a step. */
  int channels();

  /**
   * Turns raw samples into seismograms at the output's times, in SI units.
   *
   * @param raw a row for each channel and a column for each step: fewer after a blow-up, and then
   *     the seismograms stop early too
   * @return a row for each trace, in the receivers' order
   */
  float[][] seismograms(float[][] raw);

  /** Samples the model, allocates the fields at rest and compiles the kernels. */
  Solver start(Backend backend);
}
