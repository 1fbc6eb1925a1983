package org.stoneley.propagation.internal.sem.part;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Interleaving;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.propagation.internal.sem.mesh.GllBasis;
import org.stoneley.propagation.internal.sem.mesh.HexMesh;
import org.stoneley.propagation.internal.sem.mesh.Topology;
import org.stoneley.propagation.internal.sem.physics.Batch;
import org.stoneley.propagation.internal.sem.physics.Coupling;

/**
 * One rank's numbering of the GLL points of the solid, or of the fluid. Points that are shared with
 * other ranks come first, and fill whole rows of a field.
 */
public final class Points {
  private static final int ROW = Shape.points(1).box().size(Axis.X);

  private interface Use {
    void by(int rank, int site);
  }

  private final MeshPartition partition;
  private final boolean fluid;
  private final Topology topology;
  private final GllBasis basis;

  /** The first point of each site, or -1 for a site that is not here. */
  private final int[] starts;

  private final Map<Integer, int[]> neighbours = new TreeMap<>();
  private final BitSet borrowed = new BitSet();
  private final int shared;
  private final @Nullable Interleaving interleaving;
  private int count;

  /** If they are interleaved, a point that is not shared gets its number in {@link #batch}. */
  public Points(MeshPartition partition, boolean fluid, int rank, boolean interleaved) {
    this.partition = partition;
    this.fluid = fluid;
    topology = partition.topology();
    basis = partition.discretization().basis();
    BitSet here = new BitSet();
    forUses((user, site) -> {
      if (user == rank) {
        here.set(site);
      }
    });
    Map<Integer, BitSet> common = new TreeMap<>();
    forUses((user, site) -> {
      if (user != rank && here.get(site)) {
        common.computeIfAbsent(user, _ -> new BitSet()).set(site);
      }
    });
    starts = new int[topology.sites()];
    Arrays.fill(starts, -1);
    BitSet seam = new BitSet();
    common.values().forEach(seam::or);
    seam.stream().forEach(this::number);
    shared = Math.ceilDiv(count, ROW) * ROW;
    count = shared;
    here.andNot(seam);
    here.stream().forEach(this::number);
    interleaving = interleaved ? new Interleaving(count, shared) : null;
    common.forEach((other, sites) -> {
      int[] points =
          sites.stream()
              .flatMap(
                  site -> IntStream.range(starts[site], starts[site] + topology.size(site, basis)))
              .toArray();
      neighbours.put(other, points);
      if (other < rank) {
        Arrays.stream(points).forEach(borrowed::set);
      }
    });
  }

  public int count() {
    return count;
  }

  /** The points from this one on are this rank's alone. */
  public int shared() {
    return shared;
  }

  /** The points in common with each other rank, in the order that it has them in too. */
  Map<Integer, int[]> neighbours() {
    return neighbours;
  }

  /** The lowest rank that has a point owns it. */
  boolean owns(int point) {
    return !borrowed.get(point);
  }

  /** Makes a batch of some elements. */
  Batch batch(String name, Backend backend, int[] elements) {
    Batch batch =
        new Batch(
            name,
            backend,
            elements.length,
            m -> topology.points(elements[m], basis, starts),
            m -> topology.corners(elements[m]));
    if (interleaving != null) {
      interleaving.apply(batch.numbering());
    }
    return batch;
  }

  /** The point of each node of an element. */
  public int[] of(int element) {
    int[] points = topology.points(element, basis, starts);
    Arrays.setAll(points, node -> placed(points[node]));
    return points;
  }

  int[] of(Coupling.Face face) {
    int[] points = of(face.element());
    return Arrays.stream(basis.face(face.face())).map(node -> points[node]).toArray();
  }

  /** Whether an element has a point that another rank has. */
  boolean isOuter(int element) {
    for (int slot = 0; slot < Topology.SITES; slot++) {
      if (starts[topology.site(element, slot)] < shared) {
        return true;
      }
    }
    return false;
  }

  /** Takes runs of points: where one starts here and where on a lone rank, and its length. */
  interface Run {
    void at(int local, int whole, int length);
  }

  /** Visits this rank's points, and returns how many all ranks have together. */
  int runs(Run run) {
    BitSet all = new BitSet();
    forUses((_, site) -> all.set(site));
    int whole = 0;
    for (int site = all.nextSetBit(0); site >= 0; site = all.nextSetBit(site + 1)) {
      for (int n = 0; starts[site] >= 0 && n < topology.size(site, basis); n++) {
        run.at(placed(starts[site] + n), whole + n, 1);
      }
      whole = Math.addExact(whole, topology.size(site, basis));
    }
    return whole;
  }

  /** Where a point lies in a field, given its number without interleaving. */
  public int placed(int point) {
    return interleaving == null ? point : interleaving.of(point);
  }

  private void number(int site) {
    starts[site] = count;
    count = Math.addExact(count, topology.size(site, basis));
  }

  private void forUses(Use use) {
    HexMesh mesh = topology.mesh();
    for (int element = 0; element < mesh.elements(); element++) {
      int slots = mesh.filling(element).isFluid() == fluid ? Topology.SITES : 0;
      for (int slot = 0; slot < slots; slot++) {
        use.by(partition.owner(element), topology.site(element, slot));
      }
    }
    for (Coupling.Face face : fluid ? partition.faces() : List.<Coupling.Face>of()) {
      for (int slot = 0; slot < Topology.SITES; slot++) {
        if (Topology.liesOn(slot, face.face())) {
          use.by(partition.owner(face.element()), topology.site(face.element(), slot));
        }
      }
    }
  }
}
