package org.stoneley.compute.internal.gpu.source;

import org.stoneley.compute.internal.kernel.ActiveRegion;

/** Generates the GPU source that keeps a kernel to an {@link ActiveRegion}. */
final class RegionPrinter {
  /** Narrows a thread's column to the hull of the step's rectangles. */
  static final String WITHIN_HULL =
      """
      if (x < region[now] || x >= region[now + 1] || y < region[now + 2] || y >= region[now + 3]) return;
      top = max(top, (int) region[now + 4]);
      bottom = min(bottom, (int) region[now + 5]);
      if (top >= bottom) return;
      """;

  private RegionPrinter() {}

  /** Adds the table to a kernel that knows its step, and declares where that step's row starts. */
  static String row(ActiveRegion region, Parameters parameters) {
    Strides strides = Strides.of(region.table().shape());
    parameters
        .add("region", region.table())
        .add("regionOrigin", strides.origin())
        .add("regionStride", strides.y())
        .add("intervalSteps", region.intervalSteps())
        .add("lastInterval", region.intervals() - 1);
    return "const i64 now = regionOrigin + min(step / intervalSteps, lastInterval) * regionStride;\n";
  }

  /** Runs some statements if the point x, y, z is in its rectangle. */
  static String ifActive(boolean scratch, String statements) {
    return """
    const i64 edge = now + z / %s * %s + %s;
    if (x >= region[edge] && x < region[edge + 1] && y >= region[edge + 2] && y < region[edge + 3]) {
    %s}
    """
        .formatted(
            ActiveRegion.PLANES,
            ActiveRegion.ENTRY,
            ActiveRegion.column(0, scratch),
            statements.indent(2));
  }
}
