package org.stoneley.imaging.internal.model;

import org.stoneley.earth.RegularGrid;
import org.stoneley.propagation.Domain;

/**
 * Turns a migration's relative change of speed into an image. That change has a step's shape at a
 * reflector, so its derivative along z has a peak there, which is positive where impedance rises
 * downward. Waves that run along with each other, as diving waves do, leave a haze of long
 * wavelengths, which is filtered out. Both filters are symmetric, and move no reflector.
 *
 * @param interior 1 at the samples that stand for themselves alone
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Reflectivity(RegularGrid grid, float[] interior) {
  /** The smoothing that hides the solver's cells, over their spacing. */
  private static final double CELLS = 0.35;

  /** What is smoother than this share of a wavelength is haze. */
  private static final double HAZE = 0.25;

  /** The samples on the domain's edge also fill the absorbing layers, so they are left out. */
  public static Reflectivity of(RegularGrid grid, Domain domain, float[] unknown) {
    float[] inside =
        grid.sample(at ->
            domain.axes().stream()
                    .allMatch(a ->
                        Math.min(at.get(a) - domain.low().get(a), domain.high().get(a) - at.get(a))
                            > 0.999 * grid.spacing().get(a))
                ? 1
                : 0);
    return new Reflectivity(grid, GridArrays.times(inside, unknown));
  }

  /**
   * The image of a relative change of speed.
   *
   * @param spacing that of the solver's grid
   * @param wavelength a typical one, in metres
   */
  public float[] image(float[] change, double spacing, double wavelength) {
    float[] smooth =
        new GridSmoothing(grid, CELLS * spacing, CELLS * spacing).mean(change, interior);
    float[] slope =
        GridArrays.of(
            grid,
            n -> {
              int k = GridArrays.index(grid, n, 2);
              boolean inner =
                  k > 0
                      && k + 1 < grid.nz()
                      && interior[n - 1] * interior[n] * interior[n + 1] != 0;
              return inner ? (smooth[n + 1] - smooth[n - 1]) / 4 : 0;
            });
    return GridArrays.plus(
        slope,
        -1,
        new GridSmoothing(grid, HAZE * wavelength, HAZE * wavelength).mean(slope, interior));
  }
}
