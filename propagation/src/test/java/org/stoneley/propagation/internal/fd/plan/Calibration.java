package org.stoneley.propagation.internal.fd.plan;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.stoneley.base.Plane;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.fd.Dip;
import org.stoneley.propagation.internal.fd.FdScheme;
import org.stoneley.propagation.internal.fd.FiniteDifferences;
import org.stoneley.propagation.internal.fd.HighestFrequency;
import org.stoneley.propagation.internal.fd.Scene;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.verify.SchemeTrial;

/**
 * Measures the constants of the planner: {@code validation/constants fd}. Each has a case in which
 * its term rules the error. The value measured is that in the code, times the true error over the
 * term's estimate. The truth is a closed form, a level twin of a dipping plane, or a far finer run.
 */
public final class Calibration {
  private static final Material WATER = Material.lossless(1500, 0, 1000);
  private static final Material SOIL = Material.lossless(2200, 1100, 1900);
  private static final Wavelet WAVELET = new Wavelet.Ricker(5, 0.3);

  /** What keeps the absorbing layers' error out of the way. */
  private static final double TIGHT = 0.002;

  private Calibration() {}

  /** A run's true error, and the plan's estimate of one cause. */
  private record Result(double error, double estimate) {
    double ratio() {
      return error / estimate;
    }
  }

  public static void main(String[] arguments) {
    waves();
    interfaces();
    nearField();
    absorbingLayers();
    seabedStep();
  }

  private static void waves() {
    Problem open = problem(List.of(WATER), 0, false, new Vec3(900, 300, 200));
    show(
        "Resolution.OFF_AXIS",
        FdResolution.OFF_AXIS,
        trial(open, Scene.fixed(TIGHT, 24, 4), "dispersion"));
    Problem layered = problem(List.of(SOIL, Dip.ROCK.below()), 160, true, new Vec3(900, 300, 0));
    show(
        "FdAnalysis.DETOUR",
        FdAnalysis.DETOUR,
        trial(layered, Scene.fixed(TIGHT, 16, 4), "dispersion"));
    Problem close = problem(List.of(SOIL, Dip.ROCK.below()), 160, true, new Vec3(250, 100, 0));
    show(
        "FdAnalysis.SLOW_SHARE_NEARBY",
        FdAnalysis.SLOW_SHARE_NEARBY,
        trial(close, Scene.fixed(TIGHT, 16, 4), "dispersion"));
    Problem far = problem(List.of(SOIL), 0, true, new Vec3(2000, 0, 0));
    show(
        "Resolution.GUIDED_SECOND",
        FdResolution.GUIDED_SECOND,
        trial(far, Scene.fixed(TIGHT, 16, 8), "surfaces"));
    show(
        "Resolution.GUIDED_SIXTH",
        FdResolution.GUIDED_SIXTH,
        trial(far, Scene.fixed(TIGHT, 28, 12), "surfaces"));
    Problem near = problem(List.of(SOIL), 0, true, new Vec3(330, 0, 0));
    show(
        "Resolution.BESIDE_CLOSURE",
        FdResolution.BESIDE_CLOSURE,
        trial(near, Scene.fixed(TIGHT, 30, 12), "surfaces"));
  }

