package org.stoneley.signal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Ranks;

class TraceSortTest {
  private static final String[] KEYS = {"FFID", "CHAN", "OFFSET", "REC_XD"};

  @TempDir Path dir;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 7})
  void agreesWithASerialSort(int size) {
    for (int seed = 0; seed < 6; seed++) {
      Random random = new Random(31L * seed + size);
      Path input = shuffled(dir.resolve(seed + ".segy"), random);
      List<String> names = new ArrayList<>(List.of(KEYS));
      Collections.shuffle(names, random);
      List<String> keys =
          names.stream()
              .limit(random.nextInt(1, 5))
              .map(name -> (random.nextBoolean() ? "-" : "") + name)
              .toList();
      Comparator<Sets.Plain> order =
          keys.stream()
              .map(key ->
                  Comparator.<Sets.Plain>comparingDouble(t ->
                      key.startsWith("-")
                          ? -t.headers().get(key.substring(1))
                          : t.headers().get(key)))
              .reduce(Comparator::thenComparing)
              .orElseThrow();
      Path output = dir.resolve(seed + (seed % 2 == 0 ? "-sorted.js" : "-sorted.su"));
      TraceSort sort = TraceSort.by(keys).memory(1024L << random.nextInt(10));
      Ranks.run(size, ranks -> sort.run(ranks, input, Destination.of(output)));
      assertThat(Sets.traces(output, KEYS))
          .as("seed %s by %s", seed, keys)
          .isEqualTo(Sets.traces(input, KEYS).stream().sorted(order).toList());
    }
    assertThat(dir.toFile().list()).noneMatch(name -> name.startsWith("."));
  }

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

  private Path shuffled(Path path, Random random) {
    Path plain =
        Sets.volume(
            dir.resolve(path.getFileName() + ".js"),
            random.nextInt(1, 40),
            random.nextInt(1, 30),
            random.nextInt(1, 9),
            at -> at[0] + 50 * at[1] + 5000 * at[2]);
    Path bare = dir.resolve("bare-" + path.getFileName());
    Sets.on(1, plain, data -> data.copy(Destination.of(bare)));
    int[] spans = random.ints(KEYS.length, 0, 12).map(bits -> 1 << bits).toArray();
    Sets.on(
        1,
        bare,
        data ->
            data.processFrames(
                Destination.of(path),
                frame -> {
                  for (int trace = 0; trace < frame.traces(); trace++) {
                    for (int k = 0; k < KEYS.length; k++) {
                      frame.setHeader(trace, KEYS[k], 3 * random.nextInt(spans[k]) - 5);
                    }
                  }
                }));
    return path;
  }
}
