package org.stoneley.tomography.internal.invert;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;
import org.stoneley.tomography.internal.grid.GridRequest;

/**
 * What an inversion is asked for. A number that is NaN is chosen from the data.
 *
 * @param spacing the grid's shortest edges, in degrees
 * @param clusterKm rays this close are merged; 0 merges none
 * @param checkerboard the size of the squares in degrees; 0 runs no test
 * @param backend where the large LSQR's products run, or null for the workers' own threads
 * @param delays a digest of the file of differential times, or nothing
 */
public record InversionSettings(
    int iterations,
    double damping,
    double smoothing,
    double spacing,
    double clusterKm,
    boolean stationTerms,
    boolean eventTerms,
    boolean robust,
    boolean relocate,
    boolean covariance,
    double checkerboard,
    @Nullable String backend,
    GridRequest grid,
    String delays) {

  public InversionSettings {
    require(iterations >= 1 && iterations <= 100, "`iterations` must be from 1 to 100");
    require(
        Double.isNaN(damping) || (damping > 0 && damping < 1e6),
        "`damping` must be above 0 and under a million");
    require(
        Double.isNaN(smoothing) || (smoothing >= 0 && smoothing < 1e6),
        "`smoothing` must be 0 or more, and under a million");
    require(
        Double.isNaN(spacing) || (spacing >= 0.001 && spacing <= 32),
        "`spacing` must be from 0.001 to 32 degrees, which is 0.12 to 3500 km");
    require(
        Double.isNaN(clusterKm) || (clusterKm >= 0 && clusterKm <= 1000),
        "`cluster_km` must be from 0 to 1000");
    require(
        Double.isNaN(checkerboard) || (checkerboard >= 0 && checkerboard <= 90),
        "`checker_size` must be up to 90 degrees");
    require(eventTerms || !relocate, "`relocate` moves origin times, so it needs event terms");
    require(eventTerms || delays.isEmpty(), "`delays` move origin times, so they need event terms");
    require(!grid.radial() || checkerboard == 0, "A `radial` model cannot hold a `checkerboard`");
  }

  private static void require(boolean sound, String rule) {
    if (!sound) {
      throw new BadInputException(rule + ".");
    }
  }

  /** What a resumed run must share with the one that it continues. */
  String essence() {
    return List.of(
            damping,
            smoothing,
            spacing,
            clusterKm,
            stationTerms,
            eventTerms,
            robust,
            relocate,
            covariance)
        + (grid.equals(GridRequest.NONE)
                ? ""
                : List.of(grid.region(), grid.depths(), grid.radial(), grid.paired()))
            .toString()
        + delays;
  }
}
