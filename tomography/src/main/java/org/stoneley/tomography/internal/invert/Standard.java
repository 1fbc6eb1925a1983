package org.stoneley.tomography.internal.invert;

import java.util.stream.IntStream;
import org.stoneley.tomography.internal.locate.Hampel;

/**
 * The test that an inversion's next model must pass: it has to beat the fit of the present model,
 * which this holds. Each model has its own robust weights, so its weighted rms could fall by making
 * outliers of good picks, or by losing their rays. The robust loss is therefore compared too, on
 * one scale and over the same picks.
 *
 * @param errors of each pick of the table, in seconds, or NaN if it has no ray
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Standard(
    State.Misfit misfit,
    double[] residuals,
    double[] errors,
    boolean robust,
    DelayEquations delays) {
  /** A branch may end short of a few stations, but a model that loses more of its rays is worse. */
  private static final double MOST_LOST = 0.02;

  static Standard of(Fit fit, DelayEquations delays, int picks) {
    double spread = fit.system.spread(fit.residuals);
    double[] errors =
        fit.system.data.stream().mapToDouble(datum -> spread * datum.error()).toArray();
    return new Standard(
        fit.misfit(),
        fit.byPick(fit.centred(), picks),
        fit.byPick(errors, picks),
        fit.robust,
        delays);
  }

  /**
   * Another fit's misfit over this one's, by whichever measure favours it less. With delays, it is
   * by the robust loss of picks and delays together.
   */
  double ratio(Fit other, DelayEquations itsDelays) {
    if (other.residuals.length < Math.floor((1 - MOST_LOST) * misfit.picks())) {
      return Double.POSITIVE_INFINITY;
    }
    if (!delays.equations().isEmpty()) {
      return Math.sqrt(
          (loss(other.byPick(other.centred(), errors.length)) + delays.lossOf(itsDelays))
              / (loss(residuals) + delays.lossOf(delays)));
    }
    double ratio =
        Math.max(
            other.misfit().weightedRms() / misfit.weightedRms(),
            Math.sqrt(loss(other.byPick(other.centred(), errors.length)) / loss(residuals)));
    // Two exact fits give 0 / 0.
    return Double.isNaN(ratio) ? 1 : ratio;
  }

  /** A pick that has lost its ray counts as it did before, so that nothing is gained by it. */
  private double loss(double[] others) {
    return IntStream.range(0, errors.length)
        .filter(i -> !Double.isNaN(errors[i]))
        .mapToDouble(i -> (Double.isNaN(others[i]) ? residuals[i] : others[i]) / errors[i])
        .map(r -> robust ? Hampel.loss(r) : r * r / 2)
        .sum();
  }
}
