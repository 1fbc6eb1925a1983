package org.stoneley.signal.internal.detect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.stoneley.signal.internal.detect.Recordings.ZERO;
import static org.stoneley.signal.internal.detect.Recordings.event;
import static org.stoneley.signal.internal.detect.Recordings.files;
import static org.stoneley.signal.internal.detect.Recordings.find;
import static org.stoneley.signal.internal.detect.Recordings.hum;
import static org.stoneley.signal.internal.detect.Recordings.record;
import static org.stoneley.signal.internal.detect.Recordings.run;
import static org.stoneley.signal.internal.detect.Recordings.seconds;
import static org.stoneley.signal.internal.detect.Recordings.template;
import static org.stoneley.signal.internal.detect.Recordings.trace;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.base.Listener;
import org.stoneley.formats.internal.bulletin.Times;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.tracefile.Piece;
import org.stoneley.formats.internal.tracefile.TraceFormat;
import org.stoneley.parallel.task.Tasks;

/** Results depend on the ground's motion, and not on how it was sampled or what else is sought. */
class AlignmentTest {
  private static final double[] RATES = {20, 25, 40, 50, 62.5, 100, 100.02};

  @TempDir Path folder;

  @Test
  void aTemplateScoresTheSameBesideOneHalfASampleOff() {
    Path faults = Path.of("src/test/resources/faults");
    List<Template> both =
        Stream.of("tA.mseed", "tBC.mseed")
            .map(name -> template(name, TraceFormat.readAny(faults.resolve(name)), null))
            .toList();
    List<Path> data = List.of(faults.resolve("abc.mseed"));
    List<TemplateSearch.Hit> hits =
        run(new TemplateSearch(both, null, 0.5, Double.NaN, Double.NaN), data);
    assertThat(hits).hasSize(2).allMatch(hit -> hit.correlation() > 0.99999);
    assertThat(find(both.get(1), null, 0.5, data)).containsExactly(hits.getFirst());
  }

  @Test
  void everyPeakOfATemplateHasTheSameBitsAloneAndAmongOthers() {
    Random random = new Random(1);
    List<Trace> traces = new ArrayList<>();
    for (int c = 0; c < 5; c++) {
      double rate = c < 3 ? 50 : 20;
      float[] samples = new float[(int) (1200 * rate)];
      IntStream.range(0, samples.length).forEach(i -> samples[i] = (float) random.nextGaussian());
      traces.add(trace("S" + c, random.nextInt(100_000) / 1e4, rate, samples));
    }
    BandPass band = new BandPass(1, 8);
    List<Template> templates = new ArrayList<>();
    for (int t = 0; t < 8; t++) {
      Collections.shuffle(traces, random);
      Instant start = ZERO.plusSeconds(random.nextInt(20, 1100));
      double length = t % 4 == 0 ? 30 : 2 + t % 3;
      List<Trace> some = traces.subList(0, 1 + t % 3);
      templates.add(Template.cut("t" + t, folder, some, start, length, band, _ -> {}));
    }
    templates.add(template("absent", List.of(record("X", 0, 50, 4, hum(random, 1, 8))), band));
    List<Path> data = files(folder, traces);
    List<String> warnings = new ArrayList<>();
    List<TemplateSearch.Hit> together;
    try (Tasks tasks = Tasks.concurrent(2)) {
      together =
          new TemplateSearch(templates, band, 0.12, Double.NaN, 0)
              .run(new Archive(data, warnings::add), tasks, Listener.ofWarnings(warnings::add));
    }
    assertThat(warnings).singleElement().asString().contains("absent", "names must match");
    for (Template template : templates.subList(0, 8)) {
      assertThat(run(new TemplateSearch(List.of(template), band, 0.12, Double.NaN, 0), data))
          .anyMatch(hit -> hit.correlation() > 0.9999)
          .isEqualTo(
              together.stream().filter(hit -> hit.template().equals(template.name())).toList());
    }
    assertThatThrownBy(() -> find(templates.getLast(), band, 0.5, data))
        .hasMessageContaining("names must match");
  }

