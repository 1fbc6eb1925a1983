package org.stoneley.compute.internal;

/**
 * A device or its driver failed. The message is for users, and gives the cure where one is known.
 */
public sealed class DeviceException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public DeviceException(String message) {
    super(message);
  }

  /** There is no driver, or it has no device: nothing is broken. */
  public static final class Absent extends DeviceException {
    private static final long serialVersionUID = 1;

    public Absent(String message) {
      super(message);
    }
  }
}
