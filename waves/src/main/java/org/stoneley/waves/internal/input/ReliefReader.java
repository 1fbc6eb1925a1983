package org.stoneley.waves.internal.input;

import static org.stoneley.base.internal.Numbers.show;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.base.Bounds;
import org.stoneley.base.SplineSurface;
import org.stoneley.base.Surface;
import org.stoneley.formats.internal.elevation.Heights;
import org.stoneley.formats.internal.elevation.Heights.Axes;
import org.stoneley.formats.internal.elevation.Heights.Line;
import org.stoneley.formats.internal.elevation.Heights.Sense;
import org.stoneley.formats.internal.io.KnownFormat;
import org.stoneley.formats.internal.io.RawFloats;
import org.stoneley.propagation.Domain;

/** Reads an elevation grid: the topography or a layer's top, or the source of a 2D profile. */
final class ReliefReader {
  /** In samples: a spline forgets its ends over this many. */
  private static final int MARGIN = 8;

  private final TomlTable table;

  /** The part that is needed. */
  private final Bounds domain;

  private final Heights heights;
  private final Line[] lines;
  private final double toDepth;

  private ReliefReader(TomlTable table, Bounds domain, String... more) {
    this.table =
        table.allow(List.of("file", "origin", "spacing", "shape", "axes", "values"), List.of(more));
    this.domain = domain;
    heights =
        table.has("shape") || table.file("file", RawFloats::hasExtension)
            ? raw()
            : oriented(table.file("file", Heights::read));
    lines = new Line[] {line(0, heights.first()), line(1, heights.second())};
    toDepth = toDepth(table, heights.sense());
  }

  /** The surface that a key gives, in 2D or 3D. */
  static Surface read(TomlTable parent, String key, Domain domain) {
    if (domain.is2D()) {
      return ProfileReader.read(parent, key, domain);
    }
    if (parent.length(key) > 0) {
      throw parent.error(
          key, "a list of points is a 2D profile, and the domain has a y. Give an elevation grid.");
    }
    return read(parent.fileTable(key), domain.bounds());
  }

  /** The grid over a box. The table may have more keys, which are the caller's. */
  static SplineSurface read(TomlTable table, Bounds box, String... more) {
    return new ReliefReader(table, box, more).relief();
  }

  /** What turns a file's value into z. */
  static double toDepth(TomlTable table, Sense sense) {
    String said = sense == Sense.DOWN ? "depth" : "elevation";
    String values = table.byDefault("values", said).choice("values", "elevation", "depth");
    if (sense != Sense.UNKNOWN && !values.equals(said)) {
      throw table.error("values", "the file says that it holds " + said + "s. Remove this key.");
    }
    return values.equals("depth") ? 1 : -1;
  }

  /** Refuses a file in a known format. */
  static void requireRaw(TomlTable table) {
    table.file(
        "file",
        path -> {
          KnownFormat.requireRaw(path);
          return path;
        });
  }

  private Heights raw() {
    requireRaw(table);
    table.refuse(
        List.of("axes"), "a raw file has the case's axes, with y fastest. Remove this key.");
    int[] n = table.counts("shape", "two whole numbers, [nx, ny]", Heights.MOST);
    table.numbers("origin", 2, "the first sample's place, [x, y]");
    table.pair("spacing", "[dx, dy]");
    float[] values = table.file("file", path -> RawFloats.read(path, n[0] * n[1]));
    return new Heights(
        new Line(0, 1, n[0]),
        new Line(0, 1, n[1]),
        IntStream.range(0, values.length).mapToDouble(i -> values[i]).toArray(),
        Axes.NORTH_EAST,
        Sense.UNKNOWN);
  }

