package org.stoneley.waves.internal.sem.part;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Element;
import org.stoneley.parallel.MultiArray;
import org.stoneley.parallel.Reduction;
import org.stoneley.waves.internal.sem.physics.Batch;

/** The state over all ranks, in an order that does not depend on them. Copying it is collective. */
public final class Whole {
  private Whole() {}

  /** A field of points. Where the ranks sum it, only a point's owner is given its value. */
  public static Field of(Field local, Points points, boolean summed, Communicator ranks) {
    Box box = local.shape().box();
    return new View(
        local.name(),
        plane(points.runs((_, _, _) -> {}), 1),
        ranks,
        all -> {
          float[] own = read(local);
          points.runs((from, to, length) -> {
            if (points.owns(from)) {
              System.arraycopy(own, from, all, to, length);
            }
          });
        },
        all -> {
          float[] own = new float[Math.toIntExact(box.points())];
          points.runs((to, from, length) -> {
            if (!summed || points.owns(to)) {
              System.arraycopy(all, from, own, to, length);
            }
          });
          local.write(box, own);
        });
  }

  /** One of the memories of so many elements, of which some batches hold this rank's. */
  public static Field of(
      String name, int nodes, int count, List<Piece> pieces, int memory, Communicator ranks) {
    return new View(
        name,
        plane(nodes, count),
        ranks,
        all ->
            pieces.forEach(piece -> {
              float[] own = read(piece.batch.state().get(memory));
              for (int m = 0; m < piece.members.length; m++) {
                System.arraycopy(
                    own, piece.batch.place(m) * nodes, all, piece.members[m] * nodes, nodes);
              }
            }),
        all ->
            pieces.forEach(piece -> {
              Field local = piece.batch.state().get(memory);
              float[] own = new float[Math.toIntExact(local.shape().box().points())];
              for (int m = 0; m < piece.members.length; m++) {
                System.arraycopy(
                    all, piece.members[m] * nodes, own, piece.batch.place(m) * nodes, nodes);
              }
              local.write(local.shape().box(), own);
            }));
  }

  /** A batch, and the place of each of its members among those of all ranks. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Piece(Batch batch, int[] members) {}

  public static float[] read(Field field) {
    float[] values = new float[Math.toIntExact(field.shape().box().points())];
    field.read(field.shape().box(), values);
    return values;
  }

  /** Sums an array over the ranks, in place. */
  public static void sum(float[] values, Communicator ranks) {
    if (ranks.size() > 1) {
      ranks.reduce(
          MultiArray.wrap(MemorySegment.ofArray(values), Element.FLOAT, values.length),
          Reduction.SUM);
    }
  }

  private static Shape plane(int width, int rows) {
    return Shape.volume(Box.of(width, rows, 1), 0);
  }

  /**
   * One plane, which is read and written at once.
   *
   * @param collect puts the values that this rank owns among zeros
   * @param deal takes those that this rank needs
   */
  private record View(
      String name,
      Shape shape,
      Communicator ranks,
      Consumer<float[]> collect,
      Consumer<float[]> deal)
      implements Field {
    @Override
    public void read(Box part, float[] values) {
      requireAll(part);
      Arrays.fill(values, 0);
      collect.accept(values);
      sum(values, ranks);
    }

    @Override
    public void write(Box part, float[] values) {
      requireAll(part);
      ranks.broadcast(MemorySegment.ofArray(values), 0);
      deal.accept(values);
    }

    private void requireAll(Box part) {
      if (!part.equals(shape.box())) {
        throw new IllegalArgumentException(name + " is copied whole");
      }
    }
  }
}
