package org.stoneley.waves.internal.input;

import static java.lang.StrictMath.cos;
import static java.lang.StrictMath.sin;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.stoneley.base.Vec3;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.TextLine;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.Wavelet;

/** A moment tensor in N m with x north, y east and z down, from any way of writing one. */
record MomentTensor(double xx, double yy, double zz, double xy, double xz, double yz) {
  private static final List<String> BOX = List.of("xx", "yy", "zz", "xy", "xz", "yz");
  private static final List<String> SPHERE = List.of("rr", "tt", "pp", "rt", "rp", "tp");
  private static final List<String> FAULT =
      List.of("strike", "dip", "rake", "magnitude", "scalar_moment");
  private static final double DYNE_CM = 1e-7;
  private static final Pattern CMT_LINE =
      Pattern.compile("\\s*m(rr|tt|pp|rt|rp|tp)\\s*:\\s*(.*?)\\s*");

  /** Reads a source's {@code moment}. */
  static MomentTensor read(TomlTable source) {
    if (source.isText("moment")) {
      return source.file("moment", MomentTensor::readCmtSolution);
    }
    TomlTable table = source.table("moment");
    table.allow(
        Stream.of(BOX, SPHERE, FAULT, List.of("units"))
            .flatMap(List::stream)
            .toArray(String[]::new));
    List<List<String>> forms =
        Stream.of(BOX, SPHERE, FAULT).filter(keys -> keys.stream().anyMatch(table::has)).toList();
    if (forms.size() != 1) {
      throw table.error(
          "",
          "give one form: xx to yz, or rr to tp, or strike, dip and rake with a magnitude or scalar_moment.");
    }
    boolean dynes = table.has("units") && table.choice("units", "N-m", "dyne-cm").equals("dyne-cm");
    ToDoubleFunction<String> part =
        key -> table.has(key) ? table.number(key) * (dynes ? DYNE_CM : 1) : 0;
    if (forms.contains(FAULT)) {
      double moment =
          table.oneOf("magnitude", "scalar_moment").equals("magnitude")
              ? ofMagnitude(table)
              : table.positive("scalar_moment") * (dynes ? DYNE_CM : 1);
      return ofFault(
          table.between("strike", -360, 360),
          table.between("dip", 0, 90),
          table.between("rake", -360, 360),
          moment);
    }
    if (forms.contains(SPHERE)) {
      return ofSpherical(part);
    }
    double[] m = BOX.stream().mapToDouble(part).toArray();
    return new MomentTensor(m[0], m[1], m[2], m[3], m[4], m[5]);
  }

  /** The scalar moment of a table's {@code magnitude}. */
  static double ofMagnitude(TomlTable table) {
    return StrictMath.pow(10, 1.5 * table.between("magnitude", -15, 10) + 9.1);
  }

  /** A double couple, from angles in degrees (Aki and Richards 2002, box 4.4). */
  static MomentTensor ofFault(double strike, double dip, double rake, double moment) {
    double f = Math.toRadians(strike);
    double d = Math.toRadians(dip);
    double along = moment * cos(Math.toRadians(rake));
    double up = moment * sin(Math.toRadians(rake));
    return new MomentTensor(
        -along * sin(d) * sin(2 * f) - up * sin(2 * d) * sin(f) * sin(f),
        along * sin(d) * sin(2 * f) - up * sin(2 * d) * cos(f) * cos(f),
        up * sin(2 * d),
        along * sin(d) * cos(2 * f) + up * sin(2 * d) * sin(2 * f) / 2,
        -along * cos(d) * cos(f) - up * cos(2 * d) * sin(f),
        -along * cos(d) * sin(f) + up * cos(2 * d) * cos(f));
  }

  /** From r up, t south and p east. */
  static MomentTensor ofSpherical(ToDoubleFunction<String> m) {
    return new MomentTensor(
        m.applyAsDouble("tt"),
        m.applyAsDouble("pp"),
        m.applyAsDouble("rr"),
        0 - m.applyAsDouble("tp"),
        m.applyAsDouble("rt"),
        0 - m.applyAsDouble("rp"));
  }

  /** The six lines from Mrr to Mtp, which the format gives in dyne cm. */
  static MomentTensor readCmtSolution(Path file) {
    Map<String, Double> parts = new HashMap<>();
    int number = 0;
    for (String line : Texts.read(file).lines().toList()) {
      number++;
      Matcher match = CMT_LINE.matcher(line.toLowerCase(Locale.ROOT));
      if (match.matches()) {
        String place = file + ", line " + number + ": ";
        double value = TextLine.parse(match.group(2));
        if (!Double.isFinite(value)) {
          throw new BadInputException(
              place + "found \"" + match.group(2) + "\". Write a number such as -1.5e+24.");
        }
        if (parts.put(match.group(1), value * DYNE_CM) != null) {
          throw new BadInputException(
              place + "a second event starts here. Give each its own file and [[sources]] table.");
        }
      }
    }
    return ofSpherical(key -> {
      Double value = parts.get(key);
      if (value == null) {
        throw new BadInputException(
            file + " has no line \"M" + key + ":\". A CMTSOLUTION file has six, from Mrr to Mtp.");
      }
      return value;
    });
  }

  /** A point source with a multiple of this tensor. */
  Source source(Vec3 position, Wavelet wavelet, double factor) {
    return new Source.Moment(
        position,
        wavelet,
        factor * xx,
        factor * yy,
        factor * zz,
        factor * xy,
        factor * xz,
        factor * yz);
  }

  double scalarMoment() {
    return Math.sqrt((xx * xx + yy * yy + zz * zz) / 2 + xy * xy + xz * xz + yz * yz);
  }

  Map<String, Double> components() {
    double[] values = {xx, yy, zz, xy, xz, yz};
    Map<String, Double> components = new LinkedHashMap<>();
    BOX.forEach(key -> components.put(key, values[components.size()]));
    return components;
  }
}
