package org.stoneley.waves.internal.input;

import static org.stoneley.base.internal.Numbers.show;

import java.util.function.DoubleFunction;
import org.stoneley.formats.BadValueException;
import org.stoneley.propagation.SampledWavelet;
import org.stoneley.propagation.Wavelet;

/** Reads a source's {@code wavelet}. */
final class WaveletReader {
  private WaveletReader() {}

  static Wavelet read(TomlTable table) {
    return table.make(() -> wavelet(table));
  }

  private static Wavelet wavelet(TomlTable table) {
    if (!table.has("type")) {
      table.allow(
          "type", "frequency", "cycles", "sigma", "delay", "file", "trace", "sample_interval");
    }
    return switch (table.choice("type", "ricker", "gaussian", "step", "burst", "file")) {
      case "ricker" -> {
        double frequency = scale(table, "frequency");
        yield delayed(table, delay -> new Wavelet.Ricker(frequency, delay));
      }
      case "gaussian" -> {
        double sigma = scale(table, "sigma");
        yield delayed(table, delay -> new Wavelet.Gaussian(sigma, delay));
      }
      case "step" -> {
        double sigma = scale(table, "sigma");
        yield delayed(table, delay -> new Wavelet.Step(sigma, delay));
      }
      case "burst" -> burst(table);
      default -> sampled(table);
    };
  }

  private static Wavelet burst(TomlTable table) {
    table.allow("type", "frequency", "cycles", "sigma", "delay");
    double frequency = table.positive("frequency");
    double cycles = table.number("cycles");
    double sigma = table.byDefault("sigma", 0.5 / frequency).number("sigma");
    return delayed(table, delay -> new Wavelet.Burst(frequency, cycles, sigma, delay));
  }

  private static double scale(TomlTable table, String key) {
    return table.allow("type", key, "delay").number(key);
  }

  /** By default a wavelet begins at time 0. */
  private static Wavelet delayed(TomlTable table, DoubleFunction<Wavelet> shape) {
    return shape.apply(table.byDefault("delay", -shape.apply(0).onset()).number("delay"));
  }

  private static Wavelet sampled(TomlTable table) {
    table.allow("type", "file", "delay", "trace", "sample_interval");
    WaveletFile file = WaveletFile.read(table);
    double start = file.start() + table.byDefault("delay", 0).number("delay");
    SampledWavelet wavelet;
    try {
      wavelet = new SampledWavelet(file.samples(), start, file.interval()).distinct();
    } catch (BadValueException e) {
      throw table.error("file", e.reason());
    }
    if (Math.abs(file.samples()[0]) > 0.01 * wavelet.peak()) {
      table.warn(
          "file",
          "the wavelet jumps from 0 to %s at its first sample, which needs a fine grid. Start it from 0."
              .formatted(show(file.samples()[0])));
    }
    return wavelet;
  }
}
