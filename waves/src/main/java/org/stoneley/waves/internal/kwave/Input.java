package org.stoneley.waves.internal.kwave;

import static org.stoneley.base.internal.Numbers.show;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.DoublePredicate;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.formats.internal.hdf5.Hdf5Array;
import org.stoneley.formats.internal.kwave.KwaveFile;
import org.stoneley.propagation.internal.kspace.basis.GridPartition;
import org.stoneley.propagation.internal.kspace.physics.GridValues;
import org.stoneley.propagation.internal.kspace.physics.KSpaceDiscretization;
import org.stoneley.propagation.internal.kspace.physics.KSpaceGrid;
import org.stoneley.propagation.internal.kspace.physics.KSpaceMedium;
import org.stoneley.propagation.internal.kspace.physics.SplitFieldPml;

/**
 * Reads a k-Wave input file into the grid, the medium and the PML of the k-space solver. Its large
 * datasets are read later, each rank's part by that rank.
 */
final class Input {
  final KwaveFile file;
  final FileGrid shape;
  final int steps;
  final KSpaceDiscretization discretization;

  /** The scalars that the output repeats. */
  final Map<String, Long> integers = new LinkedHashMap<>();

  final Map<String, Double> floats = new LinkedHashMap<>();
  private final int version;
  private final KSpaceGrid grid;

  Input(KwaveFile file, OptionalInt givenSteps, boolean needsPlanes) {
    this.file = file;
    version = file.inputVersion();
    unsupported("nonuniform_grid_flag", true, "non-uniform grids");
    unsupported("axisymmetric_flag", version == 2, "axisymmetric grids");
    unsupported("elastic_flag", false, "elastic media");
    integers.remove("elastic_flag");
    shape = FileGrid.of(file, needsPlanes);
    for (int i = 0; i < 3; i++) {
      integers.put("N" + "xyz".charAt(i), (long) shape.lengths().get(i));
    }
    steps = givenSteps.orElse(integer("Nt", 1, Integer.MAX_VALUE - 1));
    integers.put("Nt", (long) steps);
    double[] spacing = {1, 1, 1};
    shape
        .axes()
        .forEach(axis -> spacing[GridPartition.index(axis)] = positive("d" + shape.letter(axis)));
    grid = new KSpaceGrid(shape.box(), Vec3.of(spacing), positive("dt"), positive("c_ref"));
    if (version == 1) {
      shape.axes().forEach(this::checkOperators);
    }
    discretization =
        new KSpaceDiscretization(
            grid,
            medium(),
            GridPartition.AXES.stream().map(this::layer).toList(),
            new KwaveSources(this).injections(),
            integer("p0_source_flag", 0, 1) == 0 ? null : volume("p0_source_input", _ -> true, ""));
  }

  int integer(String name, int least, int most) {
    int value = file.integer(name, least, most);
    integers.put(name, (long) value);
    return value;
  }

  private double positive(String name) {
    floats.put(name, file.positive(name));
    return file.positive(name);
  }

  private void unsupported(String flag, boolean required, String feature) {
    integers.put(flag, 0L);
    if ((required || file.has(flag)) && integer(flag, 0, Integer.MAX_VALUE) != 0) {
      throw file.refusal(
          "%s is set, and %s are not supported. Use k-Wave for this file."
              .formatted(flag, feature));
    }
  }

  private KSpaceMedium medium() {
    GridValues density = positiveVolume("rho0");
    float[] first = new float[1];
    density.read(Box.of(1, 1, 1), first);
    return new KSpaceMedium(
        positiveVolume("c0"),
        density,
        GridPartition.AXES.stream()
            .map(axis ->
                shape.axes().contains(axis)
                    ? positiveVolume("rho0_sg" + shape.letter(axis))
                    : density)
            .toList(),
        first[0],
        integer("nonlinear_flag", 0, 1) == 0 ? null : volume("BonA", _ -> true, ""),
        GridValues.uniform(1),
        absorption());
  }

  private KSpaceMedium.@Nullable PowerLaw absorption() {
    int kind = integer("absorbing_flag", 0, 2);
    if (kind == 0) {
      return null;
    }
    double power =
        kind == 2
            ? file.scalar("alpha_power", y -> y == 2, "2 for Stokes absorption (absorbing_flag 2)")
            : file.scalar("alpha_power", y -> y >= 0 && y < 3, "from 0 to under 3");
    if (power == 1) {
      throw file.refusal(
          "alpha_power is exactly 1: the dispersion of a power law grows as tan(pi y / 2), which is infinite at y = 1. Use a power such as 1.1, or a case file, where a power of 1 works.");
    }
    return new KSpaceMedium.PowerLaw(
        volume("alpha_coeff", alpha -> alpha >= 0, "0 or more"), power);
  }

