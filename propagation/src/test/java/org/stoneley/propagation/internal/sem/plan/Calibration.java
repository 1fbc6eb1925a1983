package org.stoneley.propagation.internal.sem.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.stoneley.base.Plane;
import org.stoneley.base.SplineSurface;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.problem.SampledLayers;
import org.stoneley.propagation.internal.sem.Rig;
import org.stoneley.propagation.internal.sem.SpectralElements;
import org.stoneley.propagation.internal.sem.mesh.GllBasis;
import org.stoneley.propagation.internal.sem.supergrid.Incidence;
import org.stoneley.propagation.internal.sem.supergrid.SemSupergridDesign;
import org.stoneley.propagation.internal.signal.Band;
import org.stoneley.propagation.internal.verify.SchemeTrial;

/**
 * Measures the planner's constants, for {@code validation/constants sem}. Each has a case whose
 * error is mostly its own. Arguments name the groups to measure, and none means all.
 */
public final class Calibration {
  private static final Vec3 FROM = new Vec3(41.3, 52.9, 63.1);
  private static final Vec3 FORCE = new Vec3(1, -2, 3);
  private static final Material SOIL = Material.lossless(2000, 600, 1900);
  private static final Material BASEMENT = Material.lossless(4500, 2600, 2600);

  /** Half of the default tolerance. */
  private static final double ALLOWED = 0.015;

  private Calibration() {}

  public static void main(String[] args) {
    Map<String, Runnable> groups =
        new TreeMap<>(
            Map.of(
                "near",
                Calibration::nearField,
                "rings",
                Calibration::rings,
                "sides",
                Calibration::sides,
                "dispersion",
                Calibration::dispersion,
                "peak",
                Calibration::peak,
                "grids",
                Calibration::grids));
    groups.forEach((name, group) -> {
      if (args.length == 0 || List.of(args).contains(name)) {
        group.run();
      }
    });
  }

  private static void nearField() {
    print(
        "NearField.MONOPOLE_ELEMENTS",
        SemNearField.MONOPOLE_ELEMENTS,
        clearance(at -> new Source.Force(at, Rig.WAVELET, FORCE)));
    print(
        "NearField.DIPOLE_ELEMENTS",
        SemNearField.DIPOLE_ELEMENTS,
        clearance(at -> new Source.Moment(at, Rig.WAVELET, 3, -5, 1, 4, -6, 2)));
  }

  /** The elements of degree 4 beyond which nine receivers in ten are within the allowed misfit. */
  private static double clearance(Function<Vec3, Source> source) {
    double size = 40;
    double[] distances = IntStream.rangeClosed(4, 15).mapToDouble(n -> n / 5.0).toArray();
    int each = 10;
    int[] misses = new int[distances.length];
    SplittableRandom random = new SplittableRandom(15);
    for (int trial = 0; trial < 3; trial++) {
      Vec3 from =
          new Vec3(
              random.nextDouble(120, 160),
              random.nextDouble(120, 160),
              random.nextDouble(120, 160));
      List<Vec3> places = new ArrayList<>();
      for (int n = 0; n < each * distances.length; n++) {
        Vec3 way = new Vec3(random.nextGaussian(), random.nextGaussian(), random.nextGaussian());
        places.add(from.plus(way.unit().times(size * distances[n / each])));
      }
      Function<List<Vec3>, Problem> problem =
          at ->
              Rig.problem(
                  Rig.box(280, 280, 280, false),
                  Rig.uniform(Rig.ROCK),
                  0.55,
                  source.apply(from),
                  at.toArray(Vec3[]::new));
      float[][] traces = Rig.run(problem.apply(places), Rig.fixed(size, 4, 12));
      for (int n = 0; n < places.size(); n++) {
        Problem one = problem.apply(List.of(places.get(n)));
        misses[n / each] +=
            SchemeTrial.misfit(one, Arrays.copyOfRange(traces, 3 * n, 3 * n + 3), Rig.exact(one))
                    > ALLOWED
                ? 1
                : 0;
      }
    }
    int n = distances.length - 1;
    while (n > 0 && misses[n - 1] <= 3 * each / 10) {
      n--;
    }
    return distances[n];
  }

  private static void rings() {
    print(
        "SupergridDesign.FLUID_NODES",
        SemSupergridDesign.FLUID_NODES,
        SemSupergridDesign.FLUID_NODES
            * nodes(new Incidence.Medium(1500, 0), new Incidence.Medium(3000, 0)));
    print(
        "SupergridDesign.SOLID_NODES",
        SemSupergridDesign.SOLID_NODES,
        SemSupergridDesign.SOLID_NODES
            * nodes(new Incidence.Medium(2000, 800), new Incidence.Medium(4600, 2600)));
  }

  /** The mean factor by which tuned layers need more nodes than forecast. */
  private static double nodes(Incidence.Medium... media) {
    Incidence waves =
        new Incidence(
            Band.of(Rig.WAVELET, 1),
            List.of(media),
            0.005,
            0,
            1500,
            0,
            Double.POSITIVE_INFINITY,
            1);
    int[][] layers = {{4, 2}, {4, 4}, {5, 3}, {6, 2}, {7, 1}, {8, 1}};
    return Arrays.stream(layers)
        .mapToDouble(layer -> {
          GllBasis basis = new GllBasis(layer[0]);
          double size = 0.02 * layer[0] * (media[0].vs() > 0 ? media[0].vs() : media[0].vp());
          double reflection = SemSupergridDesign.tuned(waves, basis, layer[1], size).reflection();
          return SemSupergridDesign.nodesFactor(
              reflection, SemSupergridDesign.expected(waves, basis, layer[1]));
        })
        .average()
        .orElseThrow();
  }

