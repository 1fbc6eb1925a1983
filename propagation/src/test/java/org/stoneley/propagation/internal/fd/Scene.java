package org.stoneley.propagation.internal.fd;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.stoneley.base.Plane;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.Samples;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Receiver.Recording;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.verify.SchemeTrial;

/** Tiny models under a free surface. Between them they use every shape of kernel. */
public enum Scene {
  CONSTANT_DENSITY(layers(Plane.atDepth(131), Rocks.WATER, Material.lossless(2100, 0, 1000))),
  ACOUSTIC_WITH_Q(
      layers(Rocks.SLOPE, Rocks.WATER, new Material(1900, 0, 1700, 30, Double.POSITIVE_INFINITY))),
  SOFT_LAYER(layers(Plane.atDepth(93), Material.lossless(2400, 900, 1800), Rocks.GRANITE)),
  SEABED_WITH_Q(layers(Plane.atDepth(104), Rocks.WATER, new Material(2800, 1400, 2100, 60, 30))),
  SLOPING_SEABED(layers(Rocks.SLOPE, Rocks.WATER, Rocks.GRANITE)),
  SMOOTH_ROCK(
      gridded(
          new int[] {13, 9, 11},
          new Vec3(20, 20, 20),
          at -> {
            double bump = 1 + 0.04 * Math.sin(at.x() / 90 + at.y() / 110) + at.z() / 900;
            return Material.lossless(2500 * bump, 1400 * bump, 2200 + at.x() / 10 + at.y() / 20);
          }));

  /** An enum's constants cannot use its own static fields. */
  public static final class Rocks {
    public static final Material WATER = Material.lossless(1500, 0, 1000);
    public static final Material GRANITE = Material.lossless(3600, 2000, 2500);
    static final Plane SLOPE = new Plane(new Vec3(120, 80, 120), new Vec3(-0.28, 0, 0.96));

    private Rocks() {}
  }

  public static final Wavelet WAVELET = new Wavelet.Ricker(6, 0.25);
  public static final Vec3 SHALLOW = new Vec3(41.3, 52.9, 33.1);
  public static final Vec3 DEEP = new Vec3(198.7, 111.2, 178.6);

  public @SuppressWarnings("ImmutableEnumChecker") // Nothing changes a model.
  final EarthModel model;

  Scene(EarthModel model) {
    this.model = model;
  }

  public static LayeredModel layers(Plane plane, Material above, Material below) {
    return new LayeredModel(List.of(above, below), List.of(plane));
  }

  public static GriddedModel gridded(
      int[] counts, Vec3 spacing, Function<Vec3, Material> material) {
    List<Samples> properties = new ArrayList<>();
    for (ToDoubleFunction<Material> property :
        List.<ToDoubleFunction<Material>>of(
            Material::vp, Material::vs, Material::density, Material::qp, Material::qs)) {
      float[] values = new float[counts[0] * counts[1] * counts[2]];
      for (int n = 0; n < values.length; n++) {
        int i = n / counts[2] / counts[1];
        int j = n / counts[2] % counts[1];
        var at = new Vec3(i * spacing.x(), j * spacing.y(), n % counts[2] * spacing.z());
        values[n] = (float) property.applyAsDouble(material.apply(at));
      }
      properties.add(new Samples(counts[0], counts[1], counts[2], values));
    }
    return new GriddedModel(
        new Vec3(0, 0, 0),
        spacing,
        properties.get(0),
        properties.get(1),
        properties.get(2),
        properties.get(3),
        properties.get(4));
  }

  /** A shallow source, and a receiver beside the surface and another at depth. */
  public Problem problem(double duration) {
    return problem(model, duration);
  }

  public static Problem problem(EarthModel model, double duration) {
    Source source =
        model.at(SHALLOW).isFluid()
            ? new Source.Pressure(SHALLOW, WAVELET, 1)
            : new Source.Moment(SHALLOW, WAVELET, 3e9, -5e9, 1e9, 4e9, -6e9, 2e9);
    return problem(model, duration, source, new Vec3(221.5, 23.4, 17.2), DEEP);
  }

  public static Problem problem(
      EarthModel model, double duration, Source source, Vec3... receivers) {
    List<Receiver> list = new ArrayList<>();
    for (Vec3 at : receivers) {
      Recording kind = model.at(at).isFluid() ? Recording.PRESSURE : Recording.VELOCITY;
      list.add(new Receiver("R" + list.size(), at, kind));
    }
    return new Problem(
        new Domain(new Vec3(0, 0, 0), new Vec3(240, 160, 200), true),
        new TimeAxis(0.01, (int) Math.round(duration / 0.01) + 1),
        model,
        6,
        List.of(source),
        list);
  }

  public static Accuracy fixed(double tolerance, double spacing, int order) {
    return new Accuracy(
        tolerance,
        OptionalDouble.of(spacing),
        OptionalInt.of(order),
        OptionalDouble.empty(),
        OptionalInt.empty());
  }

  public static float[][] run(Problem problem, Accuracy accuracy) {
    return run(problem, accuracy, "cpu", 1);
  }

  static float[][] run(Problem problem, Accuracy accuracy, String name, int threads) {
    try (Backend backend = Backends.open(name, threads)) {
      return SchemeTrial.run(FiniteDifferences.plan(problem, accuracy), backend);
    }
  }

  public static double[] doubles(float[] trace) {
    double[] values = new double[trace.length];
    Arrays.setAll(values, n -> trace[n]);
    return values;
  }

  /** The relative misfit of one trace. */
  public static double misfit(float[] trace, double[] reference) {
    double miss = 0;
    double size = 0;
    for (int n = 0; n < reference.length; n++) {
      miss += Math.pow(trace[n] - reference[n], 2);
      size += reference[n] * reference[n];
    }
    return Math.sqrt(miss / size);
  }
}
