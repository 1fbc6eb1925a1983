package org.stoneley.compute.internal.cpu;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.stoneley.compute.internal.cpu.code.Codelet;
import org.stoneley.compute.internal.cpu.code.LineMoves;
import org.stoneley.compute.internal.cpu.code.Warmup;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.Numbering;

/**
 * Moves values between a mesh's points and a batch of elements by vector shuffles ({@link
 * LineMoves}), which is faster than one by one. A batch's gather or scatter gets them only where
 * its lanes find their points in few enough vectors for that to pay.
 */
final class Shuffles {
  /** A move costs about as much as copying this many values one by one. */
  private static final int MOVE_COST = 3;

  /** The nodes' worth of moves by which a batch may run ahead of that cost. */
  private static final int GRACE = 8;

  /** More patterns than this would not stay in the cache. */
  private static final int MOST_PATTERNS = 1 << 14;

  /** Offsets in bytes are ints. */
  private static final int MOST_POINTS = Integer.MAX_VALUE / Float.BYTES;

  /** For each lane in a mask, four bits that name its source. */
  private record Pattern(int mask, long sources) {}

  private final int lanes;
  private final boolean gathers;
  private final int firstBatch;
  private final Codelet code;

  /** The first move of each batch, and the end of the last. */
  private final int[] starts;

  private final BitSet gaps = new BitSet();
  private final long moves;
  private final long patterns;

  Shuffles(ElementKernel kernel, Numbering numbering, boolean gathers, int lanes, Pages pages) {
    this.lanes = lanes;
    this.gathers = gathers;
    code = gathers ? LineMoves.copier(lanes) : LineMoves.adder(lanes);
    firstBatch = kernel.colours().getFirst() / lanes;
    starts = new int[kernel.elements() / lanes + 1];
    Map<Pattern, Integer> known = new LinkedHashMap<>();
    List<int[]> plans = new ArrayList<>();
    for (int batch = 0; batch < starts.length - 1; batch++) {
      plans.add(plan(numbering, firstBatch + batch, known));
      starts[batch + 1] = starts[batch] + plans.getLast().length / LineMoves.WORDS;
    }
    MemorySegment table = pages.allocate(offset(plans.size()));
    for (int batch = 0; batch < plans.size(); batch++) {
      int[] plan = plans.get(batch);
      MemorySegment.copy(plan, 0, table, JAVA_INT, offset(batch), plan.length);
    }
    moves = table.address();
    patterns = spell(known, pages);
  }

  /** Whether a batch has moves. */
  boolean has(int batch) {
    return count(batch) > 0;
  }

  /** Whether a batch has nodes with no point, which its moves leave out. */
  boolean hasGaps(int batch) {
    return gaps.get(batch - firstBatch);
  }

  void run(int batch, long field, long scratch) {
    code.run(
        gathers ? field : scratch,
        gathers ? scratch : field,
        0,
        moves + offset(batch - firstBatch),
        patterns,
        count(batch),
        0);
  }

  void enlist(Warmup warmup) {
    if (starts[starts.length - 1] > 0) {
      warmup.add(code);
    }
  }

  private int count(int batch) {
    return starts[batch - firstBatch + 1] - starts[batch - firstBatch];
  }

  private long offset(int own) {
    return (long) starts[own] * LineMoves.WORDS * Integer.BYTES;
  }

  /** A batch's moves, or none. */
  private int[] plan(Numbering numbering, int batch, Map<Pattern, Integer> known) {
    int nodes = numbering.nodes();
    int most = nodes * lanes / MOVE_COST;
    int[] plan = new int[most * LineMoves.WORDS];
    Pattern[] used = new Pattern[most];
    int[] points = new int[lanes];
    int count = 0;
    for (int node = 0; node < nodes; node++) {
      for (int lane = 0; lane < lanes; lane++) {
        points[lane] = numbering.point(batch * lanes + lane, node);
        if (points[lane] == Numbering.NONE) {
          gaps.set(batch - firstBatch);
        } else if (points[lane] >= MOST_POINTS) {
          return new int[0];
        }
      }
      for (int lane = 0; lane < lanes; lane++) {
        if (points[lane] == Numbering.NONE) {
          continue;
        }
        // A batch that starts far over its budget is not worth planning to the end.
        if (count == most || count > (node + GRACE) * lanes / MOVE_COST) {
          return new int[0];
        }
        int line = points[lane] & -lanes;
        plan[count * LineMoves.WORDS + (gathers ? 0 : 1)] = line * Float.BYTES;
        plan[count * LineMoves.WORDS + (gathers ? 1 : 0)] = node * lanes * Float.BYTES;
        used[count++] = take(points, line);
      }
    }
    for (int move = 0; move < count; move++) {
      if (known.size() == MOST_PATTERNS && !known.containsKey(used[move])) {
        return new int[0];
      }
      plan[move * LineMoves.WORDS + 2] =
          known.computeIfAbsent(used[move], _ -> known.size()) * lanes * Float.BYTES;
    }
    return Arrays.copyOf(plan, count * LineMoves.WORDS);
  }

  /** Strikes out the points that lie in a line, and returns the pattern that moves them. */
  private Pattern take(int[] points, int line) {
    int mask = 0;
    long sources = 0;
    for (int lane = 0; lane < lanes; lane++) {
      if ((points[lane] & -lanes) == line) {
        int target = gathers ? lane : points[lane] - line;
        long source = gathers ? points[lane] - line : lane;
        mask |= 1 << target;
        sources |= source << (4 * target);
        points[lane] = Numbering.NONE;
      }
    }
    return new Pattern(mask, sources);
  }

  private long spell(Map<Pattern, Integer> known, Pages pages) {
    MemorySegment table = pages.allocate((long) known.size() * lanes * Float.BYTES);
    known.forEach((pattern, index) -> {
      for (int lane = 0; lane < lanes; lane++) {
        boolean moved = (pattern.mask >> lane & 1) == 1;
        int source = moved ? (int) (pattern.sources >> (4 * lane) & 15) : lanes + lane;
        table.setAtIndex(JAVA_FLOAT, (long) index * lanes + lane, (float) source);
      }
    });
    return table.address();
  }
}