  private static void interfaces() {
    Material faster = Material.lossless(2100, 0, 1000);
    show(
        "Resolution.SMOOTH",
        FdResolution.SMOOTH,
        trial(new Dip(WATER, faster, 25, 0), 28, "interfaces"));
    show(
        "Resolution.KINKED",
        FdResolution.KINKED,
        trial(new Dip(SOIL, Material.lossless(2900, 1500, 2200), 25, 0), 20, "interfaces"));
    show(
        "Resolution.BLUNT",
        FdResolution.BLUNT,
        trial(new Dip(SOIL, Material.lossless(6000, 3500, 2700), 25, 0), 16, "interfaces"));
    show(
        "Resolution.STAIRCASE",
        FdResolution.STAIRCASE,
        trial(new Dip(WATER, Material.lossless(1500, 0, 3000), 40, 0), 10, "interfaces"));
    show(
        "Resolution.ALIGNED",
        FdResolution.ALIGNED,
        trial(Dip.ROCK.turned(89.99, 0), 20, "interfaces"));
    show("Resolution.ON_JUMP", FdResolution.ON_JUMP, trial(Dip.ROCK, 13, "interfaces"));
    show("Resolution.BESIDE_SEABED", FdResolution.BESIDE_SEABED, trial(Dip.SEABED, 13, "seabed"));
    show(
        "Resolution.SCHOLTE",
        FdResolution.SCHOLTE,
        trial(new Dip(WATER, Material.lossless(2000, 700, 1900), 25, 0), 10, "seabed"));
    var slab =
        new LayeredModel(
            List.of(SOIL, Material.lossless(6000, 3600, 2700), SOIL),
            List.of(Plane.atDepth(150), Plane.atDepth(170)));
    Problem under = problem(List.of(SOIL), 0, false, new Vec3(400, 0, 260));
    var bed =
        new LayeredModel(
            List.of(SOIL, Material.lossless(3000, 1700, 2200), SOIL), slab.interfaces());
    show(
        "Resolution.THIN_LAYERS",
        FdResolution.THIN_LAYERS,
        trial(under.withModel(bed), Scene.fixed(TIGHT, 20, 8), "interfaces"));
    show(
        "Resolution.ONE_CELL_PLATE",
        FdResolution.ONE_CELL_PLATE,
        trial(
            new Problem(
                under.domain(), under.sampling(), slab, 5, under.sources(), under.receivers()),
            Scene.fixed(TIGHT, 20, 8),
            "interfaces"));
  }

  private static void nearField() {
    Problem force = problem(List.of(SOIL), 0, false, new Vec3(40, 30, 80));
    Result three = trial(force, Scene.fixed(TIGHT, 20, 6), "near_field");
    Result four = trial(force, Scene.fixed(TIGHT, 13, 6), "near_field");
    show("NearField.AT_SOURCE", FdNearField.AT_SOURCE, four);
    show("NearField.DECAY", FdNearField.DECAY, exponent(three, four));
    Problem surface = problem(List.of(SOIL), 0, true, new Vec3(70, 0, 0));
    var blow = new Source.Force(new Vec3(0, 0, 0), WAVELET, new Vec3(0, 0, 1));
    show(
        "NearField.ON_SURFACE",
        FdNearField.ON_SURFACE,
        trial(surface.withSources(List.of(blow), null), Scene.fixed(TIGHT, 13, 6), "near_field"));
    var moment = new Source.Moment(force.start(), WAVELET, 3, -5, 1, 4, -6, 2);
    Result steeper =
        trial(force.withSources(List.of(moment), null), Scene.fixed(TIGHT, 13, 6), "near_field");
    show("NearField.OF_MOMENT", FdNearField.OF_MOMENT, new Result(steeper.ratio(), four.ratio()));
  }

  private static void absorbingLayers() {
    Problem thin = problem(List.of(SOIL), 0, true, new Vec3(900, 0, 0));
    Result steep = layers(thin, 16, 0.1);
    Result gentle = layers(thin, 16, 0.02);
    show("SupergridDesign.REFLECTION", FdSupergridDesign.REFLECTION, gentle);
    show("SupergridDesign.STEEPNESS", FdSupergridDesign.STEEPNESS, exponent(steep, gentle));
    Result coarse = layers(thin, 32, 0.02);
    show(
        "SupergridDesign.SHORT_WAVE",
        FdSupergridDesign.SHORT_WAVE,
        new Result(Math.pow(gentle.ratio() / coarse.ratio(), 0.25), 1));
    var smooth = new Source.Force(thin.start(), new Wavelet.Gaussian(0.05, 0.3), new Vec3(1, 0, 1));
    Result longWaves = layers(thin.withSources(List.of(smooth), null), 16, 0.03);
    show(
        "SupergridDesign.LOSS_A_RADIAN",
        FdSupergridDesign.LOSS_A_RADIAN,
        new Result(Math.log(longWaves.error), Math.log(longWaves.estimate)));
    show(
        "PmlDesign.GRID_REFLECTION",
        FdPmlDesign.GRID_REFLECTION,
        layers(problem(List.of(WATER), 0, false, new Vec3(900, 0, 60)), 20, 0.03));
  }

