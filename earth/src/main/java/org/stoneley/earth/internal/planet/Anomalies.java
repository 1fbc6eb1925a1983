package org.stoneley.earth.internal.planet;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.earth.internal.model.Layer;
import org.stoneley.earth.internal.model.Probe;
import org.stoneley.earth.internal.model.Profile;
import org.stoneley.earth.internal.model.TessellatedModel;
import org.stoneley.earth.internal.model.Wave;
import org.stoneley.earth.internal.radial.RadialModel;
import org.stoneley.earth.internal.radial.RadialModel.Knot;
import org.stoneley.formats.BadInputException;

/** A 3D model of speeds, as a radial model of its medians and each place's departure from that. */
final class Anomalies implements Serializable {
  private static final List<Vec3> DIRECTIONS = Sphere.spread(301);

  /** In km. A layer that is thinner over half the globe joins the one below. */
  private static final double THIN = 0.01;

  /** In km: the radius below which nothing moves with the ground. */
  private static final double STILL = ReferenceEllipsoid.RADIUS - Planet.STRETCHED / 1000;

  /** A layer of the model, and the waves whose speed changes from place to place in it. */
  private record Part(int layer, boolean p, boolean s) implements Serializable {}

  private final TessellatedModel model;
  private final Scaling scaling;

  /** The boundary on top of the highest rock that covers most of the globe. */
  private final int ground;

  private final List<Part> parts = new ArrayList<>();
  private final List<Shell> shells = new ArrayList<>();
  private transient volatile @Nullable ThreadLocal<Probe> probes;

  /** Takes density, Q and anisotropy from the reference whose P speeds fit best. */
  Anomalies(TessellatedModel given, List<List<Shell>> references, Scaling scaling) {
    model = given.withFigure(ReferenceEllipsoid.SPHERE);
    this.scaling = scaling;
    ground =
        IntStream.range(0, model.layers().size())
            .filter(this::isCommonRock)
            .map(layer -> layer + 1)
            .max()
            .orElseThrow(() ->
                new BadInputException(
                    "the model has no layer of rock. Give one of P or S speeds."));
    double bottom = 0;
    List<Shell> medians = new ArrayList<>();
    for (int i = 0; i < ground; i++) {
      int boundary = i + 1;
      double top = median(direction -> lifted(probe(direction), boundary));
      if (top - bottom > THIN) {
        Layer layer = model.layers().get(i);
        medians.add(medians(i, bottom, top));
        parts.add(new Part(i, varies(layer, Wave.P), varies(layer, Wave.S)));
        bottom = top;
      }
    }
    List<Shell> reference =
        Collections.min(references, Comparator.comparingDouble(r -> misfit(medians, r)));
    medians.forEach(shell -> shells.add(completed(shell, alike(shell, reference))));
    shells.set(shells.size() - 1, shells.getLast().upTo(ReferenceEllipsoid.RADIUS));
  }

  List<Shell> shells() {
    return shells;
  }

  /** In metres. */
  double top(int shell, Vec3 position) {
    return 1000 * lifted(probe(position), parts.get(shell + 1).layer);
  }

  /** The shell that holds a radius in metres, under or over a position. */
  int shellAt(Vec3 position, double radius) {
    Probe probe = probe(position);
    int shell = parts.size() - 1;
    while (shell > 0 && radius <= 1000 * lifted(probe, parts.get(shell).layer)) {
      shell--;
    }
    return shell;
  }

  private boolean isCommonRock(int layer) {
    double thickness =
        median(
            direction -> probe(direction).boundary(layer + 1) - probe(direction).boundary(layer));
    double top = median(direction -> probe(direction).boundary(layer + 1));
    ToDoubleFunction<Wave> speed =
        wave -> speed(direction -> probe(direction.times(top)).slowness(layer, wave));
    return thickness > THIN
        && (speed.applyAsDouble(Wave.P) > RadialModel.OCEAN_SPEED
            || speed.applyAsDouble(Wave.S) > 0);
  }

  /**
   * A boundary's radius once its column's ground is moved to the sphere's surface. That undoes what
   * topography does, and keeps a sea floor's mud from filling the ocean above it.
   */
  private double lifted(Probe probe, int boundary) {
    double height = probe.boundary(ground) - ReferenceEllipsoid.RADIUS;
    double radius = probe.boundary(boundary);
    return radius
        - height * Math.max(0, radius - STILL) / (ReferenceEllipsoid.RADIUS + height - STILL);
  }

  /** A probe at the model's own point for one of the sphere, in km. */
  private Probe lowered(Vec3 point) {
    Probe probe = probe(point);
    double height = probe.boundary(ground) - ReferenceEllipsoid.RADIUS;
    double share = (point.length() - STILL) / (ReferenceEllipsoid.RADIUS - STILL);
    return share <= 0 ? probe : probe.at(point.times(1 + height * share / point.length()));
  }