  /**
   * The reference needs no interpolation: it takes the ground's motion itself at the template's
   * sample times. Each channel's data change their grid and their rate halfway.
   */
  @Test
  void randomGridsAndRatesGiveThePeaksOfTheContinuousMotion() {
    double worst = 0;
    double latest = 0;
    for (int seed = 0; seed < 25; seed++) {
      Random random = new Random(seed);
      double[] times = {random.nextDouble(2, 10), random.nextDouble(24, 32)};
      List<Trace> waves = new ArrayList<>();
      List<Trace> data = new ArrayList<>();
      List<DoubleUnaryOperator> grounds = new ArrayList<>();
      for (int c = 0, channels = random.nextInt(2, 5); c < channels; c++) {
        double lag = c == 0 ? 0 : random.nextDouble(2);
        DoubleUnaryOperator event = event(random, 1, 7, 5);
        DoubleUnaryOperator noise = hum(random, 1, 7);
        DoubleUnaryOperator ground =
            t ->
                Arrays.stream(times).map(at -> event.applyAsDouble(t - at - lag)).sum()
                    + 0.3 * noise.applyAsDouble(t);
        grounds.add(ground);
        waves.add(record("S" + c, lag, rate(random), 5, t -> event.applyAsDouble(t - lag)));
        for (int half = 0; half < 2; half++) {
          double start = 21 * half + random.nextInt(1000) / 1e4;
          data.add(record("S" + c, start, rate(random), 20, ground));
        }
      }
      List<TemplateSearch.Hit> hits =
          find(template("t", waves, null), null, 0.75, files(folder, data));
      assertThat(hits).as("seed " + seed).hasSize(2);
      for (int k = 0; k < 2; k++) {
        double best = 0;
        double at = 0;
        for (int step = -10; step <= 10; step++) {
          double time = times[k] + 0.0005 * step;
          double mean = meanCoefficient(waves, grounds, time);
          at = mean > best ? time : at;
          best = Math.max(best, mean);
        }
        assertThat(hits.get(k).channels()).isEqualTo(waves.size());
        worst = Math.max(worst, Math.abs(hits.get(k).correlation() - best));
        latest = Math.max(latest, Math.abs(seconds(hits.get(k)) - at));
      }
    }
    assertThat(worst).isLessThan(0.003);
    assertThat(latest).isLessThan(0.003);
  }

  private static double rate(Random random) {
    return RATES[random.nextInt(RATES.length)];
  }

  private static double meanCoefficient(
      List<Trace> waves, List<DoubleUnaryOperator> grounds, double time) {
    double sum = 0;
    for (int c = 0; c < waves.size(); c++) {
      Trace wave = waves.get(c);
      double[] ours = new double[wave.samples().length];
      double[] theirs = new double[ours.length];
      for (int i = 0; i < ours.length; i++) {
        ours[i] = wave.samples()[i];
        theirs[i] =
            grounds.get(c).applyAsDouble(time + Times.seconds(ZERO, wave.header().instant(i)));
      }
      sum += Recordings.pearson(ours, theirs);
    }
    return sum / waves.size();
  }

  /** At its nearest sample, this repeat would score about 0.65. */
  @Test
  void aRepeatHalfwayBetweenSamplesIsFoundThere() {
    DoubleUnaryOperator event = event(new Random(1), 10, 18, 4);
    Template template = template("t", List.of(record("A", 0, 50, 4, event)), null);
    Trace data = record("A", 0, 50, 20, t -> event.applyAsDouble(t - 8.01));
    assertThat(find(template, null, 0.9, files(folder, List.of(data))))
        .singleElement()
        .satisfies(hit -> {
          assertThat(hit.correlation()).isGreaterThan(0.998);
          assertThat(seconds(hit)).isCloseTo(8.01, within(4e-4));
        });
  }

