package org.stoneley.waves.internal.input;

import static org.stoneley.base.internal.Numbers.show;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.Wavelet;
import org.stoneley.waves.internal.input.Quadrature.Point;

/**
 * Bowls and arrays, as the monopoles of Rayleigh's integral: a face whose pressure is p sends out
 * {@code p'(t - r/c) dS / 2πcr} from each patch. Having no baffle, it radiates backwards too.
 */
final class TransducerReader {
  private static final List<String> SHARED =
      List.of("type", "position", "wavelet", "amplitude", "focus");

  private final TomlTable table;
  private final Placement placement;
  private final Vec3 centre;
  private final Wavelet rate;
  private final double amplitude;
  private final double speed;
  private final double wavenumber;
  private final List<Source> points = new ArrayList<>();

  private TransducerReader(TomlTable table, Placement placement, String... keys) {
    this.table = table.allow(SHARED, List.of(keys));
    this.placement = placement;
    centre = placement.given(table, "position");
    rate = new Wavelet.Rate(WaveletReader.read(table.table("wavelet")));
    amplitude = table.byDefault("amplitude", 1).number("amplitude");
    SourceReader.requireStrength(table, "amplitude", Math.abs(amplitude));
    speed = placement.model().at(place(centre)).vp();
    wavenumber = Quadrature.edge(rate, 0) / speed;
  }

  static List<Source> bowl(TomlTable table, Placement placement) {
    return new TransducerReader(table, placement, "diameter", "hole").bowl();
  }

  static List<Source> array(TomlTable table, Placement placement) {
    return new TransducerReader(
            table,
            placement,
            "direction",
            "along",
            "elements",
            "pitch",
            "element_size",
            "steer",
            "taper")
        .array();
  }

  /** A cap of the sphere about the focus, in rings. */
  private List<Source> bowl() {
    Vec3 focus = placement.given(table, "focus");
    double radius = focus.minus(centre).length();
    double diameter = table.positive("diameter");
    if (diameter > 2 * radius) {
      throw table.error(
          "diameter",
          "a bowl whose focus is %s m from its position is at most %s m across. Check both, in metres."
              .formatted(show(radius), show(2 * radius)));
    }
    double hole = table.byDefault("hole", 0).between("hole", 0, 0.999 * diameter);
    double rim = StrictMath.asin(diameter / (2 * radius));
    Quadrature.requireFew(
        table,
        Quadrature.count(wavenumber * radius * rim)
            * Quadrature.count(wavenumber * Math.PI * diameter));
    Vec3 back = centre.minus(focus).unit();
    Vec3 first =
        back.cross(Math.abs(back.z()) < 0.9 ? new Vec3(0, 0, 1) : new Vec3(1, 0, 0)).unit();
    Vec3 second = back.cross(first);
    Wavelet wavelet = new Wavelet.OfSurface(rate, 0);
    for (Point ring :
        Quadrature.gauss(StrictMath.asin(hole / (2 * radius)), rim, wavenumber * radius)) {
      double r = radius * StrictMath.sin(ring.at());
      Vec3 middle = focus.plus(back.times(radius * StrictMath.cos(ring.at())));
      for (Point turn :
          Quadrature.even(
              0, 2 * Math.PI, 2 + (int) Quadrature.count(2 * Math.PI * r * wavenumber))) {
        Vec3 out =
            first.times(StrictMath.cos(turn.at())).plus(second.times(StrictMath.sin(turn.at())));
        add(middle.plus(out.times(r)), wavelet, radius * ring.weight() * r * turn.weight());
      }
    }
    return points;
  }

