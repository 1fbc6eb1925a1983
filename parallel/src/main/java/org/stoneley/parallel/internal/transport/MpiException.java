package org.stoneley.parallel.internal.transport;

/** MPI is missing, does not match its launcher, or has failed. The message is for users. */
public final class MpiException extends IllegalStateException {
  private static final long serialVersionUID = 1;

  public MpiException(String message) {
    super(message);
  }
}
