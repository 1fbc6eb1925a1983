package org.stoneley.tomography;

import static org.assertj.core.api.Assertions.assertThat;

import edu.sc.seis.TauP.Arrival;
import edu.sc.seis.TauP.SeismicPhaseFactory;
import edu.sc.seis.TauP.SlownessModelException;
import edu.sc.seis.TauP.TauModel;
import edu.sc.seis.TauP.TauModelException;
import edu.sc.seis.TauP.TauModelLoader;
import edu.sc.seis.TauP.VelocityModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.CellRefinement;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.earth.internal.globe.Tessellation;
import org.stoneley.earth.internal.model.Layer;
import org.stoneley.earth.internal.model.Probe;
import org.stoneley.earth.internal.model.Profile;
import org.stoneley.earth.internal.model.TessellatedModel;
import org.stoneley.earth.internal.modelfile.ModelFiles;
import org.stoneley.tomography.internal.ray.RayMedium;
import org.stoneley.tomography.internal.ray.SeismicPhase;
import org.stoneley.tomography.internal.ray.TracedRay;
import org.stoneley.tomography.internal.ray.Tracer;

/** First arrivals through random crusts, beside TauP's, brute force and their own paths. */
final class RandomCrusts {
  private static final double LIMIT = 0.05;
  private static final double BRUTE_FORCE_ERROR = 0.02;
  private static final int PLACES = 15;

  /** The 3D models are this much slower than their tables under the rays, and faster far away. */
  private static final float SLOWER = 1.04f;

  private final Map<String, Double> worst = new TreeMap<>();
  private final List<String> failures = new ArrayList<>();
  private int rays;
  private int inTauP;
  private int earlier;

  /**
   * TauP's times that no path can have: in some slow zones they even beat the vertical ray. ObsPy's
   * TauP has no such fault, and {@code taup_crusts.py} compares every ray with it.
   */
  private int impossible;

  /** The phases for which TauP throws an exception, as it does in some slow zones. */
  private int thrown;

  private RandomCrusts() {}

  /** Fails if any figure is over the limit. TauP takes most of the time. */
  static void run(int crusts, long seed, boolean withTauP, Path scratch) throws IOException {
    RandomCrusts sweep = new RandomCrusts();
    Random seeds = new Random(seed);
    for (int i = 0; i < crusts; i++) {
      sweep.check(new Random(seeds.nextLong()), withTauP, scratch.resolve("crust" + i + ".nd"));
    }
    System.out.printf(
        "%d rays in %d crusts; TauP has %d of them, and %d are over 0.05 s earlier; it throws on %d phases, and gives %d more times that no path has%n",
        sweep.rays, crusts, sweep.inTauP, sweep.earlier, sweep.thrown, sweep.impossible);
    sweep.worst.forEach(
        (what, seconds) -> System.out.printf("%s: %.4f s at most%n", what, seconds));
    assertThat(sweep.failures).isEmpty();
    assertThat(sweep.inTauP).isGreaterThanOrEqualTo(withTauP ? sweep.rays / 2 : 0);
  }

  private void check(Random random, boolean withTauP, Path file) throws IOException {
    Crust crust = Crust.random(random);
    Files.writeString(file, crust.nd());
    TessellatedModel model = ModelFiles.read(file.toString(), ReferenceEllipsoid.SPHERE, _ -> {});
    Vec3 centre = Synthetic.anywhere(random);
    Tracer radial = new Tracer(new RayMedium(model));
    Tracer lateral = new Tracer(new RayMedium(slowerAround(centre, model)));
    TauModel tauP = withTauP ? tauP(file) : null;
    double moho = crust.rows().get(crust.moho())[0];
    List<String> table = new ArrayList<>();
    for (int place = 0; place < PLACES; place++) {
      double depth =
          switch (place % 5) {
            case 0 -> crust.rows().get(random.nextInt(crust.moho() + 2))[0];
            case 1 ->
                Math.max(
                    0,
                    crust.rows().get(random.nextInt(crust.moho() + 2))[0]
                        + random.nextDouble(-0.05, 0.05));
            case 2 -> random.nextDouble(100);
            default -> random.nextDouble(moho);
          };
      double station =
          place % 3 > 0
              ? 0
              : random.nextInt(3) == 0 ? -random.nextDouble(3) : random.nextDouble(moho);
      double degrees = 0.005 * Math.pow(1600, Math.sqrt(random.nextDouble()));
      Vec3 from = centre.times(ReferenceEllipsoid.RADIUS - depth);
      Vec3 to = Synthetic.away(centre, degrees, random).times(ReferenceEllipsoid.RADIUS - station);
      for (int column = 1; column <= 2; column++) {
        String wave = column == 1 ? "P" : "S";
        String name =
            String.format(
                Locale.ROOT,
                "%s %s %.5f %.5f %.5f",
                file.getFileName(),
                wave,
                depth,
                station,
                degrees);
        TracedRay ray = radial.trace(Synthetic.phase(wave), from, to).ray();
        TracedRay bent = lateral.trace(Synthetic.phase(wave), from, to).ray();
        rays++;
        if (ray == null || bent == null) {
          failures.add(name + (ray == null ? ": no ray" : ": no ray in 3D"));
          continue;
        }
        double least = crust.leastTime(column, depth, station, Math.toRadians(degrees));
        note("later than brute force", ray.time() - least, name);
        note("earlier than the sum along its path", crust.along(ray, column) - ray.time(), name);
        note("in 3D, off the time in 1D", Math.abs(bent.time() - SLOWER * ray.time()), name);
        double theirs =
            tauP == null || station < 0
                ? Double.POSITIVE_INFINITY
                : first(tauP, wave, depth, station, degrees);
        table.add(
            String.format(
                Locale.ROOT, "%s,%s,%s,%s,%s", wave, depth, station, degrees, ray.time()));
        if (theirs < least - BRUTE_FORCE_ERROR) {
          impossible++;
        } else if (Double.isFinite(theirs)) {
          inTauP++;
          earlier += ray.time() < theirs - LIMIT ? 1 : 0;
          note("later than TauP", ray.time() - theirs, name);
        }
      }
    }
    Files.write(Path.of(file + ".csv"), table);
  }

