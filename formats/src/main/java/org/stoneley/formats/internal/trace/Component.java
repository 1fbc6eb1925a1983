package org.stoneley.formats.internal.trace;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/**
 * What a simulated trace measures: pressure, the strain rate along a fibre, or motion along x
 * north, y east or z down.
 */
public enum Component {
  P("Pa", 'H'),
  VX("m/s", 'N'),
  VY("m/s", 'E'),
  VZ("m/s", 'Z'),
  UX("m", 'N'),
  UY("m", 'E'),
  UZ("m", 'Z'),
  AX("m/s2", 'N'),
  AY("m/s2", 'E'),
  AZ("m/s2", 'Z'),
  STRAIN_RATE("1/s", 'F');

  private final String unit;
  private final char orientation;

  Component(String unit, char orientation) {
    this.unit = unit;
    this.orientation = orientation;
  }

  /** The component with this label, if there is one. */
  public static Optional<Component> of(String label) {
    return Arrays.stream(values()).filter(c -> c.name().equalsIgnoreCase(label)).findAny();
  }

  /** The end of a column's name: {@code p}, {@code vx} and so on. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String unit() {
    return unit;
  }

  /** Whether it is along one of the axes. */
  public boolean isMotion() {
    return this != P && this != STRAIN_RATE;
  }

  /** The last letter of a SEED channel code. SEED's Z points up, against our z. */
  public char orientation() {
    return orientation;
  }
}
