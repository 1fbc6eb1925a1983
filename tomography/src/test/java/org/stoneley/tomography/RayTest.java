package org.stoneley.tomography;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.CellRefinement;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.earth.internal.globe.Tessellation;
import org.stoneley.earth.internal.model.Layer;
import org.stoneley.earth.internal.model.Probe;
import org.stoneley.earth.internal.model.Profile;
import org.stoneley.earth.internal.model.TessellatedModel;
import org.stoneley.formats.Outside;
import org.stoneley.formats.internal.table.Row;
import org.stoneley.formats.internal.table.Table;
import org.stoneley.tomography.internal.predict.NodeWeight;
import org.stoneley.tomography.internal.ray.RayMedium;
import org.stoneley.tomography.internal.ray.TracedRay;
import org.stoneley.tomography.internal.ray.Tracer;

class RayTest {
  private final Random random = new Random(1);

  @Test
  void ak135OnFourDegreesMatchesTauP() {
    matchTauP(Outside.data("ak135-times/times.csv"));
  }

  /** The table is from ObsPy 1.4's TauP, for ak135 on a sphere. */
  @Test
  void soDoTheOtherPhases() {
    matchTauP(
        Path.of(
            System.getProperty("stoneley.root"), "tomography/src/test/resources/taup-ak135.csv"));
  }

  private void matchTauP(Path file) {
    Tracer tracer =
        new Tracer(
            new RayMedium(
                Synthetic.ak135(ReferenceEllipsoid.SPHERE)
                    .on(Tessellation.of(CellRefinement.uniform(4)))));
    Map<String, List<Double>> errors = new TreeMap<>();
    for (Row row : Table.open(file, "phase", "time_s").rows()) {
      Vec3 from = Synthetic.anywhere(random);
      Vec3 to = Synthetic.away(from, row.number("distance_deg"), random);
      double time =
          time(
              tracer, row.text("phase"), from.times(6371 - row.number("depth_km")), to.times(6371));
      errors
          .computeIfAbsent(row.text("phase"), _ -> new ArrayList<>())
          .add(time - row.number("time_s"));
    }
    assertThat(errors).hasSizeGreaterThan(5);
    errors.forEach((phase, each) -> {
      double rms = Math.sqrt(each.stream().mapToDouble(e -> e * e).average().orElseThrow());
      double worst = each.stream().mapToDouble(Math::abs).max().orElseThrow();
      System.out.printf(
          "%s: %d rays, %.4f s rms, %.4f s at worst%n", phase, each.size(), rms, worst);
      assertThat(rms).as(phase).isLessThan(0.02);
      assertThat(worst).as(phase).isLessThan(0.06);
    });
  }

  /** In v = v₀ + g · x, a ray takes acosh(1 + g² d² / 2 v₁ v₂) / g. */
  @Test
  void anObliqueGradientMatchesItsClosedForm() {
    Vec3 centre = new Vec3(0.6, 0.48, 0.64);
    Vec3 gradient =
        centre
            .times(-0.004)
            .plus(Sphere.north(centre).times(0.002))
            .plus(Sphere.east(centre).times(0.001));
    ToDoubleFunction<Vec3> speed = x -> 6 + gradient.dot(x.minus(centre.times(6371)));
    Tessellation fine =
        Tessellation.of(
            CellRefinement.where(cell ->
                cell.degrees() > 0.25
                    && Math.toDegrees(Sphere.angle(cell.centre(), centre)) < 4 + cell.degrees()));
    double[] radii = {5900, 6371};
    Layer layer =
        Layer.of(
            "all",
            fine,
            u ->
                Profile.ofSpeeds(
                    radii,
                    Arrays.stream(radii)
                        .map(r -> Math.clamp(speed.applyAsDouble(u.times(r)), 3, 12))
                        .toArray(),
                    new double[2]));
    Tracer tracer =
        new Tracer(
            new RayMedium(new TessellatedModel("", ReferenceEllipsoid.SPHERE, List.of(layer))));
    double worst = 0;
    for (int i = 0; i < 100; i++) {
      Vec3 a =
          Synthetic.away(centre, random.nextDouble(3.5), random)
              .times(random.nextDouble(6200, 6371));
      Vec3 b = Synthetic.away(centre, random.nextDouble(3.5), random).times(6371);
      double x =
          1
              + Math.pow(gradient.length() * a.minus(b).length(), 2)
                  / (2 * speed.applyAsDouble(a) * speed.applyAsDouble(b));
      worst =
          Math.max(
              worst,
              Math.abs(
                  time(tracer, "P", a, b)
                      - Math.log(x + Math.sqrt(x * x - 1)) / gradient.length()));
    }
    System.out.println("oblique gradient: " + worst + " s at worst");
    assertThat(worst).isLessThan(0.02);
  }

