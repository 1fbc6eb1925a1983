package org.stoneley.propagation.internal.sem.physics;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.compute.internal.kernel.ElementArray;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.earth.internal.Anisotropy;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.internal.sem.mesh.Voigt;

/**
 * Stress from strain at a node: Hooke's law, less the memory of each relaxation mechanism. In a
 * fluid it is velocity from the gradient of the potential.
 *
 * <p>Loss acts on the isotropic part of a solid: {@code qp} on {@code λ + 2μ}, and {@code qs} on μ.
 */
final class ConstitutiveLaw {
  private final SemDiscretization discretization;
  private final ElementKind kind;
  private final int mechanisms;

  /** Buoyancy, or λ and μ, or 21 constants. Then λ and μ of each mechanism. */
  private final List<Constants.Entry> entries;

  private final int instant;

  ConstitutiveLaw(SemDiscretization discretization, ElementKind kind, Constants constants) {
    this.discretization = discretization;
    this.kind = kind;
    mechanisms = kind.lossy() ? discretization.relaxation().mechanisms() : 0;
    instant = kind.fluid() ? 1 : kind.anisotropic() ? 21 : 2;
    entries =
        constants.add(
            kind.uniform() ? Constants.NOWHERE : Constants.EVERYWHERE, instant + 2 * mechanisms);
  }

  List<Constants.Entry> entries() {
    return entries;
  }

  /** How many values a node remembers. */
  int memories() {
    return 6 * mechanisms;
  }

  /** The value of each entry for a material. */
  double[] values(Material material) {
    double[] values = new double[entries.size()];
    if (kind.fluid()) {
      values[0] = discretization.buoyancy(material);
      return values;
    }
    double p = material.density() * material.vp() * material.vp() / discretization.modulus();
    double s = material.density() * material.vs() * material.vs() / discretization.modulus();
    double mu = s * discretization.instant(1 / material.qs());
    double lambda = p * discretization.instant(1 / material.qp()) - 2 * mu;
    values[0] = lambda;
    values[1] = mu;
    Anisotropy anisotropy = material.anisotropy();
    for (int i = 0; i < 6 && kind.anisotropic(); i++) {
      for (int j = i; j < 6; j++) {
        double excess =
            anisotropy == null
                ? 0
                : anisotropy.c(i, j) / discretization.modulus()
                    - Voigt.isotropic(i, j, p - 2 * s, s);
        values[Voigt.upper(i, j)] = Voigt.isotropic(i, j, lambda, mu) + excess;
      }
    }
    for (int l = 0; l < mechanisms; l++) {
      double rigidity = s * discretization.delayed(l, 1 / material.qs());
      values[instant + 2 * l] = p * discretization.delayed(l, 1 / material.qp()) - 2 * rigidity;
      values[instant + 2 * l + 1] = rigidity;
    }
    return values;
  }

  /** Both are by component, then by axis. */
  Expr[][] stress(Expr[][] gradient, ElementArray row, Memory.Step step) {
    if (kind.fluid()) {
      Expr buoyancy = entries.getFirst().in(row);
      return new Expr[][] {Stream.of(gradient[0]).map(buoyancy::times).toArray(Expr[]::new)};
    }
    Expr[] strain = new Expr[6];
    for (int c = 0; c < 3; c++) {
      for (int d = c; d < 3; d++) {
        strain[Voigt.index(c, d)] = c == d ? gradient[c][c] : gradient[c][d].plus(gradient[d][c]);
      }
    }
    Expr[] stress = kind.anisotropic() ? general(strain, row) : isotropic(strain, row, 0);
    for (int l = 0; l < mechanisms; l++) {
      Expr[] gain = isotropic(strain, row, instant + 2 * l);
      Expr keep = Expr.of(discretization.mechanism(l).keep());
      Arrays.setAll(stress, n -> stress[n].minus(step.remember(keep, gain[n])));
    }
    Expr[][] tensor = new Expr[3][3];
    for (int c = 0; c < 3; c++) {
      for (int d = 0; d < 3; d++) {
        tensor[c][d] = stress[Voigt.index(c, d)];
      }
    }
    return tensor;
  }

  private Expr[] isotropic(Expr[] strain, ElementArray row, int first) {
    Expr volumetric = entries.get(first).in(row).times(Expr.sum(strain[0], strain[1], strain[2]));
    Expr mu = entries.get(first + 1).in(row);
    Expr[] stress = new Expr[6];
    Arrays.setAll(
        stress, n -> n < 3 ? volumetric.plus(mu.plus(mu).times(strain[n])) : mu.times(strain[n]));
    return stress;
  }

  private Expr[] general(Expr[] strain, ElementArray row) {
    Expr[] stress = new Expr[6];
    Arrays.setAll(
        stress,
        i ->
            IntStream.range(0, 6)
                .mapToObj(j -> entries.get(Voigt.upper(i, j)).in(row).times(strain[j]))
                .reduce(Expr::plus)
                .orElseThrow());
    return stress;
  }
}
