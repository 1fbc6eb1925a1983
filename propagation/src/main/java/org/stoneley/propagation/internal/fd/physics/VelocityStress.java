package org.stoneley.propagation.internal.fd.physics;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.propagation.internal.fd.grid.FdGrid;
import org.stoneley.propagation.internal.fd.grid.Stagger;
import org.stoneley.propagation.internal.fd.medium.Averager;
import org.stoneley.propagation.internal.fd.physics.Rheology.Moduli;
import org.stoneley.propagation.internal.method.Quantity;

/**
 * The velocity-stress equations on a staggered grid (Virieux 1986):
 *
 * <pre>
 * ρ ∂v/∂t = ∇·σ
 *   ∂σ/∂t = λ (∇·v) I + μ (∇v + ∇vᵀ)
 * </pre>
 *
 * <p>There are nine fields where there is a solid. Where all is fluid, μ = 0 and σ = -p I, which
 * leaves four. Step n takes velocity to time n + 1/2 and stress to n + 1. {@link Rheology} adds
 * attenuation.
 *
 * <p>In 2D every term with ∂/∂y falls away. That leaves five fields of P-SV waves, three more of SH
 * waves if a source makes them, or three in all in a fluid.
 */
public final class VelocityStress implements FdEquations {
  /** How far inside an absorbing layer its filter is felt, in cells. */
  public static final int MARGIN = SupergridFilter.MARGIN;

  private final boolean elastic;
  private final FdUnits units;
  private final Box box;

  /** The axes of the derivatives, and those of the velocities. */
  private final List<Integer> spanned;

  private final List<Integer> motion;
  private final Allocator memory;
  private final FdCoefficients coefficients;
  private final Rheology rheology;
  private final Differences differences;
  private final List<Expr> buoyancy;
  private final List<FieldComponent> stresses;
  private final Map<FieldComponent, Field> fields = new EnumMap<>(FieldComponent.class);

  /** Each stress's memory variable for each mechanism. */
  private final Map<FieldComponent, List<Field>> memories = new EnumMap<>(FieldComponent.class);

  private final List<Field> state = new ArrayList<>();
  private final @Nullable TiltCoupling tilt;
  private final SupergridFilter supergrid;
  private final List<Kernel> velocityUpdate = new ArrayList<>();
  private final List<Kernel> stressUpdate = new ArrayList<>();

  public VelocityStress(FdDiscretization discretization, boolean elastic, Allocator memory) {
    this(
        discretization,
        discretization.averager(),
        elastic,
        Occupancy.WHOLE,
        new Differences(discretization.grid(), memory),
        memory);
  }

  VelocityStress(
      FdDiscretization discretization,
      Averager averager,
      boolean elastic,
      Occupancy occupancy,
      Differences differences,
      Allocator memory) {
    this.elastic = elastic;
    this.memory = memory;
    this.differences = differences;
    units = discretization.units();
    FdGrid grid = discretization.grid();
    box = grid.box();
    coefficients = new FdCoefficients(grid, averager, occupancy, memory);
    rheology = new Rheology(coefficients, discretization.relaxation(), units, elastic);
    spanned = grid.spanned();
    motion = elastic ? discretization.motion() : spanned;
    Shape volume = grid.shape(box, grid.stencil().radius());
    stresses = elastic ? FieldComponent.stresses(motion, spanned) : List.of(FieldComponent.ZZ);
    buoyancy = coefficients.buoyancy(units.perBuoyancy());
    for (int axis : motion) {
      FieldComponent velocity = FieldComponent.velocity(axis);
      fields.put(velocity, stateField(name(velocity), volume));
    }
    for (FieldComponent stress : stresses) {
      fields.put(stress, stateField(name(stress), volume));
      List<Field> own = new ArrayList<>();
      for (int l = 0; l < rheology.defects().size(); l++) {
        own.add(stateField(name(stress) + ".memory" + l, grid.shape(box, 0)));
      }
      memories.put(stress, own);
    }
    tilt =
        averager.symmetry() == Averager.Symmetry.TILTED
            ? new TiltCoupling(grid, stresses, coefficients, averager.varies(), memory)
            : null;
    supergrid =
        new SupergridFilter(
            discretization, motion.stream().map(this::motion).toList(), differences, memory);
    velocityUpdate.add(velocity());
    stressUpdate.add(stress());
    if (tilt != null) {
      velocityUpdate.addFirst(tilt.trueStresses(this::field));
      stressUpdate.add(strained("stress.tilt", tilt.addedStrains()));
    }
  }

