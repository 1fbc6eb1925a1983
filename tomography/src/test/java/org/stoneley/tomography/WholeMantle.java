package org.stoneley.tomography;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.earth.internal.model.Probe;
import org.stoneley.earth.internal.model.TessellatedModel;
import org.stoneley.earth.internal.model.Wave;
import org.stoneley.formats.internal.table.Row;
import org.stoneley.formats.internal.table.Table;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.picks.Position;
import org.stoneley.tomography.internal.ray.RayMedium;

/** Inverts synthetic P times through HMSL-P06 with the command itself, as a user would. */
final class WholeMantle {
  private static final int RECEIVERS = 100;
  private static final double NOISE = 0.5;
  private static final int DENSE = 100;

  private WholeMantle() {}

  static void run(int times, Path scratch, Tasks tasks) throws IOException, InterruptedException {
    invert(picks(times, scratch, tasks), scratch);
  }

  static Path picks(int times, Path scratch, Tasks tasks) throws IOException {
    return Synthetic.picks(
        scratch.resolve("picks.csv"),
        new RayMedium(Validate.hmsl()),
        survey(times / RECEIVERS),
        NOISE,
        tasks);
  }

  static void invert(Path picks, Path scratch) throws IOException, InterruptedException {
    Path out = scratch.resolve("model");
    long start = System.nanoTime();
    ProcessBuilder command =
        new ProcessBuilder(
                Validate.ROOT.resolve("stoneley").toString(),
                "invert",
                picks.toString(),
                "--model",
                "ak135",
                "--out",
                out.toString())
            .inheritIO();
    // Java would take up to half of a larger machine before it collected in earnest.
    command.environment().put("STONELEY_JAVA_OPTS", "-Xmx4g");
    Process invert = command.start();
    double peak = 0;
    while (!invert.waitFor(Duration.ofMillis(200))) {
      peak = Math.max(peak, Validate.peakMegabytes(invert.pid()));
    }
    assertThat(invert.exitValue()).isZero();
    System.out.printf("inverted in %.0f s and %.0f MB%n", Validate.seconds(start), peak);
    TessellatedModel truth = Validate.hmsl();
    correlation(out, truth, 0);
    assertThat(correlation(out, truth, DENSE)).isGreaterThan(0.8);
  }

  /** Sources stand at some of the ISC's stations, and are heard at others 1 to 95 degrees away. */
  private static Map<Position, List<Position>> survey(int sources) throws IOException {
    // One station to a square degree, or a few dense arrays would take most of the rays.
    Map<List<Long>, Position> thinned = new LinkedHashMap<>();
    for (String line : Files.readAllLines(Validate.DATA.resolve("isc-stations/isc_stalist"))) {
      String[] cells = line.split(",", -1);
      if (cells.length == 5) {
        Position at =
            new Position(
                Double.parseDouble(cells[2]),
                Double.parseDouble(cells[3]),
                -Double.parseDouble(cells[4]) / 1000);
        thinned.putIfAbsent(List.of(Math.round(at.latitude()), Math.round(at.longitude())), at);
      }
    }
    List<Position> stations = new ArrayList<>(thinned.values());
    Random random = new Random(1);
    Collections.shuffle(stations, random);
    Map<Position, List<Position>> survey = new LinkedHashMap<>();
    for (Position source : stations.subList(0, sources)) {
      Vec3 from = source.point(ReferenceEllipsoid.WGS84);
      survey.put(
          source,
          random
              .ints(0, stations.size())
              .distinct()
              .mapToObj(stations::get)
              .filter(at ->
                  Math.abs(
                          Math.toDegrees(Sphere.angle(from, at.point(ReferenceEllipsoid.WGS84)))
                              - 48)
                      < 47)
              .limit(RECEIVERS)
              .toList());
    }
    System.out.printf("%d sources among %d stations%n", sources, stations.size());
    return survey;
  }

  /**
   * Of the found and the true change from ak135, within HMSL-P06's depths, at nodes that so many
   * rays reach.
   */
  private static double correlation(Path out, TessellatedModel truth, int rays) {
    Probe real = new Probe(truth);
    Probe start = new Probe(Synthetic.ak135(ReferenceEllipsoid.WGS84));
    List<double[]> pairs = new ArrayList<>();
    for (Row node : Table.open(out.resolve("nodes.csv"), "depth_km", "rays").rows()) {
      double depth = node.number("depth_km");
      if (node.number("rays") >= rays && depth > 66 && depth < 2798) {
        Vec3 u = ReferenceEllipsoid.WGS84.direction(node.number("lat"), node.number("lon"));
        Vec3 point =
            u.times(ReferenceEllipsoid.WGS84.radius(ReferenceEllipsoid.RADIUS - depth, u.z()));
        int layer = real.at(point).layer();
        double change = start.at(point).slowness(layer, Wave.P) / real.slowness(layer, Wave.P) - 1;
        pairs.add(new double[] {node.number("speed_change_percent"), 100 * change});
      }
    }
    double correlation =
        covariance(pairs, 0, 1) / Math.sqrt(covariance(pairs, 0, 0) * covariance(pairs, 1, 1));
    System.out.printf(
        "%d nodes with %d rays or more: correlation %.3f, slope %.2f%n",
        pairs.size(), rays, correlation, covariance(pairs, 0, 1) / covariance(pairs, 1, 1));
    return correlation;
  }

  private static double covariance(List<double[]> pairs, int a, int b) {
    return mean(pairs, pair -> pair[a] * pair[b])
        - mean(pairs, pair -> pair[a]) * mean(pairs, pair -> pair[b]);
  }

  private static double mean(List<double[]> pairs, ToDoubleFunction<double[]> value) {
    return pairs.stream().mapToDouble(value).average().orElseThrow();
  }
}
