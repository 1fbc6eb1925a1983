package org.stoneley.propagation.internal.run;

import org.stoneley.propagation.Source;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * Tells whether the waves gain energy after the sources have ended, which no sound run's do.
 *
 * <p>It sees kinetic energy, which swings between nothing and the whole, and so it follows the
 * largest value in windows of some periods. Focusing and soft ground only move energy about, and a
 * static offset has no kinetic energy. A source that stays on can accelerate a fluid or a free body
 * for ever, so its energy may grow as the square of time.
 */
public final class EnergyWatch {
  /** How far the energy may exceed the most that was seen while the sources acted. */
  private static final double OVER_SOURCES = 30;

  /** How far it may rise again from its lowest window, once it is no longer negligible. */
  private static final double OVER_LOWEST = 1e3;

  /** Under this share of the sources' energy lie rounding and reflections from absorbing layers. */
  private static final double NEGLIGIBLE = 1e-3;

  /** A window spans this many periods of the highest frequency: the length of a Ricker wavelet. */
  private static final double WINDOW_PERIODS = 13;

  private static final int WINDOW_SAMPLES = 2;

  /** So many are taken while the sources act, before a brief one's waves can leave the box. */
  private static final int SOURCE_SAMPLES = 3;

  /** A sample costs a step or two, and on a GPU far more. So later ones are few and far apart. */
  private static final int STEPS_PER_SAMPLE = 200;

  private static final int FEWEST_SAMPLES = 5;
  private static final int MOST_SAMPLES = 40;

  /**
   * What the watch has seen. Checkpoints store it, so the names are part of their format.
   *
   * @param sources the most energy until the first window after the sources' end has closed
   * @param lowest the energy of the lowest window, or -1 before the first has closed
   * @param quietPeak the largest value of the wavefield when that window closed
   */
  public record State(
      double sources,
      double lowest,
      double quietPeak,
      int windowStart,
      int windowSamples,
      double windowEnergy) {
    static final State START = new State(0, -1, 0, 0, 0, 0);
  }

  private final int steps;
  private final int sourcesEnd;
  private final int windowSteps;
  private final boolean lasting;
  private State state = State.START;

  EnergyWatch(Problem problem, Scheme scheme) {
    double end = 0;
    double period = 0;
    boolean staysOn = false;
    for (Source source : problem.sources()) {
      Wavelet wavelet = source.wavelet();
      end = Math.max(end, wavelet.end());
      period = Math.max(period, 1 / wavelet.highestFrequency());
      double middle = wavelet.at((wavelet.onset() + wavelet.end()) / 2);
      staysOn = staysOn || Math.abs(wavelet.at(wavelet.end())) > NEGLIGIBLE * Math.abs(middle);
    }
    sourcesEnd = Math.max(1, (int) Math.ceil((end - scheme.startTime()) / scheme.timeStep()));
    windowSteps = (int) (WINDOW_PERIODS * period / scheme.timeStep());
    lasting = staysOn;
    steps = scheme.steps();
  }

  State state() {
    return state;
  }

  void restore(State saved) {
    state = saved;
  }

  /** The first step after this one to be sampled. There is none if the sources never end. */
  long nextAfter(int step) {
    if (sourcesEnd + (long) windowSteps >= steps) {
      return Long.MAX_VALUE;
    }
    if (step < sourcesEnd) {
      long gap = Math.ceilDiv(sourcesEnd, SOURCE_SAMPLES);
      return Math.min(sourcesEnd, (step / gap + 1) * gap);
    }
    int quiet = steps - sourcesEnd;
    long gap =
        Math.ceilDiv(quiet, Math.clamp(quiet / STEPS_PER_SAMPLE, FEWEST_SAMPLES, MOST_SAMPLES));
    return Math.min(steps, sourcesEnd + ((step - sourcesEnd) / gap + 1) * gap);
  }

  /** Takes a sample, and says whether the energy has grown. */
  boolean hasGrown(int step, double kinetic, double peak) {
    double age = lasting ? Math.max(1, (double) step / sourcesEnd) : 1;
    double energy = kinetic / (age * age);
    State s = state;
    double sources = s.lowest < 0 ? Math.max(s.sources, energy) : s.sources;
    double window = Math.max(s.windowEnergy, energy);
    if (step <= sourcesEnd) {
      state = new State(sources, -1, 0, step, 0, 0);
    } else if (s.windowSamples + 1 < WINDOW_SAMPLES || step - s.windowStart < windowSteps) {
      state = new State(sources, s.lowest, s.quietPeak, s.windowStart, s.windowSamples + 1, window);
    } else if (s.lowest < 0 || window < s.lowest) {
      state = new State(sources, window, peak, step, 0, 0);
    } else {
      state = new State(sources, s.lowest, s.quietPeak, step, 0, 0);
    }
    return s.lowest >= 0
        && sources > 0
        && (energy > OVER_SOURCES * sources
            || energy > Math.max(OVER_LOWEST * s.lowest, NEGLIGIBLE * sources));
  }
}
