package org.stoneley.compute.internal.gpu.source;

import static org.stoneley.compute.internal.gpu.source.KernelText.line;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.ElementKernel.Link;
import org.stoneley.compute.internal.kernel.Numbering;

/**
 * Prints the second half of an element kernel whose elements all ran at once, and left their
 * results in a workspace. A thread takes one point of the mesh, and adds the results for it in the
 * order of the colours. So the bits are those of a launch for each colour.
 */
final class AssemblyPrinter {
  private static final int THREADS = 128;

  private AssemblyPrinter() {}

  /** The workspace holds, for each element and node, a value for each scatter. */
  static KernelSource print(ElementKernel kernel, KernelSource.Workspace results) {
    List<Link> links = kernel.scatters();
    Numbering numbering = links.getFirst().numbering();
    int from = kernel.colours().getFirst() * numbering.nodes();
    int[] pointOf =
        Arrays.copyOfRange(
            numbering.points(), from, kernel.colours().getLast() * numbering.nodes());

    // A counting sort of the nodes by their points, which keeps the order of the elements.
    int[] next = new int[Arrays.stream(pointOf).max().orElse(0) + 2];
    for (int point : pointOf) {
      next[point + 1] += point == Numbering.NONE ? 0 : 1;
    }
    int[] points =
        IntStream.range(0, next.length - 1).filter(point -> next[point + 1] > 0).toArray();
    Arrays.parallelPrefix(next, Integer::sum);
    int[] nodes = new int[next[next.length - 1]];
    int[] starts = new int[points.length + 1];
    Arrays.setAll(starts, n -> n < points.length ? next[points[n]] : nodes.length);
    for (int node = 0; node < pointOf.length; node++) {
      if (pointOf[node] != Numbering.NONE) {
        nodes[next[pointOf[node]]++] = node;
      }
    }

    Parameters parameters = new Parameters().add("count", points.length).add("points", points);
    parameters.add("starts", starts).add("nodes", nodes).add("results", results);
    StringBuilder loads = new StringBuilder();
    StringBuilder sums = new StringBuilder();
    StringBuilder stores = new StringBuilder();
    for (int l = 0; l < links.size(); l++) {
      parameters.output(links.get(l).field());
      String point = ElementPrinter.point(links.get(l), "p", parameters);
      line(loads, "float sum", l, " = ", point, ";");
      line(
          sums, "  sum", l, " = ", Parameters.flush("sum" + l + " + results[at + " + l + "]"), ";");
      line(stores, point, " = sum", l, ";");
    }
    String body =
        """
        const int n = BLOCK * %s + THREAD;
        if (n >= count) return;
        const int p = points[n];
        %sfor (int term = starts[n], end = starts[n + 1]; term < end; term++) {
          const i64 at = (i64) nodes[term] * %s;
        %s}
        %s\
        """
            .formatted(THREADS, loads, links.size(), sums, stores);
    return parameters.source(body, Math.max(1, Math.ceilDiv(points.length, THREADS)), THREADS);
  }
}
