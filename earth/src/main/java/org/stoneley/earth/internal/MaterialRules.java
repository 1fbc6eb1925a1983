package org.stoneley.earth.internal;

import static org.stoneley.base.internal.Numbers.show;

import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.stoneley.formats.BadValueException;

/**
 * Checks that a material's speeds, density, Q and anisotropy are physically possible, and words the
 * fault where they are not.
 */
public final class MaterialRules {
  /** Below this, a few relaxation mechanisms cannot hold Q constant over a band. */
  public static final double LOWEST_Q = 5;

  public static final String QS_WITHOUT_VS =
      "a fluid has no shear waves to damp. Give vs, or use qp in place of qs.";
  public static final String NO_AXIS =
      "an isotropic material has no axis. Add epsilon, delta or gamma, or remove this key.";
  public static final String ANISOTROPIC_FLUID =
      "only a solid can be anisotropic. Give vs, the shear speed along the axis.";

  /** Tables round a qp that stands for no bulk loss, by up to this factor. */
  private static final double ROUNDING = 1.01;

  /** The property at fault, and a sentence with its cure. */
  public record Fault(String property, String message) {
    /** The refusal, after some words that say where the material is. */
    public BadValueException refusal(String where) {
      return new BadValueException(property, where + message);
    }
  }

  private MaterialRules() {}

  /** Why the material is impossible, if it is. A fluid's {@code qs} is not looked at. */
  public static Optional<Fault> fault(Material material) {
    Anisotropy stiffness = material.anisotropy();
    if (stiffness != null && !stiffness.isPositiveDefinite()) {
      return Optional.of(
          new Fault(
              "",
              "the stiffness is not positive definite, so some strain would release energy. Check the anisotropy's values and their order."));
    }
    if (material.nonlinearity() != 0 || material.absorption() != 0) {
      Optional<Fault> fault = ultrasoundFault(material);
      if (fault.isPresent()) {
        return fault;
      }
    }
    double vp = material.vp();
    double vs = material.vs();
    if (!(vp > 0 && Double.isFinite(vp))) {
      return fault("vp", vp, "Give a finite speed above 0.");
    }
    if (!(vs >= 0 && Double.isFinite(vs))) {
      return fault("vs", vs, "Give a finite speed, or 0 for a fluid.");
    }
    if (!(material.density() > 0 && Double.isFinite(material.density()))) {
      return fault("density", material.density(), "Give a finite density above 0.");
    }
    if (3 * vp * vp <= 4 * vs * vs) {
      return fault(
          "vs",
          vs,
          "With a vp of %s m/s the bulk modulus is not positive. Keep vs under %s m/s; check that vp and vs are not swapped and share their units."
              .formatted(show(vp), show(vp * Math.sqrt(0.75))));
    }
    if (!material.isFluid() && !(material.qs() >= LOWEST_Q)) {
      return lowQ("qs", material.qs());
    }
    return material.qp() >= LOWEST_Q ? Optional.empty() : lowQ("qp", material.qp());
  }

  /**
   * The same, or else that the qp which the user gave would make compression gain energy.
   *
   * @param statedQp infinite if none was given. The material holds it lowered
   */
  public static Optional<Fault> fault(Material material, double statedQp) {
    Optional<Fault> fault = fault(material);
    if (fault.isPresent() || Double.isInfinite(statedQp) || statedQp <= ROUNDING * material.qp()) {
      return fault;
    }
    return fault(
        "qp",
        statedQp,
        "With a qs of %s, compression would gain energy and the waves would grow. Give at most 0.75 (vp/vs)^2 qs, which is %s, or leave qp out to get that value."
            .formatted(show(material.qs()), show(material.qp(), 4)));
  }

  /** Names a value of the anisotropy that is not finite, which the stiffness no longer can. */
  static Optional<Fault> anisotropyFault(ToDoubleFunction<String> given) {
    return Stream.of("epsilon", "delta", "gamma", "tilt", "azimuth")
        .filter(key -> !Double.isFinite(given.applyAsDouble(key)))
        .findFirst()
        .flatMap(key -> fault(key, given.applyAsDouble(key), "Give a finite number."));
  }

  /** Refuses a material with a {@link #fault}, or one that is plainly in other units. */
  public static void require(Material material, double statedQp, ModelUnits units, String where) {
    fault(material, statedQp)
        .or(() -> units.doubt(material))
        .ifPresent(fault -> {
          throw fault.refusal(where);
        });
  }

  private static Optional<Fault> ultrasoundFault(Material material) {
    double ratio = material.nonlinearity();
    double absorption = material.absorption();
    if (!(ratio >= 0 && ratio <= 1e6)) {
      return fault("nonlinearity", ratio, "Give B/A, about 5 for water, or 0 for linear waves.");
    }
    if (!(absorption >= 0 && absorption <= 1e6)) {
      return fault("absorption", absorption, "Give 0 or more, in dB / (MHz^y cm).");
    }
    if (!material.isFluid()) {
      String cure = "It is a law of fluids: remove it or vs.";
      return ratio > 0 ? fault("nonlinearity", ratio, cure) : fault("absorption", absorption, cure);
    }
    return absorption > 0 && material.hasQ()
        ? fault("absorption", absorption, "The material has a qp too. Keep one of the two losses.")
        : Optional.empty();
  }

  private static Optional<Fault> lowQ(String property, double q) {
    return fault(
        property,
        q,
        "Give a Q of %s or more, not its inverse, or leave it out for no loss."
            .formatted(show(LOWEST_Q)));
  }

  private static Optional<Fault> fault(String property, double value, String cure) {
    return Optional.of(new Fault(property, property + " is " + show(value) + ". " + cure));
  }
}
