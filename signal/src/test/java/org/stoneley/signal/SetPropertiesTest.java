package org.stoneley.signal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.base.Listener;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Mpi;
import org.stoneley.parallel.MultiArray;
import org.stoneley.parallel.Ranks;
import org.stoneley.parallel.Transpose;

/** Seeded properties of data sets. The same ones run on threads and on MPI. */
class SetPropertiesTest {
  private static final String[] KEYS = {"FFID", "CHAN", "OFFSET", "REC_XD"};

  @TempDir Path dir;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 7})
  void holdOnThreads(int size) {
    Ranks.run(size, ranks -> check(ranks, dir, 6));
    assertThat(dir.toFile().list()).noneMatch(name -> name.startsWith("."));
  }

  @ParameterizedTest
  @CsvSource({"OPEN_MPI, 3", "MPICH, 2"})
  void holdUnderMpi(Mpi mpi, int usual) throws Exception {
    int ranks = Integer.getInteger("ranks", usual);
    Mpi.Launch launch = mpi.run(ranks, SetPropertiesTest.class, dir);
    assertThat(launch.status()).as(launch.output()).isZero();
    assertThat(launch.output()).contains("passed on " + ranks + " ranks");
  }

  public static void main(String[] args) {
    Ranks.run(
        1,
        ranks -> {
          check(ranks, Path.of(args[0]), 3);
          System.out.println("passed on " + ranks.size() + " ranks");
        });
  }

  private static void check(Communicator ranks, Path dir, int seeds) {
    for (int seed = 0; seed < seeds; seed++) {
      Random random = new Random(31L * seed + ranks.size());
      int[] shape = {random.nextInt(1, 40), random.nextInt(1, 30), random.nextInt(1, 9)};
      Path set = dir.resolve(seed + ".js");
      Sets.write(ranks, set, shape[0], shape[1], shape[2], at -> value(at[0], at[1], at[2]));
      readExecuteWrite(ranks, set, shape, seed % 2 == 0 ? ".segy" : ".js");
      sort(ranks, shuffled(ranks, set, random), random, seed % 2 == 0 ? ".js" : ".su");
    }
  }

  private static float value(long sample, long trace, long frame) {
    return (float) (sample + 50 * trace + 5000 * frame);
  }

  /** Each frame is scaled by its number, and then summed with those before it. */
  private static void readExecuteWrite(Communicator ranks, Path set, int[] shape, String ending) {
    Path scaled = Path.of(set + "-scaled.js");
    Path summed = Path.of(set + "-summed" + ending);
    Sets.on(
        ranks,
        set,
        data ->
            data.processFrames(
                Destination.of(scaled),
                frame -> {
                  for (int trace = 0; trace < frame.traces(); trace++) {
                    for (int i = 0; i < shape[0]; i++) {
                      frame.samples(trace)[i] *= frame.index() + 1;
                    }
                  }
                }));
    Sets.on(
        ranks,
        scaled,
        data ->
            data.processVolumes(
                Destination.of(summed),
                volume -> {
                  volume.transpose(Transpose.T312);
                  MultiArray own = volume.local();
                  own.forEach(at -> {
                    if (at[0] > 0) {
                      own.setDouble(own.getDouble(at) + own.getDouble(at[0] - 1, at[1], at[2]), at);
                    }
                  });
                  volume.transpose(Transpose.T231);
                }));
    List<Sets.Plain> expected = new ArrayList<>();
    float[][] sums = new float[shape[1]][shape[0]];
    for (int frame = 0; frame < shape[2]; frame++) {
      for (int trace = 0; trace < shape[1]; trace++) {
        float[] sum = sums[trace];
        for (int i = 0; i < sum.length; i++) {
          sum[i] += (frame + 1) * value(i, trace, frame);
        }
        expected.add(
            new Sets.Plain(
                Map.of("inline", 7.0 + frame, "crossline", 100.0 + 2 * trace),
                IntStream.range(0, sum.length).mapToObj(i -> sum[i]).toList()));
      }
    }
    assertThat(Sets.traces(summed, "inline", "crossline")).as("%s", summed).isEqualTo(expected);
  }

  private static void sort(Communicator ranks, Path input, Random random, String ending) {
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
    Path output = Path.of(input + "-sorted" + ending);
    TraceSort sort = TraceSort.by(keys).memory(1024L << random.nextInt(10));
    Destination to = Destination.of(output).listener(Listener.SILENT);
    List<Sets.Plain> firstKeys = Sets.traces(input, names.getFirst());
    if (firstKeys.size() > 1
        && firstKeys.stream().map(Sets.Plain::headers).distinct().count() == 1) {
      assertThatThrownBy(() -> sort.run(ranks, input, to)).hasMessageContaining("cannot order");
      return;
    }
    sort.run(ranks, input, to);
    assertThat(Sets.traces(output, KEYS))
        .as("%s by %s", input, keys)
        .isEqualTo(Sets.traces(input, KEYS).stream().sorted(order).toList());
  }

  private static Path shuffled(Communicator ranks, Path set, Random random) {
    Path bare = Path.of(set + "-bare.segy");
    Path path = Path.of(set + "-shuffled.segy");
    Sets.on(ranks, set, data -> data.copy(Destination.of(bare)));
    int[] spans = random.ints(KEYS.length, 0, 12).map(bits -> 1 << bits).toArray();
    long seed = random.nextLong();
    Sets.on(
        ranks,
        bare,
        data ->
            data.processFrames(
                Destination.of(path),
                frame -> {
                  // Ranks get different frames, and the shared generator must stay in step.
                  Random own = new Random(seed + 7919L * frame.index());
                  for (int trace = 0; trace < frame.traces(); trace++) {
                    for (int k = 0; k < KEYS.length; k++) {
                      frame.setHeader(trace, KEYS[k], 3 * own.nextInt(spans[k]) - 5);
                    }
                  }
                }));
    return path;
  }
}
