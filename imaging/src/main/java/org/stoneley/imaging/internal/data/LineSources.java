package org.stoneley.imaging.internal.data;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.stoneley.base.Bounds;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.internal.problem.Siting;
import org.stoneley.propagation.internal.signal.Series;

/**
 * Turns the traces of point sources into those that line sources would give, for imaging in 2D.
 *
 * <p>In the far field a line's wave is a point's, convolved with 1/√t and multiplied by the square
 * root of the path's length times the speed. A shot's scale is fitted later, so constant factors
 * are left out. On the free surface of a solid the strongest waves run along it, and the path is
 * the offset. Elsewhere they are reflected, and the path grows with the time.
 */
public final class LineSources {
  private LineSources() {}

  public static RecordedData from(RecordedData data, Siting siting) {
    Map<Integer, double[][]> filters = new HashMap<>();
    return data.with(shot -> {
      Vec3 source = shot.shot().sources().getFirst().position();
      boolean surfaceWaves =
          siting.domain().freeTop()
              && !siting.isFluid(Bounds.with(source, 2, siting.domain().low().z()));
      return shot.with(
          shot.channels().stream()
              .map(channel ->
                  corrected(
                      channel,
                      data.interval(),
                      surfaceWaves,
                      filters.computeIfAbsent(channel.samples().length, LineSources::halfIntegral)))
              .toList());
    });
  }

  private static ShotRecord.Channel corrected(
      ShotRecord.Channel channel, double interval, boolean surfaceWaves, double[][] filter) {
    float[] samples = channel.samples();
    // An offset from zero would grow without end under the integral.
    double mean = Arrays.stream(Series.doubles(samples, 1)).average().orElse(0);
    double[] values = new double[samples.length];
    Arrays.setAll(values, n -> samples[n] - mean);
    double[] spread = Spectra.product(Spectra.of(values, filter[0].length), filter, false);
    Arrays.setAll(
        values,
        n ->
            spread[n]
                * Math.sqrt(
                    surfaceWaves
                        ? channel.distance()
                        : Math.max(0, channel.start() + n * interval)));
    return channel.with(Series.floats(values, 1));
  }

  /** The spectrum of 1/√t, which is (iω)^(-1/2) but for a factor. */
  private static double[][] halfIntegral(int count) {
    int length = Spectra.padded(count);
    double[][] filter = new double[2][length];
    for (int k = 1; k < length / 2; k++) {
      double size = Math.sqrt((double) length / (4 * Math.PI * k));
      filter[0][k] = size;
      filter[1][k] = -size;
      filter[0][length - k] = size;
      filter[1][length - k] = size;
    }
    return filter;
  }
}