  @Test
  void timesAreReciprocalAndDerivativesMatchFiniteDifferences() {
    TessellatedModel model =
        changed(
            Synthetic.ak135(ReferenceEllipsoid.WGS84)
                .on(Tessellation.of(CellRefinement.uniform(8))),
            0.02,
            7);
    Tracer tracer = new Tracer(new RayMedium(model));
    double step = 2e-3;
    TessellatedModel slower = changed(model, step, 11);
    Tracer more = new Tracer(new RayMedium(slower));
    Tracer less = new Tracer(new RayMedium(changed(model, -step, 11)));
    for (String ray :
        List.of(
            "P 0.5",
            "Pn 8",
            "P 22",
            "P 60",
            "S 45",
            "PcP 40",
            "Pdiff 120",
            "PKIKP 150",
            "PP 100")) {
      String phase = ray.substring(0, ray.indexOf(' '));
      Vec3 u = Synthetic.anywhere(random);
      Vec3 v = Synthetic.away(u, Double.parseDouble(ray.substring(phase.length())), random);
      Vec3 a = u.times(ReferenceEllipsoid.WGS84.seaLevel(u.z()) - 12);
      Vec3 b = v.times(ReferenceEllipsoid.WGS84.seaLevel(v.z()) + 1);
      TracedRay traced = tracer.trace(Synthetic.phase(phase), a, b).ray();
      assertThat(time(tracer, phase, b, a)).as(ray).isCloseTo(traced.time(), within(0.005));
      List<NodeWeight> row = NodeWeight.of(traced, new Probe(model));
      assertThat(row.stream().mapToDouble(w -> w.length() * w.slowness(model)).sum())
          .as(ray)
          .isCloseTo(traced.time(), within(1e-4));
      double predicted =
          row.stream()
              .mapToDouble(w -> w.length() * (w.slowness(slower) - w.slowness(model)))
              .sum();
      assertThat((time(more, phase, a, b) - time(less, phase, a, b)) / 2)
          .as(ray)
          .isCloseTo(predicted, within(0.002 + 0.02 * Math.abs(predicted)));
      List<Vec3> axes = List.of(Sphere.north(a), Sphere.east(a), u.times(-1));
      for (int k = 0; k < 3 && !phase.equals("PP"); k++) {
        double slope =
            (time(tracer, phase, a.plus(axes.get(k).times(2)), b)
                    - time(tracer, phase, a.minus(axes.get(k).times(2)), b))
                / 4;
        assertThat(traced.sourceDerivatives()[k]).as(ray).isCloseTo(slope, within(0.003));
      }
    }
  }

  /** A layer of 6 km/s over 8 km/s whose base dips by 5 degrees, by the refraction formula. */
  @Test
  void aHeadWaveUnderADippingMohoObeysSnellsLaw() {
    double dip = Math.toRadians(5);
    Vec3 normal = new Vec3(Math.cos(dip), Math.sin(dip), 0);
    Vec3 under = new Vec3(6341, 0, 0);
    Tessellation fine =
        Tessellation.of(
            CellRefinement.where(cell ->
                cell.degrees() > 0.125
                    && Math.toDegrees(Sphere.angle(cell.centre(), under)) < 1.5 + cell.degrees()));
    ToDoubleFunction<Vec3> moho =
        u -> u.x() > 0.99 ? Math.clamp(normal.dot(under) / normal.dot(u), 6300, 6365) : 6341;
    List<Layer> layers =
        List.of(
            Layer.of(
                "mantle",
                fine,
                u ->
                    Profile.ofSpeeds(
                        new double[] {0, moho.applyAsDouble(u)},
                        new double[] {8, 8},
                        new double[2])),
            Layer.of(
                "crust",
                fine,
                u ->
                    Profile.ofSpeeds(
                        new double[] {moho.applyAsDouble(u), 6371},
                        new double[] {6, 6},
                        new double[2])));
    Vec3 a = ReferenceEllipsoid.SPHERE.point(0.3, -1, 5);
    Vec3 b = ReferenceEllipsoid.SPHERE.point(-0.4, 1, 0);
    double heights = normal.dot(a.minus(under)) + normal.dot(b.minus(under));
    double along = normal.cross(b.minus(a)).length();
    assertThat(
            time(
                new Tracer(
                    new RayMedium(new TessellatedModel("", ReferenceEllipsoid.SPHERE, layers))),
                "Pn",
                a,
                b))
        .isCloseTo(along / 8 + heights * Math.sqrt(1.0 / 36 - 1.0 / 64), within(0.005));
  }

