package org.stoneley.tomography.internal.invert;

import java.util.List;
import java.util.stream.Stream;
import org.stoneley.tomography.internal.picks.PickTable;

/**
 * All that an inversion carries from one iteration to the next: its checkpoint.
 *
 * @param fingerprint of the picks, the starting model and the settings
 * @param scale by which the picks' errors are multiplied
 * @param observed each pick's travel time, less its station's term in the starting model
 * @param positions each event's latitude, longitude and depth, or nothing
 * @param misfits of each model before this one
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record State(
    int version,
    String fingerprint,
    double[] x,
    double[] observed,
    List<double[]> positions,
    double scale,
    Regularisation regularisation,
    List<CrossValidation.Score> sweep,
    double[] startingResiduals,
    List<Misfit> misfits) {
  /** Version 1 chose its regularisation otherwise, and saved models before it had tested them. */
  static final int VERSION = 2;

  /**
   * How well one model fits, in seconds. With event terms, each event's mean is removed.
   *
   * @param rms over all picks with rays, outliers included
   * @param weightedRms with the picks' weights
   */
  public record Misfit(int picks, int clusters, double rms, double weightedRms) {}

  /** Whether each list has the length that it would have, had it been saved whole. */
  boolean fits(Unknowns unknowns, PickTable table) {
    return x.length == unknowns.count()
        && unknowns.events == table.events().size()
        && observed.length == table.picks().size()
        && startingResiduals.length == observed.length
        && positions.size() == unknowns.events
        && positions.stream().allMatch(Hypocentres::isWhole)
        && !misfits.isEmpty();
  }

  /** The starting state, with what its model's fit settles for the whole inversion. */
  State planned(double errorScale, CrossValidation.Choice choice, double[] residuals) {
    return new State(
        version,
        fingerprint,
        x,
        observed,
        positions,
        errorScale,
        choice.regularisation(),
        choice.scores(),
        residuals,
        misfits);
  }

  /** The state one iteration on from this one, whose model had a misfit. */
  State next(Misfit misfit, double[] unknowns, List<double[]> moved) {
    return with(unknowns, moved, Stream.concat(misfits.stream(), Stream.of(misfit)).toList());
  }

  /** This state with its events elsewhere. */
  State moved(double[] unknowns, List<double[]> moved) {
    return with(unknowns, moved, misfits);
  }

  private State with(double[] unknowns, List<double[]> moved, List<Misfit> earlier) {
    return new State(
        version,
        fingerprint,
        unknowns,
        observed,
        moved,
        scale,
        regularisation,
        sweep,
        startingResiduals,
        earlier);
  }

  /** The iterations that are done. */
  int iterations() {
    return misfits.size();
  }
}
