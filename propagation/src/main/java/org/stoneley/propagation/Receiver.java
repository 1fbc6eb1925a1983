package org.stoneley.propagation;

import java.io.Serializable;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.base.Vec3;
import org.stoneley.base.internal.Require;
import org.stoneley.formats.BadValueException;

/**
 * A named point, and what is recorded there.
 *
 * {@snippet :
 * Receiver well = new Receiver("W1", new Vec3(500, 250, 600), Recording.VELOCITY);
 * List<Receiver> cable =
 *     Receiver.line("H", new Vec3(600, 250, 12), new Vec3(1800, 250, 12), 49, Recording.PRESSURE);
 * }
 */
public record Receiver(String name, Vec3 position, Recording recording) implements Serializable {
  private static final int LONGEST_NAME = 100;

  public Receiver {
    name = Normalizer.normalize(name, Normalizer.Form.NFC);
    requireName(name);
    Require.finite("position", position);
    Objects.requireNonNull(recording, "recording");
  }

  /** Refuses a name that a file of traces could not hold. */
  public static void requireName(String name) {
    if (name.isEmpty()
        || name.length() > LONGEST_NAME
        || name.chars().anyMatch(Character::isISOControl)) {
      throw new BadValueException(
          "name",
          "give a name of at most " + LONGEST_NAME + " characters, with no tabs or line breaks.");
    }
  }

  /** Receivers at some positions, named as a case file names them: H01 to H49 for 49 of "H". */
  public static List<Receiver> numbered(String prefix, List<Vec3> positions, Recording recording) {
    String form = "%s%0" + Integer.toString(positions.size()).length() + "d";
    return IntStream.range(0, positions.size())
        .mapToObj(n ->
            new Receiver(
                String.format(Locale.ROOT, form, prefix, n + 1), positions.get(n), recording))
        .toList();
  }

  /** So many, evenly spaced from one end to the other, and {@link #numbered}. */
  public static List<Receiver> line(
      String prefix, Vec3 start, Vec3 end, int count, Recording recording) {
    Require.between("count", count, 2, Shot.MOST_RECEIVERS);
    return numbered(prefix, start.lineTo(end, count), recording);
  }

  /** Pressure gives one trace. The others give one for each axis along which the ground moves. */
  public enum Recording {
    PRESSURE,
    VELOCITY,
    DISPLACEMENT,
    ACCELERATION;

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
        case ACCELERATION -> List.of("ax", "ay", "az");
      };
    }

    /** The same where the ground moves only along some axes, as it may in 2D. */
    public List<String> components(List<Integer> axes) {
      return this == PRESSURE ? components() : axes.stream().map(components()::get).toList();
    }
  }
}
