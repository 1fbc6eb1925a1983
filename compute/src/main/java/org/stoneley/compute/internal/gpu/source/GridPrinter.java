package org.stoneley.compute.internal.gpu.source;

import static org.stoneley.compute.internal.gpu.source.KernelText.line;
import static org.stoneley.compute.internal.gpu.source.KernelText.term;

import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.kernel.ActiveRegion;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;

/**
 * Generates the GPU source of a grid kernel. Each thread slides down a column that is a few points
 * wide, and moves them as one vector. Neighbours along z stay in a window of registers
 * (Micikevicius 2009). Those in the plane come through the first-level cache, so threads never wait
 * for each other.
 */
final class GridPrinter {
  /** The aligned vector of a field that starts so many points from the thread's own. */
  private record Load(Field field, int dx, int dy, int dz) {
    boolean inColumn() {
      return dx == 0 && dy == 0;
    }
  }

  private static final String COLUMN =
      """
      const int x = start + ((BLOCK % across << shift) + (THREAD & (1 << shift) - 1)) * LANES;
      const int y = y0 + BLOCK / across % down * (THREADS >> shift) + (THREAD >> shift);
      int top = z0 + BLOCK / across / down * depth, bottom = min(top + depth, z1);
      if (x + LANES <= x0 || x >= x1 || y >= y1) return;
      """;

  private final GridKernel kernel;
  private final Tiling tiling;
  private final int lanes;
  private final Parameters parameters;
  private final @Nullable ActiveRegion region;
  private final KernelText text = new KernelText();
  private final Map<Strides, Cursor> cursors = new HashMap<>();
  private final Map<Load, String> registers = new HashMap<>();

  GridPrinter(GridKernel kernel, Tiling tiling, @Nullable ActiveRegion region) {
    this.region = region;
    parameters = region == null ? new Parameters() : Parameters.stepped();
    this.kernel = kernel;
    this.tiling = tiling;
    lanes = tiling.lanes();
  }

  KernelSource print(GpuLimits limits) {
    Box box = kernel.box();
    Tiling.Blocks blocks = tiling.cut(box, limits);
    parameters.add("x0", box.x0()).add("x1", box.x1()).add("y0", box.y0()).add("y1", box.y1());
    parameters.add("z0", box.z0()).add("z1", box.z1()).add("depth", blocks.depth());
    parameters
        .add("start", blocks.start())
        .add("shift", Integer.numberOfTrailingZeros(blocks.width()));
    parameters.add("across", blocks.across()).add("down", blocks.down());
    text.start()
        .append(COLUMN.replace("LANES", "" + lanes).replace("THREADS", "" + tiling.threads()));
    if (region != null) {
      text.start().append(RegionPrinter.row(region, parameters)).append(RegionPrinter.WITHIN_HULL);
    }
    kernel.assignments().forEach(assignment -> parameters.output(assignment.target()));
    load();
    compute();
    return parameters.source(text.text(), blocks.count(), tiling.threads());
  }

  /** A vector that straddles the box's edge is stored a lane at a time. */
  private void compute() {
    ExpressionPrinter first =
        new ExpressionPrinter(parameters, text.compute(), leaf -> read(leaf, 0));
    List<ExpressionPrinter> byLane =
        IntStream.range(0, lanes)
            .mapToObj(lane -> first.reading(leaf -> read(leaf, lane)))
            .toList();
    StringBuilder whole = new StringBuilder();
    StringBuilder part = new StringBuilder();
    for (GridKernel.Assignment assignment : kernel.assignments()) {
      Field target = assignment.target();
      String name = parameters.nameOf(target);
      String result = name + "r";
      line(text.compute(), type(target), " ", result, ";");
      for (int lane = 0; lane < lanes; lane++) {
        String value = Parameters.flush(byLane.get(lane).of(assignment.value()));
        String own = result + component(target, lane);
        line(text.compute(), own, " = ", value, ";");
        line(
            part,
            "if (%1$s >= x0 && %1$s < x1) %2$s = %3$s;"
                .formatted("x" + term(lane, ""), cursor(target).at(name, lane, 0, 0), own));
      }
      line(
          whole,
          "*(GLOBAL %s *) &%s = %s;"
              .formatted(type(target), cursor(target).at(name, 0, 0, 0), result));
    }
    String stores =
        lanes == 1
            ? whole.toString()
            : "if (x >= x0 && x + %s <= x1) {\n%s} else {\n%s}\n"
                .formatted(lanes, whole.toString().indent(2), part.toString().indent(2));
    text.compute()
        .append(region == null ? stores : RegionPrinter.ifActive(kernel.makesScratch(), stores));
  }

