package org.stoneley.waves.internal.kwave;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Scatter;
import org.stoneley.formats.internal.hdf5.Hdf5Array;
import org.stoneley.formats.internal.kwave.KwaveFile;
import org.stoneley.propagation.internal.kspace.physics.Injection;

/**
 * Reads the sources of a k-Wave input file. Their series are already scaled to density or velocity,
 * and each one's flag is the number of steps that it lasts.
 */
final class KwaveSources {
  private static final List<Injection.Mode> MODES =
      List.of(Injection.Mode.SET, Injection.Mode.ADD, Injection.Mode.ADD_CORRECTED);

  private final Input input;
  private final KwaveFile file;
  private final Box grid;

  KwaveSources(Input input) {
    this.input = input;
    file = input.file;
    grid = input.shape.box();
  }

  /** In the order in which a step applies them. */
  List<Injection> injections() {
    List<Injection> injections = new ArrayList<>();
    for (Axis axis : input.shape.axes()) {
      series("u" + input.shape.letter(axis), axis, 1).ifPresent(injections::add);
    }
    if (input.shape.axes().size() == 2
        && file.has("uz_source_flag")
        && file.integer("uz_source_flag", 0, Integer.MAX_VALUE) > 0) {
      throw file.refusal("uz_source_flag is set, but Nz is 1. Clear it, or use a 3D grid.");
    }
    transducer().ifPresent(injections::add);
    // The series is added to each axis's part of the density.
    series("p", null, input.shape.axes().size()).ifPresent(injections::add);
    return injections;
  }

  private int duration(String source) {
    return Math.min(input.steps, input.integer(source + "_source_flag", 0, Integer.MAX_VALUE));
  }

  private long[] points(String name) {
    return file.indices(name, grid.points(), "the points of the grid");
  }

  private Optional<Injection> series(String source, @Nullable Axis velocity, int weight) {
    int steps = duration(source);
    if (steps == 0) {
      return Optional.empty();
    }
    String prefix = source.charAt(0) + "_source_";
    Injection.Mode mode = MODES.get(input.integer(prefix + "mode", 0, 2));
    boolean many = input.integer(prefix + "many", 0, 1) == 1;
    long[] points = points(prefix + "index");
    String name = source + "_source_input";
    Hdf5Array array = file.real(name);
    long[] lengths = array.lengths();
    if (many && (lengths[0] != 1 || lengths[1] < steps || lengths[2] != points.length)) {
      throw file.misshapen(
          name,
          "(%s, %s or more, 1): the points of %sindex by the steps of %s_source_flag"
              .formatted(points.length, steps, prefix, source));
    }
    double[] shared = many ? new double[0] : signal(name, steps);
    Function<Box, Injection.Terms> within =
        box -> {
          int[] own = own(points, box, mode != Injection.Mode.ADD);
          List<Scatter.Term> terms = terms(points, own, i -> many ? i : 0, weight);
          return many
              ? new Injection.Terms(terms, own.length, step -> row(name, array, step, own))
              : new Injection.Terms(terms, 1, step -> new float[] {(float) shared[step]});
        };
    return Optional.of(new Injection(velocity, mode, false, steps, within));
  }

  /** One signal, which each point takes from its own place on. */
  private Optional<Injection> transducer() {
    int steps = duration("transducer");
    if (steps == 0) {
      return Optional.empty();
    }
    long[] points = points("u_source_index");
    double[] signal = signal("transducer_source_input", steps);
    long[] starts =
        file.indices(
            "delay_mask",
            signal.length - steps + 1L,
            "for transducer_source_input to last through transducer_source_flag");
    if (starts.length != points.length) {
      throw file.misshapen(
          "delay_mask", "(%s, 1, 1), like u_source_index".formatted(points.length));
    }
    long[] distinct = LongStream.of(starts).distinct().sorted().toArray();
    IntFunction<float[]> row =
        step -> {
          float[] values = new float[distinct.length];
          for (int i = 0; i < values.length; i++) {
            values[i] = (float) signal[(int) distinct[i] + step];
          }
          return values;
        };
    Function<Box, Injection.Terms> within =
        box -> {
          int[] own = own(points, box, false);
          return new Injection.Terms(
              terms(points, own, i -> Arrays.binarySearch(distinct, starts[own[i]]), 1),
              distinct.length,
              row);
        };
    return Optional.of(new Injection(Axis.X, Injection.Mode.ADD, false, steps, within));
  }

  private double[] signal(String name, int steps) {
    if (LongStream.of(file.real(name).lengths()).filter(n -> n > 1).count() > 1
        || file.list(name).length < steps) {
      throw file.misshapen(
          name, "one series of %s or more steps, as its flags say".formatted(steps));
    }
    double[] signal = file.list(name);
    for (int step = 0; step < signal.length; step++) {
      if (!Double.isFinite(signal[step])) {
        throw file.notFinite(name, signal[step], "step " + (step + 1));
      }
    }
    return signal;
  }

  /**
   * The entries that lie in a box. Where values replace each other, a point's last entry counts.
   */
  private int[] own(long[] points, Box box, boolean lastOnly) {
    Map<Long, Integer> last = new HashMap<>();
    int[] own =
        IntStream.range(0, points.length)
            .filter(i -> box.contains(grid.point(points[i])))
            .toArray();
    for (int i = 0; lastOnly && i < own.length; i++) {
      last.put(points[own[i]], own[i]);
    }
    return lastOnly ? last.values().stream().mapToInt(i -> i).sorted().toArray() : own;
  }

  private List<Scatter.Term> terms(long[] points, int[] own, IntUnaryOperator signal, int weight) {
    return IntStream.range(0, own.length)
        .mapToObj(i -> {
          Box at = grid.point(points[own[i]]);
          return new Scatter.Term(at.x0(), at.y0(), at.z0(), signal.applyAsInt(i), weight);
        })
        .toList();
  }

  private float[] row(String name, Hdf5Array array, int step, int[] own) {
    float[] span = new float[own[own.length - 1] - own[0] + 1];
    array.read(new long[] {0, step, own[0]}, new int[] {1, 1, span.length}, span);
    float[] values = new float[own.length];
    for (int i = 0; i < own.length; i++) {
      values[i] = span[own[i] - own[0]];
      if (!Float.isFinite(values[i])) {
        throw file.notFinite(
            name, values[i], "step %s of series %s".formatted(step + 1, own[i] + 1));
      }
    }
    return values;
  }
}
