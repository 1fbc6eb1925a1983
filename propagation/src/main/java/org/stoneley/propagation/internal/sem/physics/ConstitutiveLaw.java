package org.stoneley.propagation.internal.sem.physics;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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

  /** The components of strain that the motion can have, in Voigt's order. 2D lacks some. */
  private final List<Integer> strained;

  ConstitutiveLaw(SemDiscretization discretization, ElementKind kind, Constants constants) {
    this.discretization = discretization;
    this.kind = kind;
    mechanisms = kind.lossy() ? discretization.relaxation().mechanisms() : 0;
    instant = kind.fluid() ? 1 : kind.anisotropic() ? 21 : 2;
    strained =
        discretization.motion().stream()
            .flatMap(c -> discretization.basis().axes().stream().map(d -> Voigt.index(c, d)))
            .distinct()
            .sorted()
            .toList();
    entries =
        constants.add(
            kind.uniform() ? Constants.NOWHERE : Constants.EVERYWHERE, instant + 2 * mechanisms);
  }

  List<Constants.Entry> entries() {
    return entries;
  }

  /** How many values a node remembers. */
  int memories() {
    return strained.size() * mechanisms;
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

  /** Both are by the axis of a component, and then by that of a derivative. */
  Expr[][] stress(Expr[][] gradient, ElementArray row, Memory.Step step) {
    List<Integer> axes = discretization.basis().axes();
    Expr[][] tensor = new Expr[3][3];
    if (kind.fluid()) {
      axes.forEach(d -> tensor[0][d] = entries.getFirst().in(row).times(gradient[0][d]));
      return tensor;
    }
    Map<Integer, Expr> strain = new TreeMap<>();
    for (int c : discretization.motion()) {
      axes.forEach(d -> strain.merge(Voigt.index(c, d), gradient[c][d], Expr::plus));
    }
    Expr[] stress = kind.anisotropic() ? general(strain, row) : isotropic(strain, row, 0);
    for (int l = 0; l < mechanisms; l++) {
      Expr[] gain = isotropic(strain, row, instant + 2 * l);
      Expr keep = Expr.of(discretization.mechanism(l).keep());
      strained.forEach(n -> stress[n] = stress[n].minus(step.remember(keep, gain[n])));
    }
    for (int c : discretization.motion()) {
      axes.forEach(d -> tensor[c][d] = stress[Voigt.index(c, d)]);
    }
    return tensor;
  }

  private Expr[] isotropic(Map<Integer, Expr> strain, ElementArray row, int first) {
    Expr dilatation =
        discretization.basis().axes().stream().map(strain::get).reduce(Expr::plus).orElseThrow();
    Expr volumetric = entries.get(first).in(row).times(dilatation);
    Expr mu = entries.get(first + 1).in(row);
    Expr[] stress = new Expr[6];
    strain.forEach(
        (n, own) -> stress[n] = n < 3 ? volumetric.plus(mu.plus(mu).times(own)) : mu.times(own));
    return stress;
  }

  private Expr[] general(Map<Integer, Expr> strain, ElementArray row) {
    Expr[] stress = new Expr[6];
    for (int i : strained) {
      stress[i] =
          strain.entrySet().stream()
              .map(j -> entries.get(Voigt.upper(i, j.getKey())).in(row).times(j.getValue()))
              .reduce(Expr::plus)
              .orElseThrow();
    }
    return stress;
  }
}
