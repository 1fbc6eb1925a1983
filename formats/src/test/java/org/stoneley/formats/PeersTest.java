package org.stoneley.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.stoneley.formats.Outside.Seen;
import org.stoneley.formats.internal.segy.Dialect;
import org.stoneley.formats.internal.segy.SegyCopy;
import org.stoneley.formats.internal.segy.SegyFile;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.tracefile.TraceFormat;

/** Stoneley reads what ObsPy and segyio read, and they read what Stoneley writes. */
class PeersTest {

  @TempDir Path dir;

  @Test
  void readsSegyioFilesToTheSameBits() throws Exception {
    List<Path> files = Outside.data("segy-segyio", ".*\\.se?gy");
    List<Trace> ours = readAll(files);
    // Neither peer opens revision 2's extra trace headers. That file has the samples of small.sgy.
    List<Seen> theirs =
        Outside.read(
            "segyio",
            files.stream()
                .map(f -> f.endsWith("rotated-small-rev2.sgy") ? f.resolveSibling("small.sgy") : f)
                .toList());
    assertSameSamples(ours, theirs);
    for (int t = 0; t < ours.size(); t++) {
      assertThat(ours.get(t).header().start() * 1e3)
          .isCloseTo(theirs.get(t).number("first_ms"), within(1e-6));
    }
  }

  @Test
  void readsObspySegyFilesToTheSameBits() throws Exception {
    List<Path> files = Outside.data("segy-obspy", ".*_first_trace");
    assertSameSamples(readAll(files), Outside.read("obspy", files));
  }

  @Test
  void readsRecordedMiniSeedAndSacAtTheSameTimes() throws Exception {
    List<Path> files = new ArrayList<>(Outside.data("waveform-formats", ".*\\.(mseed|sac|swap)"));
    files.addAll(Outside.data("waveforms-dprk", ".*\\.mseed"));
    List<Trace> ours = readAll(files);
    List<Seen> theirs = Outside.read("obspy", files);
    assertSameSamples(ours, theirs);
    for (int t = 0; t < ours.size(); t++) {
      assertThat(ours.get(t).header().column()).isEqualTo(theirs.get(t).text("id"));
      assertThat(
              Duration.between(
                      ours.get(t).header().instant(0), Instant.parse(theirs.get(t).text("start")))
                  .abs())
          .isLessThan(Duration.ofNanos(2000));
    }
  }

  @Test
  void obspyReadsMiniSeedWithZUp() throws Exception {
    List<Trace> traces = new ArrayList<>(Examples.run(0.004));
    Instant between = Examples.ORIGIN.plusNanos(123_456_000);
    traces.add(Examples.trace(Examples.header("ODD", "p", 0.0137, 5000).withOrigin(between)));
    traces.add(Examples.trace(Examples.header("FAST", "p", 1e-5, 5000)));
    TraceFormat.MSEED.write(dir.resolve("a.mseed"), traces);
    List<Seen> seen = Outside.read("obspy", List.of(dir.resolve("a.mseed")));
    assertThat(seen.stream().map(s -> s.text("id")))
        .containsExactly(
            "SY.W1.PA.CDH",
            "SY.R1.VE.CXN",
            "SY.R1.VE.CXE",
            "SY.R1.VE.CXZ",
            "SY.D1.DI.CXN",
            "SY.D1.DI.CXE",
            "SY.D1.DI.CXZ",
            "SY.ODD.PA.BDH",
            "SY.FAST.PA.FDH");
    assertSameSamples(traces.stream().map(PeersTest::zUp).toList(), seen);
    assertSameStarts(traces, seen);
  }

  @Test
  void obspyReadsSacWithUnitsAndPositions() throws Exception {
    List<Trace> traces = Examples.run(0.004);
    TraceFormat.SAC.write(dir, traces);
    List<Seen> seen;
    try (Stream<Path> files = Files.list(dir)) {
      seen =
          Outside.read("obspy", files.toList()).stream()
              .sorted(Comparator.comparingDouble(s -> s.number("nwfid")))
              .toList();
    }
    assertSameSamples(traces.stream().map(PeersTest::zUp).toList(), seen);
    assertSameStarts(traces, seen);
    assertThat(seen.stream().map(s -> s.text("kuser0")))
        .containsExactly("Pa", "m/s", "m/s", "m/s", "m", "m", "m");
    assertThat(numbers(seen.get(1), "cmpaz", "cmpinc")).containsExactly(0, 90);
    assertThat(numbers(seen.get(2), "cmpaz", "cmpinc")).containsExactly(90, 90);
    assertThat(numbers(seen.get(3), "cmpaz", "cmpinc")).containsExactly(0, 0);
    assertThat(
            numbers(
                seen.get(3),
                "user0",
                "user1",
                "user2",
                "user3",
                "user4",
                "user5",
                "stdp",
                "evdp",
                "o"))
        .containsExactly(3100.25, 3800.5, 12.125, 100, -200, 2000, 12.125, 2, 0);
    assertThat(numbers(seen.get(3), "dist", "az", "baz"))
        .containsExactly(new double[] {5.00055, 53.131, 233.131}, within(1e-3));
  }

