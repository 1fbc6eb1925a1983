package org.stoneley.propagation.internal.method;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.stoneley.earth.internal.Material;

/** What a snapshot can show: the wavefield, or the material as the method sampled it. */
public enum Quantity {
  PRESSURE,
  VX,
  VY,
  VZ,
  VP,
  VS,
  DENSITY;

  public static final List<Quantity> VELOCITIES = List.of(VX, VY, VZ);
  public static final List<Quantity> WAVEFIELD = List.of(PRESSURE, VX, VY, VZ);

  /** The wavefield of ground that moves along some axes. */
  public static List<Quantity> wavefield(List<Integer> axes) {
    return Stream.concat(Stream.of(PRESSURE), axes.stream().map(VELOCITIES::get)).toList();
  }

  /** The name in case files and in results. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String unit() {
    return this == PRESSURE ? "Pa" : this == DENSITY ? "kg/m3" : "m/s";
  }

  /** Its value in a material, if it is not of the wavefield. */
  public double of(Material material) {
    return switch (this) {
      case VP -> material.vp();
      case VS -> material.vs();
      case DENSITY -> material.density();
      case PRESSURE, VX, VY, VZ -> throw new IllegalStateException("A material has no " + key());
    };
  }
}
