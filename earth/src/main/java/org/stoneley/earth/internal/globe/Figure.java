package org.stoneley.earth.internal.globe;

import java.util.Arrays;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.earth.internal.radial.RadialFiles;
import org.stoneley.earth.internal.radial.RadialModel;

/**
 * The shape of the Earth. Models are stored on a sphere, by <i>mean radius</i>, and the figure
 * stretches each such sphere into an ellipsoid. The surface is that of WGS84, and the flattening
 * falls with depth as in a fluid of the Earth's density.
 */
public enum Figure {
  SPHERE(6371, 0),
  WGS84(6378.137, 1 / 298.257223563);

  /** The mean radius of sea level. */
  public static final double RADIUS = 6371;

  private static final double STEP = 50;
  private static final double[] FLATTENING = relativeFlattening();

  private final double equator;

  /** The square of the polar radius over the equatorial. */
  private final double squash;

  private final double secondEccentricity2;

  Figure(double equator, double flattening) {
    this.equator = equator;
    squash = (1 - flattening) * (1 - flattening);
    secondEccentricity2 = 1 / squash - 1;
  }

  /** The unit vector from the centre towards a geographic latitude and a longitude in degrees. */
  public Vec3 direction(double latitude, double longitude) {
    double across = Math.cos(Math.toRadians(latitude));
    double east = Math.toRadians(longitude);
    return new Vec3(
            across * Math.cos(east),
            across * Math.sin(east),
            squash * Math.sin(Math.toRadians(latitude)))
        .unit();
  }

  /** The point at a depth below sea level, which is measured towards the centre. */
  public Vec3 point(double latitude, double longitude, double depth) {
    Vec3 direction = direction(latitude, longitude);
    return direction.times(seaLevel(direction.z()) - depth);
  }

  public double latitude(Vec3 point) {
    return Math.toDegrees(Math.atan2(point.z(), squash * Math.hypot(point.x(), point.y())));
  }

  public double longitude(Vec3 point) {
    return Math.toDegrees(Math.atan2(point.y(), point.x()));
  }

  public double depth(Vec3 point) {
    return seaLevel(point.unit().z()) - point.length();
  }

  /** The radius of sea level at this sine of the geocentric latitude. */
  public double seaLevel(double sine) {
    return RADIUS / (1 - bulge(sine));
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
    double x = secondEccentricity2 * sine * sine;
    return 1 - RADIUS / equator * (1 + x * (0.5 - 0.125 * x));
  }

  /** The derivative of {@link #bulge}. */
  public double bulgeSlope(double sine) {
    double x = secondEccentricity2 * sine;
    return -RADIUS / equator * x * (1 - 0.5 * x * sine);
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
