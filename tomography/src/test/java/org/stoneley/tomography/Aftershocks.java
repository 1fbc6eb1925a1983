package org.stoneley.tomography;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.tomography.internal.picks.Position;

/**
 * Seeded picks of tight clusters of events under a network 80 km wide. The crust is uniform but for
 * a side of a fault that is 5% slower, and is simple enough for straight rays. Stations have
 * delays, picks have noise, and the catalogue's origins are a little off.
 *
 * @param blunders the part of the picks that are up to 2 s off
 * @param clock the error of the first station's clock, in seconds
 */
record Aftershocks(int clusters, int events, int stations, double blunders, double clock) {
  static final String CRUST = "0 5.8 3.35\n35 5.8 3.35\n";

  /** In percent. */
  static final double CONTRAST = 5;

  /** In seconds. */
  static final double NOISE = 0.02;

  /** The error that the picks state, which must also cover the catalogue's. */
  static final double SIGMA = 0.05;

  private static final double DELAYS = 0.15;

  /** In km. */
  private static final double MISLOCATION = 0.15;

  private static final double KM = 1 / 111.2;

  /** The true change of speed in percent. The fault runs along 20°E. */
  static double change(double longitude) {
    return -CONTRAST / 2 * (1 + Math.tanh((longitude - 20) / (4 * KM)));
  }

  Path write(Path file, long seed) throws IOException {
    Random random = new Random(seed);
    List<Position> sites = new ArrayList<>();
    for (int i = 0; i < stations; i++) {
      double out = 40 * KM * Math.sqrt((i + random.nextDouble()) / stations);
      double azimuth = 2.4 * i + random.nextDouble(0.8);
      sites.add(new Position(out * Math.cos(azimuth), 20 + out * Math.sin(azimuth), 0));
    }
    double[] delays = random.doubles(stations).map(_ -> DELAYS * random.nextGaussian()).toArray();
    delays[0] += clock;
    List<Position> centres = new ArrayList<>();
    for (int i = 0; i < clusters; i++) {
      centres.add(scattered(new Position(0, 20, 0), 12, random));
    }
    List<String> lines = new ArrayList<>();
    lines.add(
        "event,event_lat,event_lon,event_depth_km,station,station_lat,station_lon,phase,travel_time_s,sigma_s");
    for (int event = 0; event < events; event++) {
      Position centre = centres.get(event % clusters);
      Position truth =
          scattered(new Position(centre.latitude(), centre.longitude(), 7), 0.6, random);
      Position given = scattered(truth, MISLOCATION, random);
      double late = 0.1 * random.nextGaussian();
      for (int i = 0; i < stations; i++) {
        double error = late + delays[i] + NOISE * random.nextGaussian();
        error += random.nextDouble() < blunders ? random.nextDouble(-2, 2) : 0;
        if (stations < 10 || random.nextDouble() < 0.7) {
          lines.add(
              String.format(
                  Locale.ROOT,
                  "e%d,%.5f,%.5f,%.3f,S%d,%.5f,%.5f,P,%.4f,%s",
                  event,
                  given.latitude(),
                  given.longitude(),
                  given.depth(),
                  i,
                  sites.get(i).latitude(),
                  sites.get(i).longitude(),
                  Math.max(0.01, time(truth, sites.get(i)) + error),
                  SIGMA));
        }
      }
    }
    return Files.write(file, lines);
  }

  private static Position scattered(Position at, double km, Random random) {
    return new Position(
        at.latitude() + km * KM * random.nextGaussian(),
        at.longitude() + km * KM * random.nextGaussian(),
        at.depth() + km * random.nextGaussian());
  }

  private static double time(Position from, Position to) {
    int steps = 50;
    Vec3 chord = to.point(ReferenceEllipsoid.WGS84).minus(from.point(ReferenceEllipsoid.WGS84));
    double time = 0;
    for (int step = 0; step < steps; step++) {
      double longitude =
          from.longitude() + (step + 0.5) / steps * (to.longitude() - from.longitude());
      time += chord.length() / steps / (5.8 * (1 + change(longitude) / 100));
    }
    return time;
  }
}
