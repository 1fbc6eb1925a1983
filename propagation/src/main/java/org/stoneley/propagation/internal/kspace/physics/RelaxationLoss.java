package org.stoneley.propagation.internal.kspace.physics;

import java.util.List;
import org.stoneley.compute.internal.kernel.Expr;

/**
 * Absorption by relaxation mechanisms, which is causal and local in space. The bulk modulus over
 * {@code ρc²} is {@code 1 + w₀ + Σ w s / (s + rate)}, where s is the Laplace variable.
 *
 * @param share each point's loss tangent over the model's largest, from 0 to 1
 * @param relaxed w₀
 */
public record RelaxationLoss(GridValues share, Weight relaxed, List<Mechanism> mechanisms)
    implements KSpaceMedium.Absorption {

  /** A weight, as a quadratic in the share that is 0 where there is no loss. */
  public record Weight(double linear, double quadratic) {
    Expr at(Expr share) {
      return share.times(share.times(quadratic).plus(Expr.of(linear)));
    }
  }

  /** The rate is in radians a second. */
  public record Mechanism(double rate, Weight weight) {}
}
