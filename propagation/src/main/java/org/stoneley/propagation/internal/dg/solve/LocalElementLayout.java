package org.stoneley.propagation.internal.dg.solve;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.propagation.internal.dg.mesh.TetMesh;
import org.stoneley.propagation.internal.mesh.Bisection;

/**
 * The order of one rank's elements in its blocks, and the places of their face values (traces) in
 * the field through which neighbours exchange them. It allocates no field.
 */
final class LocalElementLayout {
  /** The faces, as 4 e + f and rising, that pass between this rank and each other one. */
  record Border(Map<Integer, List<Integer>> sides) {
    List<Integer> all() {
      return sides.values().stream().flatMap(List::stream).toList();
    }

    /** The room that their traces take, in whole groups and rows. */
    long points(int faceSize) {
      return RowRuns.padded((long) ElementBlock.padded(all().size()) * faceSize);
    }
  }

  final List<ElementBlock> blocks = new ArrayList<>();

  /** By the level of the cell that shows the face. */
  final List<Border> sent = new ArrayList<>();

  final List<Border> received = new ArrayList<>();

  /** Where the traces that are received from each level start. */
  final List<Integer> firstGhosts = new ArrayList<>();

  private final DgDiscretization discretization;
  private final int[] blockOf;
  private final int[] rowOf;
  private final Map<Integer, Integer> ghosts = new HashMap<>();
  private int points;

  LocalElementLayout(DgDiscretization discretization, Set<Integer> tapped, int[] owners, int rank) {
    this.discretization = discretization;
    TetMesh mesh = discretization.mesh();
    for (int level = 0; level <= discretization.levels().last(); level++) {
      sent.add(new Border(new TreeMap<>()));
      received.add(new Border(new TreeMap<>()));
    }
    Map<ElementBlock.Kind, IntStream.Builder> members = new LinkedHashMap<>();
    for (int cell = 0; cell < mesh.cells(); cell++) {
      boolean rim = noteBorders(cell, owners, rank);
      if (owners[cell] == rank) {
        var kind =
            new ElementBlock.Kind(
                discretization.levels().of(cell), discretization.stretches(cell), rim);
        members.computeIfAbsent(kind, _ -> IntStream.builder()).add(cell);
      }
    }
    blockOf = new int[mesh.cells()];
    rowOf = new int[mesh.cells()];
    Arrays.fill(blockOf, -1);
    members.forEach((kind, cells) -> add(kind, cells.build().toArray(), tapped));
    for (Border border : received) {
      firstGhosts.add(points);
      for (int side : border.all()) {
        ghosts.put(side, points);
        points += discretization.basis().faceSize();
      }
      points =
          Math.toIntExact(firstGhosts.getLast() + border.points(discretization.basis().faceSize()));
    }
  }

  /** Ranks wait for each other at every tick, so each level is shared out by itself. */
  static int[] owners(DgDiscretization discretization, int ranks) {
    TetMesh mesh = discretization.mesh();
    int[] owners = new int[mesh.cells()];
    for (int n = 0; ranks > 1 && n <= discretization.levels().last(); n++) {
      int level = n;
      int[] cells =
          IntStream.range(0, owners.length)
              .filter(e -> discretization.levels().of(e) == level)
              .toArray();
      double[] centres = new double[3 * cells.length];
      Arrays.setAll(centres, i -> mesh.shape(cells[i / 3]).centre().get(i % 3));
      double[] weights =
          Arrays.stream(cells).mapToDouble(e -> 2 + discretization.stretches(e)).toArray();
      int[] parts = Bisection.parts(centres, weights, ranks);
      for (int i = 0; i < cells.length; i++) {
        owners[cells[i]] = parts[i];
      }
    }
    return owners;
  }

  /** The index of a cell's block, or -1 if another rank has it. */
  int block(int cell) {
    return blockOf[cell];
  }

  int row(int cell) {
    return rowOf[cell];
  }

  Shape traces() {
    return Shape.points(points);
  }

  /** The first point of the trace on face f of cell e, given 4 e + f. */
  int point(int side) {
    int block = blockOf[side / 4];
    return block < 0
        ? Objects.requireNonNull(ghosts.get(side))
        : blocks.get(block).firstPoint()
            + (4 * rowOf[side / 4] + side % 4) * discretization.basis().faceSize();
  }

  private boolean noteBorders(int cell, int[] owners, int rank) {
    boolean rim = false;
    for (int face = 0; face < 4; face++) {
      int other = discretization.mesh().across(cell, face) >> 2;
      if (other >= 0 && (owners[cell] == rank) != (owners[other] == rank)) {
        rim = true;
        boolean own = owners[cell] == rank;
        (own ? sent : received)
            .get(discretization.levels().of(cell))
            .sides
            .computeIfAbsent(owners[own ? other : cell], _ -> new ArrayList<>())
            .add(4 * cell + face);
      }
    }
    return rim;
  }

  private void add(ElementBlock.Kind kind, int[] members, Set<Integer> tapped) {
    int[] sorts =
        Arrays.stream(members).map(e -> tapped.contains(e) ? 0 : onSeam(e) ? 1 : 2).toArray();
    int[] cells = new int[members.length];
    int[] ends = new int[3];
    for (int sort = 0, row = 0; sort < 3; sort++) {
      for (int i = 0; i < members.length; i++) {
        if (sorts[i] == sort) {
          blockOf[members[i]] = blocks.size();
          rowOf[members[i]] = row;
          cells[row++] = members[i];
        }
      }
      ends[sort] = row;
    }
    ElementBlock block = new ElementBlock(kind, cells, ends[1], points);
    blocks.add(block);
    points =
        Math.toIntExact(points + RowRuns.padded((long) block.rows() * discretization.traceSize()));
  }

  private boolean onSeam(int cell) {
    for (int face = 0; face < 4; face++) {
      int other = discretization.mesh().across(cell, face) >> 2;
      if (other >= 0 && discretization.levels().of(other) < discretization.levels().of(cell)) {
        return true;
      }
    }
    return false;
  }
}
