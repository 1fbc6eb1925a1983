package org.stoneley.waves.internal.input;

import static org.stoneley.base.internal.Numbers.show;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.TextLine;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.tracefile.TraceFormat;

/** A wavelet's even samples, from a file of traces or from plain columns of numbers. */
@SuppressWarnings("ArrayRecordComponent")
record WaveletFile(float[] samples, double start, double interval) {
  static WaveletFile read(TomlTable wavelet) {
    if (wavelet.has("sample_interval")) {
      double interval = wavelet.positive("sample_interval");
      return wavelet.file("file", path -> new WaveletFile(last(rows(path, 1)), 0, interval));
    }
    if (wavelet.file("file", TraceFormat::byExtension).isEmpty()) {
      return wavelet.file("file", WaveletFile::timed);
    }
    Trace trace = choose(wavelet, wavelet.file("file", TraceFormat::readAny));
    return new WaveletFile(trace.samples(), trace.header().start(), trace.header().interval());
  }

  private static Trace choose(TomlTable wavelet, List<Trace> traces) {
    List<String> names = traces.stream().map(trace -> trace.header().column()).distinct().toList();
    if (!wavelet.has("trace") && names.size() > 1) {
      throw wavelet.error(
          "trace",
          "the file has %s traces. Name one, such as trace = \"%s\"."
              .formatted(names.size(), names.getFirst()));
    }
    String name = wavelet.has("trace") ? wavelet.text("trace") : names.getFirst();
    List<Trace> pieces =
        traces.stream().filter(trace -> trace.header().column().equals(name)).toList();
    if (pieces.isEmpty()) {
      throw wavelet.error(
          "trace", "the file has no trace \"" + name + "\". `stoneley info` lists its traces.");
    }
    if (pieces.size() > 1) {
      throw wavelet.error(
          "file", "the trace " + name + " has gaps. Give one evenly sampled piece.");
    }
    return pieces.getFirst();
  }

  static WaveletFile timed(Path path) {
    List<double[]> rows = rows(path, 2);
    double start = rows.getFirst()[0];
    double interval = (rows.getLast()[0] - start) / (rows.size() - 1);
    for (int i = 0; i < rows.size(); i++) {
      if (!(Math.abs(rows.get(i)[0] - start - i * interval) < 0.1 * interval)) {
        throw new BadInputException(
            "%s: sample %s is at %s s, so the times do not rise evenly. Resample the wavelet."
                .formatted(path, i + 1, show(rows.get(i)[0])));
      }
    }
    return new WaveletFile(last(rows), start, interval);
  }

  static List<double[]> rows(Path path, int columns) {
    List<double[]> rows = new ArrayList<>();
    int number = 0;
    for (String line : Texts.read(path).lines().toList()) {
      number++;
      String data = line.replaceFirst("#.*", "").strip();
      if (data.isEmpty()) {
        continue;
      }
      double[] cells = Arrays.stream(data.split("\\s+")).mapToDouble(TextLine::parse).toArray();
      if (cells.length != columns || !Arrays.stream(cells).allMatch(Double::isFinite)) {
        throw new BadInputException(
            "%s, line %s: found \"%.40s\". A line holds a time and a value with spaces between, or, with sample_interval, a value alone. Write decimals as 0.5, and start other lines with #."
                .formatted(path, number, data));
      }
      rows.add(cells);
    }
    if (rows.isEmpty()) {
      throw new BadInputException(path + " has no samples. Give one on each line.");
    }
    return rows;
  }

  private static float[] last(List<double[]> rows) {
    float[] values = new float[rows.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) rows.get(i)[rows.get(i).length - 1];
    }
    return values;
  }
}
