package org.stoneley.propagation.internal.sem.physics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.kernel.ElementArray;
import org.stoneley.compute.internal.kernel.Expr;

/**
 * Gravity in a solid, in Cowling's approximation. With Φ the planet's potential, it adds the energy
 * {@code ρ (u·∇∇Φ·u + ∇Φ·(u·∇u - u ∇·u)) / 2} (Dahlen and Tromp 1998, section 4.3).
 */
final class CowlingGravityTerm {
  private final SemDiscretization discretization;
  private final Gravity gravity;

  /** The root of the node's volume; q = ρ ∇Φ / 2; and a and b in {@code ρ ∇∇Φ = a + b q q}. */
  private final List<Constants.Entry> entries;

  CowlingGravityTerm(SemDiscretization discretization, Gravity gravity, Constants constants) {
    this.discretization = discretization;
    this.gravity = gravity;
    entries = constants.add(Constants.EVERYWHERE, 6);
  }

  List<Constants.Entry> entries() {
    return entries;
  }

  /** The value of each entry at a node of some volume, in the kernel's units. */
  double[] values(Vec3 position, double density, double volume) {
    double scale = density * discretization.length() / discretization.modulus();
    Vec3 q = gravity.at(position).times(scale / 2);
    boolean central = position.length() < 1e-3 * discretization.length();
    return new double[] {
      Math.sqrt(volume),
      q.x(),
      q.y(),
      q.z(),
      scale * discretization.length() * gravity.ratio(position),
      central ? 0 : scale * discretization.length() * gravity.excess(position, density) / q.dot(q)
    };
  }

  /** Adds to a stress, and returns the force on the node itself. */
  List<Expr> apply(List<Expr> motion, Expr[][] gradient, Expr[][] stress, ElementArray row) {
    List<Expr> values = entries.stream().map(entry -> entry.in(row)).toList();
    Expr root = values.getFirst();
    List<Expr> q = values.subList(1, 4);
    List<Expr> u = motion.stream().map(root::times).toList();
    Expr rise = dot(q, u::get);
    Expr divergence = Expr.sum(gradient[0][0], gradient[1][1], gradient[2][2]);
    List<Expr> force = new ArrayList<>();
    for (int axis = 0; axis < 3; axis++) {
      int c = axis;
      Arrays.setAll(stress[c], d -> stress[c][d].plus(q.get(c).times(u.get(d))));
      stress[c][c] = stress[c][c].minus(rise);
      Expr pull = dot(q, i -> gradient[i][c]).plus(values.get(4).times(u.get(c)));
      force.add(
          root.times(q.get(c).times(divergence.minus(values.get(5).times(rise))).minus(pull)));
    }
    return force;
  }

  private static Expr dot(List<Expr> vector, IntFunction<Expr> other) {
    return IntStream.range(0, 3)
        .mapToObj(i -> vector.get(i).times(other.apply(i)))
        .reduce(Expr::plus)
        .orElseThrow();
  }
}