  private static void sides() {
    print(
        "AbsorbingSides.MISFIT_IN_FLUIDS",
        AbsorbingSides.MISFIT_IN_FLUIDS,
        AbsorbingSides.MISFIT_IN_FLUIDS
            * grazing(Rig.WATER, new Source.Pressure(FROM, Rig.WAVELET, 1)));
    print(
        "AbsorbingSides.MISFIT_IN_THE_OPEN",
        AbsorbingSides.MISFIT_IN_THE_OPEN,
        AbsorbingSides.MISFIT_IN_THE_OPEN
            * grazing(Rig.ROCK, new Source.Force(FROM, Rig.WAVELET, FORCE)));

    Problem ground = onSoil(layers(Plane.atDepth(50)));
    Accuracy thin = Rig.fixed(50, 4, 8);
    double misfit =
        Rig.misfit(ground, Rig.run(ground, thin), Rig.run(ground, Rig.fixed(50, 4, 24)));
    print(
        "AbsorbingSides.MISFIT_UNDER_A_SURFACE",
        AbsorbingSides.MISFIT_UNDER_A_SURFACE,
        AbsorbingSides.MISFIT_UNDER_A_SURFACE
            * misfit
            / expected(ground, thin, "absorbing_layers"));
  }

  /** The true misfit over the expected one, along a narrow box with one ring on each side. */
  private static double grazing(Material material, Source source) {
    Problem open =
        Rig.problem(
            Rig.box(900, 120, 120, false),
            Rig.uniform(material),
            1.1,
            source,
            new Vec3(880, 40, 70),
            new Vec3(400, 100, 20));
    Accuracy thin = Rig.fixed(100, 6, 6);
    return SchemeTrial.misfit(open, Rig.run(open, thin), Rig.exact(open))
        / expected(open, thin, "absorbing_layers");
  }

  private static void dispersion() {
    Problem ground = onSoil(layers(Plane.atDepth(50)));
    Accuracy coarse = Rig.fixed(50, 4, 20);
    double misfit =
        Rig.misfit(ground, Rig.run(ground, coarse), Rig.run(ground, Rig.fixed(50, 6, 18)));
    print(
        "Resolution.OBLIQUE",
        SemResolution.OBLIQUE,
        SemResolution.OBLIQUE * misfit / expected(ground, coarse, "dispersion"));
  }

  private static void peak() {
    SplineSurface peak =
        SplineSurface.of(
            -100,
            -100,
            5,
            5,
            81,
            81,
            (x, y) -> -75 * Math.exp(-(Math.pow(x - 100, 2) + Math.pow(y - 100, 2)) / 2000));
    Problem problem =
        Rig.problem(
            new Domain(new Vec3(0, 0, -75), new Vec3(200, 200, 100), true, peak),
            Rig.uniform(Rig.ROCK),
            0.7,
            new Source.Force(new Vec3(25, 100, 75), Rig.WAVELET, FORCE),
            new Vec3(100, 100, -72));
    Accuracy coarse = Rig.fixed(50, 4, 12);
    double misfit =
        Rig.misfit(problem, Rig.run(problem, coarse), Rig.run(problem, Rig.fixed(25, 4, 12)));
    print(
        "ReliefError.SITE_MISFIT",
        ReliefError.SITE_MISFIT,
        ReliefError.SITE_MISFIT * misfit / expected(problem, coarse, "relief"));
  }

  private static void grids() {
    Problem ground = onSoil(layers(Plane.atDepth(50.05)));
    Accuracy accuracy = Rig.fixed(35, 4, 12);
    float[][] sharp = Rig.run(ground, accuracy);

    // A step of one sample is neither level nor a slope, so no element ends on it.
    Plane hidden = new Plane(new Vec3(100, 0, 50), new Vec3(-1e-5, 0, 1).unit());
    Problem rough = onSoil(Rig.sampled(layers(hidden), new Vec3(200, 1, 0.1), 2, 1001));
    double misfit = Rig.misfit(ground, Rig.run(rough, accuracy), sharp);
    print(
        "BoxMesher.JUMP_MISFIT",
        BoxMesher.JUMP_MISFIT,
        BoxMesher.JUMP_MISFIT * misfit / expected(rough, accuracy, "averaging"));

    // The tolerance alone decides whether this log's ramp is meshed as a jump.
    Problem log = onSoil(Rig.sampled(layers(Plane.atDepth(50)), new Vec3(1, 1, 4), 1, 26));
    Accuracy loose = accuracy.withTolerance(0.1);
    misfit = Rig.misfit(log, Rig.run(log, loose), Rig.run(log, Rig.fixed(35, 6, 18)));
    print(
        "SampledLayers.RAMP_MISFIT",
        SampledLayers.RAMP_MISFIT,
        SampledLayers.RAMP_MISFIT * misfit / expected(log, loose, "ramps"));
  }

  private static LayeredModel layers(Plane top) {
    return new LayeredModel(List.of(SOIL, BASEMENT), List.of(top));
  }

  private static Problem onSoil(EarthModel model) {
    return Rig.problem(
        Rig.box(200, 70, 100, true),
        model,
        0.9,
        new Source.Force(new Vec3(13, 31, 22), Rig.WAVELET, FORCE),
        new Vec3(190, 50, 0),
        new Vec3(120, 10, 0));
  }

  private static double expected(Problem problem, Accuracy accuracy, String cause) {
    return SpectralElements.plan(problem, accuracy).errors().causes().get(cause);
  }

  private static void print(String name, double code, double measured) {
    System.out.printf("%-40s %8.3g %8.3g%n", name, code, measured);
  }
}
