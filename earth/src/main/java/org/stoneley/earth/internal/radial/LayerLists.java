package org.stoneley.earth.internal.radial;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.earth.internal.radial.RadialModel.Knot;
import org.stoneley.formats.internal.io.TextLine;

/**
 * The layered models of local location programs: NonLinLoc's {@code LAYER} lines, hypoDD's control
 * file and VELEST's model file. Each gives the top of every layer, and its last is a half-space.
 */
public final class LayerLists {
  /** The half-space reaches at least so deep, in km. No local ray gets there. */
  private static final double BOTTOM = 300;

  /** A gradient in the half-space goes on for so many km, or until vp has reached the mantle's. */
  private static final double LONGEST_GRADIENT = 100;

  private static final double MANTLE_VP = 8.5;

  /** For a model of VELEST's that has no S speeds. */
  private static final double VP_OVER_VS = 1.73;

  /** The lines of hypoDD's control file that hold numbers, before its sets of iterations. */
  private static final int HYPODD_SETTINGS = 3;

  /** Speeds at a layer's top in km/s, and their rise for each km. */
  private record Slab(
      TextLine line, double top, double vp, double vs, double vpGradient, double vsGradient) {
    Knot at(double depth) {
      double down = Math.max(0, depth - top);
      return RadialRowRules.checked(
          line,
          new Knot(
              RadialRowRules.SURFACE - depth,
              vp + down * vpGradient,
              vs + down * vsGradient,
              0,
              0,
              0));
    }
  }

  private LayerLists() {}

  /** Whether some lines are in one of the three forms. */
  public static boolean isIn(List<TextLine> lines) {
    return lines.stream().anyMatch(LayerLists::isLayer)
        || isVelest(lines)
        || hypoDdSets(lines) >= 0;
  }

  /** The rising knots of lines for which {@link #isIn} holds. */
  static List<Knot> knots(List<TextLine> lines) {
    List<Slab> slabs =
        lines.stream().anyMatch(LayerLists::isLayer)
            ? lines.stream().filter(LayerLists::isLayer).map(LayerLists::nonLinLoc).toList()
            : isVelest(lines) ? velest(lines) : hypoDd(lines);
    List<Knot> falling = new ArrayList<>();
    for (int i = 0; i < slabs.size(); i++) {
      Slab slab = slabs.get(i);
      if (slab.top < -20 || slab.top > 2000 || (i > 0 && slab.top <= slabs.get(i - 1).top)) {
        throw slab.line.error(
            "give the layers' tops in km, from -20 to 2000, and from the top down.");
      }
      if (i == 0 && slab.top > 0) {
        falling.add(slab.at(0));
      }
      falling.add(slab.at(slab.top));
      falling.add(slab.at(i + 1 < slabs.size() ? slabs.get(i + 1).top : endOfGradient(slab)));
    }
    Knot last = falling.getLast();
    falling.add(last.towards(last, Math.min(last.radius() - 50, RadialRowRules.SURFACE - BOTTOM)));
    return falling.reversed();
  }

  private static double endOfGradient(Slab last) {
    return last.top
        + (last.vpGradient > 0
            ? Math.clamp((MANTLE_VP - last.vp) / last.vpGradient, 1, LONGEST_GRADIENT)
            : LONGEST_GRADIENT);
  }

  private static boolean isLayer(TextLine line) {
    return line.text().contains("LAYER")
        && line.words().indexOf("LAYER") == 0
        && line.words().size() > 1
        && TextLine.isNumber(line.words().get(1));
  }

  /** {@code LAYER depth VpTop VpGrad VsTop VsGrad rhoTop rhoGrad}. */
  private static Slab nonLinLoc(TextLine line) {
    double[] v = numbers(line, 1);
    if (v.length < 5) {
      throw line.error("LAYER needs its depth, vp, vp's gradient, vs and vs's gradient.");
    }
    return new Slab(line, v[0], v[1], v[3], v[2], v[4]);
  }

  /** A title, the number of layers, and for each its speed, depth and damping. */
  private static boolean isVelest(List<TextLine> lines) {
    return lines.size() > 2
        && numbers(lines.get(1), 0).length == 1
        && lines.get(1).words().getFirst().matches("[1-9]\\d?")
        && numbers(lines.get(2), 0).length == 3
        && numbers(lines.get(2), 0)[0] > 0;
  }

