package org.stoneley.tomography;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import org.stoneley.base.Listener;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.locate.Hampel;
import org.stoneley.tomography.internal.picks.Position;

/**
 * Seeded events on a dipping fault, with picks and delays in hypoDD's files. The crust is uniform,
 * so their times are those of straight rays. Picks have noise and blunders. Delays have noise of
 * their own, an error that all of one event's share at a station, and skipped cycles.
 *
 * @param side the fault's length and width in km
 * @param partners the events that follow each on the fault, and have delays with it
 * @param heard the nearest stations, which record an event
 * @param shared the error in s that an event's delays share at a station
 * @param rough the rms of a {@link RoughCrust}, which the model lacks
 */
record SyntheticCluster(
    int events, double side, int stations, int heard, int partners, double shared, double rough) {
  /** In the crust that the model describes. */
  SyntheticCluster(int events, double side, int stations, int heard, int partners, double shared) {
    this(events, side, stations, heard, partners, shared, 0);
  }

  static final String CRUST = "0 5.8 3.35\n60 5.8 3.35\n";
  private static final double[] SPEEDS = {5.8, 3.35};
  private static final Position MIDDLE = new Position(46, 8, 0);
  private static final ReferenceEllipsoid EARTH = ReferenceEllipsoid.WGS84;

  /** Writes crust.nd, station.dat, picks.pha and dt.cc, and gives the true places. */
  List<Position> write(Path folder, long seed) throws IOException {
    return write(folder, seed, 0);
  }

  /** The same, with the network so many km north of the fault. */
  List<Position> write(Path folder, long seed, double aside) throws IOException {
    Random random = new Random(seed);
    RoughCrust crust = new RoughCrust(rough, seed);
    Files.writeString(folder.resolve("crust.nd"), CRUST);
    List<Position> sites = new ArrayList<>();
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < stations; i++) {
      double out = (25 + side / 2) * Math.sqrt((i + random.nextDouble()) / stations);
      sites.add(
          MIDDLE.moved(
              aside + out * Math.cos(2.4 * i),
              out * Math.sin(2.4 * i),
              -random.nextInt(900) / 1000.0,
              EARTH));
      Position at = sites.getLast();
      lines.add(
          "S"
              + i
              + " "
              + at.latitude()
              + " "
              + at.longitude()
              + " "
              + Math.round(-1000 * at.depth()));
    }
    Files.write(folder.resolve("station.dat"), lines);
    // The events go along the fault in rows, so that those with near numbers lie near each other.
    int row = (int) Math.ceil(Math.sqrt(events));
    List<Position> truth = new ArrayList<>();
    List<Map<Integer, double[]>> times = new ArrayList<>();
    try (PrintWriter picks =
        new PrintWriter(Files.newBufferedWriter(folder.resolve("picks.pha")))) {
      for (int event = 0; event < events; event++) {
        double along = side * ((Math.floorDiv(event, row) + random.nextDouble()) / row - 0.5);
        double down = Math.min(side, 12) * (event % row + random.nextDouble()) / row;
        truth.add(MIDDLE.moved(along, 0.5 * down, 4 + 0.85 * down, EARTH));
        times.add(pick(event, truth.getLast(), sites, crust, random, picks));
      }
    }
    try (Writer delays = Files.newBufferedWriter(folder.resolve("dt.cc"))) {
      for (int event = 0; event < events; event++) {
        for (int k = 0; k < partners; k++) {
          int other = event + (k % 2 == 0 ? 1 + k / 2 : row * (1 + k / 6) + k / 2 % 3 - 1);
          if (other < events) {
            delays.write("# " + (event + 1) + " " + (other + 1) + " 0.0\n");
            correlate(times.get(event), times.get(other), random, delays);
          }
        }
      }
    }
    return truth;
  }

  /** Writes an event's picks, and gives each station's P and S times as correlation sees them. */
  private Map<Integer, double[]> pick(
      int event,
      Position at,
      List<Position> sites,
      RoughCrust crust,
      Random random,
      PrintWriter picks) {
    Position given =
        at.moved(
            0.2 * random.nextGaussian(),
            0.2 * random.nextGaussian(),
            0.4 * random.nextGaussian(),
            EARTH);
    double late = 0.05 * random.nextGaussian();
    picks.printf(
        Locale.ROOT,
        "# 2020 1 %d %d %d 0.00 %.5f %.5f %.3f 1.0 0 0 0 %d%n",
        1 + event / 1440 % 28,
        event / 60 % 24,
        event % 60,
        given.latitude(),
        given.longitude(),
        given.depth(),
        event + 1);
    Vec3 source = at.point(EARTH);
    double[] distances =
        sites.stream().mapToDouble(site -> site.point(EARTH).minus(source).length()).toArray();
    double furthest = DoubleStream.of(distances).sorted().toArray()[heard - 1];
    Map<Integer, double[]> times = new TreeMap<>();
    for (int i = 0; i < stations; i++) {
      double slowing = rough > 0 ? crust.slowing(source, sites.get(i).point(EARTH)) : 1;
      for (int wave = 0; wave < 2 && distances[i] <= furthest; wave++) {
        double time = late + slowing * distances[i] / SPEEDS[wave];
        times.computeIfAbsent(i, _ -> new double[2])[wave] = time + shared * random.nextGaussian();
        double error =
            random.nextDouble() < 0.03
                ? random.nextDouble(-1, 1)
                : 0.02 * (1 + wave) * random.nextGaussian();
        if (random.nextDouble() < 0.8 - 0.4 * wave) {
          picks.println("S" + i + " " + rounded(time + error) + (wave == 0 ? " 1 P" : " 0.5 S"));
        }
      }
    }
    return times;
  }

  private static void correlate(
      Map<Integer, double[]> first, Map<Integer, double[]> second, Random random, Writer delays)
      throws IOException {
    for (var station : first.entrySet()) {
      for (int wave = 0; wave < 2 && second.containsKey(station.getKey()); wave++) {
        double error =
            0.002 * random.nextGaussian()
                + (random.nextDouble() < 0.08 ? (random.nextBoolean() ? 0.1 : -0.1) : 0);
        if (random.nextDouble() < 0.7) {
          double delay = station.getValue()[wave] - second.get(station.getKey())[wave] + error;
          delays.write(
              "S"
                  + station.getKey()
                  + " "
                  + rounded(delay)
                  + (wave == 0 ? " 0.8 P\n" : " 0.8 S\n"));
        }
      }
    }
  }

  private static double rounded(double seconds) {
    return Math.rint(1e4 * seconds) / 1e4;
  }

  /** How the relocated events lie to the truth, once their common shift is removed. */
  record Score(double medianMetres, double inEllipse, double inDepth) {}

  static Score score(List<Location> events, List<Position> truth) {
    List<Vec3> errors = new ArrayList<>();
    for (Location event : events) {
      Place at = event.hypocentre().orElseThrow();
      Vec3 real = truth.get(errors.size()).point(EARTH);
      Vec3 off = EARTH.point(at.latitude(), at.longitude(), at.depthKm()).minus(real);
      errors.add(
          new Vec3(off.dot(Sphere.north(real)), off.dot(Sphere.east(real)), -off.dot(real.unit())));
    }
    Vec3 mean = errors.stream().reduce(Vec3::plus).orElseThrow().times(1.0 / errors.size());
    errors.replaceAll(error -> error.minus(mean));
    double inEllipse = 0;
    double inDepth = 0;
    for (int i = 0; i < errors.size(); i++) {
      Location event = events.get(i);
      double azimuth = Math.toRadians(event.azimuthDegrees());
      double along = errors.get(i).dot(new Vec3(Math.cos(azimuth), Math.sin(azimuth), 0));
      double aside = errors.get(i).dot(new Vec3(-Math.sin(azimuth), Math.cos(azimuth), 0));
      inEllipse +=
          Math.hypot(along / event.semiMajorKm(), aside / event.semiMinorKm()) <= 1 ? 1 : 0;
      inDepth += Math.abs(errors.get(i).z()) <= event.depthErrorKm() ? 1 : 0;
    }
    return new Score(
        1000 * Hampel.median(errors.stream().mapToDouble(Vec3::length)),
        inEllipse / errors.size(),
        inDepth / errors.size());
  }

  static Relocator relocator(Path folder) {
    return Relocator.of(
            Picks.in(folder.resolve("picks.pha")).withStations(folder.resolve("station.dat")),
            Model.read(folder.resolve("crust.nd").toString()))
        .listener(Listener.SILENT);
  }

  /** Prints how often the stated errors hold the truth, over clusters of several kinds. */
  static void calibrate(Path folder, long seed) throws IOException {
    for (SyntheticCluster cluster :
        List.of(
            new SyntheticCluster(200, 1, 20, 20, 10, 0),
            new SyntheticCluster(200, 1, 20, 20, 10, 0.002),
            new SyntheticCluster(200, 1, 20, 20, 0, 0),
            new SyntheticCluster(400, 4, 60, 40, 6, 0.001),
            new SyntheticCluster(100, 0.5, 6, 6, 10, 0.001),
            new SyntheticCluster(12, 0.3, 10, 10, 4, 0.001),
            new SyntheticCluster(100, 1, 20, 20, 10, 0.001, 0.04),
            new SyntheticCluster(100, 4, 40, 30, 10, 0.001, 0.04),
            new SyntheticCluster(100, 4, 40, 30, 0, 0, 0.04))) {
      List<Score> scores = new ArrayList<>();
      for (int n = 0; n < Math.max(2, 300 / cluster.events); n++) {
        List<Position> truth = cluster.write(folder, seed + n);
        Relocator relocator = relocator(folder);
        relocator = cluster.partners == 0 ? relocator : relocator.delays(folder.resolve("dt.cc"));
        scores.add(score(relocator.run(Tasks.sequential()).events(), truth));
      }
      System.out.printf(
          "%s: median error %.1f m, %.3f in the ellipse, %.3f in depth%n",
          cluster,
          scores.stream().mapToDouble(Score::medianMetres).average().orElseThrow(),
          scores.stream().mapToDouble(Score::inEllipse).average().orElseThrow(),
          scores.stream().mapToDouble(Score::inDepth).average().orElseThrow());
    }
  }

  /** Relocates so many events with 200 delays each, and prints the time that it takes. */
  static void time(Path folder, int events) throws IOException {
    List<Position> truth =
        new SyntheticCluster(events, Math.sqrt(events) / 5, 80, 15, 10, 0.001).write(folder, 1);
    long start = System.nanoTime();
    try (Tasks tasks = Tasks.concurrent()) {
      List<Location> relocated =
          relocator(folder)
              .delays(folder.resolve("dt.cc"))
              .output(folder.resolve("events.csv"))
              .force(true)
              .listener(
                  new Listener() {
                    @Override
                    public void notice(String message) {
                      System.out.println(message);
                    }
                  })
              .run(tasks)
              .events();
      System.out.printf(
          "%.0f s, %s%n", 1e-9 * (System.nanoTime() - start), score(relocated, truth));
    }
  }
}
