package org.stoneley.signal.internal.detect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.stoneley.signal.internal.detect.Recordings.event;
import static org.stoneley.signal.internal.detect.Recordings.files;
import static org.stoneley.signal.internal.detect.Recordings.find;
import static org.stoneley.signal.internal.detect.Recordings.record;
import static org.stoneley.signal.internal.detect.Recordings.seconds;
import static org.stoneley.signal.internal.detect.Recordings.template;
import static org.stoneley.signal.internal.detect.Recordings.trace;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.tracefile.TraceFormat;

/** A glitch hides no event outside its own window, and makes none. */
class GlitchTest {
  private static final int RATE = 100;

  @TempDir Path folder;

  /** What happens to so many samples of counts. */
  enum Fault {
    SPIKE(1),
    WIDE_SPIKE(3),
    SPIKES(60),
    STEP(1),
    BOXCAR(25),
    RAILED(300),
    GARBAGE(400),
    RANDOM_BITS(400),
    FEW_ZEROS(10),
    ZEROS(700),
    HELD(700),
    INTERPOLATED(700),
    ONE_NAN(1),
    NANS(50),
    INFINITIES(5);

    final int count;

    Fault(int count) {
      this.count = count;
    }

    void spoil(float[] samples, int from, Random random) {
      float size = (float) Math.pow(10, random.nextDouble(4.5, 9.3));
      float first = samples[from];
      float last = samples[from + count];
      for (int i = 0; i < (this == STEP ? samples.length - from : count); i++) {
        float own = samples[from + i];
        samples[from + i] =
            switch (this) {
              case SPIKE, WIDE_SPIKE, BOXCAR -> size;
              case SPIKES -> i % 11 == 0 ? size * random.nextFloat(-1, 1) : own;
              case STEP -> own + Math.min(size, 8e6f);
              case RAILED -> Integer.MAX_VALUE;
              case GARBAGE -> size * random.nextFloat(-1, 1);
              case RANDOM_BITS -> Float.intBitsToFloat(random.nextInt());
              case FEW_ZEROS, ZEROS -> 0;
              case HELD -> first;
              case INTERPOLATED -> (int) (first + (last - first) * i / count);
              case ONE_NAN, NANS -> Float.NaN;
              case INFINITIES -> Float.POSITIVE_INFINITY;
            };
      }
    }
  }

  @Test
  void aFullScaleSampleHidesNoneOfThreeEvents() {
    Path faults = Path.of("src/test/resources/faults");
    Trace spoilt = TraceFormat.readAny(faults.resolve("clean.sac")).getFirst();
    spoilt.samples()[29_000] = Integer.MAX_VALUE;
    for (BandPass band : Arrays.asList(null, new BandPass(0.2, 20))) {
      Template template = template("t", TraceFormat.readAny(faults.resolve("t.sac")), band);
      List<TemplateSearch.Hit> clean =
          find(template, band, 0.5, List.of(faults.resolve("clean.sac")));
      assertThat(clean).extracting(Recordings::seconds).containsExactly(100.0, 300.0, 500.0);
      assertAlike(find(template, band, 0.5, files(folder, List.of(spoilt))), clean, 1e-4, "");
    }
  }

  /** One weak event ends just before the fault, and another starts just after it. */
  @ParameterizedTest
  @EnumSource
  void weakEventsOnEitherSideKeepTheirScores(Fault fault) {

    for (int seed = 0; seed < 8; seed++) {
      Random random = new Random(31 * seed + fault.count);
      BandPass band = seed % 4 == 0 ? null : new BandPass(seed % 4 == 1 ? 0.3 : 1, 8);
      DoubleUnaryOperator event = event(random, 1, 7, 6);
      int from = random.nextInt(2000, 3000);
      double before = (from - 3.0) / RATE - 6;
      double after = (from + fault.count + 3.0) / RATE;
      Trace data =
          record(
              "A",
              0,
              RATE,
              60,
              t ->
                  Math.rint(
                      20_000
                          + 50 * random.nextGaussian()
                          + 130
                              * (event.applyAsDouble(t - before)
                                  + event.applyAsDouble(t - after))));
      // In half of the cases the data are resampled to the template's rate.
      Template template =
          template("t", List.of(record("A", 0, seed < 4 ? RATE : 40, 6, event)), band);
      List<TemplateSearch.Hit> clean = find(template, band, 0.7, files(folder, List.of(data)));
      assertThat(clean).hasSize(2);
      fault.spoil(data.samples(), from, random);
      List<TemplateSearch.Hit> found = find(template, band, 0.7, files(folder, List.of(data)));
      assertAlike(found, clean, 0.05, "seed " + seed);
    }
  }

  @Test
  void anEventIsFoundThroughASpikeAStepOrALostSample() {
    Random random = new Random(1);
    DoubleUnaryOperator event = event(random, 1, 7, 6);
    BandPass band = new BandPass(1, 8);
    Template template = template("t", List.of(record("A", 0, RATE, 6, event)), band);
    Trace data =
        record(
            "A", 0, RATE, 40, t -> 20 * random.nextGaussian() + 100 * event.applyAsDouble(t - 20));
    List<TemplateSearch.Hit> clean = find(template, band, 0.7, files(folder, List.of(data)));
    Fault.SPIKE.spoil(data.samples(), 2200, random);
    Fault.ONE_NAN.spoil(data.samples(), 2300, random);
    Fault.STEP.spoil(data.samples(), 2400, random);
    assertThat(clean).hasSize(1);
    assertAlike(find(template, band, 0.7, files(folder, List.of(data))), clean, 0.02, "");
  }

