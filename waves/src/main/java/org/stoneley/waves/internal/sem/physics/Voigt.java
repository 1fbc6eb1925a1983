package org.stoneley.waves.internal.sem.physics;

/** Voigt's order of the six components of a stress: xx, yy, zz, yz, xz, xy. */
public final class Voigt {
  private Voigt() {}

  public static int index(int a, int b) {
    return a == b ? a : 6 - a - b;
  }
}
