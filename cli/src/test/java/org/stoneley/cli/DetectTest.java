package org.stoneley.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.formats.Outside;
import org.stoneley.formats.internal.bulletin.Times;
import org.stoneley.formats.internal.table.Row;
import org.stoneley.formats.internal.table.Table;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;
import org.stoneley.formats.internal.tracefile.TraceFormat;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.signal.Detector;

class DetectTest {
  private static final Instant ZERO = Instant.parse("2020-01-01T00:00:00Z");
  private static final int LENGTH = 200;

  @TempDir Path folder;

  @Test
  void findsThe2017TestAsObsPyDoesAndNothingElse() throws IOException {
    Path data = Outside.data("waveforms-dprk");
    Path out = folder.resolve("found.csv");
    Ran.stoneley(
            "detect",
            "--template",
            data.resolve("IC.MDJ.2013.043.mseed"),
            "--template-start",
            "2013-02-12T02:58:44.95",
            "--template-length",
            150,
            "--band",
            "0.5,2",
            "--threshold",
            0.3,
            "--out",
            out,
            data.resolve("IC.MDJ.2017.246.mseed"))
        .done();
    assertThat(Files.readAllLines(out))
        .containsExactly(
            "time,correlation,template,channels,event,templates,mad,relative_magnitude",
            "2017-09-03T03:30:55.3195Z,0.4602,IC.MDJ.2013.043.mseed,1,20170903T033055.319,1,,1.47");
  }

  @Test
  void aTemplateFindsItselfAtAThresholdOfOne() throws IOException {
    Path file = folder.resolve("event.mseed");
    TraceFormat.MSEED.write(file, List.of(trace("BHZ", 0, noise(6000, new Random(1)))));
    Path out = folder.resolve("found.csv");
    Ran.stoneley(
            "detect",
            "--template",
            file,
            "--threshold",
            1,
            "--separation",
            "Infinity",
            "--out",
            out,
            file)
        .done();
    assertThat(Files.readAllLines(out))
        .endsWith("2020-01-01T00:00:00.0000Z,1.0000,event.mseed,1,20200101T000000.000,1,,");

    Instant start = ZERO.plusSeconds(20);
    assertThat(
            Detector.inBand(1, 4)
                .template("part", file, start, 10)
                .threshold(0.9)
                .run(List.of(file), Tasks.sequential()))
        .singleElement()
        .satisfies(found -> {
          assertThat(found.time()).isEqualTo(start);
          assertThat(found.correlation()).isCloseTo(1, within(1e-3));
          assertThat(found.template()).isEqualTo("part");
        });
  }

  /** Copies lie at the data's two ends, in several stretches, and beside a gap and a dead run. */
  @Test
  void coefficientsAreThoseOfTheDirectSumAcrossGapsAndDeadChannels() throws IOException {
    Random random = new Random(1);
    float[][] waves = {noise(LENGTH, random), noise(LENGTH, random)};
    float[][] data = {noise(150_000, random), noise(150_000, random)};
    int[] starts = {0, 30_000, 61_700, 100_000, 150_000 - LENGTH - 30};
    for (int start : starts) {
      for (int i = 0; i < LENGTH; i++) {
        data[0][start + i] += 3 * waves[0][i];
        data[1][start + 30 + i] += 2 * waves[1][i];
      }
    }
    Arrays.fill(data[1], 95_000, 120_000, 7);
    Path template = folder.resolve("template.mseed");
    TraceFormat.MSEED.write(
        template, List.of(trace("BH1", 0, waves[0]), trace("BH2", 30, waves[1])));
    Path first = folder.resolve("first.mseed");
    TraceFormat.MSEED.write(
        first, List.of(trace("BH1", 0, Arrays.copyOf(data[0], 30_100)), trace("BH2", 0, data[1])));
    Path second = folder.resolve("second.sac");
    TraceFormat.SAC.write(
        second, List.of(trace("BH1", 30_150, Arrays.copyOfRange(data[0], 30_150, 150_000))));
    Path out = folder.resolve("found.csv");
    Ran.stoneley("detect", "--template", template, "--out", out, second, first).done();
    List<Row> rows = Table.open(out, "time", "correlation").rows();
    assertThat(rows).hasSameSizeAs(Arrays.stream(starts).boxed().toList());
    for (int k = 0; k < starts.length; k++) {
      double one = pearson(waves[0], data[0], starts[k]);
      double two = pearson(waves[1], data[1], starts[k] + 30);
      assertThat(Instant.parse(rows.get(k).text("time")))
          .isEqualTo(ZERO.plusMillis(50L * starts[k]));
      assertThat(rows.get(k).number("correlation"))
          .isCloseTo(k == 1 ? two : k == 3 ? one : (one + two) / 2, within(1e-4));
    }
    Path again = folder.resolve("again.csv");
    Ran.stoneley(
            "detect", "--template", template, "--out", again, "--mode", "sequential", first, second)
        .done();
    assertThat(again).hasSameTextualContentAs(out);
    Ran.stoneley(
            "detect",
            "--template",
            template,
            "--out",
            out,
            "--force",
            "--threshold",
            0.8,
            first,
            second)
        .done();
    assertThat(Files.readString(out))
        .as("a close match on the one live channel")
        .contains("T01:23:20.0000Z");
    Ran.stoneley("detect", "--template", template, "--out", out, "--force", "--band", "1,10", first)
        .refused("Nyquist");
    Ran.stoneley(
            "detect",
            "--template",
            template,
            "--out",
            out,
            "--force",
            "--template-length",
            60,
            first)
        .refused("no live channel covers");
  }

