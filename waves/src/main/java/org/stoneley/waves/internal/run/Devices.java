package org.stoneley.waves.internal.run;

import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.formats.BadInputException;

/** Opens the back end that a user named. */
public final class Devices {
  private Devices() {}

  /** The caller closes it. One that cannot run here is bad input. */
  public static Backend open(String name, int threads) {
    try {
      return Backends.open(name, threads);
    } catch (IllegalArgumentException e) {
      throw new BadInputException(String.valueOf(e.getMessage()), e);
    }
  }
}
