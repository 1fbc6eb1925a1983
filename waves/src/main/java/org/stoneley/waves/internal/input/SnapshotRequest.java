package org.stoneley.waves.internal.input;

import static org.stoneley.base.internal.Numbers.show;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.internal.method.Quantity;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * The {@code [snapshots]} table.
 *
 * @param times in seconds, rising
 * @param volume whether to write the whole box as a ParaView series
 * @param coarsen how many of the solver's spacings lie between a volume's points
 */
public record SnapshotRequest(
    List<Double> times, List<Quantity> quantities, List<Cut> slices, boolean volume, int coarsen)
    implements Serializable {
  private static final int MAX_TIMES = 9999;
  private static final int MAX_SLICES = 30;

  /** The plane where axis 0, 1 or 2 has this coordinate. On a globe, axis 2 is depth. */
  public record Cut(int axis, double at) implements Serializable {}

  static SnapshotRequest read(TomlTable table, Problem problem) {
    table.allow("times", "interval", "quantity", "slices", "volume", "coarsen");
    Vec3 source = problem.start();
    table.byDefault(
        "quantity",
        problem.model().at(source).isFluid() ? "pressure" : makesOnlySh(problem) ? "vy" : "vz");
    List<Quantity> quantities =
        table.choices("quantity", List.of("pressure", "vx", "vy", "vz")).stream()
            .map(name -> Quantity.valueOf(name.toUpperCase(Locale.ROOT)))
            .toList();
    if (quantities.isEmpty()) {
      throw table.error("quantity", "name at least one, or remove [snapshots].");
    }
    return new SnapshotRequest(
        times(table, problem.sampling().end()),
        quantities,
        table.has("slices")
            ? slices(table, problem)
            : List.of(problem.model() instanceof Planet ? new Cut(2, 0) : new Cut(1, source.y())),
        table.byDefault("volume", true).flag("volume"),
        table.byDefault("coarsen", 1).integer("coarsen", 1, 1000));
  }

  private static boolean makesOnlySh(Problem problem) {
    return problem.domain().is2D()
        && problem.sources().stream()
            .allMatch(source ->
                switch (source) {
                  case Source.Pressure _ -> false;
                  case Source.Force f -> f.force().x() == 0 && f.force().z() == 0;
                  case Source.Moment m -> m.xx() == 0 && m.zz() == 0 && m.xz() == 0;
                });
  }

  private static List<Double> times(TomlTable table, double end) {
    String key = table.oneOf("times", "interval");
    double last = end * (1 + 1e-9);
    OptionalDouble interval =
        key.equals("interval") ? OptionalDouble.of(table.positive(key)) : OptionalDouble.empty();
    double[] times =
        interval.isPresent()
            ? IntStream.rangeClosed(
                    1, (int) Math.clamp(last / interval.getAsDouble(), 1, MAX_TIMES + 1))
                .mapToDouble(i -> i * interval.getAsDouble())
                .toArray()
            : Arrays.stream(table.numbers(key, 0, "a list of times in seconds"))
                .sorted()
                .distinct()
                .toArray();
    if (times.length > MAX_TIMES) {
      throw table.error(
          key, "that is over the limit of " + MAX_TIMES + " snapshots. Ask for fewer.");
    }
    if (times[0] < 0 || times[times.length - 1] > last) {
      throw table.error(
          key, "keep the snapshots within the traces, from 0 to " + show(end) + " s.");
    }
    return Arrays.stream(times).boxed().toList();
  }

  private static List<Cut> slices(TomlTable table, Problem problem) {
    Domain domain = problem.domain();
    if (table.isEmptyList("slices")) {
      return List.of();
    }
    if (domain.is2D()) {
      throw table.error(
          "slices", "a 2D case is pictured whole. Remove this key, or give [] for no pictures.");
    }
    List<Cut> cuts = new ArrayList<>();
    for (TomlTable slice : table.tables("slices", MAX_SLICES)) {
      if (problem.model() instanceof Planet planet) {
        cuts.add(new Cut(2, slice.allow("depth").between("depth", 0, planet.radius())));
        continue;
      }
      String key = slice.allow("x", "y", "z").oneOf("x", "y", "z");
      int axis = "xyz".indexOf(key);
      cuts.add(new Cut(axis, slice.between(key, domain.low().get(axis), domain.high().get(axis))));
    }
    return List.copyOf(cuts);
  }
}
