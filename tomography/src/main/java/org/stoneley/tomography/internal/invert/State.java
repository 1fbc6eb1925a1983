package org.stoneley.tomography.internal.invert;

import java.util.List;
import org.stoneley.tomography.internal.picks.PickTable;

/**
 * All that an inversion carries from one iteration to the next: its checkpoint.
 *
 * @param fingerprint of the picks, the starting model and the settings
 * @param scale by which the picks' errors are multiplied
 * @param observed each pick's travel time, less its station's term in the starting model
 * @param positions each event's latitude, longitude and depth, or nothing
 * @param misfits of each model that has been traced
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
    List<Sweep.Score> sweep,
    double[] startingResiduals,
    List<Misfit> misfits) {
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

  /** The iterations that are done. */
  int iterations() {
    return misfits.size();
  }
}
