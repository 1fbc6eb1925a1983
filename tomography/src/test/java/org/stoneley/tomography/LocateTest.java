package org.stoneley.tomography;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.formats.Outside;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.locate.EventLocator;
import org.stoneley.tomography.internal.locate.Solution;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.Position;
import org.stoneley.tomography.internal.ray.Tracer;

class LocateTest {
  private static final Model AK135 = Model.read("ak135");

  @Test
  void realEventsLandNearTheirKnownPlaces() {
    try (Tasks tasks = Tasks.concurrent()) {
      Picks caucasus =
          Picks.in(Outside.data("gt5-caucasus-1967/19670130012028.isf"))
              .withStations(Outside.data("isc-stations/isc_stalist"));
      assertThat(km(caucasus.locate(AK135, tasks).getFirst(), 41.0502, 44.2685)).isLessThan(15);
      List<Location> neic = Picks.in(Outside.data("neic-events/picks.csv")).locate(AK135, tasks);
      assertThat(km(neic.get(0), -57.54705, -25.10314)).isLessThan(25);
      assertThat(km(neic.get(1), -18.32505, -177.92931)).isLessThan(25);
      assertThat(neic.get(1).hypocentre().orElseThrow().depthKm()).isCloseTo(521.7, within(25.0));
      assertThat(neic)
          .allSatisfy(event -> {
            assertThat(event.status()).isEqualTo("ok");
            assertThat(event.semiMinorKm()).isPositive().isLessThanOrEqualTo(event.semiMajorKm());
          });
    }
    // LocOO3D's answer from these CSS3.0 tables has an ellipse of 80 by 53 km.
    assertThat(
            km(
                Locator.of(Picks.in(Outside.data("locoo3d")), AK135)
                    .depth(0)
                    .run(new Travelling())
                    .events()
                    .getFirst(),
                79.5263,
                2.7093))
        .isLessThan(25);
  }

  /** Each event has a blunder of 30 s among its twelve picks. */
  @Test
  void ellipsesHoldTheTruthNineteenTimesInTwenty() {
    Random random = new Random(1);
    EventLocator locator = new EventLocator(AK135.predictor);
    Tracer tracer = new Tracer(AK135.predictor.medium());
    int events = 400;
    int inside = 0;
    for (int event = 0; event < events; event++) {
      Vec3 u = Synthetic.anywhere(random);
      Vec3 truth = u.times(ReferenceEllipsoid.WGS84.seaLevel(u.z()) - random.nextDouble(60, 150));
      List<Pick> picks = new ArrayList<>();
      for (int i = 0; i < 12; i++) {
        Vec3 v = Synthetic.away(u, random.nextDouble(0.2, 3), random);
        Vec3 site = v.times(ReferenceEllipsoid.WGS84.seaLevel(v.z()));
        double time =
            tracer.trace(Synthetic.phase("P"), truth, site).ray().time()
                + 0.1 * random.nextGaussian()
                + (i == 0 ? 30 : 0);
        picks.add(
            new Pick(
                0,
                "s" + i,
                Position.of(site, ReferenceEllipsoid.WGS84),
                "P",
                Synthetic.phase("P"),
                time,
                0.1));
      }
      Solution found = locator.locate(picks, new EventLocator.Request(null, Double.NaN));
      Vec3 at = found.position().point(ReferenceEllipsoid.WGS84);
      double off = Sphere.angle(at, truth) * at.length();
      double turn = Sphere.azimuth(at, truth) - Math.toRadians(found.errors().azimuth());
      inside +=
          Math.hypot(
                      off * Math.cos(turn) / found.errors().major(),
                      off * Math.sin(turn) / found.errors().minor())
                  < 1
              ? 1
              : 0;
    }
    System.out.println("inside the ellipse: " + inside + " of " + events);
    assertThat(100.0 * inside / events).isBetween(92.0, 98.0);
  }

  private static double km(Location found, double latitude, double longitude) {
    Place at = found.hypocentre().orElseThrow();
    double km =
        ReferenceEllipsoid.WGS84
            .point(at.latitude(), at.longitude(), 0)
            .minus(ReferenceEllipsoid.WGS84.point(latitude, longitude, 0))
            .length();
    System.out.println(found.event() + ": " + km + " km off");
    return km;
  }
}
