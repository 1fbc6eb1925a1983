package org.stoneley.earth.internal;

import static org.stoneley.base.internal.Numbers.show;

import java.util.List;
import java.util.Optional;
import org.stoneley.earth.internal.MaterialRules.Fault;

/**
 * The units that a model declares for its speeds and densities. An undeclared one is SI.
 *
 * @param inFile whether a case file declares them, or else a program gives arrays
 */
public record ModelUnits(List<String> declared, boolean inFile) {
  public static final List<String> SPEEDS = List.of("m/s", "km/s", "ft/s");
  public static final List<String> DENSITIES = List.of("kg/m3", "g/cm3");

  /** Faster than diamond, and denser than osmium. */
  private static final double CEILING = 30_000;

  /** Twice the bulk modulus of any gas at one atmosphere, in Pa. */
  private static final double GAS_MODULUS = 3e5;

  public ModelUnits(List<String> declared) {
    this(declared, true);
  }

  /** A program's arrays are in SI, and it may vouch for that. */
  static ModelUnits ofArrays(boolean surelySi) {
    return new ModelUnits(surelySi ? List.of("m/s", "kg/m3") : List.of(), false);
  }

  /** What turns a speed into m/s. */
  public double speed() {
    return declared.contains("km/s") ? 1000 : declared.contains("ft/s") ? 0.3048 : 1;
  }

  /** What turns a density into kg/m3. */
  public double density() {
    return declared.contains("g/cm3") ? 1000 : 1;
  }

  /**
   * Says if a material, already scaled by these units, is plainly in other ones. Declaring SI lets
   * through what is odd but real, such as shear in tissue or a foam's density.
   */
  public Optional<Fault> doubt(Material material) {
    if (!declared.contains("m/s")) {
      if (material.vp() < 20) {
        return looksLike("vp", material.vp(), "km/s", "m/s");
      }
      if (material.vs() > 0 && material.vs() < 10) {
        return looksLike("vs", material.vs(), "km/s", "m/s");
      }
      if (material.vp() > CEILING) {
        return tooLarge("vp", material.vp(), "m/s");
      }
    }
    if (!declared.contains("kg/m3")) {
      double modulus = material.density() * material.vp() * material.vp();
      if (material.density() < 25 && (!material.isFluid() || modulus > GAS_MODULUS)) {
        return looksLike("density", material.density(), "g/cm3", "kg/m3");
      }
      if (material.density() > CEILING) {
        return tooLarge("density", material.density(), "kg/m3");
      }
    }
    return Optional.empty();
  }

  private Optional<Fault> looksLike(String property, double value, String likely, String si) {
    if (!inFile) {
      return ofArray(
          property,
          "reaches only %s %s, so it looks like %s".formatted(show(value), si, likely),
          si);
    }
    return Optional.of(
        new Fault(
            property,
            "%s reaches only %s %s, so it looks like %s. If so, set %s under [model]; that holds for every layer, number and file. If it really is in %s, set %s."
                .formatted(property, show(value), si, likely, key(likely), si, key(si))));
  }

  private static Optional<Fault> ofArray(String property, String doubt, String si) {
    return Optional.of(
        new Fault(
            property,
            "%s %s. Give it in %s, or set surely_si (in Java, surelySi) if it is meant."
                .formatted(property, doubt, si)));
  }

  private Optional<Fault> tooLarge(String property, double value, String si) {
    if (!inFile) {
      return ofArray(
          property, "reaches %s %s, more than any material has".formatted(show(value), si), si);
    }
    return Optional.of(
        new Fault(
            property,
            "%s reaches %s %s, more than any material has. Check the units, which hold for every layer, number and file. If the value is meant, give it in %s and set %s under [model]."
                .formatted(property, show(value), si, si, key(si))));
  }

  /** The line that declares a unit and keeps what is declared for the other quantity. */
  private String key(String unit) {
    List<String> others = SPEEDS.contains(unit) ? DENSITIES : SPEEDS;
    return declared.stream()
        .filter(others::contains)
        .findFirst()
        .map(other -> "units = [\"" + other + "\", \"" + unit + "\"]")
        .orElse("units = \"" + unit + "\"");
  }
}
