package org.stoneley.waves.internal.output;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.earth.internal.planet.Arrivals;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.internal.problem.Problem;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Where a globe's receivers lie from its first source, and when ray theory has waves arrive. */
public final class RecordSection {
  private RecordSection() {}

  /** For {@code run.json}. Times are those of the traces, and null where a phase has no ray. */
  public static ObjectNode of(Problem problem, Planet planet) {
    Source source = problem.sources().getFirst();
    double centre = (source.wavelet().onset() + source.wavelet().end()) / 2;
    Arrivals arrivals = new Arrivals(planet, planet.depth(source.position()));
    ObjectNode section = JsonMapper.shared().createObjectNode();
    ArrayNode receivers = section.putArray("receivers");
    for (Receiver receiver : problem.receivers()) {
      double distance = Math.toDegrees(Sphere.angle(source.position(), receiver.position()));
      ObjectNode times =
          receivers
              .addObject()
              .put("name", receiver.name())
              .put("distance_deg", distance)
              .put(
                  "azimuth_deg",
                  Math.toDegrees(Sphere.azimuth(source.position(), receiver.position())))
              .put(
                  "back_azimuth_deg",
                  Math.toDegrees(Sphere.azimuth(receiver.position(), source.position())))
              .putObject("arrivals_s");
      Arrivals.PHASES.forEach(
          phase -> times.put(phase, rounded(centre + arrivals.time(phase, distance))));
    }
    for (String phase : Arrivals.PHASES) {
      ArrayNode curve = section.withObjectProperty("arrivals_by_degree_s").putArray(phase);
      IntStream.rangeClosed(0, 180)
          .forEach(degree -> curve.add(rounded(centre + arrivals.time(phase, degree))));
    }
    return section;
  }

  private static @Nullable Double rounded(double seconds) {
    return Double.isNaN(seconds) ? null : Math.rint(100 * seconds) / 100;
  }
}