  /** With north along the first axis. */
  private Heights oriented(Heights read) {
    if (read.axes() == Axes.GEOGRAPHIC && !(table.has("origin") && table.has("spacing"))) {
      throw table.error(
          "file",
          "its coordinates are degrees. Project it to metres, or place it with origin and spacing.");
    }
    if (read.axes() != Axes.UNKNOWN) {
      table.refuse(List.of("axes"), "the file says which way is north. Remove this key.");
      return read;
    }
    if (!table.has("axes")) {
      throw table.error(
          "axes",
          "missing. A GIS writes x east and y north, and a case has x north: give axes = \"east-north\" or \"north-east\", or name the columns northing and easting.");
    }
    if (table.choice("axes", "east-north", "north-east").equals("east-north")) {
      return read.transposed();
    }
    if (read.sense() == Sense.UNKNOWN && !table.has("values")) {
      throw table.error(
          "values",
          "missing. With the case's axes, z may count either way: give values = \"elevation\" or \"depth\".");
    }
    return read;
  }

  private Line line(int axis, Line given) {
    Line line =
        new Line(
            table.has("origin")
                ? table.numbers("origin", 2, "the first sample's place, [x, y]")[axis]
                : given.origin(),
            table.has("spacing") ? table.pair("spacing", "[dx, dy]")[axis] : given.spacing(),
            given.count());
    // A height stands for its whole cell.
    double reach = 0.501 * line.spacing();
    if (line.count() > 1
        && (domain.low().get(axis) < line.origin() - reach
            || domain.high().get(axis) > line.end() + reach)) {
      throw table.error(
          "file",
          "the grid does not cover the domain. Along %s its %s samples run from %s to %s, and the domain from %s to %s m. Move the domain, or place the grid with origin and spacing, in metres."
              .formatted(
                  axis == 0 ? "x (north)" : "y (east)",
                  line.count(),
                  show(line.origin(), 9),
                  show(line.end(), 9),
                  show(domain.low().get(axis), 9),
                  show(domain.high().get(axis), 9)));
    }
    return line;
  }

  /** Keeps half a domain more on each side for absorbing layers, or less if that has holes. */
  private SplineSurface relief() {
    int margin = MARGIN;
    for (int axis = 0; axis < 2; axis++) {
      margin =
          Math.max(
              margin,
              (int) Math.min(lines[axis].count(), domain.size(axis) / lines[axis].spacing() / 2));
    }
    for (; ; margin /= 2) {
      int[] x = window(0, margin);
      int[] y = window(1, margin);
      double[] depths = new double[x[1] * y[1]];
      Arrays.setAll(depths, n -> toDepth * heights.get(x[0] + n / y[1], y[0] + n % y[1]) + 0.0);
      int hole =
          IntStream.range(0, depths.length).filter(n -> isHole(depths[n])).findFirst().orElse(-1);
      if (hole < 0) {
        return new SplineSurface(
            place(0, x[0]),
            place(1, y[0]),
            lines[0].spacing(),
            lines[1].spacing(),
            x[1],
            y[1],
            depths);
      }
      if (margin == 0) {
        throw table.error(
            "file",
            "there is no height at x = %s m, y = %s m, which the domain needs. Fill the hole, or move the domain."
                .formatted(
                    show(place(0, x[0] + hole / y[1]), 9), show(place(1, y[0] + hole % y[1]), 9)));
      }
    }
  }

  /** Files with no header mark a void with one of two numbers. */
  static boolean isHole(double depth) {
    double size = Math.abs(depth);
    return !(size < 1e9) || size == 9999 || size == 32768;
  }

  /** The first sample and the count. */
  private int[] window(int axis, int margin) {
    Line line = lines[axis];
    double low = Math.floor((domain.low().get(axis) - line.origin()) / line.spacing() + 1e-6);
    double high = Math.ceil((domain.high().get(axis) - line.origin()) / line.spacing() - 1e-6);
    int first = (int) Math.clamp(low - margin, 0, line.count() - 1);
    return new int[] {first, (int) Math.clamp(high + margin, first, line.count() - 1) - first + 1};
  }

  private double place(int axis, int index) {
    return lines[axis].origin() + index * lines[axis].spacing();
  }
}
