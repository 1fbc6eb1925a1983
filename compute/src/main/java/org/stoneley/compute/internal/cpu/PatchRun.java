package org.stoneley.compute.internal.cpu;

import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.stoneley.compute.internal.kernel.Gather;

/**
 * Patches of a {@link Gather} that overlap along x and have the same weights along y and z, as
 * those of a streamer do. They share their sums over y and z, which leaves their bits as they are.
 * What each needs besides lies in flat arrays.
 *
 * @param first the first patch, which has the least x
 * @param width the points along x of all
 * @param offsets where each patch starts among those points
 * @param ends where its weights along x end among {@code weights}
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record PatchRun(
    Gather.Patch first, int width, int[] channels, int[] offsets, int[] ends, float[] weights) {
  /** Buffers compare by their contents. */
  private record Line(int y, FloatBuffer yWeights, int z, FloatBuffer zWeights) {}

  static List<PatchRun> of(List<Gather.Patch> patches) {
    Map<Line, List<Gather.Patch>> lines = new LinkedHashMap<>();
    for (Gather.Patch patch : patches) {
      Line line =
          new Line(
              patch.y().first(),
              FloatBuffer.wrap(patch.y().weights()),
              patch.z().first(),
              FloatBuffer.wrap(patch.z().weights()));
      lines.computeIfAbsent(line, _ -> new ArrayList<>()).add(patch);
    }
    List<PatchRun> runs = new ArrayList<>();
    for (List<Gather.Patch> line : lines.values()) {
      line.sort(Comparator.comparingInt(patch -> patch.x().first()));
      for (int from = 0, to = 0; from < line.size(); from = to) {
        int end = line.get(from).x().first();
        for (; to < line.size() && line.get(to).x().first() <= end; to++) {
          end = Math.max(end, line.get(to).box().x1());
        }
        runs.add(joined(line.subList(from, to)));
      }
    }
    return runs;
  }

  /** Takes patches of one line, in the order of x. */
  static PatchRun joined(List<Gather.Patch> patches) {
    int x0 = patches.getFirst().x().first();
    FloatBuffer weights =
        FloatBuffer.allocate(patches.stream().mapToInt(p -> p.x().weights().length).sum());
    int[] ends = new int[patches.size()];
    for (int n = 0; n < ends.length; n++) {
      ends[n] = weights.put(patches.get(n).x().weights()).position();
    }
    return new PatchRun(
        patches.getFirst(),
        patches.stream().mapToInt(patch -> patch.box().x1()).max().orElseThrow() - x0,
        patches.stream().mapToInt(Gather.Patch::channel).toArray(),
        patches.stream().mapToInt(patch -> patch.x().first() - x0).toArray(),
        ends,
        weights.array());
  }
}
