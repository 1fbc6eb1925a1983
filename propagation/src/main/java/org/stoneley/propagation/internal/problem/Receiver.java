package org.stoneley.propagation.internal.problem;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.stoneley.base.Vec3;

/** A named point, and what is recorded there. */
public record Receiver(String name, Vec3 position, Recording recording) implements Serializable {
  /** Pressure gives one trace. Velocity and displacement give three: x, y and z. */
  public enum Recording {
    PRESSURE,
    VELOCITY,
    DISPLACEMENT;

    /** The names in case files. */
    public static final List<String> KEYS = Stream.of(values()).map(Recording::key).toList();

    public static Recording named(String key) {
      return valueOf(key.toUpperCase(Locale.ROOT));
    }

    public String key() {
      return name().toLowerCase(Locale.ROOT);
    }

    /** What follows the receiver's name and a dot in each trace's name. */
    public List<String> components() {
      return switch (this) {
        case PRESSURE -> List.of("p");
        case VELOCITY -> List.of("vx", "vy", "vz");
        case DISPLACEMENT -> List.of("ux", "uy", "uz");
      };
    }
  }
}
