package org.stoneley.pool.internal;

/**
 * Thrown for bad input to a pool, such as a wrong name or setting. The message gives the cause and
 * the cure.
 */
public final class Refusal extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  public Refusal(String message) {
    super(message);
  }

  /** Returns the text, if it will do as the name of a member, a host or an application. */
  public static String unlessName(String what, String name) {
    if (name.isBlank() || name.length() > 200 || name.chars().anyMatch(Character::isISOControl)) {
      throw new Refusal("Give the " + what + " a name of 1 to 200 characters, on one line.");
    }
    return name;
  }

  public static int unlessBetween(String what, int value, int low, int high) {
    if (value < low || value > high) {
      throw new Refusal("%s is %s. Give a number from %s to %s.".formatted(what, value, low, high));
    }
    return value;
  }
}
