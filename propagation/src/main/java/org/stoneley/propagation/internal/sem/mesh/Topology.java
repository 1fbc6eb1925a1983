package org.stoneley.propagation.internal.sem.mesh;

import java.util.Arrays;

/**
 * The connectivity of a hexahedral mesh: which elements share which nodes, found from their
 * vertices alone.
 *
 * <p>An element has 27 sites: 8 corners, 12 edges, 6 faces and its inside. Site {@code a + 3 b + 9
 * c} lies at the low end of an axis for 0, between the ends for 1 and at the high end for 2. A site
 * orders its nodes by its vertices' numbers, so all who share it agree. In 2D only the sites
 * between the ends of y have nodes.
 */
public final class Topology {
  public static final int SITES = 27;
  private static final int[] STEPS = {1, 3, 9};

  private final HexMesh mesh;
  private final int[] sites;

  /** The place of each site in one of its elements. */
  private final byte[] slots;

  /** For each site, the first and the last element that has it. */
  private final int[] first;

  private final int[] last;

  public Topology(HexMesh mesh) {
    this.mesh = mesh;
    sites = new int[Math.multiplyExact(SITES, mesh.elements())];
    int vertices = 0;
    for (int n = 0; n < 8 * mesh.elements(); n++) {
      vertices = Math.max(vertices, mesh.vertex(n / 8, n % 8) + 1);
    }
    // A site is known by its lowest vertex and the one across from that, in a list for each vertex.
    int[] heads = new int[vertices];
    Arrays.fill(heads, -1);
    int[] next = new int[8 * mesh.elements() + SITES];
    int[] across = new int[next.length];
    int count = 0;
    for (int element = 0; element < mesh.elements(); element++) {
      int[] corners = corners(element);
      for (int slot = 0; slot < SITES; slot++) {
        int origin = origin(corners, slot);
        int far = corners[origin ^ spanned(slot)];
        int site = heads[corners[origin]];
        while (site >= 0 && across[site] != far) {
          site = next[site];
        }
        if (site < 0) {
          if (count == next.length) {
            next = Arrays.copyOf(next, count + count / 4);
            across = Arrays.copyOf(across, next.length);
          }
          site = count++;
          next[site] = heads[corners[origin]];
          across[site] = far;
          heads[corners[origin]] = site;
        }
        sites[SITES * element + slot] = site;
      }
    }
    slots = new byte[count];
    first = new int[count];
    last = new int[count];
    Arrays.fill(first, -1);
    for (int n = 0; n < sites.length; n++) {
      slots[sites[n]] = (byte) (n % SITES);
      first[sites[n]] = first[sites[n]] < 0 ? n / SITES : first[sites[n]];
      last[sites[n]] = n / SITES;
    }
  }

  public HexMesh mesh() {
    return mesh;
  }

  /** The number of distinct sites. They are numbered as the elements first reach them. */
  public int sites() {
    return slots.length;
  }

  public int site(int element, int slot) {
    return sites[SITES * element + slot];
  }

  /** The number of nodes inside a site. */
  public int size(int site, GllBasis basis) {
    return nodesIn(slots[site], basis);
  }

  private static int nodesIn(int slot, GllBasis basis) {
    int size = 1;
    for (int axis = 0; axis < 3; axis++) {
      size *= slot / STEPS[axis] % 3 == 1 ? inner(basis, axis) : basis.varies(axis) ? 1 : 0;
    }
    return size;
  }

  /** The nodes between the ends of an axis. */
  private static int inner(GllBasis basis, int axis) {
    return basis.varies(axis) ? basis.degree() - 1 : 1;
  }

  /** The site in the middle of a face, numbered as by {@link GllBasis#face}. */
  private static int slotOf(int face) {
    return SITES / 2 + (2 * (face % 2) - 1) * STEPS[face / 2];
  }

  public static boolean liesOn(int slot, int face) {
    return slot / STEPS[face / 2] % 3 == 2 * (face % 2);
  }

  /** The element across a face, or -1. */
  public int neighbour(int element, int face) {
    int site = site(element, slotOf(face));
    return first[site] == last[site] ? -1 : first[site] == element ? last[site] : first[site];
  }

  /** Whether an element is a third one on a face. */
  boolean crowds(int element, int face) {
    int site = site(element, slotOf(face));
    return first[site] != element && last[site] != element;
  }

  /** The point of each node, given the first point of each site, or -1 for one that has none. */
  public int[] points(int element, GllBasis basis, int[] starts) {
    int[] corners = corners(element);
    int[] points = new int[basis.nodes()];
    int[] from = new int[3];
    int[] to = new int[3];
    int[] strides = new int[3];
    for (int slot = 0; slot < SITES; slot++) {
      if (!basis.varies(1) && (spanned(slot) & 2) == 0) {
        continue;
      }
      int origin = origin(corners, slot);
      int start = starts[site(element, slot)];
      int point = start;
      for (int axis = 0; axis < 3; axis++) {
        int place = slot / STEPS[axis] % 3;
        int inner = inner(basis, axis);
        from[axis] = place == 2 ? inner + 1 : basis.varies(axis) ? place : 0;
        to[axis] = place == 1 ? from[axis] + inner - 1 : from[axis];
        strides[axis] = place == 1 ? stride(corners, slot, origin, axis, basis) : 0;
        if ((origin >> axis & 1) == 1) {
          point += strides[axis] * (inner - 1);
          strides[axis] = -strides[axis];
        }
      }
      for (int k = from[2]; k <= to[2]; k++) {
        for (int j = from[1]; j <= to[1]; j++) {
          int row = point + (k - from[2]) * strides[2] + (j - from[1]) * strides[1];
          for (int i = from[0]; i <= to[0]; i++) {
            points[i + basis.size() * (j + basis.size(1) * k)] =
                start < 0 ? -1 : row + (i - from[0]) * strides[0];
          }
        }
      }
    }
    return points;
  }

  /** The axis that leads to the lower vertex runs faster. */
  private static int stride(int[] corners, int slot, int origin, int axis, GllBasis basis) {
    int stride = 1;
    for (int other = 0; other < 3; other++) {
      if ((spanned(slot) >> other & 1) == 1
          && corners[origin ^ (1 << other)] < corners[origin ^ (1 << axis)]) {
        stride *= inner(basis, other);
      }
    }
    return stride;
  }

  /** The vertex at each corner. */
  public int[] corners(int element) {
    int[] corners = new int[8];
    Arrays.setAll(corners, corner -> mesh.vertex(element, corner));
    return corners;
  }

  /** The axes that a site extends along, as bits. */
  private static int spanned(int slot) {
    return bits(slot, 1);
  }

  private static int bits(int slot, int place) {
    return (slot % 3 == place ? 1 : 0)
        | (slot / 3 % 3 == place ? 2 : 0)
        | (slot / 9 == place ? 4 : 0);
  }

  /** The corner of a site that has the lowest vertex. */
  private static int origin(int[] corners, int slot) {
    int fixed = bits(slot, 2);
    int spanned = spanned(slot);
    int best = fixed;
    for (int corner = fixed + 1; corner < 8; corner++) {
      if ((corner & ~spanned) == fixed && corners[corner] < corners[best]) {
        best = corner;
      }
    }
    return best;
  }
}
