package org.stoneley.propagation.internal.run;

import java.util.OptionalInt;
import java.util.function.ToLongFunction;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.formats.BadInputException;

/**
 * Opens the back end that a user named. The caller closes it. One that cannot run here is bad
 * input.
 */
public final class Devices {
  private Devices() {}

  public static Backend open(String name, int threads, OptionalInt device) {
    return choose(name, threads, device, _ -> 0).backend();
  }

  public static Backends.Choice choose(
      String name, int threads, OptionalInt device, ToLongFunction<Backend> bytes) {
    // The interpreter is for tests: a name that users could give would have to last.
    if (!Backends.names().contains(name)) {
      throw new BadInputException(
          "There is no back end '%s'. Use one of %s."
              .formatted(name, String.join(", ", Backends.names())));
    }
    try {
      return Backends.choose(name, threads, device, bytes);
    } catch (IllegalArgumentException e) {
      throw new BadInputException(String.valueOf(e.getMessage()), e);
    }
  }
}
