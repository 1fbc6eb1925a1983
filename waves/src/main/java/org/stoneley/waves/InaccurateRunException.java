package org.stoneley.waves;

/**
 * A run that ended with a measured error over its tolerance, and that could not be refined further.
 * Its {@link #traces} are whole, and the message says what tolerance can be reached.
 *
 * <pre>{@code
 * try {
 *   simulation.run();
 * } catch (InaccurateRunException e) {
 *   double reached = e.traces().measuredError().orElseThrow().worst();
 * }
 * }</pre>
 */
public final class InaccurateRunException extends RunFailedException {
  private static final long serialVersionUID = 1;

  InaccurateRunException(String message, Seismograms traces) {
    super(message, traces);
  }
}
