package org.stoneley.earth.internal.modelfile;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stoneley.base.internal.Numbers;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.model.Wave;
import org.stoneley.formats.internal.netcdf.NetCdf;
import org.stoneley.formats.internal.netcdf.NetCdf.Variable;

/**
 * The P or S speeds in the NetCDF file of an {@link EmcModel}, or their perturbations, on a grid of
 * depth, latitude and longitude.
 */
final class EmcField {
  /** Names in the order of choice: isotropic first. */
  private static final List<String> NAMES =
      List.of(
          "v%s",
          "d(ln)?_?v%s", "v%s_?(iso|voigt|0)", "d(ln)?_?v%s_?(iso|voigt)", "v%sv", "d(ln)?_?v%sv");

  final NetCdfAxis depth;
  final NetCdfAxis latitude;
  final NetCdfAxis longitude;
  private final float[] values;
  private final boolean relative;
  private final double scale;

  private EmcField(NetCdf file, Variable variable) {
    values = variable.values();
    depth = axis(file, variable, "(?i)depth.*|z");
    latitude = axis(file, variable, "(?i)lat.*");
    longitude = axis(file, variable, "(?i)lon.*");
    String unit = variable.attribute("units").toLowerCase(Locale.ROOT);
    String words = words(variable);
    relative =
        !unit.matches(".*m ?(/s|\\.?s-1|s\\^-1).*")
            && words.matches("d.*|.*(%|percent|perturb|dln).*");
    if (relative && !words.matches(".*(%|percent).*")) {
      throw new IllegalArgumentException(
          variable.name() + " is a perturbation with no unit; give it in percent, with units '%'");
    }
    scale = relative ? 0.01 : unit.matches("(.*[^k])?m ?(/s|\\.?s-1|s\\^-1).*") ? 1e-3 : 1;
    for (float value : values) {
      if (relative ? Math.abs(value) >= 90 : value < 0 || scale * value > 20) {
        throw new IllegalArgumentException(
            "%s holds %s, which is no %s; check its units and _FillValue"
                .formatted(
                    variable.name(),
                    Numbers.show(value),
                    relative
                        ? "perturbation in percent"
                        : "speed in " + (scale == 1 ? "km/s" : "m/s")));
      }
    }
    if (latitude.first() < -90
        || latitude.last() > 90
        || depth.last() > ReferenceEllipsoid.RADIUS + 1) {
      throw new IllegalArgumentException("its latitudes must be in degrees, and its depths in km");
    }
  }

  /**
   * The variable that holds a wave: by its name, or else by what its attributes say.
   *
   * @throws IllegalArgumentException if it cannot be understood
   */
  static Optional<EmcField> find(NetCdf file, Wave wave) {
    String letter = wave.name().toLowerCase(Locale.ROOT);
    List<Variable> volumes =
        file.variables().stream().filter(v -> v.dimensions().size() == 3).toList();
    String described =
        ".*(\\b(d|dln)?v%1$s\\b|\\b%1$s[- ](wave|velocity)|%2$s).*"
            .formatted(letter, wave == Wave.P ? "compress" : "shear");
    return Stream.concat(
            NAMES.stream()
                .flatMap(name ->
                    volumes.stream()
                        .filter(v -> v.name().matches("(?i)" + name.formatted(letter)))),
            volumes.stream()
                .filter(v ->
                    words(v).matches(described)
                        && !words(v).matches(".*(ratio|std|uncert|anisotropy|vp/vs|\\bq).*")))
        .findFirst()
        .map(variable -> new EmcField(file, variable));
  }

  private static String words(Variable variable) {
    return Stream.of(
            variable.name(),
            variable.attribute("long_name"),
            variable.attribute("display_name"),
            variable.attribute("units"))
        .collect(Collectors.joining(" "))
        .replaceAll("\\s", " ")
        .toLowerCase(Locale.ROOT);
  }

  private static NetCdfAxis axis(NetCdf file, Variable variable, String names) {
    int stride = variable.values().length;
    for (String dimension : variable.dimensions()) {
      Variable axis =
          file.variable(dimension)
              .orElseThrow(() ->
                  new IllegalArgumentException("the dimension " + dimension + " has no values"));
      stride /= Math.max(axis.values().length, 1);
      if (dimension.matches(names)) {
        double scale =
            (axis.attribute("units").matches("m|met(er|re)s?") ? 1e-3 : 1)
                * (axis.attribute("positive").equals("up") ? -1 : 1);
        double[] coordinates = new double[axis.values().length];
        Arrays.setAll(coordinates, i -> scale * axis.at(i));
        return new NetCdfAxis(coordinates, stride, dimension.matches("(?i)lon.*"));
      }
    }
    throw new IllegalArgumentException(
        variable.name()
            + " must lie on depth, latitude and longitude, not on "
            + variable.dimensions());
  }

  /**
   * The speed at a depth under a place, given the reference's speed at any depth there. Outside the
   * grid and at missing values it fades into the reference.
   */
  double speed(double at, double north, double east, DoubleUnaryOperator reference) {
    // A global grid of cell centres stops short of the poles.
    boolean polar =
        Math.abs(north) + 2 * latitude.step() > 90 && latitude.outside(north) <= latitude.step();
    NetCdfAxis.Pair down = depth.at(at);
    NetCdfAxis.Pair row =
        latitude.at(polar ? Math.clamp(north, latitude.first(), latitude.last()) : north);
    NetCdfAxis.Pair column = longitude.at(east);
    double nearest = reference.applyAsDouble(Math.clamp(at, depth.first(), depth.last()));
    double change = 0;
    for (int i = 0; i < 8; i++) {
      double value =
          scale * values[down.offset(i & 1) + row.offset((i >> 1) & 1) + column.offset(i >> 2)];
      // Water has an S speed of 0, and rays do not cross it.
      if (relative ? !Double.isNaN(value) : value > 0) {
        change +=
            down.weight(i & 1)
                * row.weight((i >> 1) & 1)
                * column.weight(i >> 2)
                * (relative ? value : value / nearest - 1);
      }
    }
    return reference.applyAsDouble(at) * (1 + change);
  }
}
