package org.stoneley.waves.internal.input;

import static org.stoneley.base.internal.Numbers.show;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.base.Bounds;
import org.stoneley.base.Polyline;
import org.stoneley.base.SplineSurface;
import org.stoneley.base.Surface;
import org.stoneley.base.Vec3;
import org.stoneley.formats.BadValueException;
import org.stoneley.formats.internal.elevation.HeightProfile;
import org.stoneley.formats.internal.elevation.Heights;
import org.stoneley.formats.internal.elevation.Heights.Sense;
import org.stoneley.formats.internal.io.RawFloats;
import org.stoneley.propagation.Domain;

/**
 * Reads the topography or a layer's top in 2D: a list of points, a table of them, raw samples, or a
 * line across an elevation grid.
 */
final class ProfileReader {
  /** A profile may stop short of each end of the domain by this share of its width. */
  private static final double SHORTFALL = 0.005;

  private ProfileReader() {}

  static Surface read(TomlTable parent, String key, Domain domain) {
    if (parent.length(key) > 0 || parent.isEmptyList(key)) {
      List<Vec3> points = parent.vectors(key);
      return polyline(
          parent,
          key,
          points.stream().mapToDouble(Vec3::x).toArray(),
          points.stream().mapToDouble(Vec3::z).toArray(),
          domain);
    }
    TomlTable table = parent.fileTable(key);
    if (table.has("line")) {
      return acrossGrid(table, domain);
    }
    if (table.file("file", Heights::isGrid)) {
      throw table.error(
          "line",
          "missing. The file is a grid and the case is 2D, so give the profile's ends on it: line = { start = [north, east], end = [north, east] }.");
    }
    HeightProfile profile =
        table.has("shape") || table.file("file", RawFloats::hasExtension)
            ? raw(table)
            : listed(table);
    double toDepth = ReliefReader.toDepth(table, profile.sense());
    double[] z = Arrays.stream(profile.values()).map(value -> toDepth * value + 0.0).toArray();
    return polyline(table, "file", profile.x(), z, domain);
  }

  private static HeightProfile listed(TomlTable table) {
    HeightProfile profile = table.allow("file", "values", "line").file("file", HeightProfile::read);
    if (profile.sense() == Sense.UNKNOWN && !table.has("values")) {
      throw table.error(
          "values",
          "missing. The file does not say which way its heights count: give values = \"elevation\" or \"depth\".");
    }
    return profile;
  }

  private static HeightProfile raw(TomlTable table) {
    ReliefReader.requireRaw(table.allow("file", "origin", "spacing", "shape", "values"));
    double origin = table.number("origin");
    double spacing = table.positive("spacing");
    int count = table.integer("shape", 2, Heights.MOST);
    float[] values = table.file("file", path -> RawFloats.read(path, count));
    return new HeightProfile(
        IntStream.range(0, values.length).mapToDouble(n -> origin + n * spacing).toArray(),
        IntStream.range(0, values.length).mapToDouble(n -> values[n]).toArray(),
        Sense.UNKNOWN);
  }

  /** The points that the domain needs, which may be given from either end. */
  private static Polyline polyline(
      TomlTable table, String key, double[] x, double[] z, Domain domain) {
    if (x.length < 2) {
      throw table.error(key, "a profile needs two or more points.");
    }
    int last = x.length - 1;
    int[] order =
        IntStream.rangeClosed(0, last)
            .filter(n -> n == 0 || x[n] != x[n - 1] || Double.compare(z[n], z[n - 1]) != 0)
            .toArray();
    boolean falls = x[last] < x[0];
    int[] rising =
        IntStream.range(0, order.length)
            .map(n -> order[falls ? order.length - 1 - n : n])
            .toArray();
    double[] places = Arrays.stream(rising).mapToDouble(n -> x[n]).toArray();
    try {
      // A stray point anywhere shows that the table is no profile.
      var _ = new Polyline(places, new double[places.length]);
    } catch (BadValueException e) {
      throw table.error(key, e.reason());
    }
    requireCover(table, key, places[0], places[places.length - 1], domain);
    int from =
        Math.max(0, (int) Arrays.stream(places).filter(at -> at <= domain.low().x()).count() - 1);
    int to =
        Math.min(
            places.length,
            (int) Arrays.stream(places).filter(at -> at < domain.high().x()).count() + 1);
    for (int n = from; n < to && key.equals("file"); n++) {
      if (ReliefReader.isHole(z[rising[n]])) {
        throw table.error(
            key,
            "there is no height at x = %s m, which the domain needs. Fill the hole, or remove the point."
                .formatted(show(places[n], 9)));
      }
    }
    return new Polyline(
        Arrays.copyOfRange(places, from, to),
        Arrays.stream(rising, from, to).mapToDouble(n -> z[n]).toArray());
  }

  /** The grid's spline, sampled four times in each of its cells. x counts from the line's start. */
  private static SplineSurface acrossGrid(TomlTable table, Domain domain) {
    TomlTable line = table.table("line").allow("start", "end");
    Vec3 start = place(line, "start");
    Vec3 run = place(line, "end").minus(start);
    requireCover(table, "line", 0, run.length(), domain);
    Vec3 from = start.plus(run.unit().times(domain.low().x()));
    Vec3 to = start.plus(run.unit().times(domain.high().x()));
    SplineSurface grid = ReliefReader.read(table, Bounds.of(List.of(from, to)), "line");
    double finest =
        Math.min(
            grid.count(0) > 1 ? grid.spacing(0) : domain.size(0),
            grid.count(1) > 1 ? grid.spacing(1) : domain.size(0));
    int gaps = (int) Math.ceil(4 * domain.size(0) / finest);
    return SplineSurface.of(
        domain.low().x(),
        0,
        domain.size(0) / gaps,
        1,
        gaps + 1,
        1,
        (x, _) -> grid.depthAt(start.plus(run.unit().times(x))));
  }

  private static Vec3 place(TomlTable line, String key) {
    double[] at = line.numbers(key, 2, "a place on the grid in metres, [north, east]");
    return new Vec3(at[0], at[1], 0);
  }

  private static void requireCover(
      TomlTable table, String key, double from, double to, Domain domain) {
    double slack = SHORTFALL * domain.size(0);
    if (from > domain.low().x() + slack || to < domain.high().x() - slack) {
      throw table.error(
          key,
          "the profile does not cover the domain. Its x runs from %s to %s, and the domain from %s to %s m. Extend it, or move the domain; lengths are in metres."
              .formatted(
                  show(from, 9),
                  show(to, 9),
                  show(domain.low().x(), 9),
                  show(domain.high().x(), 9)));
    }
  }
}
