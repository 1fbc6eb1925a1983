package org.stoneley.waves.internal.sem.mesh;

import java.util.Arrays;
import java.util.List;
import org.stoneley.earth.internal.Vec3;

/**
 * A block of hexahedra in horizontal courses, on a lattice of whole numbers. A course may halve the
 * number of elements along x or along y, so two of them make the elements below twice as wide.
 *
 * <p>A halving course joins two cells above to one below with three elements. They leave a vertex
 * halfway down one side, so every other group is mirrored.
 */
public final class Courses {
  /** What a course does to the number of elements. */
  public enum Course {
    PLAIN,
    HALVE_X,
    HALVE_Y
  }

  /** For each of the three elements: across and down at its four corners, across fastest. */
  private static final int[][] GROUP = {
    {0, 0, 1, 0, 0, 2, 1, 1}, {1, 0, 2, 0, 1, 1, 2, 1}, {1, 1, 2, 1, 0, 2, 2, 2}
  };

  private final int nx;
  private final List<Course> courses;

  /** For each course, the cells of the lattice in an element's width at its top. */
  private final int[][] widths;

  private final long[] starts;

  /** The counts are those at the top. Every halving must divide them. */
  Courses(int nx, int ny, List<Course> courses) {
    this.nx = nx;
    this.courses = List.copyOf(courses);
    widths = new int[courses.size() + 1][];
    widths[0] = new int[] {1, 1};
    starts = new long[courses.size() + 1];
    for (int c = 0; c < courses.size(); c++) {
      Course course = courses.get(c);
      int wx = widths[c][0] * (course == Course.HALVE_X ? 2 : 1);
      int wy = widths[c][1] * (course == Course.HALVE_Y ? 2 : 1);
      widths[c + 1] = new int[] {wx, wy};
      starts[c + 1] = starts[c] + (long) (nx / wx) * (ny / wy) * (course == Course.PLAIN ? 1 : 3);
    }
  }

  long elements() {
    return starts[courses.size()];
  }

  int courseOf(int element) {
    int found = Arrays.binarySearch(starts, element);
    return found >= 0 ? found : -found - 2;
  }

  /** The x and y of each corner, and its level: twice the course at the course's top. */
  int[] corners(int element) {
    int c = courseOf(element);
    Course course = courses.get(c);
    int local = (int) (element - starts[c]);
    int pieces = course == Course.PLAIN ? 1 : 3;
    int[] width = widths[c + 1];
    int[] cell = {local / pieces % (nx / width[0]), local / pieces / (nx / width[0])};
    int[] corners = new int[24];
    for (int corner = 0; corner < 8; corner++) {
      corners[3 * corner] = (cell[0] + (corner & 1)) * width[0];
      corners[3 * corner + 1] = (cell[1] + (corner >> 1 & 1)) * width[1];
      corners[3 * corner + 2] = 2 * (c + (corner >> 2));
      if (pieces > 1) {
        int axis = course == Course.HALVE_X ? 0 : 1;
        int mirror = cell[axis] % 2;
        int at = 2 * (((corner >> axis & 1) ^ mirror) + 2 * (corner >> 2));
        int across = GROUP[local % 3][at];
        corners[3 * corner + axis] =
            (2 * cell[axis] + (mirror == 0 ? across : 2 - across)) * widths[c][axis];
        corners[3 * corner + 2] = 2 * c + GROUP[local % 3][at + 1];
      }
    }
    return corners;
  }

  /**
   * The place on the lattice of reference coordinates, with z in courses from the top of its own.
   */
  static Vec3 place(int[] corners, int course, Vec3 reference) {
    double u = (1 + reference.x()) / 2;
    double v = (1 + reference.y()) / 2;
    double w = (1 + reference.z()) / 2;
    return new Vec3(
        blend(corners, 0, u, v, w),
        blend(corners, 1, u, v, w),
        blend(corners, 2, u, v, w) / 2 - course);
  }

  private static double blend(int[] c, int at, double u, double v, double w) {
    double top = edge(c, at, u) + v * (edge(c, at + 6, u) - edge(c, at, u));
    double bottom = edge(c, at + 12, u) + v * (edge(c, at + 18, u) - edge(c, at + 12, u));
    return top + w * (bottom - top);
  }

  private static double edge(int[] corners, int at, double u) {
    return corners[at] + u * (corners[at + 3] - corners[at]);
  }
}
