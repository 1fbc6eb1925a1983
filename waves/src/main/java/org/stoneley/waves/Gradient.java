package org.stoneley.waves;

import java.util.Map;
import org.stoneley.earth.Property;
import org.stoneley.propagation.internal.fd.adjoint.ShotGradient;

/**
 * The derivatives of a function of one shot's traces, such as a misfit, by the model and the
 * wavelet. A small change of the model changes the function by the sum over the samples of the
 * change times the gradient.
 *
 * {@snippet :
 * Gradient gradient = waves.gradient(shot, Objective.leastSquares(recorded));
 * float[] byVp = gradient.of(Property.VP); // on the model's grid, z fastest
 * }
 */
public final class Gradient {
  private final double value;
  private final Seismograms traces;
  private final ShotGradient derivatives;

  Gradient(double value, Seismograms traces, ShotGradient derivatives) {
    this.value = value;
    this.traces = traces;
    this.derivatives = derivatives;
  }

  /** The function's own value. */
  public double value() {
    return value;
  }

  /** The shot's traces in the present model. */
  public Seismograms traces() {
    return traces;
  }

  /**
   * By a property that has bounds, at each sample of the model's grid. It is 0 in water over rock.
   */
  public float[] of(Property property) {
    return copy(derivatives.byModel(), property);
  }

  /** By a change that is added to the wavelet of every source, at each time of the traces. */
  public float[] wavelet() {
    return derivatives.byWavelet().clone();
  }

  /**
   * The energy that a unit change of a property at each sample would scatter: the sources' part in
   * the diagonal of the Hessian. Its unit is the same for all the shots and properties of a plan.
   */
  public float[] illumination(Property property) {
    return copy(derivatives.illumination(), property);
  }

  private static float[] copy(Map<Property, float[]> arrays, Property property) {
    float[] values = arrays.get(property);
    if (values == null) {
      throw DifferentiablePropagator.unbounded(property);
    }
    return values.clone();
  }
}