  private GridValues positiveVolume(String name) {
    return volume(name, value -> value > 0, "above 0");
  }

  /** A scalar or a value at each point, which is checked as it is read. */
  private GridValues volume(String name, DoublePredicate sound, String expected) {
    Hdf5Array array = file.real(name);
    List<Integer> n = shape.lengths();
    boolean scalar = KwaveFile.hasShape(array, 1, 1, 1) && !name.startsWith("p0");
    if (!scalar && !KwaveFile.hasShape(array, n.get(0), n.get(1), n.get(2))) {
      throw file.misshapen(
          name,
          "(%s, %s, %s)%s"
              .formatted(
                  n.get(0), n.get(1), n.get(2), name.startsWith("p0") ? "" : " or (1, 1, 1)"));
    }
    GridValues checked =
        new GridValues() {
          @Override
          public Set<Axis> varies() {
            return Set.copyOf(GridPartition.AXES);
          }

          @Override
          public void read(Box part, float[] values) {
            array.read(
                shape.start(part),
                LongStream.of(shape.lengths(part)).mapToInt(Math::toIntExact).toArray(),
                values);
            for (int i = 0, count = (int) part.points(); i < count; i++) {
              if (!Float.isFinite(values[i]) || !sound.test(values[i])) {
                throw unsound(name, values[i], part.point(i), expected);
              }
            }
          }
        };
    if (!scalar) {
      return checked;
    }
    float[] value = new float[1];
    checked.read(Box.of(1, 1, 1), value);
    return GridValues.uniform(value[0]);
  }

  private RuntimeException unsound(String name, float value, Box at, String expected) {
    String place = shape.place(at.x0(), at.y0(), at.z0());
    return Float.isFinite(value)
        ? file.refusal(
            "%s is %s at %s, and must be %s.".formatted(name, show(value), place, expected))
        : file.notFinite(name, value, place);
  }

  /** A file of version 1.1 may bring its own profiles. */
  private SplitFieldPml layer(Axis axis) {
    int n = grid.box().size(axis);
    if (n == 1) {
      return SplitFieldPml.of(1, _ -> 0);
    }
    String name = "pml_" + shape.letter(axis);
    int size = integer(name + "_size", 0, n / 2);
    double alpha = file.scalar(name + "_alpha", a -> a >= 0, "0 or more");
    floats.put(name + "_alpha", alpha);
    if (version == 1 && file.has(name)) {
      return new SplitFieldPml(profile(name, n), profile(name + "_sg" + shape.letter(axis), n));
    }
    double strength = alpha * grid.referenceSpeed() * grid.step() / grid.spacing(axis);
    return SplitFieldPml.of(
        n,
        x ->
            x < size
                ? strength * Math.pow((size - x) / size, 4)
                : x >= n - size ? strength * Math.pow((x + 1 - n + size) / size, 4) : 0);
  }

  private float[] profile(String name, int n) {
    double[] given = file.list(name);
    if (given.length != n) {
      throw file.misshapen(name, n + " values along one axis");
    }
    float[] profile = new float[n];
    for (int i = 0; i < n; i++) {
      profile[i] = (float) given[i];
      if (!(given[i] >= 0 && given[i] <= 1)) {
        throw file.refusal(
            "entry %s of %s is %s, and must be from 0 to 1."
                .formatted(i + 1, name, show(given[i])));
      }
    }
    return profile;
  }

  /**
   * Version 1.1 lists the derivatives' spectra, which must be those that the solver makes itself.
   */
  private void checkOperators(Axis axis) {
    int n = grid.box().size(axis);
    for (int sign : new int[] {1, -1}) {
      String name =
          "dd%s_k_shift_%s%s"
              .formatted(shape.letter(axis), sign > 0 ? "pos" : "neg", axis == Axis.X ? "_r" : "");
      if (!file.has(name)) {
        continue;
      }
      double[] given = file.array(name).readAll();
      int count = axis == Axis.X ? n / 2 + 1 : n;
      if (given.length != 2 * count) {
        throw file.misshapen(name, count + " complex values");
      }
      for (int i = 0; i < count; i++) {
        double k = 2 * Math.PI * (2 * i < n ? i : i - n) / n;
        double h = grid.spacing(axis);
        if (!(Math.hypot(
                given[2 * i] * h + k * Math.sin(sign * k / 2),
                given[2 * i + 1] * h - k * Math.cos(k / 2))
            < 1e-3)) {
          throw file.refusal(
              "%s is not the spectral derivative on a staggered grid, and no other is supported."
                  .formatted(name));
        }
      }
    }
  }
}
