package org.stoneley.propagation.internal.signal;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.problem.InitialPressure;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * How the energy of a case's seismograms is spread over angular frequency.
 *
 * <p>By Parseval's theorem a relative error that depends on frequency costs a misfit of its {@link
 * #rms} over the band, which is what a planner needs. Each bin holds the largest share that any
 * pair of source and receiver puts there.
 */
public final class Band {
  private static final double BINS_AN_E_FOLD = 24;
  private static final int BINS = 280;

  private final double top;
  private final double[] share = new double[BINS];

  /** A wavelet differentiated some number of times, which need not be whole. */
  private record Pulse(Wavelet wavelet, double derivatives) {}

  private Band(Set<Pulse> pulses, double duration) {
    double highest = 0;
    for (Pulse pulse : pulses) {
      highest = Math.max(highest, pulse.wavelet.highestFrequency());
    }
    top = 2 * Math.PI * highest;
    for (Pulse pulse : pulses) {
      include(pulse, duration);
    }
  }

  /**
   * The band of a case.
   *
   * @param tilt the most further derivatives that a path may take, beyond a body wave's
   */
  public static Band of(Problem problem, double tilt) {
    List<Receiver.Recording> recordings =
        problem.receivers().stream().map(Receiver::recording).distinct().toList();
    Set<Pulse> pulses = new LinkedHashSet<>();
    // The far field of a line is half an integral of a point's.
    double spreading = problem.domain().is2D() ? -0.5 : 0;
    for (Source source : problem.sources()) {
      // The far-field displacement follows a force, a moment's rate and a pressure's integral.
      int displacement =
          switch (source) {
            case Source.Pressure _ -> -1;
            case Source.Force _ -> 0;
            case Source.Moment _ -> 1;
          };
      for (Receiver.Recording recording : recordings) {
        int rate = rate(recording);
        Wavelet wavelet = withoutDelay(source.wavelet());
        pulses.add(new Pulse(wavelet, displacement + rate + spreading));
        pulses.add(new Pulse(wavelet, displacement + rate + spreading + tilt));
      }
    }
    InitialPressure initial = problem.initialPressure();
    if (initial != null) {
      // A Gaussian ball sends out the derivative of its profile.
      var profile =
          new Wavelet.Gaussian(initial.width() / problem.model().at(initial.centre()).vp(), 0);
      // Maps and snapshots show the pressure, whatever the receivers record.
      int rate = recordings.stream().mapToInt(Band::rate).reduce(1, Math::max);
      pulses.add(new Pulse(profile, 1 + spreading));
      pulses.add(new Pulse(profile, rate + spreading + tilt));
    }
    return new Band(pulses, problem.sampling().end());
  }

  /** The derivatives of the displacement that a recording follows. */
  private static int rate(Receiver.Recording recording) {
    return switch (recording) {
      case DISPLACEMENT -> 0;
      case VELOCITY, PRESSURE -> 1;
      case ACCELERATION, STRAIN_RATE -> 2;
    };
  }

  /** The band of one wavelet, differentiated some number of times. */
  public static Band of(Wavelet wavelet, int derivatives) {
    return new Band(Set.of(new Pulse(wavelet, derivatives)), wavelet.end() - wavelet.onset());
  }

  private static Wavelet withoutDelay(Wavelet wavelet) {
    return switch (wavelet) {
      case Wavelet.Ricker ricker -> new Wavelet.Ricker(ricker.frequency(), 0);
      case Wavelet.Gaussian gaussian -> new Wavelet.Gaussian(gaussian.sigma(), 0);
      case Wavelet.Step step -> new Wavelet.Step(step.sigma(), 0);
      case Wavelet.Shifted delayed -> withoutDelay(delayed.base());
      default -> wavelet;
    };
  }

  private void include(Pulse pulse, double duration) {
    Wavelet wavelet = pulse.wavelet;
    double dt = 0.5 / wavelet.highestFrequency();
    // Increments, because a wavelet need not return to zero.
    double[] increments = new double[(int) ((wavelet.end() - wavelet.onset()) / dt) + 2];
    Arrays.setAll(
        increments,
        n -> wavelet.at(wavelet.onset() + n * dt) - wavelet.at(wavelet.onset() + (n - 1) * dt));
    int length = SeriesFourier.length(Math.max(8192, 4.0 * increments.length));
    double[][] spectrum = SeriesFourier.forward(increments, length);
    // A trace cannot tell apart the periods that are longer than itself.
    double floor = Math.PI / Math.max(duration, dt);
    double[] energy = new double[BINS];
    for (int k = 1; k < length / 2; k++) {
      double w = 2 * Math.PI * k / (length * dt);
      double undo = w / StrictMath.sin(w * dt / 2);
      double power = spectrum[0][k] * spectrum[0][k] + spectrum[1][k] * spectrum[1][k];
      double tilt = StrictMath.pow((w * w + floor * floor) / (top * top), pulse.derivatives - 1);
      int bin = Math.clamp((long) (BINS_AN_E_FOLD * StrictMath.log(top / w)), 0, BINS - 1);
      energy[BINS - 1 - bin] += power * undo * undo * tilt;
    }
    double total = Arrays.stream(energy).sum();
    for (int i = 0; total > 0 && i < BINS; i++) {
      share[i] = Math.max(share[i], energy[i] / total);
    }
  }

  /** The ends of a band, in Hz. */
  public record Edges(double lowest, double highest) {}

  /** The frequencies past each of which losing everything would cost this misfit. */
  public Edges edges(double misfit) {
    return new Edges(lowerEdge(misfit) / (2 * Math.PI), upperEdge(misfit) / (2 * Math.PI));
  }

  /** The number of bins, which are evenly spaced in the logarithm of frequency. */
  public int size() {
    return BINS;
  }

  /** The angular frequency of a bin. It grows with the index. */
  public double frequency(int bin) {
    return top * StrictMath.exp((bin + 0.5 - BINS) / BINS_AN_E_FOLD);
  }

  /** A bin's share of the energy. */
  public double share(int bin) {
    return share[bin];
  }

  /** The share of the energy in the bin that holds an angular frequency. */
  public double shareAt(double w) {
    double bin = BINS + BINS_AN_E_FOLD * StrictMath.log(w / top);
    return bin < 0 || bin >= BINS ? 0 : share[(int) bin];
  }

  /** The root mean square of a function of angular frequency, weighted by energy. */
  public double rms(DoubleUnaryOperator function) {
    double sum = 0;
    for (int i = 0; i < BINS; i++) {
      if (share[i] > 1e-14) {
        double value = function.applyAsDouble(frequency(i));
        sum += share[i] * value * value;
      }
    }
    return Math.sqrt(sum);
  }

  /** The angular frequency above which losing everything would cost this misfit. */
  public double upperEdge(double misfit) {
    int bin = BINS - 1;
    for (double lost = share[bin]; bin > 0 && lost < misfit * misfit; lost += share[bin]) {
      bin--;
    }
    return frequency(bin);
  }

  /** The angular frequency with about half of the energy above it. */
  public double median() {
    return upperEdge(0.7);
  }

  /** The angular frequency with about a tenth of the energy above it. */
  public double upperDecile() {
    return upperEdge(0.3);
  }

  /** The angular frequency below which losing everything would cost this misfit. */
  public double lowerEdge(double misfit) {
    int bin = 0;
    for (double lost = share[bin]; bin < BINS - 1 && lost < misfit * misfit; lost += share[bin]) {
      bin++;
    }
    return frequency(bin);
  }
}
