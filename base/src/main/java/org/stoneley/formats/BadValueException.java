package org.stoneley.formats;

/**
 * A refusal of one named value, such as a wavelet's {@code frequency}. The name is that of the
 * argument, which is also its key in a case file, so that a reader of files can add the line.
 *
 * {@snippet :
 * try {
 *   Wavelet.ricker(-8);
 * } catch (BadValueException e) {
 *   highlight(e.name()); // "frequency"
 * }
 * }
 */
public final class BadValueException extends BadInputException {
  private static final long serialVersionUID = 1;

  private final String name;
  private final String reason;

  /** Takes the value's name, which may be empty, and one or more sentences with the cure. */
  public BadValueException(String name, String reason) {
    super(name.isEmpty() ? reason : name + ": " + reason);
    this.name = name;
    this.reason = reason;
  }

  public String name() {
    return name;
  }

  /** The message without the name. */
  public String reason() {
    return reason;
  }
}
