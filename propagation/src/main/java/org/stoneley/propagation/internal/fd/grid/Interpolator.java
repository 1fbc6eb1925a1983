package org.stoneley.propagation.internal.fd.grid;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.kernel.Gather.Taps;
import org.stoneley.propagation.internal.fd.grid.Slab.End;
import org.stoneley.propagation.internal.signal.Kaiser;
import org.stoneley.propagation.internal.signal.LeastSquares;

/**
 * Weights that give a field's value between the points of an axis.
 *
 * <p>They are a windowed sinc. Where that would cross a free surface or an interface, at which the
 * field has a kink, they use one side only and are fitted to the waves of the band.
 *
 * @param wavenumber the band's edge, in radians a cell
 * @param most the most points of a one-sided fit
 */
public record Interpolator(FdAxis axis, Stencil stencil, Kaiser sinc, double wavenumber, int most) {
  private static final int FEWEST_POINTS = 7;

  /**
   * Weights that also use the field's slope at an end of the slab.
   *
   * @param slope what multiplies that slope, in metres
   */
  public record Sloped(Taps taps, double slope) {}

  public Interpolator withMost(int points) {
    return new Interpolator(axis, stencil, sinc, wavenumber, Math.min(most, points));
  }

  /** Weights for a place, on the faces or centres of the slab that holds it. */
  public Taps at(boolean face, double place) {
    return axis.cells() == 1 ? new Taps(0, new float[] {1}) : in(axis.slabAt(place), face, place);
  }

  /** Weights for a place, on the faces or centres of one slab. */
  private Taps in(int slab, boolean face, double place) {
    return isOneSided(slab, place)
        ? fit(slab, face, place, Double.NaN).taps
        : windowedSinc(slab, face, place);
  }

  /** Whether the sinc around a place would meet the crowded points of a closed end. */
  private boolean isOneSided(int b, double place) {
    Slab slab = axis.slabs().get(b);
    double reach = (sinc.radius() + 2.5) * slab.spacing();
    return (slab.low() == End.CLOSED && place - slab.start() < reach)
        || (slab.high() == End.CLOSED && end(b) - place < reach);
  }

  /** Weights on the centres of a slab, given the slope at the end that lies at {@code end}. */
  public Sloped withSlope(int slab, double place, double end) {
    return fit(slab, false, place, end);
  }

  /** Weights on centres for the derivative, in 1/m, at a place on an even axis. */
  public Taps slopeAt(double place) {
    Taps faces = at(true, place);
    int first = faces.first() - stencil.radius();
    double[] weights = new double[faces.weights().length + 2 * stencil.radius() - 1];
    for (int j = 0; j < faces.weights().length; j++) {
      for (int t = 0; t < 2 * stencil.radius(); t++) {
        weights[j + t] +=
            faces.weights()[j] * axis.derivative(true, faces.first() + j, t - stencil.radius());
      }
    }
    return taps(first, weights, false);
  }

  private double end(int slab) {
    return axis.position(true, axis.firstCell(slab + 1));
  }

  private Taps windowedSinc(int b, boolean face, double place) {
    Slab slab = axis.slabs().get(b);
    double crowding = slab.low() == End.CLOSED ? SbpClosure.crowding(stencil.radius()) : 0;
    double index =
        axis.firstCell(b) + (place - slab.start()) / slab.spacing() + crowding - (face ? 0 : 0.5);
    int first = (int) Math.floor(index) - sinc.radius() + 1;
    double[] weights = new double[2 * sinc.radius()];
    Arrays.setAll(weights, t -> sinc.at(first + t - index));
    return taps(first, weights, face);
  }

  private Sloped fit(int b, boolean face, double place, double slopedEnd) {
    Slab slab = axis.slabs().get(b);
    int low = slab.low() == End.MIRROR ? -slab.cells() : axis.firstCell(b);
    int high = axis.firstCell(b + 1) + (face ? 1 : 0);
    int count = Math.min(high - low, Math.max(FEWEST_POINTS, 2 * sinc.radius()));
    int after = (int) IntStream.range(low, high).filter(i -> position(face, i) < place).count();
    int first = Math.clamp(low + after - count / 2, low, high - count);
    if (first == low || first + count == high) {
      // Far points on one side add noise and no accuracy.
      int near = Math.min(after, high - low - after);
      int kept = Math.min(count, Math.max(FEWEST_POINTS, near + sinc.radius()));
      first += after <= near ? 0 : count - kept;
      count = kept;
    }
    while (count > most) {
      first += place - position(face, first) > position(face, first + count - 1) - place ? 1 : 0;
      count--;
    }
    boolean fromLow =
        slab.low() == End.CLOSED
            && (slab.high() != End.CLOSED || place - slab.start() < end(b) - place);
    double origin = fromLow ? slab.start() : end(b);
    double unit = fromLow ? slab.spacing() : -slab.spacing();
    var system = new LeastSquares(count + 1, 1e-2);
    for (TrialWave wave : TrialWave.upTo(Math.clamp(wavenumber, 0.6, 2))) {
      double[] row = new double[count + 1];
      for (int t = 0; t < count; t++) {
        row[t] = wave.at((position(face, first + t) - origin) / unit);
      }
      row[count] = Double.isNaN(slopedEnd) ? 0 : wave.slope((slopedEnd - origin) / unit);
      system.add(row, wave.at((place - origin) / unit), wave.weight());
    }
    double[] fit = system.solve();
    return new Sloped(taps(first, Arrays.copyOf(fit, count), face), fit[count] * unit);
  }

  /** The place of a point, or of its image above a mirror. */
  private double position(boolean face, int index) {
    return index >= 0
        ? axis.position(face, index)
        : 2 * axis.position(true, 0) - axis.position(face, face ? -index : -1 - index);
  }

  /** Folds images back across a mirror, and drops what lies off the axis. */
  private Taps taps(int first, double[] weights, boolean face) {
    boolean mirror = axis.slabs().getFirst().low() == End.MIRROR;
    int low = Math.clamp(first, 0, axis.cells() - 1);
    int high = Math.clamp(Math.max(first + weights.length, 1 - first), low + 1, axis.cells());
    float[] kept = new float[high - low];
    for (int t = 0; t < weights.length; t++) {
      int index = first + t;
      double weight = weights[t];
      if (index < 0 && mirror) {
        index = face ? -index : -1 - index;
        weight = face ? weight : -weight;
      }
      if (index >= low && index < high) {
        kept[index - low] += (float) weight;
      }
    }
    return new Taps(low, kept);
  }
}
