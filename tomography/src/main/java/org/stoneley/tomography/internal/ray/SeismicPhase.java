package org.stoneley.tomography.internal.ray;

import java.io.Serializable;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.stoneley.earth.internal.model.Wave;

/**
 * A phase name taken apart (IASPEI's standard list, Storchak, Schweitzer and Bormann 2003).
 *
 * @param upFirst the wave that first rises to the surface, as in pP
 * @param twice whether it bounces at the surface midway, as PP does
 */
public record SeismicPhase(@Nullable Wave upFirst, Wave down, Bottom bottom, Wave up, boolean twice)
    implements Serializable {
  /** Where the ray turns or is reflected. */
  public enum Bottom {
    /** Anywhere above the core, diffracted along it if need be. */
    FIRST,
    /** Nowhere: it only rises, as TauP's p does. */
    NONE,
    UPPER_CRUST,
    LOWER_CRUST,
    UPPER_MANTLE,
    DIFFRACTED,
    MOHO_REFLECTION,
    CORE_REFLECTION,
    /** The earliest branch through either core. */
    CORE,
    OUTER_CORE_AB,
    OUTER_CORE_BC,
    INNER_CORE_REFLECTION,
    INNER_CORE
  }

  private static final Pattern NAME =
      Pattern.compile("([ps]?)([PS])(?:(m|c|K|KiK|KIK|)([PS]))?(g|b|n|diff?|ab|bc|ac|df|)");

  /** Spellings in old bulletins, which had only capitals. */
  private static final Map<String, String> OLD =
      Map.ofEntries(
          Map.entry("PN", "Pn"),
          Map.entry("PG", "Pg"),
          Map.entry("PB", "Pb"),
          Map.entry("P*", "Pb"),
          Map.entry("SN", "Sn"),
          Map.entry("SG", "Sg"),
          Map.entry("SB", "Sb"),
          Map.entry("S*", "Sb"),
          Map.entry("PCP", "PcP"),
          Map.entry("SCS", "ScS"),
          Map.entry("SCP", "ScP"),
          Map.entry("PCS", "PcS"),
          Map.entry("PDIF", "Pdiff"),
          Map.entry("PDIFF", "Pdiff"),
          Map.entry("PKP2", "PKPab"),
          Map.entry("PKPAB", "PKPab"),
          Map.entry("PKPBC", "PKPbc"),
          Map.entry("PKPDF", "PKPdf"));

  /** The phase of a name, if it is one that is traced. */
  public static Optional<SeismicPhase> named(String name) {
    if (name.equals("p") || name.equals("s")) {
      return Optional.of(new SeismicPhase(null, wave(name), Bottom.NONE, wave(name), false));
    }
    Matcher parts = NAME.matcher(OLD.getOrDefault(name, name));
    if (!parts.matches()) {
      return Optional.empty();
    }
    Wave down = wave(parts.group(2));
    Wave up = parts.group(4) == null ? down : wave(parts.group(4));
    boolean twice = "".equals(parts.group(3));
    Bottom bottom =
        switch (Objects.requireNonNullElse(parts.group(3), "") + parts.group(5)) {
          case "" -> Bottom.FIRST;
          case "g" -> Bottom.UPPER_CRUST;
          case "b" -> Bottom.LOWER_CRUST;
          case "n" -> Bottom.UPPER_MANTLE;
          case "dif", "diff" -> Bottom.DIFFRACTED;
          case "m" -> Bottom.MOHO_REFLECTION;
          case "c" -> Bottom.CORE_REFLECTION;
          case "K" -> Bottom.CORE;
          case "Kab" -> Bottom.OUTER_CORE_AB;
          case "Kbc", "Kac" -> Bottom.OUTER_CORE_BC;
          case "KiK" -> Bottom.INNER_CORE_REFLECTION;
          case "KIK", "Kdf" -> Bottom.INNER_CORE;
          default -> null;
        };
    if (bottom == null || (twice && (up != down || bottom != Bottom.FIRST))) {
      return Optional.empty();
    }
    return Optional.of(
        new SeismicPhase(
            parts.group(1).isEmpty() ? null : wave(parts.group(1)), down, bottom, up, twice));
  }

  private static Wave wave(String letter) {
    return letter.equalsIgnoreCase("P") ? Wave.P : Wave.S;
  }

  /** P for Pg, Pb, Pn and Pdiff, and likewise for S: what they are called without a branch. */
  public SeismicPhase withoutBranch() {
    return switch (bottom) {
      case NONE, UPPER_CRUST, LOWER_CRUST, UPPER_MANTLE, DIFFRACTED -> with(Bottom.FIRST);
      case OUTER_CORE_BC, INNER_CORE -> with(Bottom.CORE);
      default -> this;
    };
  }

  private SeismicPhase with(Bottom other) {
    return new SeismicPhase(upFirst, down, other, up, twice);
  }
}
