package org.stoneley.compute.internal.kernel;

import java.util.List;
import org.stoneley.compute.internal.kernel.ElementArray.Scratch;

/**
 * Works on each element of a mesh in turn: gathers values from its points, runs phases over its
 * nodes, and adds the results to its points. Every store and every addition is flushed.
 *
 * @param colours where each run of elements starts, and where the last ends. Each bound is a
 *     multiple of {@link #GROUP}, and no two nodes in one run add to the same point
 */
public record ElementKernel(
    String name, List<Integer> colours, List<Link> gathers, List<Phase> phases, List<Link> scatters)
    implements Kernel {
  /** The most elements that a back end works on as one. */
  public static final int GROUP = 16;

  /**
   * Ties each slot of a scratch array to a point of a field whose shape is {@link Shape#points}.
   */
  public record Link(Field field, Numbering numbering, Scratch scratch) {}

  public ElementKernel {
    colours = List.copyOf(colours);
    gathers = List.copyOf(gathers);
    phases = List.copyOf(phases);
    scatters = List.copyOf(scatters);
  }

  public int elements() {
    return colours.getLast() - colours.getFirst();
  }
}
