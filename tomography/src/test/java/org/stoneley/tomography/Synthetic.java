package org.stoneley.tomography;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.earth.internal.globe.Figure;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.earth.internal.model.Probe;
import org.stoneley.earth.internal.model.TessellatedModel;
import org.stoneley.earth.internal.model.Wave;
import org.stoneley.earth.internal.radial.RadialFiles;
import org.stoneley.formats.internal.table.TableWriter;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.grid.GridSheet;
import org.stoneley.tomography.internal.invert.Result;
import org.stoneley.tomography.internal.picks.Event;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.Position;
import org.stoneley.tomography.internal.predict.Observer;
import org.stoneley.tomography.internal.predict.Tracing;
import org.stoneley.tomography.internal.ray.Medium;
import org.stoneley.tomography.internal.ray.Phase;

/** Models and picks whose truth is known. */
public final class Synthetic {
  private Synthetic() {}

  public static TessellatedModel ak135(Figure figure) {
    return TessellatedModel.of(RadialFiles.standard("ak135"), figure);
  }

  public static Phase phase(String name) {
    return Phase.named(name).orElseThrow();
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
      Path file, Medium medium, Map<Position, List<Position>> survey, double noise, Tasks tasks) {
    List<Event> events = new ArrayList<>();
    List<Pick> picks = new ArrayList<>();
    Phase p = phase("P");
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
            new Tracing(tasks, Observer.SILENT)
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

  /** Of the found and the true change from ak135, at nodes that so many rays reach. */
  public static double correlation(
      Result result, TessellatedModel truth, int rays, Predicate<GridSheet> counted) {
    Probe real = new Probe(truth);
    Probe start = new Probe(ak135(truth.figure()));
    List<double[]> pairs = new ArrayList<>();
    for (GridSheet sheet : result.grid.sheets().stream().filter(counted).toList()) {
      for (int node : sheet.nodes().filter(n -> result.hits[n] >= rays).toArray()) {
        Vec3 u = sheet.direction(node);
        Vec3 point = u.times(truth.figure().radius(Figure.RADIUS - sheet.depth(), u.z()));
        int layer = real.at(point).layer();
        pairs.add(
            new double[] {
              result.change[node],
              100 * (start.at(point).slowness(layer, Wave.P) / real.slowness(layer, Wave.P) - 1)
            });
      }
    }
    double[] means =
        IntStream.range(0, 2)
            .mapToDouble(k -> pairs.stream().mapToDouble(pair -> pair[k]).average().orElseThrow())
            .toArray();
    DoubleBinaryOperator moment =
        (a, b) ->
            pairs.stream()
                .mapToDouble(
                    pair -> (pair[(int) a] - means[(int) a]) * (pair[(int) b] - means[(int) b]))
                .sum();
    return moment.applyAsDouble(0, 1)
        / Math.sqrt(moment.applyAsDouble(0, 0) * moment.applyAsDouble(1, 1));
  }
}
