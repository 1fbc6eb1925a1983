package org.stoneley.propagation.internal.sem.part;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.parallel.Communicator;
import org.stoneley.propagation.internal.method.Fields;
import org.stoneley.propagation.internal.sem.physics.Batch;

/**
 * Shows the spectral-element fields of all ranks as whole ones, for checkpoints, in an order that
 * does not depend on the ranks. Copying it is collective.
 */
final class SemGlobalField {
  /** The most values in a plane, which is what every rank holds at once. */
  private static final int PLANE = 1 << 24;

  private SemGlobalField() {}

  /** A field of points. Where the ranks sum it, only a point's owner is given its value. */
  static Field of(Field local, Points points, boolean summed, Communicator ranks) {
    Runs runs =
        (reading, run) ->
            points.runs((own, whole, length) -> {
              if (points.owns(own) || !(reading || summed)) {
                run.at(own, whole, length);
              }
            });
    return new View(
        local.name(), planes(points.runs((_, _, _) -> {})), ranks, List.of(new Part(local, runs)));
  }

  /** One of the memories of so many elements, of which some batches hold this rank's. */
  static Field of(
      String name, int nodes, int count, List<Piece> pieces, int memory, Communicator ranks) {
    List<Part> parts = new ArrayList<>();
    for (Piece piece : pieces) {
      Runs runs =
          (_, run) -> {
            for (int m = 0; m < piece.members.length; m++) {
              run.at(piece.batch.place(m) * nodes, piece.members[m] * nodes, nodes);
            }
          };
      parts.add(new Part(piece.batch.state().get(memory), runs));
    }
    return new View(name, planes(nodes * count), ranks, parts);
  }

  /** A batch, and the place of each of its members among those of all ranks. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Piece(Batch batch, int[] members) {}

  private static Shape planes(int values) {
    int planes = Math.ceilDiv(values, PLANE);
    return Shape.volume(Box.of(Math.ceilDiv(values, planes), 1, planes), 0);
  }

  /**
   * The runs of a local field that a rank gives when the whole is read, or takes when it is
   * written.
   */
  private interface Runs {
    void visit(boolean reading, Points.Run run);
  }

  private record Part(Field local, Runs runs) {}

  /** It is copied a plane at a time. */
  private record View(String name, Shape shape, Communicator ranks, List<Part> parts)
      implements Field {
    @Override
    public void read(Box plane, float[] values) {
      Arrays.fill(values, 0);
      copy(plane, values, true);
      Fields.sum(values, values.length, ranks);
    }

    @Override
    public void write(Box plane, float[] values) {
      ranks.broadcast(MemorySegment.ofArray(values), 0);
      copy(plane, values, false);
    }

    private void copy(Box plane, float[] values, boolean reading) {
      if (!plane.equals(shape.box().with(Axis.Z, plane.z0(), plane.z0() + 1))) {
        throw new IllegalArgumentException(name + " is copied in whole planes");
      }
      int start = plane.z0() * plane.x1();
      for (Part part : parts) {
        float[] own = Fields.read(part.local);
        part.runs.visit(
            reading,
            (local, whole, length) -> {
              int from = Math.max(whole, start);
              int count = Math.min(whole + length, start + plane.x1()) - from;
              if (count > 0 && reading) {
                System.arraycopy(own, local + from - whole, values, from - start, count);
              } else if (count > 0) {
                System.arraycopy(values, from - start, own, local + from - whole, count);
              }
            });
        if (!reading) {
          part.local.write(part.local.shape().box(), own);
        }
      }
    }
  }
}
