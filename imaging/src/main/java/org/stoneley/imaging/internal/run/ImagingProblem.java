package org.stoneley.imaging.internal.run;

import static org.stoneley.base.internal.Numbers.show;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.earth.RegularGrid;
import org.stoneley.earth.VelocityModel;
import org.stoneley.formats.BadValueException;
import org.stoneley.imaging.internal.data.DataSpectrum;
import org.stoneley.imaging.internal.data.RecordedData;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Source;

/**
 * What is imaged.
 *
 * @param model the one to start from, on the grid of the result
 * @param inputs the files that it came from, which no result may replace
 */
public record ImagingProblem(
    Domain domain,
    VelocityModel model,
    RecordedData data,
    List<String> warnings,
    List<Path> inputs) {
  /**
   * The first band ends where this share of the data's energy lies below, and the last where this
   * does.
   */
  private static final double LOWEST = 0.03;

  private static final double HIGHEST = 0.99999;

  /**
   * Nor does the last end past this many times the data's median frequency, where noise may rule.
   */
  private static final double MOST_OVER_MEDIAN = 2.75;

  /** The most that one band's edge exceeds that of the one before, as a ratio. */
  private static final double WIDEST_STEP = 1.65;

  /** A band needs so many periods of its edge in the record. */
  private static final double FEWEST_PERIODS = 4;

  /** A wavelength at the last band's edge spans at least so many of the model's samples. */
  private static final double FEWEST_SAMPLES = 3;

  public RegularGrid grid() {
    return model.grid().orElseThrow();
  }

  /** The data's spectrum, once their wavelets are known to suit it. */
  public DataSpectrum spectrum() {
    DataSpectrum spectrum = DataSpectrum.of(data);
    if (!data.estimatesWavelet()) {
      data.shots().stream()
          .flatMap(shot -> shot.shot().sources().stream())
          .map(Source::wavelet)
          .distinct()
          .forEach(spectrum::requireMadeBy);
    }
    return spectrum;
  }

  /** The highest frequency that is worth using, in Hz. */
  public double highestFrequency(DataSpectrum spectrum) {
    double finest =
        domain.axes().stream().mapToDouble(axis -> grid().spacing().get(axis)).min().orElseThrow();
    double highest = Math.min(spectrum.quantile(HIGHEST), MOST_OVER_MEDIAN * spectrum.median());
    highest = Math.min(highest, BandPlan.slowest(model) / (FEWEST_SAMPLES * finest));
    return rounded(Math.min(Math.max(highest, lowestAllowed()), highestAllowed()));
  }

  /** The upper edges of an inversion's bands, from the lowest that the data hold enough of. */
  public List<Double> bands(DataSpectrum spectrum) {
    double highest = highestFrequency(spectrum);
    double lowest = Math.max(spectrum.quantile(LOWEST), lowestAllowed());
    int steps = (int) Math.ceil(StrictMath.log(highest / lowest) / StrictMath.log(WIDEST_STEP));
    return steps < 1
        ? List.of(highest)
        : IntStream.rangeClosed(0, steps)
            .mapToObj(n -> rounded(lowest * StrictMath.pow(highest / lowest, (double) n / steps)))
            .distinct()
            .toList();
  }

  /** Refuses a band's edge that the traces cannot hold. */
  public void requireUsable(String name, double edge) {
    if (edge < 0.99 * lowestAllowed() || edge > 1.01 * highestAllowed()) {
      throw new BadValueException(
          name,
          "found %s Hz. Traces of %s s with samples %s s apart allow %s to %s Hz."
              .formatted(
                  show(edge),
                  show(data.to() - data.from()),
                  show(data.interval()),
                  show(lowestAllowed(), 3),
                  show(highestAllowed(), 3)));
    }
  }

  private double lowestAllowed() {
    return FEWEST_PERIODS / (data.to() - data.from());
  }

  /** The band's filter then passes little that the samples alias. */
  private double highestAllowed() {
    return 1 / (3 * data.interval());
  }

  private static double rounded(double hertz) {
    return Double.parseDouble(show(hertz, 3));
  }
}
