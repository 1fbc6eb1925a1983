package org.stoneley.compute.internal.gpu.source;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.stoneley.compute.internal.analysis.Access;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;

/**
 * Prints a grid kernel as tiles that slide along z, after Micikevicius (2009) and ONDES3D. Each
 * thread keeps one column, and {@link FieldReader} decides where it finds each neighbour.
 */
final class GridPrinter {
  /** A kernel that reads more fields has loads enough in flight, and no registers to spare. */
  private static final int MOST_STREAMS_AHEAD = 20;

  private static final String COLUMN =
      """
      const int tx = THREAD % WIDTH, ty = THREAD / WIDTH;
      const int x = start + BLOCK % across * WIDTH + tx;
      const int y = y0 + BLOCK / across % down * ROWS + ty;
      const int top = z0 + BLOCK / across / down * depth, bottom = min(top + depth, z1);
      const bool inside = x >= x0 && x < x1 && y < y1;
      """;

  private final GridKernel kernel;
  private final Tiling tiling;
  private final Parameters parameters = new Parameters();
  private final Sections sections = new Sections();
  private final Map<Strides, Cursor> cursors = new HashMap<>();
  private final Map<Field, FieldReader> readers = new HashMap<>();

  GridPrinter(GridKernel kernel, Tiling tiling) {
    this.kernel = kernel;
    long streams =
        Access.of(kernel).stream()
            .filter(access -> !access.writes() && access.field().shape().varies().size() > 1)
            .count();
    this.tiling =
        new Tiling(
            tiling.width(),
            tiling.rows(),
            tiling.ahead() && streams <= MOST_STREAMS_AHEAD,
            tiling.blocks());
  }

  Source print() {
    Box box = kernel.box();
    int depth = tiling.depth(box);
    parameters.add("x0", box.x0()).add("x1", box.x1()).add("y0", box.y0()).add("y1", box.y1());
    parameters.add("z0", box.z0()).add("z1", box.z1()).add("depth", depth);
    parameters
        .add("start", tiling.start(box))
        .add("across", tiling.across(box))
        .add("down", tiling.down(box));
    sections
        .start()
        .append(COLUMN.replace("WIDTH", "" + tiling.width()).replace("ROWS", "" + tiling.rows()));
    List<GridKernel.Assignment> assignments = kernel.assignments();
    assignments.forEach(assignment -> parameters.output(assignment.target()));
    planReads();
    Values values = new Values(parameters, sections.compute(), leaf -> read(normalised(leaf)));
    for (GridKernel.Assignment assignment : assignments) {
      Field target = assignment.target();
      String value = Parameters.flush(values.of(assignment.value()));
      Sections.line(
          sections.compute(),
          cursor(target).at(parameters.nameOf(target), 0, 0, 0),
          " = ",
          value,
          ";");
    }
    int layers = Math.ceilDiv(box.size(Axis.Z), depth);
    int blocks = Math.toIntExact((long) tiling.across(box) * tiling.down(box) * layers);
    return parameters.source(sections.text(), blocks, tiling.threads());
  }

  /** Written fields are fetched before any store, which keeps the assignments simultaneous. */
  private void planReads() {
    Map<Field, Set<Expr.Neighbour>> reads = new LinkedHashMap<>();
    for (Expr leaf : kernel.leaves()) {
      if (!(leaf instanceof Expr.Constant)) {
        Expr.Neighbour read = normalised(leaf);
        reads.computeIfAbsent(read.field(), _ -> new LinkedHashSet<>()).add(read);
      }
    }
    int room = Tiling.SHARED_FLOATS;
    for (Map.Entry<Field, Set<Expr.Neighbour>> entry : reads.entrySet()) {
      Field field = entry.getKey();
      boolean written = kernel.assignments().stream().anyMatch(a -> a.target().equals(field));
      FieldReader reader =
          new FieldReader(parameters.nameOf(field), cursor(field), tiling, sections);
      room -= reader.plan(entry.getValue(), written, room);
      readers.put(field, reader);
    }
  }

  /** A read with no offset along the axes that its field ignores. */
  private static Expr.Neighbour normalised(Expr read) {
    if (read instanceof Expr.Neighbour(Field field, int dx, int dy, int dz)) {
      Set<Axis> varies = field.shape().varies();
      return new Expr.Neighbour(
          field,
          varies.contains(Axis.X) ? dx : 0,
          varies.contains(Axis.Y) ? dy : 0,
          varies.contains(Axis.Z) ? dz : 0);
    }
    return new Expr.Neighbour((Field) read, 0, 0, 0);
  }

  private Cursor cursor(Field field) {
    return cursors.computeIfAbsent(
        Strides.of(field.shape()),
        strides -> Cursor.declare("i" + cursors.size(), strides, parameters, sections));
  }

  private String read(Expr.Neighbour read) {
    return Objects.requireNonNull(readers.get(read.field())).text(read);
  }
}
