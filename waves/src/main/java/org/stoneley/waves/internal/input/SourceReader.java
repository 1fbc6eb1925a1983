package org.stoneley.waves.internal.input;

import static org.stoneley.earth.internal.Numbers.show;

import java.util.List;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.waves.internal.problem.SampledWavelet;
import org.stoneley.waves.internal.problem.Sampling;
import org.stoneley.waves.internal.problem.Source;
import org.stoneley.waves.internal.problem.Wavelet;

/** Reads {@code [[sources]]}. */
final class SourceReader {
  private static final int MAX_SOURCES = 10_000;

  private SourceReader() {}

  static List<Source> read(TomlTable root, Ground ground, Sampling sampling) {
    List<TomlTable> tables = root.tables("sources", MAX_SOURCES);
    List<Source> sources = tables.stream().map(table -> source(table, ground)).toList();
    if (sources.stream().allMatch(source -> source.wavelet().onset() >= sampling.end())) {
      throw tables
          .getFirst()
          .error(
              "wavelet",
              "no source starts before the traces end at %s s. Shorten the delay or lengthen the duration; both are in seconds."
                  .formatted(show(sampling.end())));
    }
    // A formula's highest frequency is about twice the top of the band that matters.
    double band =
        sources.stream()
            .map(Source::wavelet)
            .filter(wavelet -> !(wavelet instanceof SampledWavelet))
            .mapToDouble(wavelet -> wavelet.highestFrequency() / 2)
            .max()
            .orElse(0);
    if (band > 0.5 / sampling.interval()) {
      root.table("time")
          .warn(
              "sample_interval",
              "the sources reach about %s Hz, which samples %s s apart cannot show. Use %s s or less."
                  .formatted(show(band), show(sampling.interval()), show(0.5 / band)));
    }
    return sources;
  }

  private static Source source(TomlTable table, Ground ground) {
    if (table.has("strike")) {
      throw table.error(
          "strike", "write moment = { strike = ..., dip = ..., rake = ..., magnitude = ... }.");
    }
    table.allow("type", "position", "wavelet", "amplitude", "force", "moment");
    String type = table.choice("type", "pressure", "force", "moment");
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
    Vec3 position = ground.place(table.vector("position"), cause -> table.error("position", cause));
    Wavelet wavelet = WaveletReader.read(table.table("wavelet"));
    return switch (type) {
      case "pressure" -> pressure(table, ground, position, wavelet);
      case "force" -> force(table, position, wavelet);
      default -> moment(table, ground, position, wavelet);
    };
  }

  private static Source pressure(TomlTable table, Ground ground, Vec3 position, Wavelet wavelet) {
    Vec3 wet =
        ground
            .inFluid(position)
            .orElseThrow(() ->
                table.error(
                    "type",
                    "a pressure source needs a fluid, and %s is in a solid. Move it, or make an explosion: type = \"moment\" with equal xx, yy and zz."
                        .formatted(show(position))));
    if (ground.isOnFluidSurface(wet)) {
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

  private static Source moment(TomlTable table, Ground ground, Vec3 position, Wavelet wavelet) {
    if (ground.isFluid(position)) {
      throw table.error(
          "type",
          "a moment source needs a solid, and %s is in a fluid. Move it, give the model a vs, or use type = \"pressure\"."
              .formatted(show(position)));
    }
    MomentTensor m = MomentTensor.read(table);
    requireStrength(table, "moment", m.scalarMoment());
    table.set("moment", m.components());
    return new Source.Moment(position, wavelet, m.xx(), m.yy(), m.zz(), m.xy(), m.xz(), m.yz());
  }

  /** The range keeps the traces within single precision. */
  private static void requireStrength(TomlTable table, String key, double size) {
    if (!(size >= 1e-20 && size <= 1e30)) {
      throw table.error(
          key, "its size is " + show(size) + ". Give one from 1e-20 to 1e30, in SI units.");
    }
  }
}
