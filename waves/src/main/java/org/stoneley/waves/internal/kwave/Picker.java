package org.stoneley.waves.internal.kwave;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.compute.internal.kernel.HostField;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.propagation.internal.kspace.basis.FourierBasis;
import org.stoneley.propagation.internal.kspace.basis.StepSchedule;

/**
 * Brings a field's values at the points of a k-Wave sensor mask to rank 0. Every rank must make the
 * same calls.
 */
final class Picker {
  private static final int TAG = 201;

  /**
   * More points than this are copied with the rows around them, which takes no table on the device.
   */
  private static final int MOST_GATHERED = 4096;

  /** Reading a point alone on the host costs as much as copying so many with their rows. */
  private static final int COPIED_FOR_ONE = 200;

  private final FourierBasis basis;
  private final long[] points;

  /** This rank's places in the list, in the order of their points. */
  private final int[] own;

  private final List<int[]> places;

  /** Around this rank's points in each plane that has some. */
  private final Map<Integer, Box> bounds = new TreeMap<>();

  private final Map<Field, Runnable> gathers = new HashMap<>();
  private final boolean dense;
  private final float[] mine;
  private final float[] all;
  private final float[] spare;

  Picker(FourierBasis basis, long[] points) {
    this.basis = basis;
    this.points = points;
    Box grid = basis.grid();
    Box core = basis.own();
    own =
        IntStream.range(0, points.length)
            .filter(i -> core.contains(grid.point(points[i])))
            .mapToLong(i -> (long) grid.point(points[i]).z0() << 32 | i)
            .sorted()
            .mapToInt(key -> (int) key)
            .toArray();
    IntStream.of(own)
        .mapToObj(i -> grid.point(points[i]))
        .forEach(at -> bounds.merge(at.z0(), at, Box::hull));
    boolean root = basis.ranks().rank() == 0;
    places = new ArrayList<>(List.of(own));
    for (int rank = 1; rank < basis.ranks().size(); rank++) {
      if (root) {
        places.add(basis.ranks().receiveObject(int[].class, rank, TAG));
      } else if (rank == basis.ranks().rank()) {
        basis.ranks().sendObject(own, 0, TAG);
      }
    }
    mine = new float[own.length];
    all = new float[root ? points.length : 0];
    dense =
        bounds.values().stream().mapToLong(Box::points).sum() < (long) COPIED_FOR_ONE * own.length;
    int plane =
        dense || own.length > MOST_GATHERED
            ? (int) bounds.values().stream().mapToLong(Box::points).max().orElse(0)
            : 0;
    spare =
        new float
            [Math.max(
                plane, places.stream().skip(1).mapToInt(list -> list.length).max().orElse(0))];
  }

  /** The values in the list's order on rank 0, until the next call. Other ranks get none. */
  float[] pick(Field field) {
    if (own.length > MOST_GATHERED || (dense && field instanceof HostField)) {
      copy(field);
    } else if (field instanceof HostField) {
      readEach(field);
    } else if (own.length > 0) {
      gathers.computeIfAbsent(field, this::gather).run();
    }
    if (basis.ranks().rank() > 0) {
      basis.ranks().send(MemorySegment.ofArray(mine), 0, TAG);
      return all;
    }
    for (int rank = 0; rank < places.size(); rank++) {
      int[] place = places.get(rank);
      if (rank > 0) {
        basis
            .ranks()
            .receive(
                MemorySegment.ofArray(spare).asSlice(0, (long) Float.BYTES * place.length),
                rank,
                TAG);
      }
      float[] values = rank == 0 ? mine : spare;
      for (int i = 0; i < place.length; i++) {
        all[place[i]] = values[i];
      }
    }
    return all;
  }

  /** On the host this costs less than compiling a kernel would. */
  private void readEach(Field field) {
    float[] value = new float[1];
    for (int i = 0; i < own.length; i++) {
      field.read(basis.local(basis.grid().point(points[own[i]])), value);
      mine[i] = value[0];
    }
  }

  private Runnable gather(Field field) {
    Box row = Box.of(own.length, 1, 1);
    Field samples = basis.backend().allocate("samples", Shape.volume(row, 0));
    float[] one = {1};
    List<Gather.Patch> patches = new ArrayList<>();
    for (int i : own) {
      Box at = basis.local(basis.grid().point(points[i]));
      patches.add(
          new Gather.Patch(
              patches.size(),
              new Gather.Taps(at.x0(), one),
              new Gather.Taps(at.y0(), one),
              new Gather.Taps(at.z0(), one)));
    }
    IntConsumer program =
        new StepSchedule(basis.backend()).add(new Gather(field, samples, patches)).compile();
    return () -> {
      program.accept(0);
      samples.read(row, mine);
    };
  }

  private void copy(Field field) {
    long width = basis.grid().x1();
    long area = width * basis.grid().y1();
    int next = 0;
    for (Box box : bounds.values()) {
      field.read(basis.local(box), spare);
      long first = box.z0() * area;
      for (; next < own.length && points[own[next]] < first + area; next++) {
        long within = points[own[next]] - first;
        mine[next] =
            spare[
                (int) ((within / width - box.y0()) * box.size(Axis.X) + within % width - box.x0())];
      }
    }
  }
}
