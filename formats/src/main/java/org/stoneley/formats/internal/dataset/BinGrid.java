package org.stoneley.formats.internal.dataset;

import java.io.Serializable;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * Where bins lie on the map: an affine function of the inline and crossline numbers. It is kept as
 * ProMAX keeps it, by three corners.
 *
 * @param origin the centre of the first inline's first crossline
 * @param perInline the move to the next inline number
 */
public record BinGrid(
    Lines inlines, Lines crosslines, Point origin, Point perInline, Point perCrossline) {
  /** The least and greatest line numbers. */
  public record Lines(long min, long max) implements Serializable {}

  /** Map coordinates, or a move in them. */
  public record Point(double x, double y) {
    public double length() {
      return Math.hypot(x, y);
    }
  }

  /** A trace's line numbers and place. */
  public record Bin(long inline, long crossline, Point at) {}

  private static final String SET = "Geometry";

  /** ProMAX writes about 3.4e38 for a value that it does not know. */
  private static final double UNKNOWN = 1e30;

  public Point at(double inline, double crossline) {
    double i = inline - inlines.min;
    double j = crossline - crosslines.min;
    return new Point(
        origin.x + i * perInline.x + j * perCrossline.x,
        origin.y + i * perInline.y + j * perCrossline.y);
  }

  /** The same map, with its corners at other lines. */
  public BinGrid spanning(Lines newInlines, Lines newCrosslines) {
    return new BinGrid(
        newInlines,
        newCrosslines,
        at((double) newInlines.min, (double) newCrosslines.min),
        perInline,
        perCrossline);
  }

  /** Whether the survey's lengths are feet, and not metres. */
  public static boolean inFeet(Parset custom) {
    return custom.set(SET).values("units").contains("1");
  }

  /** Records the unit by ProMAX's code. */
  public static Parset withUnit(Parset custom, boolean feet) {
    return custom.with(custom.set(SET).with("units", "int", feet ? 1 : 3));
  }

  public static Optional<BinGrid> of(Parset custom) {
    Parset set = custom.set(SET);
    List<String> keys =
        List.of(
            "minILine",
            "maxILine",
            "minXLine",
            "maxXLine",
            "xILine1Start",
            "yILine1Start",
            "xXLine1End",
            "yXLine1End",
            "xILine1End",
            "yILine1End");
    if (!keys.stream().allMatch(key -> set.has(key) && Math.abs(set.number(key, 0)) < UNKNOWN)) {
      return Optional.empty();
    }
    double[] v = keys.stream().mapToDouble(key -> set.number(key, 0)).toArray();
    double inlines = Math.max(1, v[1] - v[0]);
    double crosslines = Math.max(1, v[3] - v[2]);
    return Optional.of(
            new BinGrid(
                new Lines((long) v[0], (long) v[1]),
                new Lines((long) v[2], (long) v[3]),
                new Point(v[4], v[5]),
                new Point((v[6] - v[4]) / inlines, (v[7] - v[5]) / inlines),
                new Point((v[8] - v[4]) / crosslines, (v[9] - v[5]) / crosslines)))
        .filter(grid ->
            v[1] >= v[0]
                && v[3] >= v[2]
                && grid.perInline.length() + grid.perCrossline.length() > 0);
  }

  public Parset addedTo(Parset custom) {
    Point inlineEnd = at((double) inlines.min, (double) crosslines.max);
    Point crosslineEnd = at((double) inlines.max, (double) crosslines.min);
    return custom.with(
        custom
            .set(SET)
            .with("minILine", "int", inlines.min)
            .with("maxILine", "int", inlines.max)
            .with("nILines", "int", inlines.max - inlines.min + 1)
            .with("minXLine", "int", crosslines.min)
            .with("maxXLine", "int", crosslines.max)
            .with("nXLines", "int", crosslines.max - crosslines.min + 1)
            .with("xILine1Start", "double", origin.x)
            .with("yILine1Start", "double", origin.y)
            .with("xILine1End", "double", inlineEnd.x)
            .with("yILine1End", "double", inlineEnd.y)
            .with("xXLine1End", "double", crosslineEnd.x)
            .with("yXLine1End", "double", crosslineEnd.y));
  }

  /** The properties with their unit of length, and with no grid. */
  public static Parset removedFrom(Parset custom) {
    return withUnit(custom.with(Parset.named(SET)), inFeet(custom));
  }

  /** The four bins at its corners. */
  public List<Bin> corners() {
    return Stream.of(inlines.min, inlines.max)
        .flatMap(i ->
            Stream.of(crosslines.min, crosslines.max)
                .map(j -> new Bin(i, j, at((double) i, (double) j))))
        .toList();
  }

  /** The least-squares grid through some bins, if each lies within half a bin of it. */
  public static Optional<BinGrid> through(List<Bin> bins) {
    Lines inlines = span(bins, Bin::inline);
    Lines crosslines = span(bins, Bin::crossline);
    ToDoubleFunction<Bin> i = centred(bins, bin -> (double) bin.inline);
    ToDoubleFunction<Bin> j = centred(bins, bin -> (double) bin.crossline);
    ToDoubleFunction<Bin> x = centred(bins, bin -> bin.at.x);
    ToDoubleFunction<Bin> y = centred(bins, bin -> bin.at.y);
    // A survey of one line says nothing of the other direction, which then gets no length.
    double ii = Math.max(dot(bins, i, i), 1e-9);
    double jj = Math.max(dot(bins, j, j), 1e-9);
    double ij = dot(bins, i, j);
    double determinant = ii * jj - ij * ij;
    Point perInline =
        new Point(
            (jj * dot(bins, i, x) - ij * dot(bins, j, x)) / determinant,
            (jj * dot(bins, i, y) - ij * dot(bins, j, y)) / determinant);
    Point perCrossline =
        new Point(
            (ii * dot(bins, j, x) - ij * dot(bins, i, x)) / determinant,
            (ii * dot(bins, j, y) - ij * dot(bins, i, y)) / determinant);
    Bin any = bins.getFirst();
    double di = inlines.min - any.inline + i.applyAsDouble(any);
    double dj = crosslines.min - any.crossline + j.applyAsDouble(any);
    Point origin =
        new Point(
            any.at.x - x.applyAsDouble(any) + di * perInline.x + dj * perCrossline.x,
            any.at.y - y.applyAsDouble(any) + di * perInline.y + dj * perCrossline.y);
    BinGrid grid = new BinGrid(inlines, crosslines, origin, perInline, perCrossline);
    double reach = Math.max(perInline.length(), perCrossline.length()) / 2;
    return Optional.of(grid)
        .filter(_ ->
            determinant > 1e-9 * ii * jj && bins.stream().allMatch(bin -> grid.miss(bin) < reach));
  }

  private double miss(Bin bin) {
    Point centre = at((double) bin.inline, (double) bin.crossline);
    return Math.hypot(centre.x - bin.at.x, centre.y - bin.at.y);
  }

  private static Lines span(List<Bin> bins, ToLongFunction<Bin> line) {
    LongSummaryStatistics range = bins.stream().mapToLong(line).summaryStatistics();
    return new Lines(range.getMin(), range.getMax());
  }

  private static ToDoubleFunction<Bin> centred(List<Bin> bins, ToDoubleFunction<Bin> value) {
    double mean = bins.stream().mapToDouble(value).average().orElseThrow();
    return bin -> value.applyAsDouble(bin) - mean;
  }

  private static double dot(List<Bin> bins, ToDoubleFunction<Bin> a, ToDoubleFunction<Bin> b) {
    return bins.stream().mapToDouble(bin -> a.applyAsDouble(bin) * b.applyAsDouble(bin)).sum();
  }
}