  /** Every load comes before any store, which keeps the assignments simultaneous. */
  private void load() {
    Map<Field, Set<Load>> loads = new LinkedHashMap<>();
    for (Expr leaf : kernel.leaves()) {
      for (int lane = 0; lane < lanes && !(leaf instanceof Expr.Constant); lane++) {
        Load load = loadOf(leaf, lane);
        loads.computeIfAbsent(load.field, _ -> new LinkedHashSet<>()).add(load);
      }
    }
    loads.forEach((field, all) -> {
      IntSummaryStatistics depths =
          all.stream().filter(Load::inColumn).mapToInt(Load::dz).summaryStatistics();
      if (depths.getCount() > 1) {
        window(field, depths.getMin(), depths.getMax());
      }
      for (Load load : all) {
        if (!registers.containsKey(load)) {
          fetch(load);
        }
      }
    });
  }

  /** Only the deepest value of a window is loaded for each plane. The others move up. */
  private void window(Field field, int top, int bottom) {
    for (int dz = top; dz < bottom; dz++) {
      Load load = new Load(field, 0, 0, dz);
      line(text.start(), type(field), " ", register(load), " = ", fromMemory(load), ";");
      line(text.advance(), register(load), " = ", register(new Load(field, 0, 0, dz + 1)), ";");
    }
    fetch(new Load(field, 0, 0, bottom));
  }

  private void fetch(Load load) {
    if (tiling.ahead() && load.inColumn() && load.field.shape().varies().size() == 3) {
      String r = register(load);
      line(text.start(), type(load.field), " ", r, "n = ", fromMemory(load), ";");
      line(text.fetch(), "const ", type(load.field), " ", r, " = ", r, "n;");
      line(
          text.fetch(),
          "if (z + 1 < bottom) ",
          r,
          "n = ",
          fromMemory(new Load(load.field, 0, 0, load.dz + 1)),
          ";");
      return;
    }
    line(
        text.fetch(),
        "const ",
        type(load.field),
        " ",
        register(load),
        " = ",
        fromMemory(load),
        ";");
  }

  private String fromMemory(Load load) {
    String first = cursor(load.field).at(parameters.nameOf(load.field), load.dx, load.dy, load.dz);
    return isVector(load.field) ? "*(GLOBAL const " + type(load.field) + " *) &" + first : first;
  }

  private String read(Expr leaf, int lane) {
    Load load = loadOf(leaf, lane);
    int dx = leaf instanceof Expr.Neighbour neighbour ? neighbour.dx() : 0;
    return Objects.requireNonNull(registers.get(load))
        + component(load.field, Math.floorMod(dx + lane, lanes));
  }

  /**
   * The vector that holds what a lane reads. It has no offset along axes that its field ignores.
   */
  private Load loadOf(Expr leaf, int lane) {
    if (leaf instanceof Expr.Neighbour(Field field, int dx, int dy, int dz)) {
      Set<Axis> varies = field.shape().varies();
      return new Load(
          field,
          varies.contains(Axis.X) ? Math.floorDiv(dx + lane, lanes) * lanes : 0,
          varies.contains(Axis.Y) ? dy : 0,
          varies.contains(Axis.Z) ? dz : 0);
    }
    return new Load((Field) leaf, 0, 0, 0);
  }

  private String register(Load load) {
    return registers.computeIfAbsent(load, _ -> "r" + registers.size());
  }

  private boolean isVector(Field field) {
    return lanes > 1 && field.shape().varies().contains(Axis.X);
  }

  private String type(Field field) {
    return isVector(field) ? "float" + lanes : "float";
  }

  private String component(Field field, int lane) {
    return isVector(field) ? "." + "xyzw".charAt(lane) : "";
  }

  private Cursor cursor(Field field) {
    return cursors.computeIfAbsent(
        Strides.of(field.shape()),
        strides -> Cursor.declare("i" + cursors.size(), strides, parameters, text));
  }
}
