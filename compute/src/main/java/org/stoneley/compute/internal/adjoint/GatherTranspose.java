package org.stoneley.compute.internal.adjoint;

import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Scatter;

/**
 * The transpose of a step's gathers, by which receivers become sources.
 *
 * <p>A scatter takes a term for each point of each patch. But patches that have the same weights
 * along y and z, as a streamer's do, overlap along x. Their samples are {@linkplain #signals
 * spread} along x beforehand, so that each point of such a line takes one term.
 */
public final class GatherTranspose {
  /** Buffers compare by their contents. */
  private record Line(int y, FloatBuffer yWeights, int z, FloatBuffer zWeights) {}

  /** A multiple of a channel that goes into a signal. */
  private record Share(int channel, int signal, float weight) {}

  private final List<Share> shares = new ArrayList<>();
  private final List<List<Scatter.Term>> terms = new ArrayList<>();
  private int signals;

  public GatherTranspose(List<Gather> gathers) {
    for (Gather gather : gathers) {
      Map<Line, List<Gather.Patch>> lines = new LinkedHashMap<>();
      for (Gather.Patch patch : gather.patches()) {
        Line line =
            new Line(
                patch.y().first(),
                FloatBuffer.wrap(patch.y().weights()),
                patch.z().first(),
                FloatBuffer.wrap(patch.z().weights()));
        lines.computeIfAbsent(line, _ -> new ArrayList<>()).add(patch);
      }
      terms.add(new ArrayList<>());
      lines.values().forEach(line -> addLine(line, gather.source().shape().box()));
    }
  }

  private void addLine(List<Gather.Patch> line, Box field) {
    long columns =
        line.stream()
            .flatMapToInt(patch -> IntStream.range(patch.box().x0(), patch.box().x1()))
            .distinct()
            .count();
    // Patches that hardly overlap would only need more signals.
    boolean spread =
        1.5 * columns < line.stream().mapToInt(patch -> patch.x().weights().length).sum();
    Map<Integer, Integer> byColumn = new HashMap<>();
    for (Gather.Patch patch : line) {
      float[] weights = patch.x().weights();
      if (!spread) {
        shares.add(new Share(patch.channel(), signals++, 1));
      }
      for (int i = 0; i < weights.length; i++) {
        int x = patch.x().first() + i;
        if (!spread) {
          addColumn(patch, x, signals - 1, weights[i], field);
          continue;
        }
        if (byColumn.putIfAbsent(x, signals) == null) {
          addColumn(patch, x, signals++, 1, field);
        }
        shares.add(new Share(patch.channel(), Objects.requireNonNull(byColumn.get(x)), weights[i]));
      }
    }
  }

  /** A patch may reach into the halo, which holds no unknowns. */
  private void addColumn(Gather.Patch patch, int x, int signal, float scale, Box field) {
    Box part = patch.box().with(Axis.X, x, x + 1).overlap(field);
    for (int z = part.z0(); part.points() > 0 && z < part.z1(); z++) {
      for (int y = part.y0(); y < part.y1(); y++) {
        float weight =
            scale
                * patch.y().weights()[y - patch.y().first()]
                * patch.z().weights()[z - patch.z().first()];
        if (weight != 0) {
          terms.getLast().add(new Scatter.Term(x, y, z, signal, weight));
        }
      }
    }
  }

  /** The columns of the table that the scatters read. */
  public int signalCount() {
    return signals;
  }

  /**
   * The transposes of these gathers, which have the patches of those that this was made from.
   *
   * @param table holds the {@link #signals}
   */
  public List<Kernel> scatters(List<Gather> gathers, UnaryOperator<Field> dual, Field table) {
    return IntStream.range(0, gathers.size())
        .<Kernel>mapToObj(
            n -> new Scatter(dual.apply(gathers.get(n).source()), table, terms.get(n)))
        .toList();
  }

  /** The series of each signal, from that of each channel. */
  public float[][] signals(float[][] channels) {
    float[][] series = new float[signals][channels[0].length];
    for (Share share : shares) {
      float[] from = channels[share.channel];
      float[] to = series[share.signal];
      float weight = share.weight;
      for (int n = 0; n < to.length; n++) {
        to[n] += weight * from[n];
      }
    }
    return series;
  }
}
