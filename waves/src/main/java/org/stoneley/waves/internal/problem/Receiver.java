package org.stoneley.waves.internal.problem;

import org.stoneley.earth.internal.Vec3;

/** A named point, and what is recorded there. */
public record Receiver(String name, Vec3 position, Recording recording) {
  /** Pressure gives one trace. Velocity and displacement give three: x, y and z. */
  public enum Recording {
    PRESSURE,
    VELOCITY,
    DISPLACEMENT
  }
}
