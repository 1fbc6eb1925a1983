package org.stoneley.propagation.internal.method;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.signal.Series;
import org.stoneley.propagation.internal.signal.TimeDispersion;

/**
 * The time functions that drive a run's sources: a column for each distinct signal and a row for
 * each step. Each is made once, however many points share it. Each is scaled to a peak of 1, and
 * the sources' weights take that factor.
 */
public final class SignalTable {
  /** A wavelet's integral over time (order -1), its values (0) or its increments (1). */
  public record Signal(Wavelet wavelet, int order) {}

  private final Map<Signal, Integer> columns = new HashMap<>();
  private final double[] peaks;
  private final int steps;
  private final float[] values;

  /** For leapfrog steps, whose dispersion the signals anticipate. */
  public static SignalTable of(Collection<Signal> signals, TimeDispersion time, int steps) {
    return new SignalTable(
        signals,
        steps,
        signal -> time.source(signal.wavelet, signal.order, steps),
        (_, series) -> Series.peak(series));
  }

  /**
   * @param signals distinct, in the order of their columns
   * @param sampled gives a signal's value in each step
   * @param peak gives the value that counts as 1, from the signal and those values
   */
  public SignalTable(
      Collection<Signal> signals,
      int steps,
      Function<Signal, double[]> sampled,
      ToDoubleBiFunction<Signal, double[]> peak) {
    this.steps = steps;
    peaks = new double[signals.size()];
    values = new float[Math.toIntExact(shape(signals.size(), steps).box().points())];
    for (Signal signal : signals) {
      int column = columns.size();
      columns.put(signal, column);
      double[] series = sampled.apply(signal);
      peaks[column] = peak.applyAsDouble(signal, series);
      for (int n = 0; peaks[column] > 0 && n < steps; n++) {
        values[n * peaks.length + column] = (float) (series[n] / peaks[column]);
      }
    }
  }

  /** That of the field which holds so many signals. */
  public static Shape shape(int signals, int steps) {
    return Shape.volume(Box.of(Math.max(1, signals), steps, 1), 0);
  }

  /** The signals, in the order of their columns. */
  public List<Signal> signals() {
    return columns.keySet().stream().sorted(Comparator.comparingInt(this::column)).toList();
  }

  public int column(Signal signal) {
    return Objects.requireNonNull(columns.get(signal));
  }

  /** What a value of 1 in a signal's column stands for. */
  public double peak(Signal signal) {
    return peaks[column(signal)];
  }

  /** Each signal's value in one step. */
  public float[] row(int step) {
    return Arrays.copyOfRange(values, step * peaks.length, (step + 1) * peaks.length);
  }

  /** Copies the table to a new field. */
  public Field field(BiFunction<String, Shape, Field> allocator) {
    Field table = allocator.apply("signals", shape(peaks.length, steps));
    table.write(table.shape().box(), values);
    return table;
  }
}
