package org.stoneley.waves.internal.input;

import static org.stoneley.base.internal.Numbers.show;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.internal.problem.SampledWavelet;
import org.stoneley.propagation.internal.problem.Sampling;
import org.stoneley.propagation.internal.problem.Source;
import org.stoneley.propagation.internal.problem.Wavelet;

/** Reads {@code [[sources]]}. */
final class SourceReader {
  private static final int MAX_SOURCES = 10_000;

  private SourceReader() {}

  /** Reads each table with a reader, and checks them against the time axis. */
  static List<SourceGroup> read(
      TomlTable root, Function<TomlTable, SourceGroup> reader, Sampling sampling) {
    List<TomlTable> tables = root.tables("sources", MAX_SOURCES);
    List<SourceGroup> shots = new ArrayList<>();
    int points = 0;
    for (TomlTable table : tables) {
      shots.add(reader.apply(table));
      points += shots.getLast().points().size();
      Quadrature.requireFew(table, points);
    }
    if (shots.stream().noneMatch(shot -> shot.startsBefore(sampling.end()))) {
      throw tables
          .getFirst()
          .error(
              "wavelet",
              "no source starts before the traces end at %s s. Shorten the delay or lengthen the duration; both are in seconds."
                  .formatted(show(sampling.end())));
    }

    double band =
        shots.stream()
            .flatMap(shot -> shot.points().stream().limit(1))
            .mapToDouble(source -> band(source.wavelet()))
            .max()
            .orElse(0);
    if (band > 0.5 / sampling.interval()) {
      root.table("time")
          .warn(
              "sample_interval",
              "the sources reach about %s Hz, which samples %s s apart cannot show. Use %s s or less."
                  .formatted(show(band), show(sampling.interval()), show(0.5 / band)));
    }
    return shots;
  }

  /** A formula's highest frequency is about twice the top of the band that matters. */
  private static double band(Wavelet wavelet) {
    return switch (wavelet) {
      case Wavelet.Delayed delayed -> band(delayed.base());
      case Wavelet.Rate rate -> band(rate.base());
      case Wavelet.Burst burst -> burst.frequency() + 0.5 / burst.sigma();
      case SampledWavelet _ -> 0;
      default -> wavelet.highestFrequency() / 2;
    };
  }

  /** Reads a source in a box or a mesh. */
  static SourceGroup shot(TomlTable table, Placement placement) {
    if (Stream.of("type", "dip", "focus", "direction", "sigma", "file").noneMatch(table::has)) {
      table.allow("type", "position", "wavelet", "amplitude", "force", "moment");
    }
    return switch (table.choice(
        "type", "pressure", "force", "moment", "fault", "bowl", "array", "initial_pressure")) {
      case "fault" -> SourceGroup.of(FaultReader.read(table, placement));
      case "bowl" -> SourceGroup.of(TransducerReader.bowl(table, placement));
      case "array" -> SourceGroup.of(TransducerReader.array(table, placement));
      case "initial_pressure" ->
          new SourceGroup(List.of(), InitialPressureReader.read(table, placement));
      default -> SourceGroup.of(List.of(source(table, placement)));
    };
  }

  private static Source source(TomlTable table, Placement placement) {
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
    Vec3 position =
        placement.place(
            placement.given(table, "position"), cause -> table.error("position", cause));
    Wavelet wavelet = WaveletReader.read(table.table("wavelet"));
    return switch (type) {
      case "pressure" -> pressure(table, placement, position, wavelet);
      case "force" -> force(table, placement.onSolid(position), wavelet);
      default -> moment(table, placement, placement.onSolid(position), wavelet);
    };
  }

  private static Source pressure(
      TomlTable table, Placement placement, Vec3 position, Wavelet wavelet) {
    Vec3 wet =
        placement
            .inFluid(position)
            .orElseThrow(() ->
                table.error(
                    "type",
                    "a pressure source needs a fluid, and %s is in a solid. Move it, or make an explosion: type = \"moment\" with equal xx, yy and zz."
                        .formatted(show(position))));
    if (placement.isOnFluidSurface(wet)) {
      table.warn(
          "position", "a pressure source on a free surface radiates nothing. Put it deeper.");
    }
    double amplitude = table.byDefault("amplitude", 1).number("amplitude");
    requireStrength(table, "amplitude", Math.abs(amplitude));
    return new Source.Pressure(wet, wavelet, amplitude);
  }

  private static Source force(TomlTable table, Vec3 position, Wavelet wavelet) {
    Vec3 force = table.vector("force");
    requireStrength(table, "force", force.length());
    return new Source.Force(position, wavelet, force);
  }

  private static Source moment(
      TomlTable table, Placement placement, Vec3 position, Wavelet wavelet) {
    if (placement.isFluid(position)) {
      throw table.error(
          "type",
          "a moment source needs a solid, and %s is in a fluid. Move it, give the model a vs, or use type = \"pressure\"."
              .formatted(show(position)));
    }
    MomentTensor m = MomentTensor.read(table);
    requireStrength(table, "moment", m.scalarMoment());
    table.set("moment", m.components());
    return m.source(position, wavelet, 1);
  }

  /** The range keeps the traces within single precision. */
  static void requireStrength(TomlTable table, String key, double size) {
    if (!(size >= 1e-20 && size <= 1e30)) {
      throw table.error(
          key, "its size is " + show(size) + ". Give one from 1e-20 to 1e30, in SI units.");
    }
  }
}
