package org.stoneley.compute.internal.gpu.source;

import static org.stoneley.compute.internal.gpu.source.KernelText.line;

import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;

/**
 * Generates the GPU kernel that sums a field's squares over a divisor, as for the wavefield's
 * energy. Each block of threads writes the sum of part of a plane.
 */
public final class SquareSumPrinter {
  private static final int THREADS = 256;
  private static final int WARPS = THREADS / GpuLimits.WARP;
  private static final int BLOCKS = 4096;

  private static final String BODY =
      """
      SHARED float sums[256];
      const int z = z0 + BLOCK / parts;
      float sum = 0.0f;
      for (int y = y0 + BLOCK % parts * 8 + THREAD / 32; y < y1; y += parts * 8) {
        for (int x = x0 + THREAD % 32; x < x1; x += 32) {
      TERM  }
      }
      sums[THREAD] = sum;
      for (int apart = 128; apart > 0; apart /= 2) {
        BARRIER;
        if (THREAD < apart) sums[THREAD] += sums[THREAD + apart];
      }
      if (THREAD == 0) results[BLOCK] = sums[0];
      """;

  private SquareSumPrinter() {}

  /** The blocks take the planes in order, with as many for each. They write to its workspace. */
  public static KernelSource print(Field field, Expr divisor, Box box) {
    int planes = box.size(Axis.Z);
    int parts = Math.clamp(BLOCKS / planes, 1, Math.ceilDiv(box.size(Axis.Y), WARPS));
    Parameters parameters =
        new Parameters().add("results", new KernelSource.Workspace((long) parts * planes));
    parameters.add("x0", box.x0()).add("x1", box.x1()).add("y0", box.y0()).add("y1", box.y1());
    parameters.add("z0", box.z0()).add("parts", parts);
    StringBuilder term = new StringBuilder();
    int[] reads = {0};
    ExpressionPrinter values =
        new ExpressionPrinter(parameters, term, leaf -> read(leaf, "a" + reads[0]++, parameters));
    String value = values.of(field);
    String below = values.of(divisor);
    line(term, "sum += ", below, " == 0.0f ? 0.0f : ", value, " * ", value, " / ", below, ";");
    return parameters.source(
        BODY.replace("TERM", term.toString().indent(4)), parts * planes, THREADS);
  }

  private static String read(Expr leaf, String tag, Parameters parameters) {
    Expr.Neighbour at =
        leaf instanceof Expr.Neighbour neighbour
            ? neighbour
            : new Expr.Neighbour((Field) leaf, 0, 0, 0);
    Strides strides = Strides.of(at.field().shape());
    parameters.add(tag, strides.offset(at.dx(), at.dy(), at.dz())).add(tag + "x", strides.x());
    parameters.add(tag + "y", strides.y()).add(tag + "z", strides.z());
    return "%s[%2$s + x * %2$sx + y * %2$sy + z * %2$sz]"
        .formatted(parameters.nameOf(at.field()), tag);
  }
}
