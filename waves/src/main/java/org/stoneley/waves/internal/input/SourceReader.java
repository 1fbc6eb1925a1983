package org.stoneley.waves.internal.input;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.stoneley.base.Vec3;
import org.stoneley.base.internal.Require;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.Wavelet;
import org.stoneley.waves.internal.survey.Mounted;
import org.stoneley.waves.internal.survey.Mounted.Mount;

/** Reads {@code [[sources]]}. */
final class SourceReader {
  private static final int MAX_SOURCES = 10_000;
  private static final List<String> POINTS = List.of("pressure", "force", "moment");

  private SourceReader() {}

  /** Reads each table with a reader, and checks them against the time axis. */
  static List<SourceGroup> read(
      TomlTable root, Function<TomlTable, SourceGroup> reader, TimeAxis sampling) {
    List<TomlTable> tables = root.tables("sources", MAX_SOURCES);
    List<SourceGroup> shots = new ArrayList<>();
    int points = 0;
    for (TomlTable table : tables) {
      shots.add(reader.apply(table));
      points += shots.getLast().points().size();
      Quadrature.requireFew(table, points);
    }
    double onset = shots.stream().mapToDouble(SourceGroup::onset).min().orElseThrow();
    tables.getFirst().check(() -> sampling.requireAfter(onset));
    SourceGroup.aliasing(shots, sampling)
        .ifPresent(doubt -> root.table("time").warn("sample_interval", doubt));
    return shots;
  }

  /** Reads the point sources that a survey fires at each shot. Their positions are offsets. */
  static List<Mounted<Source>> readCarried(TomlTable root, Placement placement, TimeAxis sampling) {
    List<Mounted<Source>> carried = new ArrayList<>();
    var _ =
        read(
            root,
            table -> {
              if (!POINTS.contains(type(table))) {
                throw table.error(
                    "type", "a survey fires point sources: pressure, force or moment.");
              }
              table.byDefault("position", placement.written(new Vec3(0, 0, 0)));
              Source source = unplaced(table, placement::typed);
              carried.add(
                  new Mounted<>(source, table.isTable("position") ? Mount.BURIED : Mount.TOWED));
              return SourceGroup.of(List.of(source));
            },
            sampling);
    return List.copyOf(carried);
  }

  private static String type(TomlTable table) {
    if (Stream.of("type", "dip", "focus", "direction", "sigma", "file").noneMatch(table::has)) {
      table.allow("type", "position", "wavelet", "amplitude", "force", "moment");
    }
    return table.choice(
        "type", "pressure", "force", "moment", "fault", "bowl", "array", "initial_pressure");
  }

  /** Reads a source in a box or a mesh. */
  static SourceGroup shot(TomlTable table, Placement placement) {
    String type = type(table);
    if (table.is2D() && List.of("fault", "bowl", "array").contains(type)) {
      throw table.error(
          "type",
          "a 2D case takes no fault, bowl or array. Use point sources, or give the domain a y.");
    }
    return switch (type) {
      case "fault" -> SourceGroup.of(FaultReader.read(table, placement));
      case "bowl" -> SourceGroup.of(TransducerReader.bowl(table, placement));
      case "array" -> SourceGroup.of(TransducerReader.array(table, placement));
      case "initial_pressure" ->
          new SourceGroup(List.of(), InitialPressureReader.read(table, placement));
      default -> SourceGroup.of(List.of(source(table, placement)));
    };
  }

  private static Source source(TomlTable table, Placement placement) {
    Source given = unplaced(table, placement::given);
    Source source = table.make(() -> placement.siting().place(given));
    placement.siting().doubt(source).ifPresent(doubt -> table.warn("position", doubt));
    return source;
  }

  private static Source unplaced(TomlTable table, BiFunction<TomlTable, String, Vec3> positions) {
    if (table.has("strike")) {
      throw table.error(
          "strike", "write moment = { strike = ..., dip = ..., rake = ..., magnitude = ... }.");
    }
    table.allow("type", "position", "wavelet", "amplitude", "force", "moment");
    String type = table.text("type");
    String strength = type.equals("pressure") ? "amplitude" : type;
    for (String key : List.of("amplitude", "force", "moment")) {
      if (table.has(key) && !key.equals(strength)) {
        throw table.error(
            key,
            "a "
                + type
                + " source takes "
                + strength
                + " instead. Remove this key or change the type.");
      }
    }
    Vec3 position = positions.apply(table, "position");
    Wavelet wavelet = WaveletReader.read(table.table("wavelet"));
    Source given =
        switch (type) {
          case "pressure" ->
              new Source.Pressure(
                  position, wavelet, table.byDefault("amplitude", 1).number("amplitude"));
          case "force" -> new Source.Force(position, wavelet, force(table));
          default -> {
            MomentTensor moment = MomentTensor.read(table);
            requireStrength(table, "moment", moment.scalarMoment());
            table.set("moment", moment.components());
            yield moment.source(position, wavelet, 1);
          }
        };
    requireStrength(table, strength, given.strength());
    return given;
  }

  /** In 2D a force may have a y too, which makes SH waves. */
  private static Vec3 force(TomlTable table) {
    return table.length("force") == 3
        ? Vec3.of(table.numbers("force", 3, "three numbers, [x, y, z]"))
        : table.vector("force");
  }

  static void requireStrength(TomlTable table, String key, double size) {
    table.check(() -> Require.strength(key, size));
  }
}
