package org.stoneley.propagation.internal.fd.physics;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.propagation.internal.fd.grid.Stagger;
import org.stoneley.propagation.internal.fd.medium.Averager;
import org.stoneley.propagation.internal.method.Quantity;

/**
 * A fluid and a solid whose boundary cuts cells. Each has a wavefield of its own, which runs on
 * smoothly a few cells past the boundary. So they slide on each other, and nothing that is
 * differenced has a jump.
 *
 * <p>The equations come from the energy of each side, weighed by its {@link Occupancy}: s for the
 * solid and f for the fluid. With the solid's velocity v and stress σ, and the fluid's pressure p
 * and flux q,
 *
 * <pre>
 *   s ρ ∂v/∂t = ∇·(s σ) + ∇(s p) - (1 - f) ∇p          ρ ∂q/∂t = -f ∇p
 *   f/K ∂p/∂t = -∇·q - ∇·((1 - f) v) + s ∇·v
 * </pre>
 *
 * <p>The two coupling terms are each other's negative transpose, so energy is kept and the scheme
 * is reciprocal. Both vanish away from the boundary. A step costs about twice an elastic one.
 */
public final class ImmersedSeabed implements FdEquations {
  private final VelocityStress solid;
  private final VelocityStress fluid;

  /** s at the centres, and 1 - f at the points of each velocity. */
  private final Field share;

  private final Map<Integer, Field> dry = new HashMap<>();
  private final List<Kernel> kernels = new ArrayList<>();

  public ImmersedSeabed(FdDiscretization discretization, Averager ofFluid, Allocator memory) {
    var differences = new Differences(discretization.grid(), memory);
    solid =
        new VelocityStress(
            discretization, discretization.averager(), true, Occupancy.SOLID, differences, memory);
    fluid =
        new VelocityStress(
            discretization,
            ofFluid,
            false,
            Occupancy.FLUID,
            differences,
            (name, shape) -> memory.allocate(name + ".fluid", shape));
    int radius = discretization.grid().stencil().radius();
    FdCoefficients coefficients = solid.coefficients();
    share =
        coefficients.add(
            "seabed.share",
            Stagger.NORMAL,
            radius,
            cell -> Occupancy.SOLID.share(cell.intoSolid()));
    Field tension = fluid.field(FieldComponent.ZZ);
    GridKernel.Builder load = GridKernel.over("velocity.seabed", discretization.grid().box());
    List<Expr> outflow = new ArrayList<>();
    for (int i : discretization.grid().spanned()) {
      FieldComponent component = FieldComponent.velocity(i);
      Field dryness =
          coefficients.add(
              "seabed.dry" + i,
              component.stagger(),
              radius,
              cell -> 1 - Occupancy.FLUID.share(cell.intoSolid()));
      dry.put(i, dryness);
      Field velocity = solid.field(component);
      Expr force =
          dryness
              .times(differences.of(tension, i, true))
              .minus(differences.ofProduct(share, tension, i, true));
      load.add(velocity, solid.responses(component, 0).getFirst().coefficient().times(force));
      outflow.add(
          differences
              .ofProduct(dryness, velocity, i, false)
              .minus(share.times(differences.of(velocity, i, false))));
    }
    kernels.addAll(solid.velocityUpdate());
    kernels.add(load.build());
    kernels.addAll(fluid.velocityUpdate());
    kernels.addAll(solid.filters());
    kernels.addAll(fluid.filters());
    kernels.addAll(solid.stressUpdate());
    kernels.addAll(fluid.stressUpdate());
    kernels.add(
        fluid.strained(
            "stress.seabed",
            Map.of(FieldComponent.ZZ, outflow.stream().reduce(Expr::plus).orElseThrow())));
  }

  /** The component of the fluid's own equations that one of these stands for. */
  private static Optional<FieldComponent> inFluid(FieldComponent component) {
    return switch (component) {
      case FLUX_X, FLUX_Y, FLUX_Z -> Optional.of(FieldComponent.velocity(component.axis()));
      case FLUID_STRESS -> Optional.of(FieldComponent.ZZ);
      default -> Optional.empty();
    };
  }

  @Override
  public void sampleModel(FdDiscretization from, Box window, int threads) {
    solid.sampleModel(from.averager(), window, threads);
    fluid.sampleModel(Objects.requireNonNull(from.seabed()).fluid(), window, threads);
  }

  @Override
  public FdCoefficients coefficients() {
    return solid.coefficients();
  }

  @Override
  public int phases() {
    return 1;
  }

  @Override
  public List<Kernel> kernels(int step) {
    return kernels;
  }

  @Override
  public Field field(FieldComponent component, int steps) {
    return inFluid(component).map(fluid::field).orElseGet(() -> solid.field(component));
  }

  @Override
  public List<Response> responses(FieldComponent component, int step) {
    return inFluid(component)
        .map(own -> fluid.responses(own, step))
        .orElseGet(() -> solid.responses(component, step));
  }

  @Override
  public boolean isSecondOrder() {
    return false;
  }

  @Override
  public List<Field> state() {
    return Stream.concat(solid.state().stream(), fluid.state().stream()).toList();
  }

  /** Each side counts by its share. */
  @Override
  public Expr picture(Quantity quantity, int steps) {
    Expr below = solid.picture(quantity, steps);
    if (quantity == Quantity.PRESSURE) {
      return below.plus(fluid.picture(quantity, steps).times(Expr.of(1).minus(share)));
    }
    Field dryness = dry.get(Quantity.VELOCITIES.indexOf(quantity));
    // SH waves stay in the solid.
    return dryness == null
        ? below.times(share)
        : fluid.picture(quantity, steps).plus(below.times(dryness));
  }

  @Override
  public List<Store> energy() {
    return Stream.concat(solid.energy().stream(), fluid.energy().stream()).toList();
  }

  @Override
  public Optional<MaterialView> material() {
    return Optional.empty();
  }
}
