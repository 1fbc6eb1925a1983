package org.stoneley.waves;

/**
 * A run that started and could not finish. The message gives the step, the place and the cause.
 *
 * <pre>{@code
 * try {
 *   simulation.run();
 * } catch (RunFailedException e) {
 *   Seismograms soFar = e.traces();
 * }
 * }</pre>
 */
public sealed class RunFailedException extends RuntimeException permits InaccurateRunException {
  private static final long serialVersionUID = 1;

  private final transient Seismograms traces;

  RunFailedException(String message, Seismograms traces) {
    super(message);
    this.traces = traces;
  }

  /** The seismograms up to the failure, all finite. They may have no samples. */
  public Seismograms traces() {
    return traces;
  }
}