  /** Traces local rays in a crust whose slowness also varies by 6% over some 50 km. */
  static void withBodies(Random random, int rays, Path scratch) throws IOException {
    Path file = Files.writeString(scratch.resolve("bodies.nd"), Crust.random(random).nd());
    TessellatedModel table = ModelFiles.read(file.toString(), ReferenceEllipsoid.WGS84, _ -> {});
    Vec3 centre = Synthetic.anywhere(random);
    Tessellation fine =
        Tessellation.of(
            CellRefinement.where(cell ->
                cell.degrees() > 0.25
                    && Math.toDegrees(Sphere.angle(cell.centre(), centre)) < 1 + cell.degrees()));
    TessellatedModel model = RayTest.changed(table.on(fine), 0.06, 400);
    Tracer radial = new Tracer(new RayMedium(table));
    Tracer lateral = new Tracer(new RayMedium(model));
    Probe probe = new Probe(model);
    RandomCrusts sweep = new RandomCrusts();
    for (int i = 0; i < rays; i++) {
      Vec3 u = Synthetic.away(centre, random.nextDouble(0.8), random);
      Vec3 v = Synthetic.away(centre, random.nextDouble(0.8), random);
      Vec3 from = u.times(ReferenceEllipsoid.WGS84.seaLevel(u.z()) - random.nextDouble(40));
      Vec3 to = v.times(ReferenceEllipsoid.WGS84.seaLevel(v.z()) + random.nextDouble(-1, 1));
      SeismicPhase phase = Synthetic.phase(i % 2 == 0 ? "P" : "S");
      double unbent = along(radial.trace(phase, from, to).ray(), probe);
      TracedRay ray = lateral.trace(phase, from, to).ray();
      sweep.note(
          "later than the table's path",
          ray == null ? Double.NaN : ray.time() - unbent,
          "ray " + i);
      sweep.note(
          "off the sum along its own path",
          ray == null ? 0 : Math.abs(along(ray, probe) - ray.time()),
          "ray " + i);
    }
    System.out.println(sweep.worst);
    assertThat(sweep.failures).isEmpty();
  }

  /** A model's slowness, summed in short steps along any ray's path. */
  private static double along(TracedRay ray, Probe probe) {
    int steps = 20;
    double[] time = {0};
    Vec3[] before = {ray.point(0)};
    ray.sample((point, layer, wave, _) -> {
      Vec3 from = before[0];
      for (int step = 0; step < steps; step++) {
        double f = (step + 0.5) / steps;
        Vec3 at =
            from.plus(point.minus(from).times(f))
                .unit()
                .times(from.length() + f * (point.length() - from.length()));
        time[0] += point.minus(from).length() / steps * probe.at(at).slowness(layer, wave);
      }
      before[0] = point;
    });
    return time[0];
  }

  private void note(String what, double seconds, String ray) {
    worst.merge(what, seconds, Math::max);
    if (!(seconds <= LIMIT)) {
      failures.add(String.format(Locale.ROOT, "%s: %.3f s %s%n", ray, seconds, what));
    }
  }

  /** Slower by one factor on every triangle within 10 degrees of a point. */
  private static TessellatedModel slowerAround(Vec3 centre, TessellatedModel model) {
    List<Layer> layers = new ArrayList<>();
    for (Layer layer : model.layers()) {
      Profile own = layer.profiles().getFirst();
      layers.add(
          Layer.of(
              layer.name(),
              layer.tessellation(),
              u -> scaled(own, u.dot(centre) > 0 ? SLOWER : 1 / SLOWER)));
    }
    return new TessellatedModel("", model.ellipsoid(), layers);
  }

  private static Profile scaled(Profile own, float factor) {
    Profile profile = new Profile(own.radii(), own.p().clone(), own.s().clone());
    for (int i = 0; i < own.radii().length; i++) {
      profile.p()[i] *= factor;
      profile.s()[i] *= factor;
    }
    return profile;
  }

  private static TauModel tauP(Path file) throws IOException {
    try {
      return TauModelLoader.createTauModel(VelocityModel.readNDFile(file.toFile()));
    } catch (SlownessModelException | TauModelException e) {
      throw new IOException("TauP refuses " + file, e);
    }
  }

  /** The earliest of TauP's direct and head waves, from the deeper end. */
  private double first(TauModel model, String wave, double depth, double station, double degrees) {
    double first = Double.POSITIVE_INFINITY;
    double deeper = Math.max(depth, station);
    double higher = Math.min(depth, station);
    for (String phase : List.of(wave.toLowerCase(Locale.ROOT), wave, wave + "n")) {
      try {
        TauModel corrected = model.depthCorrect(deeper).splitBranch(higher);
        for (Arrival arrival :
            SeismicPhaseFactory.createPhase(phase, corrected, deeper, higher)
                .calcTimeExactDistance(Math.toRadians(degrees))) {
          first = Math.min(first, arrival.getTime());
        }
      } catch (TauModelException | RuntimeException e) {
        thrown++;
      }
    }
    return first;
  }
}
