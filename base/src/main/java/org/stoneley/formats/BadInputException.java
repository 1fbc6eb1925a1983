package org.stoneley.formats;

/**
 * Input that Stoneley refuses. The message names the file, the place and the cure.
 *
 * <pre>{@code
 * try {
 *   Case.read(path);
 * } catch (BadInputException e) {
 *   System.err.println(e.getMessage());
 * }
 * }</pre>
 */
public sealed class BadInputException extends RuntimeException permits BadValueException {
  private static final long serialVersionUID = 1;

  public BadInputException(String message) {
    super(message);
  }

  public BadInputException(String message, Throwable cause) {
    super(message, cause);
  }
}
