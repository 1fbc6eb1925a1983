package org.stoneley.propagation.internal.signal;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.Wavelet;

/**
 * Cuts the number of source signals of a finite fault: it writes the many delayed copies of a
 * wavelet as sums of a few, by Lagrange's interpolation. A point of the grid or mesh then takes one
 * term for each of those few, however many source points lie near it.
 */
public final class Delays {
  private static final int TAPS = 8;

  /** In periods of the highest frequency. It leaves an error under 1e-3. */
  private static final double GAP = 0.3;

  public record Part(Wavelet wavelet, double weight) {}

  /** The bases that have more delays than an even row of them would. */
  private final Set<Wavelet> crowded = new HashSet<>();

  public Delays(List<Source> sources) {
    Map<Wavelet, SortedSet<Double>> delays = new HashMap<>();
    for (Source source : sources) {
      if (source.wavelet() instanceof Wavelet.OfSurface(Wavelet base, double delay)) {
        delays.computeIfAbsent(base, _ -> new TreeSet<>()).add(delay);
      }
    }
    delays.forEach((base, all) -> {
      if (all.size() > TAPS * ((all.last() - all.first()) / gap(base) + TAPS) / 2) {
        crowded.add(base);
      }
    });
  }

  public List<Part> parts(Wavelet wavelet) {
    if (!(wavelet instanceof Wavelet.OfSurface(Wavelet base, double delay)
        && crowded.contains(base))) {
      return List.of(new Part(wavelet, 1));
    }
    double at = delay / gap(base);
    int first = (int) Math.floor(at) - TAPS / 2 + 1;
    double[] weights = Series.lagrange(at - first, TAPS);
    return IntStream.range(0, TAPS)
        .mapToObj(n -> new Part(new Wavelet.OfSurface(base, (first + n) * gap(base)), weights[n]))
        .toList();
  }

  private static double gap(Wavelet base) {
    return GAP / base.highestFrequency();
  }
}
