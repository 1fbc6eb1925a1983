package org.stoneley.waves.internal.sem.plan;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.commons.math3.complex.Complex;
import org.stoneley.earth.internal.Anisotropy;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.Surface;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.waves.internal.method.Accuracy;
import org.stoneley.waves.internal.problem.Problem;
import org.stoneley.waves.internal.problem.Receiver;
import org.stoneley.waves.internal.problem.Source;
import org.stoneley.waves.internal.sem.mesh.Lobatto;
import org.stoneley.waves.internal.sem.physics.Layers;
import org.stoneley.waves.internal.signal.Band;

/**
 * Sizes the absorbing layers by solving a row of their elements exactly, over the band.
 *
 * <p>A layer that returns R of a wave head on returns {@code R^cos θ} at an angle, so the most
 * grazing path sets its strength. The elements themselves reflect where it grows too fast for them,
 * and that sets its thickness.
 */
final class Absorption {
  private static final int MOST_POINTS = 40;
  private static final int FREQUENCIES = 8;

  /** The layers across one axis: so many elements of one size, and the misfit that they cost. */
  record Lining(int elements, double size, double damping, double echo) {
    double thickness() {
      return elements * size;
    }

    Layers.Side side(int axis, double start, int sign) {
      return new Layers.Side(axis, start, sign * thickness(), damping);
    }
  }

  private final Survey survey;
  private final Accuracy accuracy;
  private final double target;
  private final int leastPoints;

  /** Frequencies that part the band, and the share of its energy around each. */
  private final double[] frequencies = new double[FREQUENCIES];

  private final double[] shares = new double[FREQUENCIES];

  Absorption(Survey survey, Accuracy accuracy) {
    this.survey = survey;
    this.accuracy = accuracy;
    target = Math.min(accuracy.tolerance(), 0.1) / 2;
    leastPoints = leastPoints(survey.problem());
    Band band = survey.band();
    double low = Math.max(band.lowerEdge(0.15), shift());
    double ratio = StrictMath.log(Math.max(2, band.upperEdge(0.05) / low)) / (FREQUENCIES - 1);
    Arrays.setAll(frequencies, n -> low * StrictMath.exp(n * ratio));
    for (int bin = 0; bin < band.size(); bin++) {
      long n = Math.round(StrictMath.log(band.frequency(bin) / low) / ratio);
      shares[Math.clamp(n, 0, FREQUENCIES - 1)] += band.share(bin);
    }
  }

  /** The analysis sees neither the field that a lasting offset leaves, nor a dipping interface. */
  private static int leastPoints(Problem problem) {
    boolean lasting =
        problem.receivers().stream().anyMatch(r -> r.recording() == Receiver.Recording.DISPLACEMENT)
            && problem.sources().stream()
                .map(Source::wavelet)
                .anyMatch(
                    w -> Math.abs(w.at(w.end())) > 0.1 * Math.abs(w.at((w.onset() + w.end()) / 2)));
    boolean dips =
        problem.model() instanceof LayeredModel model
            && !model.interfaces().stream().allMatch(Surface::isHorizontal);
    return lasting ? 12 : dips ? 7 : 5;
  }

  /** The thinnest layer of elements this size whose echo is small enough. */
  Lining lining(int axis, Lobatto basis, double size, Speeds speeds) {
    OptionalInt fixed = accuracy.absorbingPoints();
    int elements = Math.ceilDiv(fixed.orElse(leastPoints), basis.degree());
    while (true) {
      int count = elements++;
      Lining best =
          DoubleStream.of(0.8, 1, 1.3)
              .mapToObj(strength -> trial(axis, basis, count, size, speeds, strength))
              .min(Comparator.comparingDouble(Lining::echo))
              .orElseThrow();
      if (fixed.isPresent() || best.echo <= target || count * basis.degree() >= MOST_POINTS) {
        return best;
      }
    }
  }

  Layers layers(List<Layers.Side> sides, Stream<Material> materials) {
    Problem problem = survey.problem();

    double quiet =
        problem.sources().stream().mapToDouble(source -> source.wavelet().end()).max().orElse(0);
    double roundTrip = 2 * problem.domain().diagonal() / survey.speeds().slowest();
    double backward = materials.distinct().mapToDouble(Absorption::backwardness).max().orElse(0);
    // Drag takes half its rate from an amplitude.
    return new Layers(sides, shift(), 2.2 * backward, quiet + roundTrip);
  }

  /** Below the band, where damping gives way to stretching, which keeps long runs stable. */
  private double shift() {
    return 0.5 * survey.band().lowerEdge(0.1);
  }

  private Lining trial(
      int axis, Lobatto basis, int elements, double size, Speeds speeds, double strength) {
    double thickness = elements * size;
    double cosine = survey.spread().grazing(axis, thickness, Double.POSITIVE_INFINITY);
    double damping =
        -1.5 * strength * speeds.fastest() * StrictMath.log(target / 3) / (cosine * thickness);
    double worst = 0;
    for (double slowness :
        List.of(cosine / speeds.fastest(), 1 / speeds.slowest(), 1 / speeds.fastest())) {
      double squares = 0;
      for (int n = 0; n < FREQUENCIES; n++) {
        double k = frequencies[n] * slowness * size / 2;
        Complex rate = new Complex(damping).divide(new Complex(shift(), frequencies[n]));
        Complex impedance =
            new Line(
                    basis,
                    elements,
                    k,
                    x -> rate.multiply(x * x / (4.0 * elements * elements)).add(1))
                .condensed()[0];
        Complex matched = new Complex(0, k);
        double echo = impedance.subtract(matched).divide(impedance.add(matched)).abs();
        squares += shares[n] * echo * echo;
      }
      // A grazing echo is as strong as the direct wave. One that comes back head on has spread.
      worst =
          Math.max(worst, Math.sqrt(squares) * (slowness > cosine / speeds.fastest() ? 0.4 : 1));
    }
    return new Lining(elements, size, damping, worst);
  }

  /**
   * How fast a layer amplifies waves whose phase and energy cross it in opposite ways, as a share
   * of its damping (Bécache, Fauqueux and Joly 2003): the least of {@code ∂ ln ω / ∂ ln k} along an
   * axis.
   */
  private static double backwardness(Material material) {
    Anisotropy fabric = material.anisotropy();
    double least = 0;
    int directions = 600;
    for (int n = 0; n < directions && fabric != null; n++) {
      double z = (n + 0.5) / directions;
      double turn = n * Math.PI * (3 - Math.sqrt(5));
      double[] k = {
        Math.sqrt(1 - z * z) * StrictMath.cos(turn), Math.sqrt(1 - z * z) * StrictMath.sin(turn), z
      };
      double[] speeds = fabric.speeds(Vec3.of(k), material.density());
      k[n % 3] *= 1.001;
      double[] moved = fabric.speeds(Vec3.of(k).unit(), material.density());
      for (int mode = 0; mode < 3; mode++) {
        least = Math.min(least, 1000 * (Vec3.of(k).length() * moved[mode] / speeds[mode] - 1));
      }
    }
    return -least;
  }
}
