package org.stoneley.propagation.internal.sem.physics;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.ElementArray.Scratch;
import org.stoneley.compute.internal.kernel.ElementArray.Stored;
import org.stoneley.compute.internal.kernel.ElementArray.Table;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Phase;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.internal.sem.mesh.ElementGeometry;
import org.stoneley.propagation.internal.sem.mesh.GllBasis;
import org.stoneley.propagation.internal.sem.mesh.HexMesh;
import org.stoneley.propagation.internal.sem.mesh.Jacobian;

/**
 * The forces {@code -K u} of one kind of element, in the weak form (Komatitsch and Tromp 1999). For
 * the basis function w of each node, the force is {@code -∫ ∇w : C : ∇u dV} in a solid, and {@code
 * -∫ ∇w·∇φ / ρ dV} in a fluid, by GLL quadrature.
 *
 * <p>The first phase finds the stress at each node and maps it to the reference cube. The second
 * applies the transposed derivative matrices. The stored inverse Jacobian is scaled by the square
 * root of the node's quadrature volume, so that its two uses together give the quadrature weight.
 */
public final class Stiffness {
  private static final List<Axis> AXES = List.of(Axis.values());

  private final SemDiscretization discretization;
  private final ElementKind kind;
  private final GllBasis basis;
  private final Constants constants;
  private final ConstitutiveLaw law;
  private final @Nullable CowlingGravityTerm weight;

  /** ∂ξa/∂xd at 3 a + d, where the form has one. */
  private final Constants.@Nullable Entry[] metric = new Constants.Entry[9];

  private final @Nullable SupergridDamping damping;

  public Stiffness(SemDiscretization discretization, ElementKind kind) {
    this.discretization = discretization;
    this.kind = kind;
    basis = discretization.basis();
    constants = new Constants(basis.size(0), basis.size(1), basis.size(2));
    for (int n = 0; n < 9; n++) {
      if (kind.form().couples(n / 3, n % 3) && basis.varies(n / 3) && basis.varies(n % 3)) {
        metric[n] = constants.add(isBrick() ? Constants.NOWHERE : Constants.EVERYWHERE);
      }
    }
    law = new ConstitutiveLaw(discretization, kind, constants);
    Gravity gravity = discretization.gravity();
    weight =
        gravity == null || kind.fluid()
            ? null
            : new CowlingGravityTerm(discretization, gravity, constants);
    damping = kind.stretched() == 0 ? null : new SupergridDamping(discretization, kind, constants);
  }

  /** The length of an element's row of coefficients. */
  public int constants() {
    return constants.size();
  }

  /** How many values a node carries from step to step. */
  public int memories() {
    return law.memories() + (damping == null ? 0 : discretization.components(kind.fluid()).size());
  }

  /** An element's row of coefficients. */
  public float[] row(int element, ElementGeometry geometry, Material[] materials) {
    float[] row = new float[constants()];
    for (int node = 0; node < (isBrick() ? 1 : basis.nodes()); node++) {
      putShape(row, node, geometry, materials[node]);
    }
    for (int node = 0; node < (kind.uniform() ? 1 : basis.nodes()); node++) {
      put(row, law.entries(), node, law.values(materials[node]));
    }
    if (damping != null) {
      damping.put(row, element, geometry, materials);
    }
    return row;
  }