  /** Flat rectangular elements in rows, each with its own delay. */
  private List<Source> array() {
    Vec3 normal = direction("direction");
    Vec3 row = direction("along");
    if (Math.abs(row.dot(normal)) > 1e-3) {
      throw table.error(
          "along", "this is not at right angles to direction. Give a vector in the array's face.");
    }
    Vec3 across = normal.cross(row);
    if (table.isNumber("elements")) {
      table.set("elements", List.of(table.integer("elements", 1, Quadrature.MAX_POINTS), 1));
    }
    int[] count =
        table.counts(
            "elements", "a whole number, or two as [along, across]", Quadrature.MAX_POINTS);
    double[] size = table.pair("element_size", "two lengths in metres, [along, across]");
    double[] pitch =
        table.has("pitch")
            ? table.pair("pitch", "the distance between centres, or two as [along, across]")
            : size;
    if ((count[0] > 1 && pitch[0] < size[0]) || (count[1] > 1 && pitch[1] < size[1])) {
      throw table.error(
          "pitch", "the elements would overlap. Give a pitch no less than element_size.");
    }
    Quadrature.requireFew(
        table,
        count[0]
            * Quadrature.count(wavenumber * size[0])
            * count[1]
            * Quadrature.count(wavenumber * size[1]));
    boolean hann = table.byDefault("taper", "none").choice("taper", "none", "hann").equals("hann");
    List<Vec3> middles = new ArrayList<>();
    for (int i = 0; i < count[0]; i++) {
      for (int j = 0; j < count[1]; j++) {
        middles.add(
            centre
                .plus(row.times((i - (count[0] - 1) / 2.0) * pitch[0]))
                .plus(across.times((j - (count[1] - 1) / 2.0) * pitch[1])));
      }
    }
    double[] leads = middles.stream().mapToDouble(lead()).toArray();
    double earliest = Arrays.stream(leads).max().orElseThrow();
    List<Point> us = Quadrature.gauss(-size[0] / 2, size[0] / 2, wavenumber);
    List<Point> vs = Quadrature.gauss(-size[1] / 2, size[1] / 2, wavenumber);
    for (int n = 0; n < leads.length; n++) {
      Wavelet wavelet = new Wavelet.OfSurface(rate, (earliest - leads[n]) / speed);
      double taper = hann ? hann(n / count[1], count[0]) * hann(n % count[1], count[1]) : 1;
      for (Point u : us) {
        for (Point v : vs) {
          add(
              middles.get(n).plus(row.times(u.at())).plus(across.times(v.at())),
              wavelet,
              taper * u.weight() * v.weight());
        }
      }
    }
    return points;
  }

  /** How much further an element's wave has to go. */
  private ToDoubleFunction<Vec3> lead() {
    if (table.has("focus")) {
      table.refuse(List.of("steer"), "a focus steers the beam too. Keep one of the two.");
      Vec3 focus = placement.given(table, "focus");
      return element -> focus.minus(element).length();
    }
    if (!table.has("steer")) {
      return _ -> 0;
    }
    Vec3 beam = direction("steer");
    return element -> centre.minus(element).dot(beam);
  }

  private static double hann(int index, int count) {
    return (1 - StrictMath.cos(2 * Math.PI * (index + 1) / (count + 1))) / 2;
  }

  private Vec3 direction(String key) {
    Vec3 unit = table.vector(key).unit();
    if (!(unit.length() > 0)) {
      throw table.error(key, "give a vector that is not 0, such as [0, 0, 1].");
    }
    return unit;
  }

  private void add(Vec3 at, Wavelet wavelet, double area) {
    Vec3 position = place(at);
    points.add(
        new Source.Pressure(
            position,
            wavelet,
            amplitude * area / (2 * Math.PI * placement.model().at(position).vp())));
  }

  private Vec3 place(Vec3 at) {
    Vec3 position =
        placement
            .inFluid(
                placement.place(
                    at,
                    cause ->
                        table.error("position", "the transducer does not fit: its point " + cause)))
            .orElseThrow(() ->
                table.error(
                    "position",
                    "a transducer needs a fluid, and its point %s is in a solid. Move it."
                        .formatted(show(at))));
    if (points.isEmpty() && at.equals(centre) && placement.isOnFluidSurface(position)) {
      throw table.error(
          "position",
          "a transducer on a free surface radiates nothing. Put it deeper, or set top = \"absorbing\" under [domain].");
    }
    return position;
  }
}
