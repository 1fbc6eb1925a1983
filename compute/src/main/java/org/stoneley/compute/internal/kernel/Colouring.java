package org.stoneley.compute.internal.kernel;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Elements in an order in which runs of them, the colours, share no point. A colour can then add to
 * its points all at once, with no atomics and in one order on every device (Komatitsch, Michéa and
 * Erlebacher 2009).
 */
public final class Colouring {
  private final List<Integer> bounds = new ArrayList<>(List.of(0));
  private final List<Integer> originals = new ArrayList<>();

  /** Each colour takes, in their order, all the remaining elements that it can. */
  public Colouring(Numbering mesh) {
    BitSet remaining = new BitSet();
    remaining.set(0, mesh.elements());
    while (!remaining.isEmpty()) {
      BitSet taken = new BitSet();
      for (int e = remaining.nextSetBit(0); e >= 0; e = remaining.nextSetBit(e + 1)) {
        if (claim(mesh, e, taken)) {
          originals.add(e);
          remaining.clear(e);
        }
      }
      while (originals.size() % ElementKernel.GROUP != 0) {
        originals.add(Numbering.NONE);
      }
      bounds.add(originals.size());
    }
  }

  /** Where each colour starts in the new order, and where the last ends. */
  public List<Integer> bounds() {
    return List.copyOf(bounds);
  }

  /** The length of the new order, with the blanks that fill each colour to whole groups. */
  public int elements() {
    return originals.size();
  }

  /** The element at a place in the new order, or {@link Numbering#NONE} for a blank. */
  public int original(int place) {
    return originals.get(place);
  }

  /** A numbering of the original elements, in the new order. */
  public Numbering reordered(Numbering mesh) {
    int nodes = mesh.nodes();
    int[] points = new int[Math.multiplyExact(nodes, elements())];
    Arrays.fill(points, Numbering.NONE);
    for (int place = 0; place < elements(); place++) {
      if (original(place) != Numbering.NONE) {
        System.arraycopy(mesh.points(), original(place) * nodes, points, place * nodes, nodes);
      }
    }
    return new Numbering(nodes, points);
  }

  private static boolean claim(Numbering mesh, int element, BitSet taken) {
    for (int node = 0; node < mesh.nodes(); node++) {
      int point = mesh.point(element, node);
      if (point != Numbering.NONE && taken.get(point)) {
        return false;
      }
    }
    Arrays.stream(mesh.points(), element * mesh.nodes(), (element + 1) * mesh.nodes())
        .filter(point -> point != Numbering.NONE)
        .forEach(taken::set);
    return true;
  }
}
