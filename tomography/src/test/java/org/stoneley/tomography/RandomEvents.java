package org.stoneley.tomography;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.tomography.internal.locate.EventLocator;
import org.stoneley.tomography.internal.locate.Solution;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.Position;
import org.stoneley.tomography.internal.ray.Tracer;

/** Locates noise-free events under random networks, in random models. */
final class RandomEvents {
  /** In km. */
  private static final double LIMIT = 0.05;

  enum Setting {
    MOUNTAIN,
    SEABED,
    BOREHOLES,
    /** A volcano that rises from the sea floor. */
    ISLAND,
    PLAIN
  }

  /** An event and its stations. */
  record Scene(Position truth, List<Position> sites) {
    static Scene random(Setting setting, Random random) {
      Vec3 centre = Synthetic.anywhere(random);
      double reach = 3 * Math.pow(12, random.nextDouble());
      double summit =
          setting == Setting.SEABED ? random.nextDouble(1, 5) : -random.nextDouble(1, 4);
      double fall =
          switch (setting) {
            case MOUNTAIN -> -summit * random.nextDouble(0.3, 1);
            case SEABED -> random.nextInt(4) == 0 ? 0 : random.nextDouble(0.8);
            case ISLAND -> random.nextDouble(1, 4) - summit;
            case BOREHOLES, PLAIN -> 0;
          };
      double top =
          setting == Setting.BOREHOLES || setting == Setting.PLAIN
              ? -random.nextDouble(0.5)
              : summit;
      List<Position> sites = new ArrayList<>();
      int count = random.nextInt(7, 15);
      for (int i = 0; i < count; i++) {
        double out = random.nextDouble(0.1, 1);
        double buried =
            setting == Setting.BOREHOLES && random.nextInt(4) > 0 ? random.nextDouble(0.1, 3) : 0;
        sites.add(
            place(
                centre, out * reach, (i + random.nextDouble()) / count, top + fall * out + buried));
      }
      double out = random.nextDouble(0.7);
      double under =
          0.1 * Math.pow(random.nextBoolean() ? 30 : 10 * Math.min(reach, 25), random.nextDouble());
      return new Scene(
          place(centre, out * reach, random.nextDouble(), top + fall * out + under), sites);
    }

    private static Position place(Vec3 centre, double km, double turn, double depth) {
      double angle = km / ReferenceEllipsoid.RADIUS;
      Vec3 u =
          Sphere.moved(
              centre, angle * Math.cos(2 * Math.PI * turn), angle * Math.sin(2 * Math.PI * turn));
      return new Position(
          ReferenceEllipsoid.WGS84.latitude(u), ReferenceEllipsoid.WGS84.longitude(u), depth);
    }

    /** Picks of each phase at each station, with Gaussian noise. */
    List<Pick> picks(Model model, List<String> phases, double sigma, double noise, Random random) {
      Tracer tracer = new Tracer(model.predictor.medium());
      ReferenceEllipsoid ellipsoid = model.predictor.medium().ellipsoid();
      List<Pick> picks = new ArrayList<>();
      for (Position site : sites) {
        for (String phase : phases) {
          double time =
              tracer
                  .trace(Synthetic.phase(phase), truth.point(ellipsoid), site.point(ellipsoid))
                  .ray()
                  .time();
          picks.add(
              new Pick(
                  0,
                  "s" + sites.indexOf(site),
                  site,
                  phase,
                  Synthetic.phase(phase),
                  7 + time + noise * random.nextGaussian(),
                  sigma));
        }
      }
      return picks;
    }

    double miss(Solution found, ReferenceEllipsoid ellipsoid) {
      return found.position() == null
          ? Double.POSITIVE_INFINITY
          : found.position().point(ellipsoid).minus(truth.point(ellipsoid)).length();
    }
  }

  private RandomEvents() {}

  /** Ten events share a model: a uniform crust, ak135, or a crust with slow zones and ramps. */
  static void run(int events, long seed, Path scratch) throws IOException {
    Random random = new Random(seed);
    List<String> failures = new ArrayList<>();
    List<Double> misses = new ArrayList<>();
    Map<String, Integer> statuses = new TreeMap<>();
    int aboveSea = 0;
    for (int group = 0; 10 * group < events; group++) {
      String table = group % 3 == 0 ? "0 5 2.9\n35 5 2.9\n" : Crust.random(random).nd();
      Model model =
          Model.read(
              group % 3 == 1
                  ? "ak135"
                  : Files.writeString(scratch.resolve("events" + group + ".nd"), table).toString());
      EventLocator locator = new EventLocator(model.predictor);
      for (int event = 10 * group; event < Math.min(events, 10 * group + 10); event++) {
        Setting setting = Setting.values()[event % Setting.values().length];
        Scene scene = Scene.random(setting, random);
        List<String> phases = random.nextInt(4) == 0 ? List.of("P") : List.of("P", "S");
        double sigma = random.nextBoolean() ? 0.02 : Double.NaN;
        Solution found =
            locator.locate(
                scene.picks(model, phases, sigma, 0, random), EventLocator.Request.ANYWHERE);
        double miss = scene.miss(found, ReferenceEllipsoid.WGS84);
        misses.add(miss);
        aboveSea += scene.truth.depth() < 0 ? 1 : 0;
        statuses.merge(found.outcome().word(), 1, Integer::sum);
        if (!(miss < LIMIT && found.outcome().isSettled())) {
          failures.add(
              "%d %s %s sigma %s, at %.3f km: %.3f km off, at %.3f km, rms %.5f, %s%n"
                  .formatted(
                      event,
                      setting,
                      phases,
                      sigma,
                      scene.truth.depth(),
                      miss,
                      found.position() == null ? Double.NaN : found.position().depth(),
                      found.rms(),
                      found.outcome()));
        }
      }
    }
    misses.sort(Comparator.naturalOrder());
    System.out.printf(
        "%d events, %d above sea level: median %.1f m, worst %.1f m off; %s%n",
        events, aboveSea, 1000 * misses.get(events / 2), 1000 * misses.getLast(), statuses);
    assertThat(failures).isEmpty();
  }
}