  /** From a pole, Kennett and Gudmundsson's correction is their first coefficient alone. */
  @Test
  void theEllipsoidGivesThePublishedCorrection() throws IOException {
    List<String> table =
        Files.readAllLines(Outside.data("isc-stations/ELCOR.dat")).stream()
            .map(String::strip)
            .toList();
    int first =
        IntStream.range(0, table.size())
            .filter(i -> table.get(i).startsWith("P "))
            .findFirst()
            .orElseThrow();
    Tracer round = new Tracer(new RayMedium(Synthetic.ak135(ReferenceEllipsoid.SPHERE)));
    Tracer flattened = new Tracer(new RayMedium(Synthetic.ak135(ReferenceEllipsoid.WGS84)));
    for (int k = 6; k < 18; k += 2) {
      Vec3 pole = new Vec3(0, 0, 1);
      Vec3 u = Synthetic.away(pole, Double.parseDouble(table.get(first + 1 + 4 * k)), random);
      double correction =
          time(
                  flattened,
                  "P",
                  pole.times(ReferenceEllipsoid.WGS84.seaLevel(1)),
                  u.times(ReferenceEllipsoid.WGS84.seaLevel(u.z())))
              - time(round, "P", pole.times(6371), u.times(6371));
      assertThat(correction)
          .isCloseTo(
              Double.parseDouble(table.get(first + 2 + 4 * k).split("\\s+", -1)[0]), within(0.02));
    }
  }

  /** Between 2 and 14 degrees, the first arrival from the crust dives below the Moho. */
  @Test
  void pnAndSnAreTheRegionalFirstArrivals() {
    Model model = Model.readSpherical("ak135");
    List<Row> regional =
        Table.open(Outside.data("ak135-times/times.csv"), "phase").rows().stream()
            .filter(row ->
                row.text("phase").matches("[PS]")
                    && row.number("depth_km") < 35
                    && Math.abs(row.number("distance_deg") - 8) <= 6)
            .toList();
    assertThat(regional)
        .isNotEmpty()
        .allSatisfy(row ->
            assertThat(
                    model
                        .trace(
                            row.text("phase") + "n",
                            new Place(0, 0, row.number("depth_km")),
                            new Place(0, row.number("distance_deg"), 0))
                        .orElseThrow()
                        .seconds())
                .isCloseTo(row.number("time_s"), within(0.02)));
  }

  @Test
  void aRaysSensitivitiesSumToItsTime() {
    Ray ray =
        Model.read("ak135").trace("P", new Place(0, 0, 100), new Place(10, 40, 0)).orElseThrow();
    assertThat(ray.sensitivities().stream().mapToDouble(s -> s.slowness() * s.lengthKm()).sum())
        .isCloseTo(ray.seconds(), within(0.01));
  }

  @Test
  void elevationCountsAndAbsentPhasesHaveNoRay() {
    Model model = Model.readSpherical("ak135");
    Place source = new Place(10, 20, 10);
    assertThat(model.trace("Pg", source, new Place(10, 20, -2)).orElseThrow().seconds())
        .isCloseTo(12 / 5.8, within(1e-5));
    assertThat(model.trace("Pb", source, new Place(11.5, 20, 0)).orElseThrow().path())
        .extracting(Place::depthKm)
        .anyMatch(z -> z > 20)
        .allMatch(z -> z < 35);
    for (String absent : List.of("Pn 10.2", "PKPab 60", "Pdiff 60", "PKIKP 80", "Pn 50")) {
      String[] words = absent.split(" ", -1);
      assertThat(model.trace(words[0], source, new Place(Double.parseDouble(words[1]), 20, 0)))
          .as(absent)
          .isEmpty();
    }
  }

  private static double time(Tracer tracer, String phase, Vec3 from, Vec3 to) {
    TracedRay ray = tracer.trace(Synthetic.phase(phase), from, to).ray();
    assertThat(ray).as(phase).isNotNull();
    return ray.time();
  }

  /** The model with a smooth pattern of this relative size in its slownesses. */
  static TessellatedModel changed(TessellatedModel model, double size, double turns) {
    List<Layer> layers = new ArrayList<>();
    for (Layer layer : model.layers()) {
      Function<Vec3, Profile> columns = layer.columns();
      layers.add(
          Layer.of(
              layer.name(),
              layer.tessellation(),
              u -> {
                Profile own = columns.apply(u);
                Profile other = new Profile(own.radii(), own.p().clone(), own.s().clone());
                for (int i = 0; i < own.radii().length; i++) {
                  float factor =
                      (float)
                          (1
                              + size
                                  * Math.sin(
                                      turns
                                          * own.radii()[i]
                                          / 6371
                                          * (u.x() + 0.7 * u.y() - 0.5 * u.z())));
                  other.p()[i] *= factor;
                  other.s()[i] *= factor;
                }
                return other;
              }));
    }
    return new TessellatedModel("", model.ellipsoid(), layers);
  }
}
