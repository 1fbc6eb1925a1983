package org.stoneley.earth.internal.planet;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.Anisotropy;
import org.stoneley.earth.internal.GlobeModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.earth.internal.radial.RadialModel;
import org.stoneley.earth.internal.radial.RadialModel.Knot;

/**
 * The material of a whole Earth, in SI units.
 *
 * <p>Positions lie in the <i>reference sphere</i>, where each level is round. They count from the
 * centre, with x through longitude 0 and z through the north pole. A mesh is built and sampled
 * there, and then moved by {@link #deformed}. Any number of threads may ask at once.
 */
public final class Planet implements GlobeModel {
  /** The constant of gravitation (CODATA 2018). */
  private static final double G = 6.6743e-11;

  /** Topography stretches the ground above this depth. */
  static final double STRETCHED = 220e3;

  /** In metres: a point this far above a discontinuity lies on it, and so in the shell below. */
  private static final double ROUNDING = 1e-3;

  /**
   * What a run includes.
   *
   * @param gravity whether waves feel gravity, in Cowling's approximation
   */
  public record Options(
      boolean attenuation,
      boolean gravity,
      ReferenceEllipsoid ellipsoid,
      @Nullable Topography topography)
      implements Serializable {}

  private final String name;
  private final List<Shell> shells;
  private final @Nullable Anomalies anomalies;
  private final Options options;

  Planet(String name, List<Shell> shells, @Nullable Anomalies anomalies, Options options) {
    this.name = name;
    this.shells = List.copyOf(shells);
    this.anomalies = anomalies;
    this.options = options;
  }

  public String name() {
    return name;
  }

  public Options options() {
    return options;
  }

  public double radius() {
    return shells.getLast().top();
  }

  /** From the centre out. Those of a 3D model are its medians over the globe. */
  public List<Shell> shells() {
    return shells;
  }

  /** Whether the material depends on the radius alone. */
  public boolean isRadial() {
    return anomalies == null;
  }

  public boolean isAnisotropic() {
    return shells.stream()
        .flatMap(shell -> shell.knots().stream())
        .anyMatch(knot -> !knot.anisotropy().equals(RadialModel.RadialAnisotropy.NONE));
  }

  /** The radius of a shell's top under or over a position. Only in a 3D model does it vary. */
  public double top(int shell, Vec3 position) {
    return anomalies == null || shell == shells.size() - 1
        ? shells.get(shell).top()
        : anomalies.top(shell, position);
  }

  /** The shell that holds a position. A discontinuity belongs to the one below it. */
  public int shellAt(Vec3 position) {
    double radius = position.length() - ROUNDING;
    if (anomalies != null) {
      return anomalies.shellAt(position, radius);
    }
    int shell = 0;
    while (shell < shells.size() - 1 && radius > top(shell, position)) {
      shell++;
    }
    return shell;
  }

  @Override
  public Material at(Vec3 position) {
    return in(shellAt(position), position);
  }

  /**
   * One shell's material, which runs on past its ends, as the nodes on a discontinuity need. Any
   * anisotropy is about the vertical, in the axes of positions.
   */
  public Material in(int shell, Vec3 position) {
    Knot knot = shells.get(shell).at(position.length() / 1000);
    return material(anomalies == null ? knot : anomalies.applied(shell, knot, position), position);
  }

  /** One shell's material in the radial model. Any anisotropy is about z. */
  public Material radial(int shell, double radius) {
    return material(shells.get(shell).at(radius / 1000), new Vec3(0, 0, 1));
  }

  private Material material(Knot knot, Vec3 up) {
    double vp = 1000 * knot.vp();
    double vs = 1000 * knot.vs();
    double density = 1000 * knot.density();
    double qp = options.attenuation && knot.qp() > 0 ? knot.qp() : Double.POSITIVE_INFINITY;
    double qs =
        options.attenuation && knot.qs() > 0 && vs > 0 ? knot.qs() : Double.POSITIVE_INFINITY;
    RadialModel.RadialAnisotropy f = knot.anisotropy();
    if (f.equals(RadialModel.RadialAnisotropy.NONE) || vs == 0 || up.length() == 0) {
      return new Material(vp, vs, density, qp, qs);
    }
    Anisotropy upright =
        Anisotropy.ofSpeeds(
            density, vp * f.vph(), vp * f.vpv(), vs * f.vsh(), vs * f.vsv(), f.eta());
    return Material.anisotropic(
        upright.turned(Sphere.east(up), Sphere.north(up), up.unit()), density, qp, qs);
  }

  /** The radial model's mass inside a radius, in kg. */
  public double mass(double radius) {
    return shells.stream().mapToDouble(shell -> shell.massBelow(radius)).sum();
  }

  /** The radial model's gravity in m/s², whatever the options say. */
  public double gravity(double radius) {
    return radius == 0 ? 0 : G * mass(radius) / (radius * radius);
  }

  /** The same with its topography averaged over a width in metres, as nodes that far apart need. */
  public Planet smoothedOver(double width) {
    if (options.topography == null) {
      return this;
    }
    Topography smooth = options.topography.averagedOver(Math.toDegrees(width / radius()));
    return new Planet(
        name,
        shells,
        anomalies,
        new Options(options.attenuation, options.gravity, options.ellipsoid, smooth));
  }

  /** Where ellipticity and topography move a point to. It moves along its radius. */
  public Vec3 deformed(Vec3 position) {
    double radius = position.length();
    if (radius == 0 || (!options.ellipsoid.flattened() && options.topography == null)) {
      return position;
    }
    double moved = 1000 * options.ellipsoid.radius(radius / 1000, position.z() / radius);
    double share = 1 - (radius() - radius) / STRETCHED;
    if (options.topography != null && share > 0) {
      moved += share * options.topography.at(latitude(position), longitude(position));
    }
    return position.times(moved / radius);
  }

  /** The point at a depth below the surface. With ellipticity the latitude is geographic. */
  public Vec3 position(double latitude, double longitude, double depth) {
    return options.ellipsoid.direction(latitude, longitude).times(radius() - depth);
  }

  public double latitude(Vec3 position) {
    return options.ellipsoid.latitude(position);
  }

  public double longitude(Vec3 position) {
    return options.ellipsoid.longitude(position);
  }

  /** To a tenth of a millimetre, so that the surface is at 0. */
  public double depth(Vec3 position) {
    return Math.rint((radius() - position.length()) * 1e4) / 1e4 + 0.0;
  }

  /** Gives every number that defines it, always in one order. */
  public void forEachValue(DoubleConsumer action) {
    DoubleStream.of(
            options.attenuation ? 1 : 0,
            options.gravity ? 1 : 0,
            options.ellipsoid.flattened() ? 1 : 0)
        .forEach(action);
    for (Shell shell : shells) {
      for (Knot k : shell.knots()) {
        RadialModel.RadialAnisotropy f = k.anisotropy();
        DoubleStream.of(
                k.radius(),
                k.vp(),
                k.vs(),
                k.density(),
                k.qp(),
                k.qs(),
                f.vph(),
                f.vpv(),
                f.vsh(),
                f.vsv(),
                f.eta())
            .forEach(action);
      }
    }
    Optional.ofNullable(anomalies).ifPresent(a -> a.forEachValue(action));
    Optional.ofNullable(options.topography).ifPresent(t -> t.forEachValue(action));
  }
}
