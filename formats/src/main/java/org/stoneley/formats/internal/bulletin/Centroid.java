package org.stoneley.formats.internal.bulletin;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import org.stoneley.base.internal.Inputs;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.KnownFormat;

/**
 * An earthquake's moment tensor, with the place and time of its centroid.
 *
 * @param depth in metres
 * @param halfDuration of a triangle in seconds, or 0 if none is given
 * @param tensor rr, tt, pp, rt, rp and tp in N m, with r up, t south and p east
 */
public record Centroid(
    String name,
    Instant time,
    double latitude,
    double longitude,
    double depth,
    double halfDuration,
    List<Double> tensor) {
  public static final List<String> PARTS = List.of("rr", "tt", "pp", "rt", "rp", "tp");

  private static final Pattern TENSOR = Pattern.compile("(?im)^\\h*+mrr\\h*:");

  /** Whether a file starts as NDK does, or as QuakeML, or is a CMTSOLUTION of several events. */
  public static boolean isCatalogue(Path file) {
    String head = Inputs.head(file);
    return head.contains("CENTROID:")
        || head.contains("quakeml.org")
        || TENSOR.matcher(head).results().count() > 1;
  }

  /** The events of a CMTSOLUTION, NDK or QuakeML file, of which there must be one or more. */
  public static List<Centroid> read(Path file) {
    List<Centroid> events = readAny(file);
    if (events.isEmpty()) {
      KnownFormat.refuse(
          file,
          "a list of moment tensors",
          KnownFormat.QUAKEML,
          KnownFormat.NDK,
          KnownFormat.CMTSOLUTION);
      throw new BadInputException(
          file
              + " has no event with a moment tensor. Give a CMTSOLUTION, an NDK file, or QuakeML with focal mechanisms.");
    }
    return events;
  }

  /** The events that have a tensor. It tells the formats apart by content. */
  public static List<Centroid> readAny(Path file) {
    String head = Inputs.head(file);
    return head.contains("quakeml.org")
        ? QuakeMlTensors.read(file)
        : head.contains("CENTROID:") ? GlobalCmt.ndk(file) : GlobalCmt.solutions(file);
  }
}
