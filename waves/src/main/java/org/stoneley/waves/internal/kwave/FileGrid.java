package org.stoneley.waves.internal.kwave;

import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.formats.internal.kwave.KwaveFile;
import org.stoneley.propagation.internal.kspace.basis.GridPartition;

/**
 * The grid of a k-Wave input file, and how its two or three axes lie on the k-space solver's.
 * Points have one order in both.
 *
 * @param lengths Nx, Ny and Nz
 * @param axes the solver's axis for each of the file's
 */
record FileGrid(List<Integer> lengths, List<Axis> axes) {
  private static final int LONGEST = 1 << 16;
  private static final long LARGEST_PLANE = 1 << 26;

  /**
   * Reads the lengths.
   *
   * @param needsPlanes whether a 2D grid must stand upright, to give each rank some planes of z
   */
  static FileGrid of(KwaveFile file, boolean needsPlanes) {
    int nx = file.integer("Nx", 2, LONGEST);
    int ny = file.integer("Ny", 2, LONGEST);
    int nz = file.integer("Nz", 1, LONGEST);
    if ((long) nx * Math.max(ny, nz) > LARGEST_PLANE) {
      throw file.refusal(
          "Nx times Ny or Nz is over %s. Use a smaller grid.".formatted(LARGEST_PLANE));
    }
    return new FileGrid(
        List.of(nx, ny, nz),
        nz > 1 ? GridPartition.AXES : List.of(Axis.X, needsPlanes ? Axis.Z : Axis.Y));
  }

  /** The file's letter for an axis. */
  String letter(Axis axis) {
    int index = axes.indexOf(axis);
    return "xyz".substring(index, index + 1);
  }

  Box box() {
    return box(new int[3], lengths.stream().mapToInt(n -> n).toArray());
  }

  /** The box between some of the file's indices, from 0 and with the high ones left out. */
  Box box(int[] low, int[] high) {
    Box box = Box.of(1, 1, 1);
    for (int i = 0; i < axes.size(); i++) {
      box = box.with(axes.get(i), low[i], high[i]);
    }
    return box;
  }

  /** A box's low corner in HDF5's order. */
  long[] start(Box box) {
    return ordered(box::low, 0);
  }

  /** A box's lengths in HDF5's order. */
  long[] lengths(Box box) {
    return ordered(box::size, 1);
  }

  private long[] ordered(ToIntFunction<Axis> value, int unused) {
    return IntStream.of(2, 1, 0)
        .mapToLong(i -> i < axes.size() ? value.applyAsInt(axes.get(i)) : unused)
        .toArray();
  }

  /** A point for a message, counted from 1 as in MATLAB. */
  String place(int x, int y, int z) {
    Box point = new Box(x, x + 1, y, y + 1, z, z + 1);
    return axes.stream()
        .map(axis -> String.valueOf(point.high(axis)))
        .collect(Collectors.joining(", ", "point (", ")"));
  }
}
