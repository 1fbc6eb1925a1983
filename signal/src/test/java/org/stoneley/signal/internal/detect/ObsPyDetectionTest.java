package org.stoneley.signal.internal.detect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.formats.Outside;
import org.stoneley.formats.internal.bulletin.Times;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.tracefile.TraceFormat;

class ObsPyDetectionTest {
  @TempDir Path folder;

  /** The threshold is low enough for dozens of peaks of noise, over three tasks. */
  @Test
  void wellSampledDataGiveObsPysPeaks() throws IOException, InterruptedException {
    Random random = new Random(1);
    List<Trace> traces =
        IntStream.range(0, 3)
            .mapToObj(c -> Recordings.record("S" + c, 0, 100, 1000, _ -> random.nextGaussian()))
            .toList();
    Path file = folder.resolve("data.mseed");
    TraceFormat.MSEED.write(file, traces);
    Instant start = Recordings.ZERO.plusSeconds(500);
    List<String> theirs =
        Outside.python(
            """
            import sys, obspy
            from obspy.signal.cross_correlation import correlation_detector
            data = obspy.read(sys.argv[1])
            for trace in data:
                trace.data = trace.data.astype(float) - trace.data[0]
            data.filter("bandpass", freqmin=1, freqmax=5)
            start = obspy.UTCDateTime(sys.argv[2])
            for hit in correlation_detector(data, data.slice(start, start + 4), 0.28, 4.01)[0]:
                print(hit["time"], hit["similarity"])
            """,
            file,
            start);
    BandPass band = new BandPass(1, 5);
    Template template = Template.cut("t", file, traces, start, 4, band, _ -> {});
    assertThat(theirs).hasSizeGreaterThan(24);
    assertAgree(Recordings.find(template, band, 0.28, List.of(file)), theirs, 1e-6, 1e-4);
  }

  /**
   * Four stations at 50 and 100 Hz, on three grids. ObsPy needs one rate, and aligns to the nearest
   * sample, so it is given the filtered traces at 1000 Hz.
   */
  @Test
  void aRealNetworkGivesWhatObsPyFindsAtTenTimesItsRate() throws IOException, InterruptedException {
    Path data = Outside.data("unterhaching");
    Path file = data.resolve("A_raw.mseed");
    List<String> theirs =
        Outside.python(
            """
            import sys, obspy
            from obspy.signal.cross_correlation import correlation_detector
            data, template = (obspy.read(name) for name in sys.argv[1:])
            for trace in data + template:
                trace.data = trace.data.astype(float) - trace.data[0]
                trace.filter("bandpass", freqmin=5, freqmax=20)
                trace.interpolate(1000, method="lanczos", a=20)
            for hit in correlation_detector(data, template, 0.3, 3.6)[0]:
                print(hit["time"], hit["similarity"])
            """,
            data.resolve("raw.mseed"),
            file);
    BandPass band = new BandPass(5, 20);
    Template template = Recordings.template("A", TraceFormat.readAny(file), band);
    assertThat(theirs).hasSize(4);
    assertAgree(
        Recordings.find(template, band, 0.3, List.of(data.resolve("raw.mseed"))),
        theirs,
        0.001,
        0.005);
  }

  private static void assertAgree(
      List<TemplateSearch.Hit> ours, List<String> theirs, double seconds, double coefficient) {
    assertThat(ours).hasSameSizeAs(theirs);
    for (int k = 0; k < ours.size(); k++) {
      String[] words = theirs.get(k).split(" ", -1);
      assertThat(Times.seconds(Instant.parse(words[0]), ours.get(k).time()))
          .isCloseTo(0, within(seconds));
      assertThat(ours.get(k).correlation())
          .isCloseTo(Double.parseDouble(words[1]), within(coefficient));
    }
  }
}