  /** The event lasts from sample 2000 to 2600, under a microseism if there is a band. */
  @ParameterizedTest
  @CsvSource({
    "4, 2300",
    "50, 2300",
    "20, 2150",
    "20, 1985",
    "3000, 2560",
    "1500, 540",
    "3000, 2595"
  })
  void anEventIsFoundIfAGapTakesUpToATenthOfIt(int missing, int from) {
    for (int seed = 0; seed < 8; seed++) {
      Random random = new Random(seed);
      BandPass band = seed % 2 == 0 ? null : new BandPass(1, 8);
      DoubleUnaryOperator event = event(random, 1, 7, 6);
      double microseism = band == null ? 0 : 500;
      Template template =
          template("t", List.of(record("A", 0, seed < 4 ? RATE : 40, 6, event)), band);
      Trace data =
          record(
              "A",
              0,
              RATE,
              60,
              t ->
                  20_000
                      + microseism * Math.sin(t)
                      + 20 * random.nextGaussian()
                      + 100 * event.applyAsDouble(t - 20));
      List<TemplateSearch.Hit> clean = find(template, band, 0.5, files(folder, List.of(data)));
      assertThat(clean).hasSize(1);
      Arrays.fill(data.samples(), from, from + missing, Float.NaN);
      List<TemplateSearch.Hit> found = find(template, band, 0.5, files(folder, List.of(data)));
      // The gap of 50 samples takes the strongest part of the event.
      assertAlike(found, clean, missing == 50 ? 0.3 : 0.15, "seed " + seed);
    }
  }

  @Test
  void frequentGapsInNoiseMakeNoEvent() {
    Random random = new Random(1);
    DoubleUnaryOperator event = event(random, 1, 7, 6);
    Trace data = record("A", 0, RATE, 600, t -> 500 * Math.sin(t) + 20 * random.nextGaussian());
    for (int at = 100; at < 59_000; at += random.nextInt(80, 600)) {
      Arrays.fill(data.samples(), at, at + random.nextInt(4, 70), Float.NaN);
    }
    BandPass band = new BandPass(1, 8);
    Template template = template("t", List.of(record("A", 0, RATE, 6, event)), band);
    assertThat(find(template, band, 0.5, files(folder, List.of(data)))).isEmpty();
  }

  @Test
  void aSmallEventIsFoundBetweenTwoThatAreABillionTimesAsLarge() {
    Random random = new Random(1);
    DoubleUnaryOperator event = event(random, 1, 7, 6);
    Template template = template("t", List.of(record("A", 0, RATE, 6, event)), null);
    Trace data =
        record(
            "A",
            0,
            RATE,
            40,
            t ->
                0.01 * random.nextGaussian()
                    + event.applyAsDouble(t - 16.5)
                    + 1e9 * (event.applyAsDouble(t - 10) + event.applyAsDouble(t - 23)));
    assertThat(find(template, null, 0.99, files(folder, List.of(data))))
        .extracting(Recordings::seconds)
        .containsExactly(10.0, 16.5, 23.0);
  }

  /** Most of the template is zeros, which in a recording would be a dead sensor. */
  @Test
  void aSyntheticPulseIsNoGlitchWithNoiseOrWithout() {
    for (double frequency : new double[] {2, 5, 8, 10, 12, 15, 20}) {
      DoubleUnaryOperator ricker =
          t -> {
            double square = Math.pow(Math.PI * frequency * (t - 1.5), 2);
            return (1 - 2 * square) * Math.exp(-square);
          };
      BandPass band = new BandPass(frequency / 2, frequency);
      Template template = template("t", List.of(record("A", 0, RATE, 4, ricker)), band);
      for (double noise : new double[] {0, 1e-6, 1e-5, 1e-4, 3e-4, 1e-3, 4e-3}) {
        Random random = new Random(1);
        Trace data =
            record(
                "A",
                0,
                RATE,
                40,
                t -> ricker.applyAsDouble(t - 20) + noise * random.nextGaussian());
        assertThat(find(template, band, 0.99, files(folder, List.of(data))))
            .as("%s Hz in noise of %s", frequency, noise)
            .extracting(Recordings::seconds)
            .containsExactly(20.0);
      }
    }
  }

  @Test
  void noiseOfAnyColourIsLeftAsItIs() {
    Random random = new Random(1);
    for (double memory : new double[] {0, 0.9, 0.999}) {
      double[] samples = new double[500_000];
      IntStream.range(1, samples.length)
          .forEach(i -> samples[i] = memory * samples[i - 1] + 3 * random.nextGaussian());
      for (double[] kind : List.of(samples, Arrays.stream(samples).map(Math::round).toArray())) {
        Glitches glitches = Glitches.in(kind);
        assertThat(glitches.mended()).isEqualTo(kind);
        assertThat(glitches.edges()).isEmpty();
        assertThat(new Segment(kind, Clock.steady(0, 1)).live(0)).hasSize(1);
      }
    }
  }

  @Test
  void aChannelThatIsDeadInTheTemplateIsLeftOut() {
    Trace live = record("A", 0, RATE, 6, event(new Random(1), 1, 7, 6));
    Template template = template("t", List.of(live, trace("B", 0, RATE, new float[600])), null);
    assertThat(template.channels()).hasSize(1);
  }

  private static void assertAlike(
      List<TemplateSearch.Hit> found,
      List<TemplateSearch.Hit> clean,
      double tolerance,
      String which) {
    assertThat(found).as(which).hasSameSizeAs(clean);
    for (int k = 0; k < clean.size(); k++) {
      assertThat(seconds(found.get(k))).as(which).isCloseTo(seconds(clean.get(k)), within(0.011));
      assertThat(found.get(k).correlation())
          .as(which)
          .isCloseTo(clean.get(k).correlation(), within(tolerance));
    }
  }
}