  /** By the copy, the data's clock has gained 12 samples on the template's. */
  @Test
  void aLongFileWhoseRateIsALittleOffKeepsItsTimes() throws IOException {
    float[] data = noise(150_000, new Random(1));
    Path template = folder.resolve("template.mseed");
    TraceFormat.MSEED.write(
        template, List.of(trace("BHZ", 0, Arrays.copyOfRange(data, 149_600, 149_800))));
    Path sac = folder.resolve("long.sac");
    TraceFormat.SAC.write(
        sac,
        List.of(
            new Trace(
                new TraceHeader("XX.STA.00", "BHZ", ZERO, 0, 0.049996, data.length, null, null),
                data)));
    Path out = folder.resolve("found.csv");
    Ran.stoneley("detect", "--template", template, "--out", out, sac).done();
    assertThat(Table.open(out, "time").rows())
        .singleElement()
        .satisfies(row ->
            assertThat(Times.seconds(ZERO, Instant.parse(row.text("time"))))
                .isCloseTo(149_600 * 0.049996, within(0.01)));
  }

  /**
   * The copy's coefficient, about 0.55, passes for a template of one channel but not for one of
   * three.
   */
  @Test
  void channelsThatTheDataLackRaiseTheThreshold() throws IOException {
    Random random = new Random(1);
    float[] wave = noise(LENGTH, random);
    float[] data = noise(6000, random);
    IntStream.range(0, LENGTH).forEach(i -> data[1000 + i] += 0.7f * wave[i]);
    Path file = folder.resolve("data.mseed");
    TraceFormat.MSEED.write(file, List.of(trace("BH0", 0, data)));
    for (int channels : new int[] {1, 3}) {
      Path template = folder.resolve(channels + ".mseed");
      TraceFormat.MSEED.write(
          template, IntStream.range(0, channels).mapToObj(k -> trace("BH" + k, 0, wave)).toList());
      Path out = folder.resolve(channels + ".csv");
      Ran.stoneley("detect", "--template", template, "--out", out, file).done();
      assertThat(Files.readAllLines(out)).hasSize(channels == 1 ? 2 : 1);
    }
  }

  @Test
  void resumingSeesAChangeDeepInAFolderThatAlsoTakesTheOutput() throws IOException {
    float[] data = noise(6000, new Random(1));
    Path template = folder.resolve("template.mseed");
    TraceFormat.MSEED.write(
        template, List.of(trace("BHZ", 0, Arrays.copyOfRange(data, 1000, 1200))));
    Path archive = folder.resolve("archive");
    Path day = Files.createDirectories(archive.resolve("2020/XX")).resolve("day.mseed");
    TraceFormat.MSEED.write(day, List.of(trace("BHZ", 0, data)));
    Path out = archive.resolve("found.csv");
    Object[] command = {"detect", "--template", template, "--out", out, "--resume", archive};
    Path obstacle = Files.createDirectory(archive.resolve(".found.csv.part"));
    assertThat(Ran.stoneley(command).err()).contains("finished tasks are kept");
    Files.deleteIfExists(obstacle);

    FileTime written = Files.getLastModifiedTime(day);
    Files.setLastModifiedTime(day, FileTime.fromMillis(0));
    Ran.stoneley(command).refused("other inputs or settings");
    Files.setLastModifiedTime(day, written);
    assertThat(Ran.stoneley(command).done().err()).contains("Resuming");
    assertThat(Files.readAllLines(out))
        .endsWith("2020-01-01T00:00:50.0000Z,1.0000,template.mseed,1,20200101T000050.000,1,,0.00");
  }

  @Test
  void onlyTemplatesThatShareANameAreNumbered() throws IOException {
    Path first = folder.resolve("a.mseed");
    Path second = folder.resolve("b.mseed");
    TraceFormat.MSEED.write(first, List.of(trace("BHZ", 0, noise(600, new Random(1)))));
    Files.copy(first, second);
    Path out = folder.resolve("found.csv");
    Ran.stoneley(
            "detect",
            "--template",
            first,
            "--template",
            first,
            "--template",
            second,
            "--each-template",
            "--out",
            out,
            first)
        .done();
    assertThat(Table.open(out, "template").rows())
        .extracting(row -> row.text("template"))
        .containsExactly("a.mseed#1", "a.mseed#2", "b.mseed");
  }

  private static Trace trace(String channel, int first, float[] samples) {
    return new Trace(
        new TraceHeader(
            "XX.STA.00",
            channel,
            ZERO.plusMillis(50L * first),
            0,
            0.05,
            samples.length,
            null,
            null),
        samples);
  }

  private static float[] noise(int count, Random random) {
    float[] samples = new float[count];
    for (int i = 0; i < count; i++) {
      samples[i] = (float) (5 + random.nextGaussian()) - (count == LENGTH ? 5 : 0);
    }
    return samples;
  }

  private static double pearson(float[] wave, float[] data, int start) {
    double a = IntStream.range(0, LENGTH).mapToDouble(i -> wave[i]).average().orElseThrow();
    double b = IntStream.range(0, LENGTH).mapToDouble(i -> data[start + i]).average().orElseThrow();
    ToDoubleFunction<IntToDoubleFunction> sum =
        term -> IntStream.range(0, LENGTH).mapToDouble(term).sum();
    return sum.applyAsDouble(i -> (wave[i] - a) * (data[start + i] - b))
        / Math.sqrt(
            sum.applyAsDouble(i -> Math.pow(wave[i] - a, 2))
                * sum.applyAsDouble(i -> Math.pow(data[start + i] - b, 2)));
  }
}