  private static String name(FieldComponent component) {
    return (component.isVelocity() ? "" : "s") + component.name().toLowerCase(Locale.ROOT);
  }

  private Field stateField(String name, Shape shape) {
    state.add(memory.allocate(name, shape));
    return state.getLast();
  }

  Field field(FieldComponent component) {
    return Objects.requireNonNull(
        fields.get(elastic || component.isVelocity() ? component : FieldComponent.ZZ));
  }

  private List<Field> memoriesOf(FieldComponent stress) {
    return memories.getOrDefault(stress, List.of());
  }

  /** ∂σij/∂xj, at the points of velocity i. */
  private Expr traction(int i, int j) {
    FieldComponent stress = FieldComponent.stress(i, j);
    return differences.of(tilted(stress).orElse(field(stress)), j, i == j);
  }

  private Optional<Field> tilted(FieldComponent stress) {
    return tilt == null ? Optional.empty() : tilt.scratch(stress);
  }

  private SupergridFilter.Motion motion(int i) {
    List<@Nullable Field> moduli = new ArrayList<>();
    for (int j = 0; j < 3; j++) {
      FieldComponent stress = FieldComponent.stress(i, j);
      moduli.add(
          spanned.contains(j) && (elastic || i == j)
              ? modulus(rheology.instant(), stress, stress)
              : null);
    }
    return new SupergridFilter.Motion(
        i, field(FieldComponent.velocity(i)), buoyancy.get(i), moduli);
  }

  /** ∂vi/∂xj, at the points of stress ij. */
  private Expr gradient(int i, int j) {
    return differences.of(field(FieldComponent.velocity(i)), j, i != j);
  }

  private GridKernel velocity() {
    GridKernel.Builder kernel = GridKernel.over("velocity", box);
    for (int i : motion) {
      Expr force =
          elastic
              ? spanned.stream().<Expr>map(j -> traction(i, j)).reduce(Expr::plus).orElseThrow()
              : traction(i, i);
      kernel.add(field(FieldComponent.velocity(i)), buoyancy.get(i).times(force));
    }
    return kernel.build();
  }

  private GridKernel stress() {
    Map<FieldComponent, Expr> strain = new EnumMap<>(FieldComponent.class);
    for (int i : motion) {
      for (int j : spanned) {
        if (elastic || i == j) {
          strain.merge(
              elastic ? FieldComponent.stress(i, j) : FieldComponent.ZZ,
              gradient(i, j),
              Expr::plus);
        }
      }
    }
    GridKernel.Builder kernel = GridKernel.over("stress", box);
    for (FieldComponent stress : stresses) {
      Expr next = answer(field(stress), rheology.instant(), stress, strain);
      for (int l = 0; l < rheology.defects().size(); l++) {
        Field s = memoriesOf(stress).get(l);
        next = next.minus(s);
        kernel.set(
            s, answer(s.times(rheology.decay(l)), rheology.defects().get(l), stress, strain));
      }
      kernel.set(field(stress), next);
      tilted(stress)
          .ifPresent(kept -> kernel.set(kept, Objects.requireNonNull(strain.get(stress))));
    }
    return kernel.build();
  }

  /** Adds the stress from some strains. One order of terms keeps a fluid's stresses equal. */
  private static Expr answer(
      Expr sum, Moduli moduli, FieldComponent stress, Map<FieldComponent, Expr> strain) {
    for (Map.Entry<FieldComponent, Expr> term : strain.entrySet()) {
      if (term.getKey().stagger() == stress.stagger()) {
        sum = sum.plus(modulus(moduli, stress, term.getKey()).times(term.getValue()));
      }
    }
    return sum;
  }

  private static Field modulus(Moduli moduli, FieldComponent stress, FieldComponent strain) {
    return stress.stagger() == Stagger.NORMAL
        ? moduli.normal(stress.axis(), strain.axis())
        : moduli.shear().get(stress.axis());
  }

