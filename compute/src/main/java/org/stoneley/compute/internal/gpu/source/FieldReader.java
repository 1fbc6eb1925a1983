package org.stoneley.compute.internal.gpu.source;

import static org.stoneley.compute.internal.gpu.source.Sections.line;
import static org.stoneley.compute.internal.gpu.source.Sections.term;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Shape;

/**
 * Prints how a thread comes by one field's values. Neighbours in the plane come from a tile in
 * shared memory, and those along z from a window of registers, so each is read from memory once.
 * Profiles and stray offsets are left to the cache.
 */
final class FieldReader {
  /** A part of a tile along one axis, which the first {@code count} threads load. */
  private record Piece(int shift, int count) {}

  private final String name;
  private final Cursor cursor;
  private final Tiling tiling;
  private final Sections sections;
  private final Map<Expr.Neighbour, String> held = new HashMap<>();
  private boolean ahead;

  FieldReader(String name, Cursor cursor, Tiling tiling, Sections sections) {
    this.name = name;
    this.cursor = cursor;
    this.tiling = tiling;
    this.sections = sections;
  }

  /** Prints the loads for some reads, and returns how many of the free shared floats they take. */
  int plan(Set<Expr.Neighbour> reads, boolean written, int room) {
    Shape shape = reads.iterator().next().field().shape();
    List<Expr.Neighbour> plane = reads.stream().filter(read -> read.dz() == 0).toList();
    List<Expr.Neighbour> column =
        reads.stream().filter(read -> read.dx() == 0 && read.dy() == 0).toList();
    Box halo = bounds(plane).hull(Box.of(1, 1, 1));
    int floats = (tiling.width() + halo.size(Axis.X) - 1) * (tiling.rows() + halo.size(Axis.Y) - 1);
    boolean tiled = shape.varies().size() == 3 && plane.size() > 1 && floats <= room;
    // A profile, or a section across z, stays in the cache.
    boolean streams = shape.varies().contains(Axis.Z) && shape.varies().size() > 1;
    boolean windowed = !column.isEmpty() && (streams || written);
    ahead = tiling.ahead() && shape.varies().contains(Axis.Z);
    Box reach = bounds(reads);
    Box depths = tiled ? bounds(column).hull(Box.of(1, 1, 1)) : bounds(column);
    if (windowed) {
      window(depths, tiled ? needed(0, 0, reach) : "inside");
      column.forEach(read -> held.put(read, register(read.dz() - depths.z0())));
    }
    if (!tiled) {
      return 0;
    }
    boolean corners = plane.stream().anyMatch(read -> read.dx() != 0 && read.dy() != 0);
    tile(halo, reach, corners, windowed ? register(-depths.z0()) : null);
    plane.forEach(read -> held.putIfAbsent(read, cell(read.dx(), read.dy(), halo)));
    return floats;
  }

  /** The C for one of the planned reads. */
  String text(Expr.Neighbour read) {
    return held.getOrDefault(read, cursor.at(name, read.dx(), read.dy(), read.dz()));
  }

  private void window(Box depths, String guard) {
    int last = depths.size(Axis.Z) - 1;
    for (int i = 0; i < last; i++) {
      line(sections.start(), "float ", register(i), " = ", load(guard, 0, 0, depths.z0() + i));
      line(sections.advance(), register(i), " = ", register(i + 1), ";");
    }
    fetch(register(last), guard, 0, 0, depths.z0() + last);
  }

  /** Loads a value for each plane: in that plane, or during the one before it. */
  private void fetch(String value, String guard, int dx, int dy, int dz) {
    if (ahead) {
      line(sections.start(), "float ", value, "n = ", load(guard, dx, dy, dz));
      line(sections.fetch(), "const float ", value, " = ", value, "n;");
      line(sections.fetch(), value, "n = ", load("z + 1 < bottom && " + guard, dx, dy, dz + 1));
    } else {
      line(sections.fetch(), "const float ", value, " = ", load(guard, dx, dy, dz));
    }
  }

  /** Covers the tile and its halo with shifted copies of the block. */
  private void tile(Box halo, Box reach, boolean corners, @Nullable String centre) {
    int rows = tiling.rows() + halo.size(Axis.Y) - 1;
    int width = tiling.width() + halo.size(Axis.X) - 1;
    line(sections.start(), "SHARED float ", name, "t[", rows, "][", width, "];");
    int count = 0;
    for (Piece y : pieces(halo, Axis.Y, tiling.rows())) {
      for (Piece x : pieces(halo, Axis.X, tiling.width())) {
        String target = cell(x.shift(), y.shift(), halo);
        if (x.shift() == 0 && y.shift() == 0 && centre != null) {
          line(sections.share(), target, " = ", centre, ";");
        } else if (corners || x.shift() == 0 || y.shift() == 0) {
          String value = name + "h" + count++;
          String loads = "tx < " + x.count() + " && ty < " + y.count();
          String guard = loads + " && " + needed(x.shift(), y.shift(), reach);
          fetch(value, guard, x.shift(), y.shift(), 0);
          line(sections.share(), "if (", loads, ") ", target, " = ", value, ";");
        }
      }
    }
  }

  private static List<Piece> pieces(Box halo, Axis axis, int threads) {
    List<Piece> pieces = new ArrayList<>();
    for (int shift = halo.low(axis); shift < 0; shift += threads) {
      pieces.add(new Piece(shift, Math.min(threads, -shift)));
    }
    int end = threads + halo.high(axis) - 1;
    for (int shift = 0; shift < end; shift += threads) {
      pieces.add(new Piece(shift, Math.min(threads, end - shift)));
    }
    return pieces;
  }

  /** Whether a point lies in the region that validation has shown to be readable. */
  private static String needed(int dx, int dy, Box reach) {
    return String.join(
        " && ",
        "x >= x0" + term(reach.x0() - dx, ""),
        "x < x1" + term(reach.x1() - 1 - dx, ""),
        "y >= y0" + term(reach.y0() - dy, ""),
        "y < y1" + term(reach.y1() - 1 - dy, ""));
  }

  private String load(String guard, int dx, int dy, int dz) {
    return guard + " ? " + cursor.at(name, dx, dy, dz) + " : 0.0f;";
  }

  private String register(int index) {
    return name + "w" + index;
  }

  private String cell(int dx, int dy, Box halo) {
    return name + "t[ty" + term(dy - halo.y0(), "") + "][tx" + term(dx - halo.x0(), "") + "]";
  }

  private static Box bounds(Collection<Expr.Neighbour> reads) {
    return reads.stream()
        .map(read -> Box.at(read.dx(), read.dy(), read.dz()))
        .reduce(Box::hull)
        .orElse(Box.of(1, 1, 1));
  }
}
