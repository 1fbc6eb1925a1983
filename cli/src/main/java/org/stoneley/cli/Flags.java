package org.stoneley.cli;

import org.stoneley.formats.BadInputException;

/** Checks on the values of flags. */
final class Flags {
  private Flags() {}

  static int within(String flag, int value, int least, int most) {
    if (value < least || value > most) {
      throw new BadInputException(
          "%s must be from %s to %s, not %s.".formatted(flag, least, most, value));
    }
    return value;
  }
}
