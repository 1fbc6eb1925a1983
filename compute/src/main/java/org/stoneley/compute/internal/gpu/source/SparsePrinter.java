package org.stoneley.compute.internal.gpu.source;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.kernel.ActiveRegion;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.compute.internal.kernel.Scatter;

/**
 * Generates the GPU source of scatter and gather kernels, for sources and receivers. They add in
 * the order that the kernel language sets.
 */
final class SparsePrinter {
  private static final int THREADS = 64;

  private static final String OWN_POINT =
      """
      const int point = BLOCK * 64 + THREAD;
      if (point >= points) return;
      """;

  private static final String OWN_PLACE =
      "const int x = places[3 * point], y = places[3 * point + 1], z = places[3 * point + 2];\n";

  /** One thread owns each point, so no addition needs to be atomic. */
  private static final String SCATTER =
      """
      float sum = target[offsets[point]];
      for (int term = starts[point]; term < starts[point + 1]; term++) {
        sum = FMA(weights[term], signals[origin + step * stride + columns[term]], sum);
        sum = FLUSHED;
      }
      target[offsets[point]] = sum;
      """
          .replace("FLUSHED", Parameters.flush("sum"));

  /** One block sums each patch, eight by eight of its lines along y at a time. */
  private static final String GATHER =
      """
      SHARED float lines[8][8];
      SHARED float columns[8];
      const int tx = THREAD % 8, tz = THREAD / 8;
      const int wx = starts[3 * BLOCK], wy = starts[3 * BLOCK + 1], wz = starts[3 * BLOCK + 2];
      const int nx = wy - wx, ny = wz - wy, nz = starts[3 * BLOCK + 3] - wz;
      float sum = 0.0f;
      for (int i = 0; i < nx; i += 8) {
        float column = 0.0f;
        for (int k = 0; k < nz; k += 8) {
          float line = 0.0f;
          if (i + tx < nx && k + tz < nz) {
            const i64 first = corners[BLOCK] + i + tx + (k + tz) * zStride;
            for (int j = 0; j < ny; j++) {
              line = FMA(source[first + j * yStride], weights[wy + j], line);
            }
          }
          lines[tz][tx] = line;
          BARRIER;
          if (tz == 0) {
            for (int n = 0; n < min(8, nz - k); n++) {
              column = FMA(lines[n][tx], weights[wz + k + n], column);
            }
            columns[tx] = column;
          }
          BARRIER;
        }
        if (THREAD == 0) {
          for (int n = 0; n < min(8, nx - i); n++) {
            sum = FMA(columns[n], weights[wx + i + n], sum);
          }
        }
      }
      if (THREAD == 0) {
        samples[channels[BLOCK] + step % rows * stride] = sum;
      }
      """;

  private SparsePrinter() {}

  static KernelSource print(Scatter scatter, @Nullable ActiveRegion region) {
    Strides target = Strides.of(scatter.target().shape());
    Strides signals = Strides.of(scatter.signals().shape());
    Map<Long, List<Scatter.Term>> points = new TreeMap<>();
    for (Scatter.Term term : scatter.terms()) {
      points
          .computeIfAbsent(target.offset(term.x(), term.y(), term.z()), _ -> new ArrayList<>())
          .add(term);
    }
    List<Scatter.Term> terms = points.values().stream().flatMap(List::stream).toList();
    float[] weights = new float[terms.size()];
    for (int i = 0; i < weights.length; i++) {
      weights[i] = terms.get(i).weight();
    }
    Parameters parameters = Parameters.stepped();
    String body = SCATTER;
    if (region != null) {
      parameters.add(
          "places",
          points.values().stream()
              .map(List::getFirst)
              .flatMapToInt(term -> IntStream.of(term.x(), term.y(), term.z()))
              .toArray());
      body =
          RegionPrinter.row(region, parameters) + OWN_PLACE + RegionPrinter.ifActive(false, body);
    }
    return parameters
        .output("target", scatter.target())
        .add("signals", scatter.signals())
        .add("origin", signals.origin())
        .add("stride", signals.y())
        .add("points", points.size())
        .add("offsets", points.keySet().stream().mapToLong(Long::longValue).toArray())
        .add("starts", starts(points.values().stream().mapToInt(List::size)))
        .add("columns", terms.stream().mapToInt(term -> term.signal() * signals.x()).toArray())
        .add("weights", weights)
        .source(OWN_POINT + body, Math.ceilDiv(points.size(), THREADS), THREADS);
  }

  static KernelSource print(Gather gather) {
    Strides source = Strides.of(gather.source().shape());
    Strides samples = Strides.of(gather.samples().shape());
    List<Gather.Patch> patches = gather.patches();
    List<float[]> taps =
        patches.stream()
            .flatMap(p -> Stream.of(p.x(), p.y(), p.z()))
            .map(Gather.Taps::weights)
            .toList();
    int[] starts = starts(taps.stream().mapToInt(weights -> weights.length));
    float[] weights = new float[starts[taps.size()]];
    for (int i = 0; i < taps.size(); i++) {
      System.arraycopy(taps.get(i), 0, weights, starts[i], taps.get(i).length);
    }
    return Parameters.stepped()
        .output("samples", gather.samples())
        .add("rows", gather.samples().shape().box().y1())
        .add("stride", samples.y())
        .add(
            "channels",
            patches.stream().mapToLong(p -> samples.offset(p.channel(), 0, 0)).toArray())
        .add("source", gather.source())
        .add("yStride", source.y())
        .add("zStride", source.z())
        .add(
            "corners",
            patches.stream()
                .mapToLong(p -> source.offset(p.x().first(), p.y().first(), p.z().first()))
                .toArray())
        .add("starts", starts)
        .add("weights", weights)
        .source(GATHER, patches.size(), THREADS);
  }

  /** Where each of some runs starts, and where the last ends. */
  private static int[] starts(IntStream lengths) {
    int[] starts = IntStream.concat(IntStream.of(0), lengths).toArray();
    Arrays.parallelPrefix(starts, Math::addExact);
    return starts;
  }
}
