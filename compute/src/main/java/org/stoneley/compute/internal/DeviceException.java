package org.stoneley.compute.internal;

/**
 * A device or its driver failed. The message is for users, and gives the cure where one is known.
 */
public final class DeviceException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public DeviceException(String message) {
    super(message);
  }
}
