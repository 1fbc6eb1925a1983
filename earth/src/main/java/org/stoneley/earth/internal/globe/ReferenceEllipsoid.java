package org.stoneley.earth.internal.globe;

import java.io.Serializable;
import java.util.Arrays;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.radial.RadialFiles;
import org.stoneley.earth.internal.radial.RadialModel;
import org.stoneley.formats.BadInputException;

/**
 * The shape of a planet. Models are stored on a sphere, by <i>mean radius</i>, and the figure
 * stretches each such sphere into an ellipsoid. The Earth's surface is that of WGS84, and the
 * flattening falls with depth as in a fluid of the Earth's density. Other planets are spheres.
 *
 * @param radius the mean radius of sea level, from which depths count
 */
public record ReferenceEllipsoid(double radius, boolean flattened) implements Serializable {
  /** The mean radius of the Earth's sea level. */
  public static final double RADIUS = 6371;

  public static final ReferenceEllipsoid SPHERE = new ReferenceEllipsoid(RADIUS, false);
  public static final ReferenceEllipsoid WGS84 = new ReferenceEllipsoid(RADIUS, true);

  /** Models of the Earth have radii this near the mean: the equator's, or the sea floor's. */
  private static final double EARTH_SPREAD = 10;

  private static final double EQUATOR = 6378.137;

  /** The square of the polar radius over the equatorial. */
  private static final double SQUASH = (1 - 1 / 298.257223563) * (1 - 1 / 298.257223563);

  private static final double SECOND_ECCENTRICITY2 = 1 / SQUASH - 1;
  private static final double STEP = 50;
  private static final double[] FLATTENING = relativeFlattening();

  /** This figure for a planet of some radius. Only the Earth is flattened. */
  public ReferenceEllipsoid withRadius(double other) {
    return new ReferenceEllipsoid(
        other, flattened && new ReferenceEllipsoid(other, false).isEarth());
  }

  public boolean isEarth() {
    return Math.abs(radius - RADIUS) < EARTH_SPREAD;
  }

  /** The shape's name in GeoTess files and reports. */
  public String name() {
    return flattened ? "WGS84" : "SPHERE";
  }

  private double squash() {
    return flattened ? SQUASH : 1;
  }

  /** The unit vector from the centre towards a geographic latitude and a longitude in degrees. */
  public Vec3 direction(double latitude, double longitude) {
    double across = Math.cos(Math.toRadians(latitude));
    double east = Math.toRadians(longitude);
    return new Vec3(
            across * Math.cos(east),
            across * Math.sin(east),
            squash() * Math.sin(Math.toRadians(latitude)))
        .unit();
  }

  /** The point at a depth below sea level, which is measured towards the centre. */
  public Vec3 point(double latitude, double longitude, double depth) {
    if (depth > radius) {
      throw new BadInputException(
          "A depth of %s km is past the centre of the model, whose radius is %s km. Check both."
              .formatted(depth, radius));
    }
    Vec3 direction = direction(latitude, longitude);
    return direction.times(seaLevel(direction.z()) - depth);
  }

  public double latitude(Vec3 point) {
    return Math.toDegrees(Math.atan2(point.z(), squash() * Math.hypot(point.x(), point.y())));
  }

  public double longitude(Vec3 point) {
    return Math.toDegrees(Math.atan2(point.y(), point.x()));
  }

  public double depth(Vec3 point) {
    return seaLevel(point.unit().z()) - point.length();
  }

  /** The radius of sea level at this sine of the geocentric latitude. */
  public double seaLevel(double sine) {
    return radius / (1 - bulge(sine));
  }

  /** The mean radius of the level surface through a point. */
  public double meanRadius(double radius, double sine) {
    return radius * (1 - bulge(sine) * flattening(radius));
  }

  public double meanRadius(Vec3 point) {
    return meanRadius(point.length(), point.unit().z());
  }

  /** The inverse of {@link #meanRadius}. */
  public double radius(double meanRadius, double sine) {
    double bulge = bulge(sine);
    double radius = meanRadius / (1 - bulge * flattening(meanRadius));
    return meanRadius / (1 - bulge * flattening(radius));
  }

  /** The part of its radius by which sea level stands above the mean. */
  public double bulge(double sine) {
    // Two terms of the square root are right to 0.1 m.
    double x = SECOND_ECCENTRICITY2 * sine * sine;
    return flattened ? 1 - RADIUS / EQUATOR * (1 + x * (0.5 - 0.125 * x)) : 0;
  }

  /** The derivative of {@link #bulge}. */
  public double bulgeSlope(double sine) {
    double x = SECOND_ECCENTRICITY2 * sine;
    return flattened ? -RADIUS / EQUATOR * x * (1 - 0.5 * x * sine) : 0;
  }

  /** The flattening at a radius, over that of the surface. */
  public static double flattening(double radius) {
    double at = radius * (1 / STEP);
    int i = Math.min((int) at, FLATTENING.length - 2);
    return FLATTENING[i] + (at - i) * (FLATTENING[i + 1] - FLATTENING[i]);
  }

  /** The derivative of {@link #flattening}. */
  public static double flatteningSlope(double radius) {
    int i = Math.min((int) (radius * (1 / STEP)), FLATTENING.length - 2);
    return (FLATTENING[i + 1] - FLATTENING[i]) * (1 / STEP);
  }

  /** Clairaut's equation in Radau's approximation. It is 1 wherever sea level may lie. */
  private static double[] relativeFlattening() {
    RadialModel earth = RadialFiles.standard("ak135");
    int surface = (int) (RADIUS / STEP);
    double[] logarithm = new double[surface + 1];
    double mass = 0;
    double inertia = 0;
    for (int i = 0; i < surface; i++) {
      double inner = i * STEP;
      double outer = inner + STEP;
      double density = earth.at(inner + STEP / 2).density();
      mass += density * (Math.pow(outer, 3) - Math.pow(inner, 3)) / 3;
      inertia += density * (Math.pow(outer, 5) - Math.pow(inner, 5)) / 5;
      double radau = 6.25 * Math.pow(1 - inertia / (mass * outer * outer), 2) - 1;
      logarithm[i + 1] = logarithm[i] + radau * STEP / outer;
    }
    double[] table = new double[surface + 2];
    Arrays.setAll(table, i -> Math.exp(logarithm[Math.min(i, surface)] - logarithm[surface]));
    return table;
  }
}
