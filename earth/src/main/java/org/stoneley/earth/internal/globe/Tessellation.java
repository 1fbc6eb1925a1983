package org.stoneley.earth.internal.globe;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;

/** Triangles that cover the unit sphere. A point is found by walking from a triangle near it. */
public final class Tessellation implements Serializable {
  private static final long serialVersionUID = 1;

  private final double[] vertices;
  private final int[] corners;

  /** For each corner, the triangle across the edge opposite. */
  private final int[] neighbours;

  /** For each corner, the inward normal of the edge opposite: its weight, but for a factor. */
  final double[] normals;

  private final float[] sizes;

  /** The triangle at the middle of each square of a grid on the faces of a cube. */
  private final int[] seeds;

  private final int side;

  /**
   * @param corners three vertices a triangle, in either sense
   * @throws IllegalArgumentException if the triangles do not close
   */
  public Tessellation(double[] vertices, int[] corners) {
    if (corners.length == 0
        || corners.length % 3 != 0
        || vertices.length % 3 != 0
        || IntStream.of(corners).anyMatch(corner -> corner < 0 || corner >= vertices.length / 3)) {
      throw new IllegalArgumentException("its triangles do not fit its vertices");
    }
    this.vertices = vertices;
    this.corners = corners.clone();
    normals = new double[3 * corners.length];
    sizes = new float[triangleCount()];
    for (int triangle = 0; triangle < sizes.length; triangle++) {
      measure(triangle);
    }
    neighbours = link();
    side = (int) Math.sqrt(sizes.length / 6.0) + 1;
    seeds = new int[6 * side * side];
    double[] middle = new double[3];
    for (int square = 0; square < seeds.length; square++) {
      int face = square / (side * side);
      middle[face / 2] = face % 2 == 0 ? side : -side;
      middle[(face / 2 + 1) % 3] = 2 * (square / side % side) + 1 - side;
      middle[(face / 2 + 2) % 3] = 2 * (square % side) + 1 - side;
      int before = square % side == 0 ? square - side : square - 1;
      seeds[square] = find(middle[0], middle[1], middle[2], seeds[Math.max(before, 0)]);
    }
  }

  public static Tessellation of(CellRefinement rule) {
    return Subdivision.of(rule);
  }

  /** Coordinates one after another. */
  public static double[] pack(Collection<Vec3> points) {
    return points.stream().flatMapToDouble(p -> DoubleStream.of(p.x(), p.y(), p.z())).toArray();
  }

  public int vertexCount() {
    return vertices.length / 3;
  }

  public int triangleCount() {
    return corners.length / 3;
  }

  public Vec3 vertex(int vertex) {
    return new Vec3(vertices[3 * vertex], vertices[3 * vertex + 1], vertices[3 * vertex + 2]);
  }

  /** Vertex 0, 1 or 2 of a triangle, anticlockwise seen from outside. */
  public int corner(int triangle, int which) {
    return corners[3 * triangle + which];
  }

  /** A triangle's middle edge by length, in radians. */
  public double size(int triangle) {
    return sizes[triangle];
  }

  /** A rule that is as fine as this tessellation everywhere. */
  public CellRefinement refinement() {
    double[] centres =
        pack(
            IntStream.range(0, sizes.length)
                .mapToObj(t ->
                    vertex(corner(t, 0))
                        .plus(vertex(corner(t, 1)))
                        .plus(vertex(corner(t, 2)))
                        .unit())
                .toList());
    return refinement(IntStream.range(0, sizes.length).toArray(), centres);
  }

  private CellRefinement refinement(int[] triangles, double[] centres) {
    return cell -> {
      // A half cell has a middle edge of 0.8 or more, and a child's is 0.6 or less.
      double finer = 0.7 * Math.toRadians(cell.degrees());
      int[] inside =
          Arrays.stream(cell.select(triangles, centres)).filter(t -> sizes[t] < finer).toArray();
      return inside.length == 0 ? null : refinement(inside, centres);
    };
  }

  /** The square of the cube that a direction of any length points through. */
  int square(double x, double y, double z) {
    double largest = Math.max(Math.abs(x), Math.max(Math.abs(y), Math.abs(z)));
    return largest == Math.abs(x)
        ? square(0, x, y, z)
        : largest == Math.abs(y) ? square(2, y, z, x) : square(4, z, x, y);
  }

  private int square(int face, double out, double u, double v) {
    double scale = 0.5 * side / Math.abs(out);
    int row = Math.clamp((int) (u * scale + 0.5 * side), 0, side - 1);
    int column = Math.clamp((int) (v * scale + 0.5 * side), 0, side - 1);
    return ((out < 0 ? face + 1 : face) * side + row) * side + column;
  }

  /** A triangle from which the walk to any direction in a square is short. */
  int seed(int square) {
    return seeds[square];
  }

  /** The triangle that holds a direction of any length. The walk starts at {@code near}. */
  int find(double x, double y, double z, int near) {
    int triangle = near;
    for (int steps = 0; steps < sizes.length; steps++) {
      int n = 9 * triangle;
      double a = normals[n] * x + normals[n + 1] * y + normals[n + 2] * z;
      double b = normals[n + 3] * x + normals[n + 4] * y + normals[n + 5] * z;
      double c = normals[n + 6] * x + normals[n + 7] * y + normals[n + 8] * z;
      double edge = -1e-9 * Math.abs(a + b + c);
      if (!(a < edge || b < edge || c < edge)) {
        return triangle;
      }
      // Leaving always by the worst edge can go in a circle, so now and then take another.
      boolean worst = steps % 7 != 6;
      int exit =
          worst
              ? (a <= b && a <= c ? 0 : b <= c ? 1 : 2)
              : steps % 2 == 0
                  ? (a < edge ? 0 : b < edge ? 1 : 2)
                  : (c < edge ? 2 : b < edge ? 1 : 0);
      triangle = neighbours[3 * triangle + exit];
    }
    throw new IllegalArgumentException("no triangle holds " + new Vec3(x, y, z));
  }

  private void measure(int triangle) {
    int at = 3 * triangle;
    if (vertex(corners[at]).cross(vertex(corners[at + 1])).dot(vertex(corners[at + 2])) < 0) {
      int first = corners[at];
      corners[at] = corners[at + 1];
      corners[at + 1] = first;
    }
    double[] edges = new double[3];
    for (int k = 0; k < 3; k++) {
      Vec3 from = vertex(corners[at + (k + 1) % 3]);
      Vec3 to = vertex(corners[at + (k + 2) % 3]);
      Vec3 normal = from.cross(to);
      for (int axis = 0; axis < 3; axis++) {
        normals[3 * (at + k) + axis] = normal.get(axis);
      }
      edges[k] = Sphere.angle(from, to);
    }
    Arrays.sort(edges);
    sizes[triangle] = (float) edges[1];
  }

  private int[] link() {
    record Edge(int from, int to) {}
    Map<Edge, Integer> open = new HashMap<>();
    int[] across = new int[corners.length];
    for (int i = 0; i < corners.length; i++) {
      int from = corner(i / 3, (i + 1) % 3);
      int to = corner(i / 3, (i + 2) % 3);
      Integer twin = open.remove(new Edge(to, from));
      if (twin == null) {
        open.put(new Edge(from, to), i);
      } else {
        across[i] = twin / 3;
        across[twin] = i / 3;
      }
    }
    if (!open.isEmpty()) {
      throw new IllegalArgumentException("its triangles do not cover the sphere");
    }
    return across;
  }
}