  /** Adds what some more strain gives, after the stress update. */
  GridKernel strained(String name, Map<FieldComponent, Expr> strain) {
    Map<Field, Expr> sums = new LinkedHashMap<>();
    strain.forEach((part, value) -> {
      for (Response response : responses(part, 0)) {
        Expr sum = sums.getOrDefault(response.target(), response.target());
        sums.put(response.target(), sum.plus(response.coefficient().times(value)));
      }
    });
    GridKernel.Builder kernel = GridKernel.over(name, box);
    sums.forEach(kernel::set);
    return kernel.build();
  }

  @Override
  public FdCoefficients coefficients() {
    return coefficients;
  }

  /** The kernels of the first half of a step, without the absorbing layers'. */
  List<Kernel> velocityUpdate() {
    return velocityUpdate;
  }

  List<Kernel> filters() {
    return supergrid.kernels();
  }

  List<Kernel> stressUpdate() {
    return stressUpdate;
  }

  @Override
  public List<Response> responses(FieldComponent component, int step) {
    if (component.isVelocity()) {
      return List.of(new Response(field(component), buoyancy.get(component.axis()), 1));
    }
    List<Response> responses = new ArrayList<>();
    for (FieldComponent stress : stresses) {
      if (stress.stagger() == component.stagger()) {
        responses.add(
            new Response(field(stress), modulus(rheology.instant(), stress, component), 1));
        for (int l = 0; l < rheology.defects().size(); l++) {
          Field defect = modulus(rheology.defects().get(l), stress, component);
          responses.add(new Response(memoriesOf(stress).get(l), defect, 1));
        }
      }
    }
    return responses;
  }

  @Override
  public void sampleModel(FdDiscretization from, Box window, int threads) {
    sampleModel(from.averager(), window, threads);
  }

  void sampleModel(Averager from, Box window, int threads) {
    coefficients.fill(from, window, threads);
    supergrid.fill(window);
  }

  @Override
  public int phases() {
    return 1;
  }

  @Override
  public List<Kernel> kernels(int step) {
    return Stream.of(velocityUpdate, filters(), stressUpdate).flatMap(List::stream).toList();
  }

  @Override
  public Field field(FieldComponent component, int steps) {
    return field(component);
  }

  @Override
  public boolean isSecondOrder() {
    return false;
  }

  @Override
  public List<Field> state() {
    return state;
  }

  @Override
  public Expr picture(Quantity quantity, int steps) {
    if (quantity != Quantity.PRESSURE) {
      return field(FieldComponent.velocity(Quantity.VELOCITIES.indexOf(quantity)));
    }
    return elastic
        ? spanned.stream()
            .<Expr>map(i -> field(FieldComponent.stress(i, i)))
            .reduce(Expr::plus)
            .orElseThrow()
            .times(-1.0 / spanned.size())
        : field(FieldComponent.ZZ).times(-1);
  }

  @Override
  public List<Store> energy() {
    return motion.stream()
        .map(i -> new Store(field(FieldComponent.velocity(i)), buoyancy.get(i)))
        .toList();
  }

  @Override
  public Optional<MaterialView> material() {
    List<Moduli> all = new ArrayList<>(rheology.defects());
    all.addFirst(rheology.instant());
    List<Expr> read = new ArrayList<>(List.of(buoyancy.getFirst()));
    for (Moduli moduli : all) {
      read.add(moduli.normal(2, 2));
      read.add(elastic ? moduli.shear().get(2) : moduli.normal(2, 2));
    }
    return Optional.of(
        new MaterialView(
            read,
            (quantity, values) -> {
              double density = units.perBuoyancy() / values[0];
              int at = quantity == Quantity.VP ? 1 : 2;
              double modulus = values[at];
              for (int l = 0; l < rheology.defects().size(); l++) {
                modulus += rheology.towardsReference(l) * values[at + 2 * (l + 1)];
              }
              double speed = Math.sqrt(modulus / units.perModulus() / density);
              return quantity == Quantity.DENSITY ? density : elastic || at == 1 ? speed : 0;
            }));
  }
}
