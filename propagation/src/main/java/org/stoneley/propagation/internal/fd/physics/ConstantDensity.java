package org.stoneley.propagation.internal.fd.physics;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.propagation.internal.fd.grid.FdGrid;
import org.stoneley.propagation.internal.fd.grid.Slab;
import org.stoneley.propagation.internal.fd.grid.Stagger;
import org.stoneley.propagation.internal.fd.grid.Stencil;
import org.stoneley.propagation.internal.fd.physics.FdAbsorbingLayers.Zone;
import org.stoneley.propagation.internal.method.Quantity;

/**
 * A lossless fluid of one density, as {@code σ'' = c² ∇²σ}. Two fields take turns to hold the
 * present, so a step streams three arrays.
 */
public final class ConstantDensity implements FdEquations {
  private final FdGrid grid;
  private final Stencil second;
  private final Stencil first;
  private final FdUnits units;
  private final double density;
  private final FdCoefficients coefficients;

  /** {@code (c dt / h)²}. */
  private final Field courant;

  private final List<Field> state = new ArrayList<>();
  private final List<List<Kernel>> phases = List.of(new ArrayList<>(), new ArrayList<>());

  public ConstantDensity(
      FdDiscretization discretization, Stencil second, double density, Allocator memory) {
    this.second = second;
    this.density = density;
    first = second.firstDerivativeWithin();
    units = discretization.units();
    grid = discretization.grid();
    Box box = grid.box();
    coefficients = new FdCoefficients(grid, discretization.averager(), Occupancy.WHOLE, memory);
    double scale = units.perModulus() * units.perBuoyancy() / density;
    courant = coefficients.add("courant", Stagger.NORMAL, cell -> scale * cell.pModulus());
    state.add(memory.allocate("stress.even", grid.shape(box, second.radius())));
    state.add(memory.allocate("stress.odd", grid.shape(box, second.radius())));
    boolean mirror = grid.axis(2).slabs().getFirst().low() == Slab.End.MIRROR;
    List<Field> images = mirror ? imageWeights(box, memory) : List.of();
    for (int step = 0; step < 2; step++) {
      phases.get(step).add(leapfrog(box, step));
      if (mirror) {
        Expr fromImages = Differences.weighted(images, present(step)::shifted, 1 - second.radius());
        phases
            .get(step)
            .add(
                GridKernel.over("surface", box.with(Axis.Z, 0, second.radius()))
                    .add(present(step + 1), courant.times(fromImages))
                    .build());
      }
    }
    for (Zone zone : discretization.absorbing().zones(grid, margin(second))) {
      absorb(discretization, zone, memory);
    }
  }

  /** How far inside an absorbing layer its memory is felt, in cells. */
  private static int margin(Stencil second) {
    return second.firstDerivativeWithin().radius() - 1;
  }

  private Field present(int steps) {
    return state.get(steps % 2);
  }

  private GridKernel leapfrog(Box box, int step) {
    Field now = present(step);
    Field other = present(step + 1);
    Expr next = now.plus(now).minus(other).plus(courant.times(curvature(now, grid.spannedAxes())));
    return GridKernel.over("pressure", box).set(other, next).build();
  }

  /** The sum of second derivatives. Neighbours of one weight are added before they are weighed. */
  private Expr curvature(Field field, List<Axis> axes) {
    // Summing the rounded weights keeps a uniform field at rest, which long waves depend on.
    double centre = 0;
    for (int m = 0; m < second.radius(); m++) {
      centre -= 2.0 * axes.size() * (float) second.coefficient(m);
    }
    float rounded = (float) centre;
    Expr sum = field.times(rounded > centre ? Math.nextDown(rounded) : rounded);
    for (int m = 0; m < second.radius(); m++) {
      int offset = m + 1;
      Expr ring =
          axes.stream()
              .map(axis -> field.shifted(axis, -offset).plus(field.shifted(axis, offset)))
              .reduce(Expr::plus)
              .orElseThrow();
      sum = sum.plus(ring.times(second.coefficient(m)));
    }
    return sum;
  }

  /** What the stencil would read above a free surface, where cell -1 - k is minus cell k. */
  private List<Field> imageWeights(Box box, Allocator memory) {
    List<Field> weights = new ArrayList<>();
    int radius = second.radius();
    for (int tap = 1 - radius; tap < radius; tap++) {
      int offset = tap;
      weights.add(
          memory.profile(
              "image" + weights.size(),
              box,
              2,
              k ->
                  k + offset < 0 || 2 * k + offset >= radius
                      ? 0
                      : -second.coefficient(2 * k + offset)));
    }
    return weights;
  }

  /** Each of the two derivatives across the layer has its own memory. */
  private void absorb(FdDiscretization discretization, Zone zone, Allocator memory) {
    Cpml atFaces = Cpml.of(discretization, zone, true, memory);
    Cpml atCentres = Cpml.of(discretization, zone, false, memory);
    Field psi = memory.allocate(zone.name() + ".first", grid.shape(zone.box(), first.radius()));
    Field zeta = memory.allocate(zone.name() + ".second", grid.shape(zone.box(), 0));
    state.addAll(List.of(psi, zeta));
    int axis = zone.axis();
    for (int step = 0; step < 2; step++) {
      Field now = present(step);
      Expr slope = Differences.even(first, now::shifted, axis, true);
      Expr stretch = Differences.even(first, psi::shifted, axis, false);
      Expr bend = curvature(now, List.of(FdGrid.AXES.get(axis))).plus(stretch);
      Expr nextZeta = atCentres.next(zeta, bend);
      // Slopes go first, so that a back end can fuse the rest with the main kernel.
      phases
          .get(step)
          .addFirst(
              GridKernel.over("slope." + zone.name(), zone.box())
                  .set(psi, atFaces.next(psi, slope))
                  .build());
      phases
          .get(step)
          .add(
              GridKernel.over("pressure." + zone.name(), zone.box())
                  .set(zeta, nextZeta)
                  .add(present(step + 1), courant.times(stretch.plus(nextZeta)))
                  .build());
    }
  }

  @Override
  public void sampleModel(FdDiscretization from, Box window, int threads) {
    coefficients.fill(from.averager(), window, threads);
  }

  @Override
  public FdCoefficients coefficients() {
    return coefficients;
  }

  @Override
  public int phases() {
    return 2;
  }

  @Override
  public List<Kernel> kernels(int step) {
    return phases.get(step % 2);
  }

  @Override
  public Field field(FieldComponent component, int steps) {
    return present(steps);
  }

  @Override
  public List<Response> responses(FieldComponent component, int step) {
    double factor = units.step() * density / units.perBuoyancy();
    return List.of(new Response(present(step + 1), courant, factor));
  }

  @Override
  public Expr picture(Quantity quantity, int steps) {
    return present(steps).times(-1);
  }

  @Override
  public List<Store> energy() {
    return List.of(new Store(present(0), courant));
  }

  @Override
  public boolean isSecondOrder() {
    return true;
  }

  @Override
  public List<Field> state() {
    return state;
  }

  @Override
  public Optional<MaterialView> material() {
    double cellsAStep = units.spacing() / units.step();
    return Optional.of(
        new MaterialView(
            List.of(courant),
            (quantity, values) ->
                quantity == Quantity.VP
                    ? Math.sqrt(values[0]) * cellsAStep
                    : quantity == Quantity.DENSITY ? density : 0));
  }
}
