package org.stoneley.earth.internal.globe;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.stoneley.base.Vec3;

/** A spherical triangle, anticlockwise seen from outside, in the subdivision of an icosahedron. */
public record Cell(Vec3 a, Vec3 b, Vec3 c, int level) {
  /** What the edges of level 0 are called, in degrees. Each level halves them. */
  private static final double COARSEST = 64;

  /** The 20 faces, placed as GeoTess places them: corners at the poles and on longitude 0. */
  public static List<Cell> faces() {
    Vec3[] ring = new Vec3[10];
    Arrays.setAll(
        ring,
        i ->
            new Vec3(
                    2 * Math.cos(i * Math.PI / 5),
                    2 * Math.sin(i * Math.PI / 5),
                    i % 2 == 0 ? 1 : -1)
                .unit());
    List<Cell> faces = new ArrayList<>();
    for (int i = 0; i < 10; i += 2) {
      faces.add(new Cell(new Vec3(0, 0, 1), ring[i], ring[(i + 2) % 10], 0));
      faces.add(new Cell(ring[i], ring[i + 1], ring[(i + 2) % 10], 0));
      faces.add(new Cell(ring[i + 1], ring[(i + 3) % 10], ring[(i + 2) % 10], 0));
      faces.add(new Cell(new Vec3(0, 0, -1), ring[(i + 3) % 10], ring[i + 1], 0));
    }
    return faces;
  }

  static Vec3 between(Vec3 a, Vec3 b) {
    return a.plus(b).unit();
  }

  /** The length of its edges in degrees, by GeoTess's names: the true ones are up to 18% longer. */
  public double degrees() {
    return Math.scalb(COARSEST, -level);
  }

  public Vec3 centre() {
    return a.plus(b).plus(c).unit();
  }

  public List<Cell> children() {
    Vec3 ab = between(a, b);
    Vec3 bc = between(b, c);
    Vec3 ca = between(c, a);
    return List.of(
        new Cell(a, ab, ca, level + 1),
        new Cell(ab, b, bc, level + 1),
        new Cell(ca, bc, c, level + 1),
        new Cell(ab, bc, ca, level + 1));
  }

  /** Those of the numbered directions that lie in the cell or on its edge, in the same order. */
  public int[] select(int[] numbers, double[] xyz) {
    Vec3 p = a.cross(b);
    Vec3 q = b.cross(c);
    Vec3 r = c.cross(a);
    return Arrays.stream(numbers)
        .filter(i -> isLeft(p, xyz, 3 * i) && isLeft(q, xyz, 3 * i) && isLeft(r, xyz, 3 * i))
        .toArray();
  }

  private static boolean isLeft(Vec3 normal, double[] xyz, int at) {
    return normal.x() * xyz[at] + normal.y() * xyz[at + 1] + normal.z() * xyz[at + 2] > -1e-13;
  }
}