  /** Adds the forces of a batch of elements to fields of points, given those of their motion. */
  public ElementKernel kernel(Batch batch, List<Field> motion, List<Field> force) {
    int n = basis.size();
    Phase nodes = Phase.over(n, basis.size(1), n);
    List<Integer> components = discretization.components(kind.fluid());
    Stored row = batch.constants(constants());
    Memory memory = batch.memory();
    Memory.Step stresses = memory.new Step(nodes);
    Memory.Step forces = memory.new Step(nodes);
    Table derivative = table(n * n, at -> basis.derivative(at % n, at / n));
    Table spread = table(n * n, at -> -basis.derivative(at / n, at % n));
    Expr root = nodes.at(table(basis.nodes(), node -> Math.sqrt(basis.volume(node))));
    Map<Integer, Expr> slopes = new TreeMap<>();
    for (int at = 0; at < metric.length; at++) {
      Constants.Entry entry = metric[at];
      if (entry != null) {
        slopes.put(at, isBrick() ? entry.in(row).times(root) : entry.in(row));
      }
    }
    List<Scratch> u = motion.stream().map(_ -> new Scratch(nodes.nodes())).toList();
    Expr[][] gradient = new Expr[3][3];
    for (int c = 0; c < u.size(); c++) {
      Scratch own = u.get(c);
      Expr[] reference = new Expr[3];
      basis.axes().forEach(a -> reference[a] = nodes.contract(derivative, own, AXES.get(a)));
      for (int d : basis.axes()) {
        gradient[components.get(c)][d] = sum(slopes, at -> at % 3 == d, at -> reference[at / 3]);
      }
    }
    Expr[][] stress = law.stress(gradient, row, stresses);
    List<Expr> pull =
        weight == null
            ? List.of()
            : weight.apply(u.stream().<Expr>map(nodes::at).toList(), gradient, stress, row);
    List<Expr> damped = damping == null ? List.of() : damping.forces(u, row, nodes, stresses);
    for (int c = 0; c < u.size(); c++) {
      Expr[] traction = stress[components.get(c)];
      List<Expr> divergence = new ArrayList<>();
      if (!pull.isEmpty()) {
        Scratch own = new Scratch(nodes.nodes());
        stresses.set(own, pull.get(c));
        divergence.add(nodes.at(own));
      }
      for (int a : basis.axes()) {
        Scratch flux = new Scratch(nodes.nodes());
        stresses.set(flux, sum(slopes, at -> at / 3 == a, at -> traction[at % 3]));
        divergence.add(nodes.contract(spread, flux, AXES.get(a)));
      }
      if (!damped.isEmpty()) {
        divergence.add(damped.get(c));
      }
      // The motion is no longer needed, so its scratch takes the result.
      forces.set(u.get(c), divergence.stream().reduce(Expr::plus).orElseThrow());
    }
    return new ElementKernel(
        kind.fluid() ? "fluid stiffness" : "stiffness",
        batch.colours(),
        batch.links(motion, u),
        List.of(stresses.phase(), forces.phase()),
        batch.links(force, u));
  }

  private void putShape(float[] row, int node, ElementGeometry geometry, Material material) {
    Jacobian frame = geometry.frame(node);
    double jacobian = frame.jacobian();
    double volume = jacobian / discretization.volume() * (isBrick() ? 1 : basis.volume(node));
    double scale = Math.sqrt(volume) * discretization.length() / jacobian;
    for (int a = 0; a < 3; a++) {
      Vec3 area = frame.area(a);
      for (int d = 0; d < 3; d++) {
        Constants.Entry entry = metric[3 * a + d];
        if (entry != null) {
          row[entry.first() + node] = (float) (scale * area.get(d));
        }
      }
    }
    if (weight != null) {
      Vec3 position = geometry.position(node);
      put(row, weight.entries(), node, weight.values(position, material.density(), volume));
    }
  }

  private static void put(float[] row, List<Constants.Entry> entries, int node, double[] values) {
    for (int m = 0; m < values.length; m++) {
      row[entries.get(m).first() + node] = (float) values[m];
    }
  }

  /** Some entries of the metric, each times a factor. */
  private static Expr sum(
      Map<Integer, Expr> slopes, IntPredicate chosen, IntFunction<Expr> factor) {
    return slopes.entrySet().stream()
        .filter(entry -> chosen.test(entry.getKey()))
        .map(entry -> factor.apply(entry.getKey()).times(entry.getValue()))
        .reduce(Expr::plus)
        .orElseThrow();
  }

  private boolean isBrick() {
    return kind.form() == HexMesh.Form.BRICK;
  }

  private static Table table(int size, IntToDoubleFunction value) {
    float[] values = new float[size];
    for (int at = 0; at < size; at++) {
      values[at] = (float) value.applyAsDouble(at);
    }
    return new Table(values);
  }
}
