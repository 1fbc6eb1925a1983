package org.stoneley.propagation.internal.devices;

import static org.junit.jupiter.api.Assumptions.abort;

import java.util.function.Supplier;
import org.stoneley.compute.internal.DeviceException;

/** Skips a test whose library is missing, and says why. In CI it fails instead. */
public final class Needed {
  private Needed() {}

  public static <T> T library(Supplier<T> open) {
    try {
      return open.get();
    } catch (DeviceException e) {
      if (System.getenv("CI") != null) {
        throw e;
      }
      return abort(e.getMessage());
    }
  }
}
