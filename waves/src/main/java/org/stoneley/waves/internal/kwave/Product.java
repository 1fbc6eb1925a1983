package org.stoneley.waves.internal.kwave;

import java.util.Locale;
import java.util.Optional;
import org.stoneley.propagation.internal.method.Statistic;

/**
 * An output that {@code stoneley kwave} can record, under k-Wave's name, such as {@code p_raw} or
 * {@code u_max}. One of velocity gives a dataset for each axis.
 */
public enum Product {
  P_RAW,
  P_RMS,
  P_MAX,
  P_MIN,
  P_MAX_ALL,
  P_MIN_ALL,
  P_FINAL,
  U_RAW,
  U_NON_STAGGERED_RAW,
  U_RMS,
  U_MAX,
  U_MIN,
  U_MAX_ALL,
  U_MIN_ALL,
  U_FINAL;

  /** k-Wave's name for it. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** What it is, as a sentence. */
  public String description() {
    String statistic =
        statistic()
            .map(kind -> kind.name().toLowerCase(Locale.ROOT))
            .orElse(isSeries() ? "time series" : "last value");
    String quantity =
        this == U_NON_STAGGERED_RAW
            ? "velocity, moved to the pressure's points,"
            : isVelocity() ? "velocity" : "pressure";
    return "The %s of %s at %s."
        .formatted(statistic, quantity, isEverywhere() ? "every point" : "the sensors");
  }

  public boolean isVelocity() {
    return name().startsWith("U");
  }

  /** Whether it covers the grid, and not the sensor mask. */
  public boolean isEverywhere() {
    return name().endsWith("_ALL") || name().endsWith("_FINAL");
  }

  /** Whether it has a value at each recorded step. */
  public boolean isSeries() {
    return name().endsWith("_RAW");
  }

  public Optional<Statistic> statistic() {
    return switch (this) {
      case P_RMS, U_RMS -> Optional.of(Statistic.RMS);
      case P_MAX, P_MAX_ALL, U_MAX, U_MAX_ALL -> Optional.of(Statistic.MAXIMUM);
      case P_MIN, P_MIN_ALL, U_MIN, U_MIN_ALL -> Optional.of(Statistic.MINIMUM);
      default -> Optional.empty();
    };
  }

  /** The name of the dataset, for an axis's letter or for none. */
  String dataset(String axis) {
    return key().charAt(0) + axis + key().substring(1).replace("_raw", "");
  }
}
