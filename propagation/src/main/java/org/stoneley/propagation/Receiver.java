package org.stoneley.propagation;

import static org.stoneley.base.internal.Numbers.show;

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
 * A named point, or a channel of a fibre, and what is recorded there.
 *
 * {@snippet :
 * Receiver well = new Receiver("W1", new Vec3(500, 250, 600), Recording.VELOCITY);
 * List<Receiver> cable =
 *     Receiver.line("H", new Vec3(600, 250, 12), new Vec3(1800, 250, 12), 49, Recording.PRESSURE);
 * List<Receiver> das = Receiver.fibre("F", List.of(wellHead, wellFoot), 5, 10);
 * }
 *
 * @param gauge for a channel of a fibre, the ends and bends of the part that it averages. It is
 *     empty for any other receiver
 */
public record Receiver(String name, Vec3 position, Recording recording, List<Vec3> gauge)
    implements Serializable {
  private static final int LONGEST_NAME = 100;

  public Receiver {
    name = Normalizer.normalize(name, Normalizer.Form.NFC);
    requireName(name);
    Require.finite("position", position);
    Objects.requireNonNull(recording, "recording");
    gauge = List.copyOf(gauge);
    gauge.forEach(point -> Require.finite("gauge", point));
    if (recording == Recording.STRAIN_RATE
        ? !(new FibrePath(gauge).length() > 0)
        : !gauge.isEmpty()) {
      throw new BadValueException("record", "a fibre records strain_rate, and nothing else does.");
    }
  }

  /** A receiver at a point. */
  public Receiver(String name, Vec3 position, Recording recording) {
    this(name, position, recording, List.of());
  }

  /**
   * The channels of a fibre for distributed acoustic sensing (DAS), {@link #numbered} from the
   * path's start. Each records the mean strain rate along the fibre over a gauge length, positive
   * in stretching. The first gauge starts where the path does, and all lie wholly on it.
   *
   * @param path points that straight pieces join
   */
  public static List<Receiver> fibre(
      String prefix, List<Vec3> path, double channelSpacing, double gaugeLength) {
    path.forEach(point -> Require.finite("fibre", point));
    Require.positive("channel_spacing", channelSpacing);
    Require.positive("gauge_length", gaugeLength);
    FibrePath fibre = new FibrePath(path);
    double channels = Math.floor((fibre.length() - gaugeLength) / channelSpacing + 1e-9) + 1;
    if (channels < 1) {
      throw new BadValueException(
          "gauge_length",
          "it is %s m, and the fibre is %s m long. Shorten the gauge, or lengthen the fibre."
              .formatted(show(gaugeLength), show(fibre.length())));
    }
    if (channels > Shot.MOST_RECEIVERS) {
      throw new BadValueException(
          "channel_spacing",
          "that gives %s channels, and the limit is %s."
              .formatted(show(channels), Shot.MOST_RECEIVERS));
    }
    int count = (int) channels;
    return IntStream.range(0, count)
        .mapToObj(n -> {
          double from = n * channelSpacing;
          return new Receiver(
              numbered(prefix, n, count),
              fibre.at(from + gaugeLength / 2),
              Recording.STRAIN_RATE,
              fibre.between(from, from + gaugeLength));
        })
        .toList();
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
    return IntStream.range(0, positions.size())
        .mapToObj(
            n -> new Receiver(numbered(prefix, n, positions.size()), positions.get(n), recording))
        .toList();
  }

  private static String numbered(String prefix, int index, int count) {
    String form = "%s%0" + Integer.toString(count).length() + "d";
    return String.format(Locale.ROOT, form, prefix, index + 1);
  }

  /** So many, evenly spaced from one end to the other, and {@link #numbered}. */
  public static List<Receiver> line(
      String prefix, Vec3 start, Vec3 end, int count, Recording recording) {
    Require.between("count", count, 2, Shot.MOST_RECEIVERS);
    return numbered(prefix, start.lineTo(end, count), recording);
  }

  /**
   * Pressure and strain rate give one trace. The others give one for each axis along which the
   * ground moves.
   */
  public enum Recording {
    PRESSURE,
    VELOCITY,
    DISPLACEMENT,
    ACCELERATION,
    /** Along a {@linkplain Receiver#fibre fibre}, in 1/s. */
    STRAIN_RATE;

    /** The names in case files of what a point can record. */
    public static final List<String> KEYS =
        Stream.of(PRESSURE, VELOCITY, DISPLACEMENT, ACCELERATION).map(Recording::key).toList();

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
        case STRAIN_RATE -> List.of("strain_rate");
      };
    }

    /** The same where the ground moves only along some axes, as it may in 2D. */
    public List<String> components(List<Integer> axes) {
      return components().size() == 1
          ? components()
          : axes.stream().map(components()::get).toList();
    }
  }
}
