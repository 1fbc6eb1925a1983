package org.stoneley.formats.internal.kwave;

/** A NaN or an infinity, in a file's values or in the run that they led to. It ends the run. */
public final class NotFiniteException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public NotFiniteException(String message) {
    super(message);
  }
}
