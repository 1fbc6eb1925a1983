package org.stoneley.propagation.internal.kspace.basis;

import java.lang.foreign.MemorySegment;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.parallel.Communicator;

/**
 * The global view of a k-space field of which each rank holds a share. All ranks read and write it
 * at once, and the values come to rank 0 or from it.
 */
record KSpaceGlobalField(Field share, Shape shape, GridPartition cut, Communicator ranks)
    implements Field {
  private static final int TAG = 200;

  @Override
  public String name() {
    return share.name();
  }

  @Override
  public void read(Box part, float[] values) {
    copy(part, values, true);
  }

  @Override
  public void write(Box part, float[] values) {
    copy(part, values, false);
  }

  private void copy(Box part, float[] values, boolean reading) {
    if (ranks.size() == 1) {
      copyOwn(part, values, reading);
      return;
    }
    for (int rank = 0; rank < ranks.size(); rank++) {
      Box piece = part.overlap(cut.core(rank));
      if (piece.points() == 0 || (ranks.rank() != 0 && ranks.rank() != rank)) {
        continue;
      }
      float[] packed = new float[Math.toIntExact(piece.points())];
      boolean root = ranks.rank() == 0;
      boolean holder = ranks.rank() == rank;
      if (reading && holder) {
        copyOwn(piece, packed, true);
      } else if (!reading && root) {
        rows(part, values, piece, packed, false);
      }
      if (rank > 0 && reading == holder) {
        ranks.send(MemorySegment.ofArray(packed), root ? rank : 0, TAG);
      } else if (rank > 0) {
        ranks.receive(MemorySegment.ofArray(packed), root ? rank : 0, TAG);
      }
      if (reading && root) {
        rows(part, values, piece, packed, true);
      } else if (!reading && holder) {
        copyOwn(piece, packed, false);
      }
    }
  }

  private void copyOwn(Box piece, float[] values, boolean reading) {
    Box local = cut.toLocal(piece, ranks.rank());
    if (reading) {
      share.read(local, values);
    } else {
      share.write(local, values);
    }
  }

  private static void rows(Box part, float[] values, Box piece, float[] packed, boolean unpack) {
    int width = piece.size(Axis.X);
    int next = 0;
    for (int z = piece.z0(); z < piece.z1(); z++) {
      for (int y = piece.y0(); y < piece.y1(); y++, next += width) {
        int at =
            ((z - part.z0()) * part.size(Axis.Y) + y - part.y0()) * part.size(Axis.X)
                + piece.x0()
                - part.x0();
        System.arraycopy(
            unpack ? packed : values,
            unpack ? next : at,
            unpack ? values : packed,
            unpack ? at : next,
            width);
      }
    }
  }
}
