package org.stoneley.signal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Decomposition;
import org.stoneley.parallel.DistributedArray;
import org.stoneley.parallel.Element;
import org.stoneley.parallel.MultiArray;
import org.stoneley.parallel.Ranks;

/** Small data sets for tests. */
final class Sets {
  private Sets() {}

  /** A trace as plain values, which compare by content. */
  record Plain(Map<String, Double> headers, List<Float> samples) {}

  static Path volume(
      Path path, int samples, int traces, int frames, ToDoubleFunction<long[]> value) {
    Ranks.run(2, ranks -> write(ranks, path, samples, traces, frames, value));
    return path;
  }

  /** Time 4 ms apart, crosslines from 100 by 2 and 10 m apart, and inlines from 7, 20 m apart. */
  static void write(
      Communicator ranks,
      Path path,
      int samples,
      int traces,
      int frames,
      ToDoubleFunction<long[]> value) {
    List<GridAxis> axes =
        List.of(
            GridAxis.of("TIME", samples).measured("milliseconds", 0, 4),
            GridAxis.of("CROSSLINE", traces).numbered(100, 2).measured("meters", 0, 10),
            GridAxis.of("INLINE", frames).numbered(7, 1).measured("meters", 0, 20));
    try (DistributedArray array =
        DistributedArray.of(
            ranks, Element.FLOAT, Decomposition.CIRCULAR, samples, traces, frames)) {
      MultiArray own = array.local();
      array.forEach((global, at) -> own.setDouble(value.applyAsDouble(global), at));
      DataSet.write(array, axes, Destination.of(path).extentBytes(8L * samples * traces));
    }
  }

  static void on(int size, Path path, Consumer<DataSet> job) {
    Ranks.run(size, ranks -> on(ranks, path, job));
  }

  static void on(Communicator ranks, Path path, Consumer<DataSet> job) {
    try (DataSet data = DataSet.open(ranks, path)) {
      job.accept(data);
    }
  }

  static List<Plain> traces(Path path, String... headers) {
    List<Plain> all = new ArrayList<>();
    on(
        Communicator.alone(),
        path,
        data -> {
          for (int index = 0; index < data.frames(); index++) {
            Frame frame = data.frame(index);
            for (int t = 0; t < frame.traces(); t++) {
              int trace = t;
              float[] samples = frame.samples(trace);
              all.add(
                  new Plain(
                      Stream.of(headers)
                          .collect(
                              Collectors.toMap(name -> name, name -> frame.header(trace, name))),
                      IntStream.range(0, samples.length).mapToObj(i -> samples[i]).toList()));
            }
          }
        });
    return all;
  }

  static List<String> axes(Path path) {
    try (DataSet data = DataSet.open(Communicator.alone(), path)) {
      return data.axes().stream()
          .skip(1)
          .map(a -> a.name() + " " + a.number(0) + ".." + a.number(a.length() - 1))
          .toList();
    }
  }
}
