package org.stoneley.waves.internal.input;

import static org.stoneley.base.internal.Numbers.show;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.analysis.integration.gauss.GaussIntegrator;
import org.apache.commons.math3.analysis.integration.gauss.GaussIntegratorFactory;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.signal.Band;

/**
 * Quadrature rules that turn a finite fault or a transducer into point sources: the points along
 * one direction, and the length that each stands for.
 */
final class Quadrature {
  /** The points of all the sources of a case. */
  static final int MAX_POINTS = 1_000_000;

  private static final int PANEL = 32;
  private static final GaussIntegratorFactory RULES = new GaussIntegratorFactory();

  record Point(double at, double weight) {}

  private Quadrature() {}

  /** The angular frequency up to which a wavelet's far field matters. */
  static double edge(Wavelet wavelet, int derivatives) {
    return Band.of(wavelet, derivatives).upperEdge(0.01);
  }

  /**
   * The points for a phase that turns by so many radians. Gauss's rule converges from a quarter.
   */
  static double count(double radians) {
    return Math.ceil(radians / 3.2) + 2;
  }

  /** Gauss's rule, in panels, for waves up to a wavenumber. */
  static List<Point> gauss(double from, double to, double wavenumber) {
    int panels = (int) Math.ceil(count(wavenumber * (to - from)) / PANEL);
    double half = (to - from) / panels / 2;
    GaussIntegrator rule = RULES.legendre((int) count(2 * wavenumber * half));
    List<Point> points = new ArrayList<>();
    for (int panel = 0; half > 0 && panel < panels; panel++) {
      for (int n = 0; n < rule.getNumberOfPoints(); n++) {
        points.add(
            new Point(from + half * (2 * panel + 1 + rule.getPoint(n)), half * rule.getWeight(n)));
      }
    }
    return points;
  }

  /** The middles of equal parts. */
  static List<Point> even(double from, double to, int parts) {
    double step = (to - from) / parts;
    return IntStream.range(0, parts)
        .mapToObj(n -> new Point(from + (n + 0.5) * step, step))
        .toList();
  }

  static void requireFew(TomlTable source, double points) {
    if (!(points <= MAX_POINTS)) {
      throw source.error(
          "",
          "this source would take about %s points, and the limit is %s. Check that its size is in metres, or use a lower frequency."
              .formatted(show(points, 2), MAX_POINTS));
    }
  }
}