  /** The band is too high for 20 Hz in part, and for 2 Hz in whole. */
  @Test
  void bothSidesAreFilteredAlikeAtAnyTwoRates() {
    Random random = new Random(2);
    DoubleUnaryOperator low = event(random, 2, 7, 6);
    DoubleUnaryOperator high = event(random, 12, 15, 6);
    BandPass band = new BandPass(2, 15);
    for (double[] rates : new double[][] {{100, 40}, {40, 100}, {100, 20}, {50, 200}}) {
      List<Trace> waves = new ArrayList<>();
      List<Trace> data = new ArrayList<>();
      DoubleUnaryOperator fast = t -> low.applyAsDouble(t) + high.applyAsDouble(t);
      DoubleUnaryOperator seen = rates[1] > 20 ? fast : low;
      waves.add(record("A", 0, rates[0], 6, fast));
      data.add(record("A", 0.003, rates[1], 30, t -> seen.applyAsDouble(t - 11.111)));
      waves.add(record("SLOW", 0, 2, 6, low));
      data.add(record("SLOW", 0, 2, 30, hum(random, 0.1, 0.8)));
      assertThat(find(template("t", waves, band), band, 0.9, files(folder, data)))
          .singleElement()
          .satisfies(hit -> {
            assertThat(hit.correlation()).isGreaterThan(0.995);
            assertThat(hit.channels()).isOne();
            assertThat(seconds(hit)).isCloseTo(11.111, within(0.002));
          });
    }
  }

  /** The records' time stamps wander by a fifth of a sample, and some records come twice. */
  @Test
  void recordsWithUnsteadyStampsAndOverlapsMakeOneSeries() {
    Random random = new Random(3);
    float[] samples = new float[3000];
    IntStream.range(0, samples.length).forEach(i -> samples[i] = (float) random.nextGaussian());
    List<Trace> records = new ArrayList<>();
    for (int from = 0; from < samples.length; from += 100) {
      double start = 0.01 + from / 50.0 + random.nextInt(-20, 21) / 1e4;
      int to = Math.min(samples.length, from + (from % 300 == 0 ? 230 : 100));
      records.add(trace("A", start, 50, Arrays.copyOfRange(samples, from, to)));
    }
    Collections.shuffle(records, random);
    Trace wave = trace("A", 0, 50, Arrays.copyOfRange(samples, 1000, 1500));
    assertThat(find(template("t", List.of(wave), null), null, 0.5, files(folder, records)))
        .singleElement()
        .satisfies(hit -> {
          assertThat(hit.correlation()).isGreaterThan(0.9999);
          assertThat(seconds(hit)).isCloseTo(20.01, within(0.0021));
        });
  }

  @Test
  void aRepeatAtTheEdgeOfATaskIsFoundOnceAndAsElsewhere() {
    Random random = new Random(4);
    DoubleUnaryOperator event = event(random, 1, 7, 5);
    DoubleUnaryOperator noise = hum(random, 0.1, 7);
    BandPass band = new BandPass(1, 6);
    Template template =
        template("t", List.of(record("A", 0, 50, 5, event), record("B", 0, 20, 5, event)), band);
    Piece piece = new Piece(folder, 0, 0, trace("A", 500, 50, new float[1]).header());
    Instant edge = Collections.min(Stretches.of(template, band).assign(List.of(piece)).keySet());
    List<Double> scores = new ArrayList<>();
    for (double shift : new double[] {-100, -5.12, -2.5, -0.02, -0.007, 0, 0.013, 0.02, 5.12}) {
      double time = Times.seconds(ZERO, edge) + shift;
      DoubleUnaryOperator ground =
          t -> event.applyAsDouble(t - time) + 0.2 * noise.applyAsDouble(t - time);
      double start = Math.rint(time) - 30;
      List<Path> data =
          files(
              folder,
              List.of(record("A", start, 50, 60, ground), record("B", start, 40, 60, ground)));
      List<TemplateSearch.Hit> hits =
          run(new TemplateSearch(List.of(template), band, 0.8, Double.NaN, 0), data);
      assertThat(hits).hasSize(1);
      assertThat(seconds(hits.getFirst())).isCloseTo(time, within(0.003));
      scores.add(hits.getFirst().correlation());
    }
    assertThat(Collections.max(scores) - Collections.min(scores)).isLessThan(0.002);
  }
}