  /** The first constant rules under a heavy solid, and the second under a light one. */
  private static void seabedStep() {
    for (double density : new double[] {1e5, 100}) {
      var dip = new Dip(WATER, Material.lossless(1500, 700, density), 3, 0);
      FdScheme scheme = FiniteDifferences.plan(dip.problem(), Scene.fixed(0.03, 20, 4));
      double limit = (Double) scheme.choices().get("stability_limit_s");
      double excess = Math.pow(HighestFrequency.of(scheme) * limit / 2, 2);
      if (density > WATER.density()) {
        print(
            "Stability.SEABED_TAILS",
            FdCflLimit.SEABED_TAILS,
            (3 + FdCflLimit.SEABED_TAILS) * excess - 3);
      } else {
        print(
            "Stability.SEABED_COUPLING",
            FdCflLimit.SEABED_COUPLING,
            FdCflLimit.SEABED_COUPLING * excess);
      }
    }
  }

  /** A source 60 m deep, in a box that just holds it and one receiver. */
  private static Problem problem(List<Material> layers, double top, boolean free, Vec3 receiver) {
    var at = new Vec3(0, 0, 60);
    boolean fluid = layers.getFirst().isFluid();
    return new Problem(
        new Domain(
            new Vec3(-50, -50, 0),
            receiver.max(new Vec3(0, 0, top + 100)).plus(new Vec3(50, 50, 50)),
            free),
        new TimeAxis(0.01, 70 + (int) (receiver.length() / 9)),
        new LayeredModel(layers, layers.size() == 1 ? List.of() : List.of(Plane.atDepth(top))),
        5,
        List.of(
            fluid
                ? new Source.Pressure(at, WAVELET, 1)
                : new Source.Force(at, WAVELET, new Vec3(1, 0.5, 1))),
        List.of(
            new Receiver(
                "R", receiver, fluid ? Receiver.Recording.PRESSURE : Receiver.Recording.VELOCITY)));
  }

  private static Result trial(Problem problem, Accuracy accuracy, String cause) {
    return trial(problem, accuracy, cause, doubles(Scene.run(problem, Accuracy.of(TIGHT / 2))));
  }

  private static Result trial(Dip dip, double spacing, String cause) {
    return trial(dip.problem(), Scene.fixed(TIGHT, spacing, 8), cause, dip.reference());
  }

  /** Against the same grid with far better layers. */
  private static Result layers(Problem problem, double spacing, double tolerance) {
    return trial(
        problem,
        Scene.fixed(tolerance, spacing, 8),
        "absorbing_layers",
        doubles(Scene.run(problem, Scene.fixed(TIGHT, spacing, 8))));
  }

  private static Result trial(Problem problem, Accuracy accuracy, String cause, double[][] truth) {
    return new Result(
        SchemeTrial.misfit(problem, Scene.run(problem, accuracy), truth),
        FiniteDifferences.plan(problem, accuracy).errors().causes().getOrDefault(cause, 0.0));
  }

  /** How fast the error falls from one trial to another, beside its estimate. */
  private static Result exponent(Result first, Result second) {
    return new Result(
        Math.log(first.error / second.error), Math.log(first.estimate / second.estimate));
  }

  private static double[][] doubles(float[][] traces) {
    return Arrays.stream(traces).map(Scene::doubles).toArray(double[][]::new);
  }

  private static void show(String name, double value, Result trial) {
    print(name, value, value * trial.ratio());
  }

  private static void print(String name, double value, double measured) {
    System.out.printf(Locale.ROOT, "%-32s %10.3g %10.3g%n", name, value, measured);
  }
}
