package org.stoneley.propagation.internal.fd.physics;

import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleBiFunction;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.propagation.internal.method.Quantity;

/**
 * One form of the wave equation on a finite-difference grid, such as velocity-stress, as fields and
 * kernels. Making it allocates fields and samples nothing.
 */
public interface FdEquations {
  /**
   * How a force, or a rate of strain, changes one field in a step: by the drive in the kernels'
   * units, times the coefficient at the point, times the factor.
   */
  record Response(Field target, Expr coefficient, double factor) {}

  /** Recovers the sampled material, in SI units, from the values of some fields at a point. */
  record MaterialView(List<Expr> fields, ToDoubleBiFunction<Quantity, float[]> decoder) {}

  /** A field whose square, over a coefficient, is a density of energy. */
  record Store(Field field, Expr coefficient) {}

  /**
   * Fills the coefficients in the window of the grid that they hold.
   *
   * @param from these equations' discretization, or the same one for another model
   */
  void sampleModel(FdDiscretization from, Box window, int threads);

  /** The coefficients that the material sets. Beside a seabed that slopes they are the solid's. */
  FdCoefficients coefficients();

  /** The number of steps after which the kernels repeat. */
  int phases();

  List<Kernel> kernels(int step);

  /** The field that holds a component after some steps. */
  Field field(FieldComponent component, int steps);

  /** What a drive on a component changes in a step. */
  List<Response> responses(FieldComponent component, int step);

  /** Whether the update is of second order in time, and so takes the rate of each drive. */
  boolean isSecondOrder();

  /** Every field that a step changes. */
  List<Field> state();

  /** A quantity of the wavefield at the points of its stagger, in the kernels' units. */
  Expr picture(Quantity quantity, int steps);

  /** What holds the kinetic energy, or with no velocity that of compression. */
  List<Store> energy();

  /** Nothing if the coefficients do not give the material back. */
  Optional<MaterialView> material();
}
