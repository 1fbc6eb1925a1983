package org.stoneley.waves.internal.input;

import static org.stoneley.base.internal.Numbers.show;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.Wavelet;
import org.stoneley.waves.internal.input.Quadrature.Point;

/**
 * Reads a finite fault from a case file, as point sources. It is Haskell's model: a rectangle of
 * even slip, whose rupture spreads from the hypocentre at one speed.
 */
final class FaultReader {
  private final TomlTable table;
  private final Placement placement;
  private final Vec3 hypocentre;
  private final Vec3 along;
  private final Vec3 down;
  private final double[] size;
  private final double[] start;
  private final double speed;
  private final Wavelet wavelet;
  private final MomentTensor mechanism;

  private FaultReader(TomlTable table, Placement placement) {
    this.table =
        table.allow(
            "type",
            "position",
            "wavelet",
            "strike",
            "dip",
            "rake",
            "length",
            "width",
            "hypocentre",
            "rupture_speed",
            "magnitude",
            "scalar_moment",
            "slip",
            "subfaults");
    this.placement = placement;
    hypocentre = placement.given(table, "position");
    double strike = table.between("strike", -360, 360);
    double dip = table.between("dip", 0, 90);
    mechanism = MomentTensor.ofFault(strike, dip, table.between("rake", -360, 360), 1);
    along =
        new Vec3(StrictMath.cos(Math.toRadians(strike)), StrictMath.sin(Math.toRadians(strike)), 0);
    double flat = StrictMath.cos(Math.toRadians(dip));
    down = new Vec3(-along.y() * flat, along.x() * flat, StrictMath.sin(Math.toRadians(dip)));
    size = new double[] {table.positive("length"), table.positive("width")};
    String form = "two fractions from 0 to 1, [along strike, down dip]";
    start = table.byDefault("hypocentre", List.of(0.5, 0.5)).numbers("hypocentre", 2, form);
    if (Arrays.stream(start).anyMatch(fraction -> fraction < 0 || fraction > 1)) {
      throw table.error("hypocentre", "give " + form + ".");
    }
    speed = table.positive("rupture_speed");
    wavelet = WaveletReader.read(table.table("wavelet"));
  }

  static List<Source> read(TomlTable table, Placement placement) {
    return new FaultReader(table, placement).points();
  }

  private List<Source> points() {
    // The corners too must lie in the ground, though no point does at them.
    double slowest = Double.POSITIVE_INFINITY;
    for (int i = 0; i <= 8; i++) {
      for (int j = 0; j <= 8; j++) {
        double u = Math.clamp(i / 8.0, 1e-6, 1 - 1e-6) - start[0];
        double v = Math.clamp(j / 8.0, 1e-6, 1 - 1e-6) - start[1];
        slowest = Math.min(slowest, placement.model().at(place(u * size[0], v * size[1])).vs());
      }
    }
    if (speed < slowest / 100) {
      throw table.error(
          "rupture_speed",
          "%s m/s is far under the shear speed of %s m/s. Give it in m/s, whatever the model's units."
              .formatted(show(speed), show(slowest)));
    }
    double wavenumber = Quadrature.edge(wavelet, 1) * (1 / speed + 1 / slowest);
    if (!table.has("subfaults")) {
      Quadrature.requireFew(
          table,
          1.2 * Quadrature.count(wavenumber * size[0]) * Quadrature.count(wavenumber * size[1]));
    }
    List<Patch> patches = new ArrayList<>();
    List<Point> downDip = line(1, wavenumber);
    for (Point u : line(0, wavenumber)) {
      for (Point v : downDip) {
        Vec3 position = place(u.at(), v.at());
        Material rock = placement.model().at(position);
        double moment = rock.density() * rock.vs() * rock.vs() * u.weight() * v.weight();
        patches.add(new Patch(position, StrictMath.hypot(u.at(), v.at()) / speed, moment));
      }
    }
    double slip = slip(patches.stream().mapToDouble(Patch::moment).sum());
    return patches.stream()
        .map(p ->
            mechanism.source(p.position, new Wavelet.OfSurface(wavelet, p.delay), slip * p.moment))
        .toList();
  }

  /** A point's moment for a slip of one metre. */
  private record Patch(Vec3 position, double delay, double moment) {}

  private double slip(double momentAMetre) {
    String key = table.oneOf("magnitude", "scalar_moment", "slip");
    double moment =
        switch (key) {
          case "magnitude" -> MomentTensor.ofMagnitude(table);
          case "slip" -> table.positive(key) * momentAMetre;
          default -> table.positive(key);
        };
    SourceReader.requireStrength(table, key, moment);
    return moment / momentAMetre;
  }

  /** The rupture time has a cusp at the hypocentre, so each side of it has its own rule. */
  private List<Point> line(int axis, double wavenumber) {
    double from = -start[axis] * size[axis];
    double to = (1 - start[axis]) * size[axis];
    if (table.has("subfaults")) {
      return Quadrature.even(
          from,
          to,
          table
              .counts(
                  "subfaults",
                  "two whole numbers, [along strike, down dip]",
                  Quadrature.MAX_POINTS)[axis]);
    }
    return Stream.concat(
            Quadrature.gauss(from, 0, wavenumber).stream(),
            Quadrature.gauss(0, to, wavenumber).stream())
        .toList();
  }

  private Vec3 place(double u, double v) {
    Vec3 position =
        placement.place(
            hypocentre.plus(along.times(u)).plus(down.times(v)),
            cause -> table.error("position", "the fault does not fit: its point " + cause));
    if (placement.isFluid(position)) {
      throw table.error(
          "position",
          "a fault needs a solid, and its point %s is in a fluid. Move it down or make it narrower."
              .formatted(show(position)));
    }
    return position;
  }
}
