package org.stoneley.propagation.internal.fd.adjoint;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.stoneley.compute.internal.analysis.Access;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.earth.Property;
import org.stoneley.propagation.internal.fd.grid.Stagger;
import org.stoneley.propagation.internal.fd.medium.PlainCells;
import org.stoneley.propagation.internal.fd.medium.PlainCells.Averaged;
import org.stoneley.propagation.internal.fd.physics.FdCoefficients;
import org.stoneley.propagation.internal.fd.physics.FdEquations;
import org.stoneley.propagation.internal.method.Fields;

/**
 * The map from a model to a solver's coefficients, with its derivative and the transpose of that.
 *
 * <p>It has three links: from vp, vs and density to density and compliances, from the model's
 * samples to the cells' averages, and from a cell to its coefficients. The last is the forward
 * solver's own code, so it is differentiated by central differences. The coefficients of a lossless
 * isotropic cell are linear in its buoyancy and moduli, which makes those exact. Otherwise they err
 * by about 1e-5.
 */
final class CoefficientMap {
  /** The relative change of a buoyancy or a modulus in a central difference. */
  private static final double CHANGE = 1.0 / 128;

  /** The derivative of a coefficient by one of its cell's averages, at each point. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Slope(Field coefficient, float[] values) {}

  /** An average at the points of a stagger. */
  record Input(Stagger stagger, Averaged quantity) {}

  private final DifferentiablePlan plan;
  private final FdCoefficients coefficients;
  private final int threads;

  /** The coefficients that depend on each input, and that some kernel reads. */
  private final Map<Input, List<Field>> dependents;

  private final Map<Input, List<Slope>> slopes = new LinkedHashMap<>();
  private ModelSamples model;

  CoefficientMap(DifferentiablePlan plan, FdEquations equations, int threads) {
    this.plan = plan;
    this.threads = threads;
    coefficients = equations.coefficients();
    dependents = dependents(plan, equations);
    model = plan.first();
  }

  /** The coefficients that change with the plan's parameters, by what they follow. */
  static Map<Input, List<Field>> dependents(DifferentiablePlan plan, FdEquations equations) {
    Set<Field> read =
        equations.kernels(0).stream()
            .flatMap(kernel -> Access.of(kernel).stream())
            .map(Access::field)
            .collect(Collectors.toSet());
    Map<Input, List<Field>> dependents = new LinkedHashMap<>();
    for (Stagger stagger : Stagger.values()) {
      // Those with a halo say where a seabed lies.
      List<Field> own =
          equations.coefficients().at(stagger).stream()
              .filter(field -> read.contains(field) && field.shape().halo() == 0)
              .toList();
      for (Averaged quantity : followedAt(stagger, plan.first().hasSolid())) {
        if (!own.isEmpty()
            && plan.parameters().stream().anyMatch(p -> ModelSamples.depends(quantity, p))) {
          dependents.put(new Input(stagger, quantity), own);
        }
      }
    }
    return dependents;
  }

  private static List<Averaged> followedAt(Stagger stagger, boolean solid) {
    return switch (stagger) {
      case VX, VY, VZ -> List.of(Averaged.DENSITY);
      case XY, XZ, YZ -> List.of(Averaged.S_COMPLIANCE);
      case NORMAL ->
          solid
              ? List.of(Averaged.P_COMPLIANCE, Averaged.S_COMPLIANCE)
              : List.of(Averaged.P_COMPLIANCE);
    };
  }

  /** Writes a model's coefficients, and finds their derivatives. */
  void set(ModelSamples next) {
    model = next;
    slopes.clear();
    for (Stagger stagger : Stagger.values()) {
      if (coefficients.at(stagger).isEmpty()) {
        continue;
      }
      PlainCells cells = plan.cells(next, stagger);
      dependents.forEach((input, fields) -> {
        if (input.stagger == stagger) {
          slopes.put(input, differentiate(input, fields, cells));
        }
      });
      fill(stagger, cells);
    }
  }

  private List<Slope> differentiate(Input input, List<Field> fields, PlainCells cells) {
    fill(input.stagger, cells.with(input.quantity, value -> value / (1 + CHANGE)));
    List<float[]> stiffer = fields.stream().map(Fields::read).toList();
    fill(input.stagger, cells.with(input.quantity, value -> value / (1 - CHANGE)));
    float[] averages = cells.of(input.quantity);
    List<Slope> found = new ArrayList<>();
    for (int f = 0; f < fields.size(); f++) {
      float[] values = Fields.read(fields.get(f));
      float[] above = stiffer.get(f);
      boolean any = false;
      for (int n = 0; n < values.length; n++) {
        values[n] = (float) ((values[n] - above[n]) / (2 * CHANGE * averages[n]));
        any |= values[n] != 0;
      }
      if (any) {
        found.add(new Slope(fields.get(f), values));
      }
    }
    return found;
  }

  private void fill(Stagger stagger, PlainCells cells) {
    coefficients.fill(
        plan.averager(wanted -> Optional.of(cells).filter(_ -> wanted == stagger)),
        plan.discretization().grid().box(),
        threads);
  }

  /** The change of each coefficient that follows from changes of some parameters. */
  Map<Field, float[]> tangent(Map<Property, float[]> changes) {
    Map<Field, float[]> tangents = new LinkedHashMap<>();
    slopes.forEach((input, own) -> {
      float[] samples = new float[model.grid().size()];
      changes.forEach((property, change) -> {
        if (ModelSamples.depends(input.quantity, property)) {
          addProduct(samples, model.slope(input.quantity, property), change, false);
        }
      });
      float[] points = plan.toPoints(samples, input.stagger);
      for (Slope slope : own) {
        addProduct(
            tangents.computeIfAbsent(slope.coefficient, _ -> new float[points.length]),
            slope.values,
            points,
            false);
      }
    });
    return tangents;
  }

  /**
   * The transpose of {@link #tangent}.
   *
   * @param squared whether to square the pointwise derivatives, as the diagonal of a Hessian needs
   */
  Map<Property, float[]> transposed(Function<Field, float[]> values, boolean squared) {
    Map<Property, float[]> results = new EnumMap<>(Property.class);
    plan.parameters().forEach(property -> results.put(property, new float[model.grid().size()]));
    slopes.forEach((input, own) -> {
      float[] points = new float[Math.toIntExact(plan.discretization().grid().box().points())];
      own.forEach(
          slope -> addProduct(points, slope.values, values.apply(slope.coefficient), squared));
      float[] samples = plan.toSamples(points, input.stagger);
      results.forEach((property, sum) -> {
        if (ModelSamples.depends(input.quantity, property)) {
          addProduct(sum, model.slope(input.quantity, property), samples, squared);
        }
      });
    });
    return results;
  }

  private static void addProduct(float[] sum, float[] slope, float[] values, boolean squared) {
    for (int n = 0; n < sum.length; n++) {
      sum[n] += (squared ? slope[n] : 1) * (slope[n] * values[n]);
    }
  }
}