  /** The layers for S follow those for P, and may have other depths. */
  private static List<Slab> velest(List<TextLine> lines) {
    List<TextLine> rows = lines.stream().skip(1).filter(line -> !line.words().isEmpty()).toList();
    NavigableMap<Double, TextLine> p = velestLayers(rows, 0);
    NavigableMap<Double, TextLine> s =
        rows.size() > p.size() + 1 ? velestLayers(rows, p.size() + 1) : p;
    double ratio = rows.size() > p.size() + 1 ? 1 : VP_OVER_VS;
    return Stream.concat(p.keySet().stream(), s.keySet().stream())
        .sorted()
        .distinct()
        .map(top -> {
          TextLine own = rowAt(p, top);
          return new Slab(own, top, numbers(own, 0)[0], numbers(rowAt(s, top), 0)[0] / ratio, 0, 0);
        })
        .toList();
  }

  private static TextLine rowAt(NavigableMap<Double, TextLine> layers, double depth) {
    return Objects.requireNonNullElse(layers.floorEntry(depth), layers.firstEntry()).getValue();
  }

  private static NavigableMap<Double, TextLine> velestLayers(List<TextLine> rows, int count) {
    double[] stated = numbers(rows.get(count), 0);
    if (stated.length != 1 || stated[0] < 1 || count + stated[0] >= rows.size()) {
      throw rows.get(count)
          .error("this should be the number of layers, and that many must follow.");
    }
    NavigableMap<Double, TextLine> layers = new TreeMap<>();
    for (TextLine row : rows.subList(count + 1, count + 1 + (int) stated[0])) {
      double[] v = numbers(row, 0);
      if (v.length < 2 || (!layers.isEmpty() && v[1] <= layers.lastKey())) {
        throw row.error("a layer needs its speed, and a top that is deeper than the last one's.");
      }
      layers.put(v[1], row);
    }
    return layers;
  }

  /** The lines of numbers in a control file, past its comments and the names of its files. */
  private static List<TextLine> hypoDdNumbers(List<TextLine> lines) {
    return lines.stream().filter(line -> numbers(line, 0).length > 0).toList();
  }

  /** How many sets of iterations a control file of hypoDD has, or -1 if it is none. */
  private static int hypoDdSets(List<TextLine> lines) {
    List<TextLine> rows = hypoDdNumbers(lines);
    if (rows.size() < HYPODD_SETTINGS + 1
        || numbers(rows.getFirst(), 0).length != 3
        || numbers(rows.get(HYPODD_SETTINGS), 0).length != 10) {
      return -1;
    }
    double[] control = numbers(rows.get(HYPODD_SETTINGS - 1), 0);
    return (int) Math.clamp(control[control.length - 1], 0, rows.size());
  }

  /** Version 1 has no line for IMOD. With an IMOD of 1 or 5, each layer has its own Vp/Vs. */
  private static List<Slab> hypoDd(List<TextLine> lines) {
    List<TextLine> all = hypoDdNumbers(lines);
    List<TextLine> rows = all.stream().skip(HYPODD_SETTINGS + hypoDdSets(lines)).toList();
    double[] first = rows.isEmpty() ? new double[2] : numbers(rows.getFirst(), 0);
    double kind = first.length == 1 ? first[0] : 0;
    int at = first.length == 1 ? 1 : 0;
    if ((kind != 0 && kind != 1 && kind != 5) || rows.size() < at + 3) {
      throw (rows.isEmpty() ? all.getLast() : rows.getFirst())
          .error("no layered model follows. Only those with an IMOD of 0, 1 or 5 are read.");
    }
    TextLine speeds = rows.get(kind == 0 ? at + 2 : at + 1);
    double[] tops = listed(rows.get(kind == 0 ? at + 1 : at));
    double[] vp = listed(speeds);
    double[] ratios = listed(rows.get(kind == 0 ? at : at + 2));
    int count = kind == 0 && ratios.length == 2 ? (int) ratios[0] : tops.length;
    if (count < 1
        || tops.length < count
        || vp.length < count
        || ratios.length < (kind == 0 ? 2 : count)) {
      throw speeds.error("each layer needs a top, a speed and a ratio of Vp to Vs.");
    }
    return IntStream.range(0, count)
        .mapToObj(i -> new Slab(speeds, tops[i], vp[i], vp[i] / ratios[kind == 0 ? 1 : i], 0, 0))
        .toList();
  }

  /** A list may end with -9. */
  private static double[] listed(TextLine line) {
    return DoubleStream.of(numbers(line, 0)).takeWhile(value -> value != -9).toArray();
  }

  /** A line's numbers from one word on, up to the first that is none. */
  private static double[] numbers(TextLine line, int from) {
    return line.words().stream()
        .skip(from)
        .mapToDouble(TextLine::parse)
        .takeWhile(Double::isFinite)
        .toArray();
  }
}