  @ParameterizedTest
  @EnumSource(names = {"SEGY", "SU"})
  void obspyReadsSegyWithUnitsAndPositions(TraceFormat format) throws Exception {
    List<Trace> traces = Examples.run(0.004);
    Path file = dir.resolve("a." + format.extension());
    format.write(file, traces);
    List<Seen> seen = Outside.read("obspy", List.of(file));
    assertSameSamples(traces, seen);
    assertSameStarts(traces, seen);
    assertThat(seen.stream().map(s -> s.text("trace_value_measurement_unit")))
        .containsExactly("1", "6", "6", "6", "5", "5", "5");
    assertThat(seen.stream().map(s -> s.text("trace_identification_code")))
        .containsExactly("11", "14", "13", "12", "14", "13", "12");
    assertThat(
            numbers(
                seen.getLast(),
                "scalar_to_be_applied_to_all_coordinates",
                "group_coordinate_x",
                "group_coordinate_y",
                "source_coordinate_x",
                "source_coordinate_y"))
        .containsExactly(-100, 310025, 380050, 10000, -20000);
    assertThat(
            numbers(
                seen.getLast(),
                "scalar_to_be_applied_to_all_elevations_and_depths",
                "receiver_group_elevation",
                "source_depth_below_surface"))
        .containsExactly(-1000, -12125, 2000000);
  }

  @Test
  void segyioFindsTheSameHeadersInACopy() throws Exception {
    List<Path> files =
        Outside.data("segy-segyio", "(f3-lsb|delay-scalar|shot-gather|multi-text)\\.sgy");
    List<Path> copies = new ArrayList<>();
    for (Path file : files) {
      copies.add(dir.resolve(copies.size() + ".sgy"));
      try (SegyFile segy = SegyFile.open(file)) {
        SegyCopy.write(segy, copies.getLast(), Dialect.SEGY);
      }
    }
    List<Seen> before = Outside.read("segyio", files);
    List<Seen> after = Outside.read("segyio", copies);
    // A copy puts right the lengths and intervals that trace headers leave out or have stale.
    Stream.concat(before.stream(), after.stream())
        .forEach(s ->
            s.facts()
                .keySet()
                .removeAll(List.of("file", "TRACE_SAMPLE_COUNT", "TRACE_SAMPLE_INTERVAL")));
    assertThat(after).hasSameSizeAs(before);
    for (int t = 0; t < before.size(); t++) {
      assertThat(after.get(t).facts()).containsExactlyInAnyOrderEntriesOf(before.get(t).facts());
    }
  }

  private static List<Trace> readAll(List<Path> files) {
    return files.stream().flatMap(file -> TraceFormat.readAny(file).stream()).toList();
  }

  private static void assertSameSamples(List<Trace> ours, List<Seen> theirs) {
    assertThat(ours.size()).isEqualTo(theirs.size());
    for (int t = 0; t < ours.size(); t++) {
      Seen seen = theirs.get(t);
      assertThat(ours.get(t).samples()).as(seen.text("file")).isEqualTo(seen.samples());
      assertThat(ours.get(t).header().interval())
          .as(seen.text("file"))
          .isCloseTo(seen.number("interval"), withinPercentage(1e-5));
    }
  }

  private static void assertSameStarts(List<Trace> ours, List<Seen> theirs) {
    assertThat(theirs.stream().map(s -> Instant.parse(s.text("start"))))
        .isEqualTo(ours.stream().map(t -> t.header().origin()).toList());
  }

  private static double[] numbers(Seen seen, String... keys) {
    return Stream.of(keys).mapToDouble(seen::number).toArray();
  }

  private static Trace zUp(Trace trace) {
    float[] samples = trace.samples().clone();
    for (int i = 0; i < samples.length; i++) {
      samples[i] *= trace.header().component().endsWith("z") ? -1 : 1;
    }
    return new Trace(trace.header(), samples);
  }
}
