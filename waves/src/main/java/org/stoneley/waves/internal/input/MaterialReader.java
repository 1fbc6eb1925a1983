package org.stoneley.waves.internal.input;

import static org.stoneley.base.internal.Numbers.show;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.earth.internal.Anisotropy;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.MaterialRules;
import org.stoneley.earth.internal.ModelUnits;

/** Reads the one material of a layer or of a mesh's group. */
final class MaterialReader {

  static final List<String> PLAIN =
      List.of("vp", "vs", "density", "qp", "qs", "nonlinearity", "absorption");
  static final List<String> THOMSEN = List.of("epsilon", "delta", "gamma");
  static final List<String> AXIS = List.of("tilt", "azimuth");
  private static final List<String> SPEEDS = List.of("vph", "vpv", "vsh", "vsv", "eta");

  /** c11 to c66, row by row of the upper triangle. */
  private static final List<String> CONSTANTS =
      IntStream.rangeClosed(11, 66)
          .filter(n -> n / 10 <= n % 10 && n % 10 <= 6)
          .mapToObj(n -> "c" + n)
          .toList();

  private MaterialReader() {}

  /** Refuses all keys but those of a material, and one for where it lies. */
  static TomlTable allow(TomlTable table, String place) {
    return table.allow(
        List.of(place, "stiffness"),
        Stream.of(PLAIN, THOMSEN, AXIS, SPEEDS).flatMap(List::stream).toList());
  }

  static Material read(TomlTable table, ModelUnits units) {
    boolean anisotropic =
        table.has("stiffness")
            || Stream.concat(THOMSEN.stream(), SPEEDS.stream()).anyMatch(table::has);
    Material material =
        (anisotropic ? anisotropic(table, units) : isotropic(table, units))
            .withUltrasound(optional(table, "nonlinearity"), optional(table, "absorption"));
    table.check(() -> MaterialRules.require(material, table.quality("qp"), units, ""));

    return material;
  }

  private static Material isotropic(TomlTable table, ModelUnits units) {
    table.refuse(AXIS, MaterialRules.NO_AXIS);
    double vs = table.byDefault("vs", 0).number("vs") * units.speed();
    Material material =
        new Material(
            table.number("vp") * units.speed(),
            vs,
            table.number("density") * units.density(),
            table.quality("qp"),
            vs == 0 ? Double.POSITIVE_INFINITY : table.quality("qs"));
    // Tables of Earth models give water a qs of 0.
    if (material.isFluid() && Double.isFinite(table.quality("qs")) && table.quality("qs") != 0) {
      throw table.error("qs", MaterialRules.QS_WITHOUT_VS);
    }
    return material;
  }

  private static Material anisotropic(TomlTable table, ModelUnits units) {
    double density = table.positive("density") * units.density();
    ToDoubleFunction<String> speed = key -> table.positive(key) * units.speed();
    String oneForm =
        "give one form: vp and vs with Thomsen's epsilon, delta and gamma; or vph, vpv, vsh, vsv and eta; or stiffness.";
    Anisotropy upright;
    if (table.has("stiffness") || SPEEDS.stream().anyMatch(table::has)) {
      table.refuse(List.of("vp", "vs"), oneForm);
      table.refuse(THOMSEN, oneForm);
    }
    if (table.has("stiffness")) {
      table.refuse(SPEEDS, oneForm);
      upright = stiffness(table);
    } else if (SPEEDS.stream().anyMatch(table::has)) {
      upright =
          Anisotropy.ofSpeeds(
              density,
              speed.applyAsDouble("vph"),
              speed.applyAsDouble("vpv"),
              speed.applyAsDouble("vsh"),
              speed.applyAsDouble("vsv"),
              table.byDefault("eta", 1).number("eta"));
    } else {
      if (optional(table, "vs") == 0) {
        throw table.error("vs", MaterialRules.ANISOTROPIC_FLUID);
      }
      upright =
          Anisotropy.thomsen(
              density,
              speed.applyAsDouble("vp"),
              speed.applyAsDouble("vs"),
              optional(table, "epsilon"),
              optional(table, "delta"),
              optional(table, "gamma"));
    }
    AXIS.forEach(key -> table.byDefault(key, 0));
    return Material.anisotropic(
        upright.tilted(table.between("tilt", -180, 180), table.between("azimuth", -360, 360)),
        density,
        table.quality("qp"),
        table.quality("qs"));
  }

  private static Anisotropy stiffness(TomlTable material) {
    double[] constants;
    if (material.isTable("stiffness")) {
      TomlTable table = material.table("stiffness").allow(CONSTANTS, List.of("units"));
      double unit =
          table.byDefault("units", "Pa").choice("units", "Pa", "GPa").equals("GPa") ? 1e9 : 1;
      constants = CONSTANTS.stream().mapToDouble(key -> optional(table, key) * unit).toArray();
    } else {
      constants =
          material.numbers(
              "stiffness",
              21,
              "{ c11 = ..., c12 = ... }, or the 21 constants of the upper triangle, row by row");
    }
    if (constants[0] > 0 && constants[0] < 1e4) {
      throw material.error(
          "stiffness",
          "c11 is only %s Pa, so it looks like GPa. If so, write stiffness = { units = \"GPa\", c11 = ... }."
              .formatted(show(constants[0])));
    }
    return Anisotropy.of(constants);
  }

  private static double optional(TomlTable table, String key) {
    return table.has(key) ? table.number(key) : 0;
  }
}
