package org.stoneley.propagation.internal.sem.supergrid;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.stoneley.propagation.internal.method.WaveSpeeds;
import org.stoneley.propagation.internal.signal.Band;

/**
 * The waves that reach one absorbing side of a spectral-element mesh, and how much the reflection
 * of each would add to the misfit. It draws a weighted sample of plane waves over frequency, angle
 * and wave type, against which {@link SemSupergridDesign} tunes that side's supergrid layer.
 *
 * @param media the materials along the side
 * @param aim the reflection coefficient that the layer should reach
 * @param floor the least speed across the side of any wave that is recorded, or 0
 * @param path the longest way from a source to a receiver, in metres
 * @param cosine that of the most grazing ray by way of the side's inner face
 * @param lasting the angular frequency down to which a static offset must hold, or infinity
 * @param nearField the power of distance by which that offset fades
 */
public record Incidence(
    Band band,
    List<Medium> media,
    double aim,
    double floor,
    double path,
    double cosine,
    double lasting,
    int nearField) {
  /** A pair of speeds. A fluid has no vs. */
  public record Medium(double vp, double vs) {
    /** A material by its fastest and its slowest body wave. */
    public static Medium of(WaveSpeeds speeds) {
      return speeds.solid()
          ? new Medium(speeds.fastest(), speeds.slowest())
          : new Medium(speeds.slowest(), 0);
    }

    double slowest() {
      return vs > 0 ? vs : vp;
    }
  }

  /**
   * A ray that grazes the side turns about a Fresnel zone inside the layer. Its cosine is then at
   * least this over the root of its path in radians.
   */
  public static final double FRESNEL = 1.3;

  /** Rays this steep count on every side. */
  public static final double STEEP = 0.5;

  /** What is left out at the low end of the band, as a misfit over the aim. */
  private static final double BAND_EDGE = 3;

  /** The weight of an evanescent wave, which has faded on its way to the side and back. */
  private static final double EVANESCENT = 0.3;

  /** The least weight that a long wave of a static offset is still drawn with. */
  private static final double FAINT = 0.003;

  /** Steps that spread points evenly through a cube: square roots of primes. */
  private static final double[] STRIDES =
      Arrays.stream(new double[] {2, 3, 5, 7}).map(Math::sqrt).toArray();

  /** The share of the sampled waves that are evanescent. */
  private static final double EVANESCENT_DRAWS = 0.12;

  /** In a solid, the share that are scalar, the evanescent ones included. */
  private static final double SCALAR_DRAWS = 0.35;

  /** The share that are scalar or P. The rest are SV. */
  private static final double NOT_SV_DRAWS = 0.7;

  /** The time in seconds in which the damping of every layer relaxes. */
  public static double relaxationTime(Band band) {
    return SupergridTuner.RELAXATION_TIME / band.rms(w -> w) * band.rms(_ -> 1);
  }

  /** The band's central angular frequency, which is the tuner's unit of frequency. */
  double centre() {
    return SupergridTuner.RELAXATION_TIME / relaxationTime(band);
  }

  /** The slowest speed that counts, which is the tuner's unit of speed. */
  double slowest() {
    return Math.max(floor, media.stream().mapToDouble(Medium::slowest).min().orElseThrow());
  }

  boolean isFluid() {
    return media.stream().allMatch(medium -> medium.vs == 0);
  }

  /** The largest wavenumber across the side over the smallest, at the band's centre or below. */
  double range() {
    double fastest = media.stream().mapToDouble(Medium::vp).max().orElseThrow();
    double least = centre() / fastest * leastCosine(centre() / fastest);
    if (Double.isFinite(lasting)) {
      least = Math.min(least, 3 * longestStatic(fastest));
    }
    return centre() / slowest() / least;
  }

  /**
   * A quasi-random sample of the waves, whose weights' squares sum to at most 1. Another {@code
   * first} gives other waves, so a layer can be tested on some that it was not tuned to.
   */
  List<PlaneWave> sample(int first, int count) {
    double low = band.lowerEdge(Math.min(0.03, BAND_EDGE * aim));
    double high = band.upperEdge(Math.min(0.01, aim));
    double[] sums = new double[band.size() + 1];
    for (int bin = 0; bin < band.size(); bin++) {
      double w = band.frequency(bin);
      boolean inside = w >= low && w <= high;
      sums[bin + 1] = sums[bin] + (inside ? Math.sqrt(band.share(bin)) : 0);
    }
    double total = band.rms(_ -> 1);
    List<PlaneWave> waves = new ArrayList<>();
    for (int n = first; n < first + count; n++) {
      int index = n;
      double[] draw = Arrays.stream(STRIDES).map(s -> (0.5 + index * s) % 1).toArray();
      // Bins are drawn by the root of their energy, so the band's edges have their waves too.
      int bin = -Arrays.binarySearch(sums, (draw[0] + 1e-9) * sums[band.size()]) - 2;
      double weight = Math.sqrt(Math.sqrt(band.share(bin)) * sums[band.size()] / count) / total;
      waves.add(wave(band.frequency(bin), weight, draw));
      if (Double.isFinite(lasting) && n % 2 == 0) {
        waves.add(longWave(Math.sqrt(2.0 / count), draw, n % 4 == 0));
      }
    }
    return waves;
  }

  private PlaneWave wave(double w, double share, double[] draw) {
    Medium medium = media.get((int) (draw[1] * media.size()));
    boolean scalar = medium.vs == 0 || draw[2] < SCALAR_DRAWS;
    boolean isP = !scalar && draw[2] < NOT_SV_DRAWS;
    double k = w / (isP ? medium.vp : medium.slowest());
    double most = Math.min(1, w / (k * slowest()));
    double least = Math.min(leastCosine(k), STEEP * most);
    // A wave much longer than the path returns from far away, and has spread.
    double weight = share * Math.min(1, k * path);
    double unit = slowest() / centre();
    if (draw[2] < EVANESCENT_DRAWS) {
      double decay = StrictMath.pow(least * k * unit, draw[3]);
      return PlaneWave.scalar(w / centre(), -decay * decay, EVANESCENT * weight);
    }
    double steepness = most * StrictMath.pow(least / most, draw[3] * Math.sqrt(draw[3]));
    double across = k * unit * steepness;
    return scalar
        ? PlaneWave.scalar(w / centre(), across * across, weight)
        : PlaneWave.elastic(
            w / centre(), medium.vp / slowest(), medium.vs / slowest(), isP, steepness, weight);
  }

  /** A wave below the band, or a term of the static field. */
  private PlaneWave longWave(double share, double[] draw, boolean travels) {
    Medium medium = media.get((int) (draw[1] * media.size()));
    double speed = draw[2] < 0.5 ? medium.vp : medium.slowest();
    double highest = centre() / speed;
    double k = highest * StrictMath.pow(Math.min(1, longestStatic(speed) / highest), draw[3]);
    double weight = share * StrictMath.pow(Math.min(1, k * path), nearField);
    double across = k * slowest() / centre();
    return travels
        ? PlaneWave.scalar(k * speed / centre(), across * across, EVANESCENT * weight)
        : PlaneWave.scalar(0, -across * across, weight);
  }

  /** The least wavenumber of a static field that both matters and forms within the record. */
  private double longestStatic(double speed) {
    return Math.max(lasting / speed, StrictMath.pow(FAINT, 1.0 / nearField) / path);
  }

  private double leastCosine(double wavenumber) {
    return Math.min(STEEP, Math.max(cosine, FRESNEL / Math.sqrt(wavenumber * path)));
  }
}