  /** The radial model's knot as it is at a position. */
  Knot applied(int shell, Knot knot, Vec3 position) {
    Part part = parts.get(shell);
    if (!part.p && !part.s) {
      return knot;
    }
    Probe probe = lowered(position.times(1e-3));
    double p = part.p ? factor(probe.slowness(part.layer, Wave.P), knot.vp()) : Double.NaN;
    double s = part.s ? factor(probe.slowness(part.layer, Wave.S), knot.vs()) : Double.NaN;
    s = Double.isNaN(s) ? (Double.isNaN(p) ? 1 : StrictMath.pow(p, scaling.shearToP())) : s;
    p = Double.isNaN(p) ? StrictMath.pow(s, 1 / scaling.shearToP()) : p;
    double density = knot.vs() == 0 ? 1 : StrictMath.pow(s, scaling.densityToShear());
    // Scaling must not take the bulk modulus to zero.
    double vs = Math.min(s * knot.vs(), 0.8 * p * knot.vp());
    return new Knot(
        knot.radius(),
        p * knot.vp(),
        vs,
        density * knot.density(),
        knot.qp(),
        knot.qs(),
        knot.anisotropy());
  }

  private static double factor(double slowness, double speed) {
    return slowness > 0 && speed > 0 ? 1 / (slowness * speed) : Double.NaN;
  }

  void forEachValue(DoubleConsumer action) {
    DoubleStream.of(scaling.shearToP(), scaling.densityToShear()).forEach(action);
    for (Layer layer : model.layers()) {
      for (Profile profile : layer.profiles()) {
        for (int n = 0; n < profile.radii().length; n++) {
          action.accept(profile.radii()[n]);
          action.accept(profile.p()[n]);
          action.accept(profile.s()[n]);
        }
      }
    }
  }

  /** Speeds that the layer lacks are 0. */
  private Shell medians(int layer, double bottom, double top) {
    DoubleStream inner =
        model
            .layers()
            .get(layer)
            .profiles()
            .getFirst()
            .nodes()
            .filter(r -> r > bottom + THIN && r < top - THIN);
    return new Shell(
        DoubleStream.concat(DoubleStream.of(bottom, top), inner)
            .sorted()
            .mapToObj(r -> new Knot(r, speed(layer, Wave.P, r), speed(layer, Wave.S, r), 0, 0, 0))
            .toList());
  }

  private double speed(int layer, Wave wave, double radius) {
    return speed(direction -> lowered(direction.times(radius)).slowness(layer, wave));
  }

  private static double speed(ToDoubleFunction<Vec3> slowness) {
    return median(direction -> {
      double value = slowness.applyAsDouble(direction);
      return value > 0 ? 1 / value : Double.NaN;
    });
  }

  private static double median(ToDoubleFunction<Vec3> value) {
    double[] sorted =
        DIRECTIONS.stream().mapToDouble(value).filter(Double::isFinite).sorted().toArray();
    return sorted.length == 0 ? 0 : sorted[sorted.length / 2];
  }

  private static boolean varies(Layer layer, Wave wave) {
    Profile first = layer.profiles().getFirst();
    return layer.profiles().stream()
        .anyMatch(profile -> {
          boolean uniform = first.radii().length == 2;
          return profile
              .nodes()
              .filter(r -> uniform || (r >= first.bottom() && r <= first.top()))
              .anyMatch(r -> Math.abs(profile.at(wave, r) / first.at(wave, r) - 1) > 1e-4);
        });
  }

  /** The shells on the same side of the Moho, if that is known. */
  private static List<Shell> alike(Shell shell, List<Shell> reference) {
    List<Shell> alike =
        reference.stream()
            .filter(
                other -> shell.knots().getLast().vp() == 0 || other.isCrust() == shell.isCrust())
            .toList();
    return alike.isEmpty() ? reference : alike;
  }

  /** In km/s, with 100 km between two discontinuities counted as 1. */
  private static double misfit(List<Shell> medians, List<Shell> reference) {
    double sum = 0;
    for (Shell shell : medians) {
      List<Shell> alike = alike(shell, reference);
      sum +=
          reference.stream()
              .mapToDouble(other -> Math.abs(shell.top() - other.top()) / 1e5)
              .min()
              .orElseThrow();
      sum +=
          shell.knots().stream()
              .filter(k -> k.vp() > 0)
              .mapToDouble(k -> Math.abs(k.vp() - shell.like(alike, k.radius()).vp()))
              .average()
              .orElse(0);
    }
    return sum;
  }

  /** Density goes as the fourth root of vp (Gardner and others 1974), which matters in sediment. */
  private static Shell completed(Shell medians, List<Shell> reference) {
    return medians.map(own -> {
      Knot like = medians.like(reference, own.radius());
      double ratio =
          own.vp() > 0
              ? own.vp() / like.vp()
              : own.vs() > 0 && like.vs() > 0 ? own.vs() / like.vs() : 1;
      double vs = like.vs() > 0 && own.vs() > 0 ? own.vs() : ratio * like.vs();
      return new Knot(
          own.radius(),
          ratio * like.vp(),
          vs,
          like.density() * StrictMath.pow(ratio, 0.25),
          like.qp(),
          like.qs(),
          like.anisotropy());
    });
  }

  /** This thread's probe, at a point in km. Its values do not depend on where it was before. */
  private Probe probe(Vec3 point) {
    ThreadLocal<Probe> each = probes;
    if (each == null) {
      each = ThreadLocal.withInitial(() -> new Probe(model));
      probes = each;
    }
    Probe probe = each.get();
    probe.forget();
    return probe.at(point);
  }
}
