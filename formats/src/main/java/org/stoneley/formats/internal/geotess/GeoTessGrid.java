package org.stoneley.formats.internal.geotess;

import java.util.List;

/**
 * The grid of a GeoTess Earth model: its vertices as unit vectors, and the finest level of each
 * tessellation on them.
 *
 * @param vertices x, y and z of each vertex
 * @param tessellations three vertices a triangle, clockwise seen from outside
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record GeoTessGrid(double[] vertices, List<int[]> tessellations) {
  public int vertexCount() {
    return vertices.length / 3;
  }

  /** The grid turned by Euler angles in degrees, about z, x and z. */
  GeoTessGrid rotated(double first, double second, double third) {
    double[] turned = vertices.clone();
    turn(turned, 0, 1, third);
    turn(turned, 1, 2, second);
    turn(turned, 0, 1, first);
    return new GeoTessGrid(turned, tessellations);
  }

  private static void turn(double[] xyz, int from, int towards, double degrees) {
    double cos = Math.cos(Math.toRadians(degrees));
    double sin = Math.sin(Math.toRadians(degrees));
    for (int i = 0; i < xyz.length; i += 3) {
      double a = xyz[i + from];
      xyz[i + from] = cos * a - sin * xyz[i + towards];
      xyz[i + towards] = sin * a + cos * xyz[i + towards];
    }
  }
}
