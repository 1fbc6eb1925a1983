package org.stoneley.propagation.internal.problem;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.stoneley.formats.BadValueException;

/**
 * The maps that a case asks for, such as peak ground velocity, which a run gathers over all its
 * steps. It also says whether the run writes its mesh.
 *
 * @param start the time in seconds from which the maps gather
 * @param snapshots whether the wavefield is pictured on the way too
 */
public record Maps(List<Kind> quantities, double start, boolean mesh, boolean snapshots)
    implements Serializable {
  public static final Maps NONE = new Maps(List.of(), 0, false, false);

  /** What a map shows. */
  public enum Kind {
    /** The greatest length of the velocity vector, on the ground. */
    PGV,
    /** The greatest magnitude of the pressure. */
    PEAK_PRESSURE,
    RMS_PRESSURE;

    /** The one that has a {@link #key}. */
    public static Kind named(String key) {
      List<String> keys = Stream.of(values()).map(Kind::key).toList();
      if (!keys.contains(key)) {
        throw new BadValueException(
            "quantities", "found \"%s\". Use %s.".formatted(key, String.join(", ", keys)));
      }
      return values()[keys.indexOf(key)];
    }

    /** The name in case files and in results. */
    public String key() {
      return name().toLowerCase(Locale.ROOT);
    }

    public String unit() {
      return this == PGV ? "m/s" : "Pa";
    }
  }

  public Maps {
    quantities = List.copyOf(quantities);
  }

  /** Those of the quantities that are maps of pressure. */
  public List<Kind> ofPressure() {
    return quantities.stream().filter(kind -> kind != Kind.PGV).toList();
  }

  public boolean has(Kind kind) {
    return quantities.contains(kind);
  }
}
