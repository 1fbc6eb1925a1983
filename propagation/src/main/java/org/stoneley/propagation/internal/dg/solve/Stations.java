package org.stoneley.propagation.internal.dg.solve;

import static org.stoneley.base.internal.Numbers.show;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.dg.mesh.TetLocator;
import org.stoneley.propagation.internal.method.SignalTable;
import org.stoneley.propagation.internal.method.SignalTable.Signal;
import org.stoneley.propagation.internal.problem.InitialPressure;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.signal.Series;

/**
 * The sources and receivers of a case, each located in its element. They also set the unit of
 * pressure that the solver counts as 1.
 */
public final class Stations {

  /** One component at one place, for the signal or channel of this number, times a weight. */
  record Tap(TetLocator.Place place, int component, int number, double weight) {}

  /** Each weight is a rate in pascals times cubic metres, for a unit of the signal. */
  final List<Tap> sources = new ArrayList<>();

  final List<Tap> receivers = new ArrayList<>();
  final Map<Signal, Integer> signals = new LinkedHashMap<>();
  final double[] peaks;

  /** The pascals in the solver's unit. */
  final double unit;

  final Problem problem;
  final TetLocator locator;
  private final Set<Integer> cells;
  final DgDiscretization discretization;

  public Stations(Problem problem, DgDiscretization discretization) {
    this(
        problem,
        discretization,
        new TetLocator(discretization.mesh(), cell -> discretization.stretches(cell) == 0),
        null);
  }

  /** The stations of one shot in the same cells, which may hold another model. */
  public Stations of(Problem shot, DgDiscretization filled) {
    return new Stations(shot, filled, locator, cells);
  }

  private Stations(
      Problem problem,
      DgDiscretization discretization,
      TetLocator locator,
      @Nullable Set<Integer> cells) {
    this.problem = problem;
    this.discretization = discretization;
    this.locator = locator;
    for (int n = 0; n < problem.sources().size(); n++) {
      Source source = problem.sources().get(n);
      add(source, locate(source.position(), "source " + (n + 1)));
    }
    for (Receiver receiver : problem.receivers()) {
      TetLocator.Place place = locate(receiver.position(), "the receiver " + receiver.name());
      boolean pressure = receiver.recording() == Receiver.Recording.PRESSURE;
      for (int component : pressure ? List.of(0) : List.of(1, 2, 3)) {
        receivers.add(new Tap(place, component, receivers.size(), 1));
      }
    }
    peaks = signals.keySet().stream().mapToDouble(Stations::peak).toArray();
    InitialPressure initial = problem.initialPressure();
    double largest = initial == null ? 0 : Math.abs(initial.at(initial.centre()));
    for (Tap tap : sources) {
      double rate =
          tap.weight * peaks[tap.number] / discretization.mesh().shape(tap.place.cell()).volume();
      largest = Math.max(largest, Math.abs(rate) * discretization.levels().step());
    }
    unit = largest > 0 ? largest : 1;
    this.cells =
        cells != null
            ? cells
            : Stream.concat(sources.stream(), receivers.stream())
                .map(tap -> tap.place.cell())
                .collect(Collectors.toSet());
  }

  /** The signals at each of the steps of one time-step level. */
  SignalTable table(int level, int steps) {
    return new SignalTable(
        signals.keySet(),
        steps,
        signal ->
            sampled(signal, discretization.start(), discretization.levels().step(level), steps),
        (signal, _) -> peaks[signals.getOrDefault(signal, 0)]);
  }

  /** At even times, by Simpson's rule for an integral. */
  private static double[] sampled(Signal signal, double start, double step, int count) {
    Wavelet wavelet = signal.wavelet();
    double[] values = new double[count];
    for (int n = 0; n < count; n++) {
      double t = start + n * step;
      if (signal.order() == 0) {
        values[n] = wavelet.at(t);
      } else if (n > 0) {
        values[n] =
            values[n - 1]
                + step / 6 * (wavelet.at(t - step) + 4 * wavelet.at(t - step / 2) + wavelet.at(t));
      }
    }
    return values;
  }

  /** The same for every level, so it is found from samples of its own. */
  private static double peak(Signal signal) {
    Wavelet wavelet = signal.wavelet();
    double step = 0.25 / wavelet.highestFrequency();
    int count = (int) ((wavelet.end() - wavelet.onset()) / step) + 2;
    return Math.max(Double.MIN_NORMAL, Series.peak(sampled(signal, wavelet.onset(), step, count)));
  }

  public TetLocator locator() {
    return locator;
  }

  public int channels() {
    return receivers.size();
  }

  /** The cells that hold a source or a receiver of any planned shot. */
  Set<Integer> cells() {
    return cells;
  }

  /** What turns a component in a cell into SI units. */
  double scale(int cell, int component) {
    return component == 0 ? unit : unit / discretization.impedance(cell);
  }

  private void add(Source source, TetLocator.Place place) {
    double speed = discretization.mesh().material(place.cell()).vp();
    int signal =
        signals.computeIfAbsent(
            new Signal(source.wavelet(), source instanceof Source.Pressure ? -1 : 0),
            _ -> signals.size());
    if (source instanceof Source.Pressure pressure) {
      sources.add(new Tap(place, 0, signal, 4 * Math.PI * speed * speed * pressure.amplitude()));
    } else if (source instanceof Source.Force force) {
      for (int axis = 0; axis < 3; axis++) {
        sources.add(new Tap(place, axis + 1, signal, speed * force.force().get(axis)));
      }
    } else {
      throw new IllegalArgumentException("A fluid takes no " + source);
    }
  }

  private TetLocator.Place locate(Vec3 position, String name) {
    return locator
        .find(position)
        .orElseThrow(() ->
            new BadInputException(
                "%s at %s m lies in no cell of the mesh. Move it inside, or use smaller cells at a curved boundary."
                    .formatted(name, show(position))));
  }
}
