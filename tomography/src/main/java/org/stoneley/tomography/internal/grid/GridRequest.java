package org.stoneley.tomography.internal.grid;

import java.util.List;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.CellRefinement;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.formats.BadInputException;

/**
 * What a user has chosen of an inversion's grid.
 *
 * @param region south, north, west and east in degrees, or nothing. The grid is even inside it
 * @param depths those of the sheets in km, or nothing
 * @param radial whether each sheet is one node, so that the model varies only with depth
 * @param paired whether P and S have the same nodes, as an inversion for Vp/Vs needs
 */
public record GridRequest(
    List<Double> region, List<Double> depths, boolean radial, boolean paired) {
  /** All is left to the data. */
  public static final GridRequest NONE = new GridRequest(List.of(), List.of(), false, false);

  private static final int MOST_DEPTHS = 200;

  public GridRequest {
    if (!region.isEmpty()
        && !(region.size() == 4
            && -90 <= region.get(0)
            && region.get(0) < region.get(1)
            && region.get(1) <= 90
            && Math.abs(region.get(2)) <= 360
            && Math.abs(region.get(3)) <= 360
            && !region.get(2).equals(region.get(3)))) {
      throw new BadInputException(
          "`region` needs south, north, west and east in degrees, as in 37,37.5,-122,-121.3.");
    }
    if (radial && !region.isEmpty()) {
      throw new BadInputException("A `radial` model is the same everywhere. Leave `region` out.");
    }
    for (int i = 0; i < depths.size(); i++) {
      if (!(depths.get(i) >= -9 && depths.get(i) <= 2900 && i < MOST_DEPTHS)
          || (i > 0 && depths.get(i) < depths.get(i - 1) + 0.01)) {
        throw new BadInputException(
            "`depths` must rise by 0.01 km or more, from -9 to 2900 km, and be 200 at most.");
      }
    }
  }

  /** The region's width in degrees of longitude. It runs east from its west, perhaps over 180°. */
  public double width() {
    double width = region.get(3) - region.get(2);
    return width > 0 ? Math.min(width, 360) : width + 360;
  }

  /** The region's area in square degrees of arc. */
  double area() {
    return width()
        * Math.toDegrees(
            Math.sin(Math.toRadians(region.get(1))) - Math.sin(Math.toRadians(region.get(0))));
  }

  /** Splits the cells that reach into the region, until their edges are near so many degrees. */
  CellRefinement refinement(double degrees, ReferenceEllipsoid ellipsoid) {
    return CellRefinement.where(cell ->
        HitCount.isSplit(cell, degrees)
            && distance(cell.centre(), ellipsoid) < 0.7 * cell.degrees());
  }

  /** Whether any of some packed points is within so many degrees of the region. */
  boolean nears(double[] xyz, double degrees, ReferenceEllipsoid ellipsoid) {
    for (int i = 0; i < xyz.length; i += 3) {
      if (distance(new Vec3(xyz[i], xyz[i + 1], xyz[i + 2]).unit(), ellipsoid) < degrees) {
        return true;
      }
    }
    return false;
  }

  /** About how many degrees a direction lies outside the region. */
  private double distance(Vec3 direction, ReferenceEllipsoid ellipsoid) {
    double middle = region.get(2) + width() / 2;
    double east = Math.IEEEremainder(ellipsoid.longitude(direction) - middle, 360);
    Vec3 nearest =
        ellipsoid.direction(
            Math.clamp(ellipsoid.latitude(direction), region.get(0), region.get(1)),
            middle + Math.clamp(east, -width() / 2, width() / 2));
    return Math.toDegrees(Sphere.angle(direction, nearest));
  }
}
