package org.stoneley.signal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.base.Listener;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.Seg2Writer;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Ranks;

class TraceSortTest {
  @TempDir Path dir;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "crossline|INLINE 7..9|CROSSLINE 100..108",
        "-inline,-xline|CROSSLINE 108..100|INLINE 9..7",
        "193,TRC_TYPE|TRACE 1..3|CROSSLINE 100..108"
      })
  void putsTheKeysOnTheAxes(String keys, String traces, String frames) {
    Path input = Sets.volume(dir.resolve("a.js"), 4, 5, 3, at -> at[1]);
    Ranks.run(
        2,
        ranks ->
            TraceSort.by(List.of(keys.split(",", -1)))
                .run(ranks, input, Destination.of(dir.resolve("b.js"))));
    assertThat(Sets.axes(dir.resolve("b.js"))).containsExactly(traces, frames);
  }

  @Test
  void namesTheHeadersWhenAKeyIsUnknown() {
    Path input = Sets.volume(dir.resolve("a.js"), 4, 5, 3, _ -> 0);
    assertThatThrownBy(() ->
            TraceSort.by(List.of("azimuth"))
                .run(Communicator.alone(), input, Destination.of(dir.resolve("b.js"))))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("azimuth", "XLINE_NO");
  }

  @Test
  void refusesAFirstKeyThatIsTheSameInAllTraces() {
    Path input = Seg2Writer.shot(dir.resolve("a.dat"), 1, 3, 4, 1);
    TraceSort sort = TraceSort.by(List.of("cdp", "offset"));
    assertThatThrownBy(() ->
            Ranks.run(3, ranks -> sort.run(ranks, input, Destination.of(dir.resolve("b.js")))))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("CDP is 0 in all 4 traces", "CHAN, OFFSET, REC_XD")
        .hasMessageNotContaining("FFID");
    assertThat(dir.toFile().list()).containsExactly("a.dat");
  }

  @Test
  void warnsOfALaterOneAndTakesAnyKeyForOneTrace() {
    List<String> warnings = new ArrayList<>();
    Destination to =
        Destination.of(dir.resolve("b.js"))
            .force(true)
            .listener(Listener.ofWarnings(warnings::add));
    Path input = Seg2Writer.shot(dir.resolve("a.dat"), 1, 3, 4, 1);
    Ranks.run(2, ranks -> TraceSort.by(List.of("-offset", "cdp")).run(ranks, input, to));
    assertThat(Sets.traces(dir.resolve("b.js")))
        .map(trace -> trace.samples().getFirst())
        .containsExactly(4f, 3f, 2f, 1f);
    TraceSort.by(List.of("cdp")).run(Communicator.alone(), Seg2Writer.shot(input, 1, 3, 1, 1), to);
    assertThat(Sets.traces(dir.resolve("b.js"))).hasSize(1);
    assertThat(warnings).singleElement().asString().contains("CDP is 0", "no effect");
  }

  @Test
  void refusesABadOutputBeforeReadingTheTraces() {
    Path input = Sets.volume(dir.resolve("a.js"), 70_000, 2, 1, _ -> 0);
    Path busy = dir.resolve("b.js");
    assertRefusedAtOnce(input, dir.resolve("b.segy"), "cannot hold 70000 samples");
    assertRefusedAtOnce(input, input.resolve("TraceMap/b.js"), "cannot be written");
    Sets.on(
        1,
        input,
        data ->
            data.processFrames(
                Destination.of(busy), _ -> assertRefusedAtOnce(input, busy, "Another job")));
    assertThat(dir.toFile().list()).containsExactlyInAnyOrder("a.js", "b.js");
  }

  private static void assertRefusedAtOnce(Path input, Path output, String cause) {
    List<Long> progress = new ArrayList<>();
    Destination to =
        Destination.of(output)
            .listener(
                new Listener() {
                  @Override
                  public void progress(String stage, long done, long total) {
                    progress.add(done);
                  }
                });
    assertThatThrownBy(
            () -> Ranks.run(2, ranks -> TraceSort.by(List.of("inline")).run(ranks, input, to)))
        .hasMessageContaining(cause);
    assertThat(progress).isEmpty();
  }
}
