package org.stoneley.tomography;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.stoneley.base.Listener;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.earth.internal.model.TessellatedModel;
import org.stoneley.earth.internal.radial.RadialFiles;
import org.stoneley.formats.internal.table.TableWriter;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.picks.Event;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.Position;
import org.stoneley.tomography.internal.predict.Tracing;
import org.stoneley.tomography.internal.ray.RayMedium;
import org.stoneley.tomography.internal.ray.SeismicPhase;

/** Models and picks whose truth is known. */
public final class Synthetic {
  private Synthetic() {}

  public static TessellatedModel ak135(ReferenceEllipsoid ellipsoid) {
    return TessellatedModel.of(RadialFiles.standard("ak135"), ellipsoid);
  }

  public static SeismicPhase phase(String name) {
    return SeismicPhase.named(name).orElseThrow();
  }

  public static Vec3 anywhere(Random random) {
    return new Vec3(random.nextGaussian(), random.nextGaussian(), random.nextGaussian()).unit();
  }

  /** A direction so many degrees from another, at a random azimuth. */
  public static Vec3 away(Vec3 from, double degrees, Random random) {
    double azimuth = random.nextDouble(2 * Math.PI);
    return Sphere.moved(
        from,
        Math.toRadians(degrees) * Math.cos(azimuth),
        Math.toRadians(degrees) * Math.sin(azimuth));
  }

  /** Writes the P times from each event to its stations, with Gaussian noise. */
  public static Path picks(
      Path file,
      RayMedium medium,
      Map<Position, List<Position>> survey,
      double noise,
      Tasks tasks) {
    List<Event> events = new ArrayList<>();
    List<Pick> picks = new ArrayList<>();
    SeismicPhase p = phase("P");
    survey.forEach((source, sites) -> {
      sites.forEach(site -> picks.add(new Pick(events.size(), "", site, "P", p, 0, noise)));
      events.add(new Event("e" + events.size(), source, Instant.EPOCH));
    });
    Random random = new Random(2);
    TableWriter.write(
        file,
        List.of(
            "event",
            "event_lat",
            "event_lon",
            "event_depth_km",
            "station_lat",
            "station_lon",
            "station_elevation_m",
            "phase",
            "travel_time_s",
            "sigma_s"),
        rows ->
            new Tracing(tasks, Listener.SILENT)
                .<Boolean>each(
                    "",
                    medium,
                    events,
                    picks,
                    _ -> _ -> true,
                    (ray, i) -> {
                      Event event = events.get(picks.get(i).event());
                      Position from = event.position();
                      Position to = picks.get(i).site();
                      double time = ray.time() + noise * random.nextGaussian();
                      rows.add(
                          Stream.of(
                                  event.name(),
                                  from.latitude(),
                                  from.longitude(),
                                  from.depth(),
                                  to.latitude(),
                                  to.longitude(),
                                  -1000 * to.depth(),
                                  "P",
                                  time,
                                  noise)
                              .map(String::valueOf)
                              .toList());
                    }));
    return file;
  }
}
