package org.stoneley.base.internal;

import java.util.function.Consumer;
import org.stoneley.formats.BadInputException;

/**
 * The settings that an immutable public class keeps in one final field. A subclass lists them as
 * fields with their defaults, whose values must be immutable themselves. They change only inside
 * {@link #with}, which each setter calls.
 */
public abstract class Options<T extends Options<T>> implements Cloneable {
  /** A copy, with a change made to it. */
  @SuppressWarnings("unchecked") // T is the subclass itself.
  public final T with(Consumer<T> change) {
    try {
      T copy = (T) clone();
      change.accept(copy);
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  /** Returns a setting's value, and refuses one outside its range. */
  public static int within(String setting, int value, int least, int most) {
    if (value < least || value > most) {
      throw new BadInputException(
          "`%s` must be from %s to %s, not %s.".formatted(setting, least, most, value));
    }
    return value;
  }
}
