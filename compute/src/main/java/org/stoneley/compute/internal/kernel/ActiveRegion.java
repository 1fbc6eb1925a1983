package org.stoneley.compute.internal.kernel;

import java.util.Arrays;
import org.stoneley.compute.internal.Backend;

/**
 * The points that a program updates, which change with the step. Grid kernels and scatters leave
 * all other points as they are, and gathers read every point.
 *
 * <p>Steps are grouped into intervals, and planes into bands. In each interval a band has one
 * rectangle of x and y. They lie in a field, so a solver may set them after it has compiled.
 *
 * <p>A kernel that {@linkplain GridKernel#makesScratch makes scratch} runs on rectangles that are
 * wider by a halo. The others then read no scratch from an earlier step, which neither a checkpoint
 * nor another rank would hold.
 *
 * @param table has a row for each interval. That starts with the hull of the wider rectangles: x0,
 *     x1, y0, y1, z0 and z1. Each band then has the x0, x1, y0 and y1 of its own rectangle, and of
 *     the wider one
 * @param intervalSteps the last interval also holds all later steps
 */
public record ActiveRegion(Field table, int intervalSteps) {
  /** The planes of a band. The first starts at plane 0. */
  public static final int PLANES = 8;

  /** The values that the hull takes in a row, and that each band does. */
  public static final int ENTRY = 8;

  /** Gives the rectangles. */
  public interface Rectangles {
    /** A box whose bounds along z are ignored. It may be empty. */
    Box of(int interval, int band);
  }

  /** The shape of the table, for kernels within so many planes. */
  public static Shape shape(int planes, int intervals) {
    return Shape.volume(Box.of(ENTRY * (Math.ceilDiv(planes, PLANES) + 1), intervals, 1), 0);
  }

  public int intervals() {
    return table.shape().box().y1();
  }

  public int bands() {
    return table.shape().box().x1() / ENTRY - 1;
  }

  /** Where in a row the x0 lies of the rectangle that a plane has for scratch, or for the rest. */
  public static int column(int z, boolean scratch) {
    return ENTRY * (z / PLANES + 1) + (scratch ? ENTRY / 2 : 0);
  }

  /**
   * Sets the rectangles, each widened along x to multiples of {@link Backend#ALIGNMENT}.
   *
   * @param halo the furthest that a kernel reads scratch from its own point
   */
  public void set(Rectangles rectangles, int halo) {
    int width = table.shape().box().x1();
    float[] values = new float[width * intervals()];
    Box[] own = new Box[bands()];
    int near = Math.ceilDiv(halo, PLANES);
    for (int interval = 0; interval < intervals(); interval++) {
      int row = interval * width;
      int now = interval;
      Arrays.setAll(own, band -> aligned(rectangles.of(now, band), band));
      Box all = Box.of(0, 0, 0);
      for (int band = 0; band < own.length; band++) {
        Box around = Box.of(0, 0, 0);
        for (int b = Math.max(0, band - near); b <= Math.min(own.length - 1, band + near); b++) {
          around = union(around, own[b]);
        }
        Box wider = around.points() == 0 ? around : aligned(around.grown(halo), band);
        put(own[band], values, row + column(band * PLANES, false));
        put(wider, values, row + column(band * PLANES, true));
        all = union(all, wider);
      }
      put(all, values, row);
      values[row + 4] = all.z0();
      values[row + 5] = all.z1();
    }
    table.write(table.shape().box(), values);
  }

  private static Box aligned(Box box, int band) {
    return box.size(Axis.X) == 0 || box.size(Axis.Y) == 0
        ? Box.of(0, 0, 0)
        : new Box(
            Math.floorDiv(box.x0(), Backend.ALIGNMENT) * Backend.ALIGNMENT,
            Math.ceilDiv(box.x1(), Backend.ALIGNMENT) * Backend.ALIGNMENT,
            box.y0(),
            box.y1(),
            band * PLANES,
            (band + 1) * PLANES);
  }

  private static Box union(Box a, Box b) {
    return a.points() == 0 ? b : b.points() == 0 ? a : a.hull(b);
  }

  private static void put(Box box, float[] values, int at) {
    values[at] = box.x0();
    values[at + 1] = box.x1();
    values[at + 2] = box.y0();
    values[at + 3] = box.y1();
  }
}
