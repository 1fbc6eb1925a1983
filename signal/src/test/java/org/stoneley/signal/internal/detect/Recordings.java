package org.stoneley.signal.internal.detect;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import org.stoneley.base.Listener;
import org.stoneley.formats.internal.bulletin.Times;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;
import org.stoneley.formats.internal.tracefile.TraceFormat;
import org.stoneley.parallel.task.Tasks;

/** Ground motion in closed form, its recordings, and searches in them. */
final class Recordings {
  static final Instant ZERO = Instant.parse("2020-01-01T00:00:00Z");

  private Recordings() {}

  /** Random sinusoids between two frequencies in Hz, with a root mean square of 1. */
  static DoubleUnaryOperator hum(Random random, double low, double high) {
    double[] angular = random.doubles(24, 2 * Math.PI * low, 2 * Math.PI * high).toArray();
    double[] phases = random.doubles(angular.length, 0, 2 * Math.PI).toArray();
    return time -> {
      double sum = 0;
      for (int i = 0; i < angular.length; i++) {
        sum += Math.sin(angular[i] * time + phases[i]);
      }
      return sum * Math.sqrt(2.0 / angular.length);
    };
  }

  /** A hum that swells and dies away between time 0 and so many seconds. */
  static DoubleUnaryOperator event(Random random, double low, double high, double seconds) {
    DoubleUnaryOperator hum = hum(random, low, high);
    return time ->
        time <= 0 || time >= seconds
            ? 0
            : hum.applyAsDouble(time) * Math.pow(Math.sin(Math.PI * time / seconds), 2);
  }

  static Trace record(
      String station, double start, double rate, double seconds, DoubleUnaryOperator ground) {
    float[] samples = new float[(int) Math.round(seconds * rate) + 1];
    for (int i = 0; i < samples.length; i++) {
      samples[i] = (float) ground.applyAsDouble(start + i / rate);
    }
    return trace(station, start, rate, samples);
  }

  static Trace trace(String station, double start, double rate, float[] samples) {
    Instant first = ZERO.plusNanos(Math.round(1e9 * start));
    return new Trace(
        new TraceHeader(
            "XX." + station + ".00", "HHZ", first, 0, 1 / rate, samples.length, null, null),
        samples);
  }

  static Template template(String name, List<Trace> traces, BandPass band) {
    return Template.cut(name, Path.of(name), traces, null, Double.NaN, band, _ -> {});
  }

  /** Writes each trace to a miniSEED file of its own. */
  static List<Path> files(Path folder, List<Trace> traces) {
    try {
      Path own = Files.createTempDirectory(folder, "data");
      for (int i = 0; i < traces.size(); i++) {
        TraceFormat.MSEED.write(own.resolve(i + ".mseed"), List.of(traces.get(i)));
      }
      return List.of(own);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<TemplateSearch.Hit> run(TemplateSearch search, List<Path> data) {
    return search.run(new Archive(data, _ -> {}), Tasks.sequential(), Listener.SILENT);
  }

  static List<TemplateSearch.Hit> find(
      Template template, BandPass band, double threshold, List<Path> data) {
    return run(
        new TemplateSearch(List.of(template), band, threshold, Double.NaN, Double.NaN), data);
  }

  static double seconds(TemplateSearch.Hit hit) {
    return Times.seconds(ZERO, hit.time());
  }

  /** Pearson's coefficient by its definition. */
  static double pearson(double[] a, double[] b) {
    double meanA = Arrays.stream(a).average().orElseThrow();
    double meanB = Arrays.stream(b).average().orElseThrow();
    double ab = 0;
    double aa = 0;
    double bb = 0;
    for (int i = 0; i < a.length; i++) {
      ab += (a[i] - meanA) * (b[i] - meanB);
      aa += (a[i] - meanA) * (a[i] - meanA);
      bb += (b[i] - meanB) * (b[i] - meanB);
    }
    return ab / Math.sqrt(aa * bb);
  }
}
