package org.stoneley.propagation.internal.verify;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.base.Plane;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Receiver.Recording;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * A small simulation with closed-form seismograms, which {@code stoneley check} runs.
 *
 * @param exact the traces of a receiver at a position
 */
public record ExactCase(String name, Problem problem, Function<Vec3, Stream<double[]>> exact) {
  public static final double TOLERANCE = 0.03;

  private static final double FREQUENCY = 8;
  private static final TimeAxis SAMPLING = new TimeAxis(0.004, 176);
  private static final int SHORT_TRACE = 126;
  private static final Wavelet WAVELET = new Wavelet.Ricker(FREQUENCY, 0.19);
  private static final Vec3 ORIGIN = new Vec3(83.1, 121.7, 104.3);
  private static final Source.Pressure SHOT = new Source.Pressure(ORIGIN, WAVELET, 250);
  private static final Material WATER = Material.lossless(1500, 0, 1000);

  /** Between them these use every kernel of the fd method. */
  public static List<ExactCase> all() {
    return List.of(
        underSurface("water under a free surface", WATER),
        underSurface(
            "attenuating fluid", new Material(1500, 0, 1100, 20, Double.POSITIVE_INFINITY)),
        densityJump("fluids of two densities", Plane.atDepth(271.9)),
        solid(
            "force in rock",
            Material.lossless(2900, 1650, 2400),
            new Source.Force(ORIGIN, WAVELET, new Vec3(2e6, -1e6, 3e6))),
        solid(
            "moment tensor in attenuating rock",
            new Material(2900, 1650, 2400, 45, 25),
            new Source.Moment(ORIGIN, WAVELET, 3e9, -5e9, 1e9, 4e9, -6e9, 2e9)));
  }

  /** A solid and a fluid, each in a box about a wavelength across. */
  public static List<ExactCase> small() {
    return Stream.of(all().get(3), all().getFirst()).map(ExactCase::shrunk).toList();
  }

  private ExactCase shrunk() {
    boolean free = problem.domain().freeTop();
    Domain box = new Domain(new Vec3(40, 80, free ? 0 : 60), new Vec3(280, 200, 180), free);
    Receiver receiver =
        new Receiver(
            "A", new Vec3(241.9, 158.2, 139.6), problem.receivers().getFirst().recording());
    return new ExactCase(
        name,
        new Problem(
            box,
            new TimeAxis(SAMPLING.interval(), SHORT_TRACE),
            problem.model(),
            FREQUENCY,
            problem.sources(),
            List.of(receiver)),
        at -> exact.apply(at).map(trace -> Arrays.copyOf(trace, SHORT_TRACE)));
  }

  /** A free surface mirrors a source with the opposite sign. */
  public static ExactCase underSurface(String name, Material fluid) {
    var model = new LayeredModel(List.of(fluid), List.of());
    var space = new WholeSpace(fluid, FREQUENCY, SAMPLING);
    return new ExactCase(
        name,
        problem(model, true, SHOT, Recording.PRESSURE),
        at -> Stream.of(withImage(space, Plane.atDepth(0), -1, at)));
  }

  /** Where only the density jumps, every angle reflects alike, so one image is exact. */
  public static ExactCase densityJump(String name, Plane plane) {
    Material heavy = Material.lossless(WATER.vp(), 0, 1800);
    double reflection = (heavy.density() - WATER.density()) / (heavy.density() + WATER.density());
    var model = new LayeredModel(List.of(WATER, heavy), List.of(plane));
    var space = new WholeSpace(WATER, FREQUENCY, SAMPLING);
    return new ExactCase(
        name,
        problem(model, false, SHOT, Recording.PRESSURE),
        at ->
            Stream.of(
                plane.distanceTo(at) < 0
                    ? withImage(space, plane, reflection, at)
                    : Arrays.stream(space.pressure(SHOT, at))
                        .map(p -> (1 + reflection) * p)
                        .toArray()));
  }

  private static double[] withImage(WholeSpace space, Plane mirror, double strength, Vec3 at) {
    Vec3 image = ORIGIN.minus(mirror.normal().times(2 * mirror.distanceTo(ORIGIN)));
    double[] direct = space.pressure(SHOT, at);
    double[] echo =
        space.pressure(new Source.Pressure(image, WAVELET, strength * SHOT.amplitude()), at);
    Arrays.setAll(echo, n -> direct[n] + echo[n]);
    return echo;
  }

  private static ExactCase solid(String name, Material rock, Source source) {
    var space = new WholeSpace(rock, FREQUENCY, SAMPLING);
    return new ExactCase(
        name,
        problem(new LayeredModel(List.of(rock), List.of()), false, source, Recording.VELOCITY),
        at -> IntStream.range(0, 3).mapToObj(axis -> space.velocity(source, at, axis)));
  }

  private static Problem problem(
      LayeredModel model, boolean freeTop, Source source, Recording recording) {
    return new Problem(
        new Domain(new Vec3(0, 0, 0), new Vec3(500, 300, 450), freeTop),
        SAMPLING,
        model,
        FREQUENCY,
        List.of(source),
        List.of(
            new Receiver("A", new Vec3(431.9, 188.2, 139.6), recording),
            new Receiver("B", new Vec3(251.4, 217.5, 411.8), recording)));
  }

  /** The exact traces, in the receivers' order. */
  public double[][] reference() {
    return problem.receivers().stream()
        .flatMap(receiver -> exact.apply(receiver.position()))
        .toArray(double[][]::new);
  }
}
