package org.stoneley.propagation.internal.ranks;

import java.io.Serializable;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Function;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.parallel.Communicator;

/**
 * Copies parts of shared fields between the ranks that hold them and rank 0. All are collective.
 */
final class FieldTransfers {
  private static final int TAG = 2;

  /** The indices that a rank owns, and those that it holds. */
  private record Place(Box own, Box window) implements Serializable {}

  private final Communicator ranks;
  private final List<Place> places;

  FieldTransfers(Communicator ranks, RankRegion region) {
    this.ranks = ranks;
    places = ranks.gatherObjects(new Place(region.own(), region.window()));
  }

  /** Fills rank 0's values, from the ranks that own them. */
  void read(LocalField field, Box part, float[] values) {
    each(
        field,
        part,
        Place::own,
        (rank, box, piece) -> {
          if (rank == ranks.rank()) {
            field.local().read(box, piece);
          }
          pass(piece, rank, 0);
          if (ranks.rank() == 0) {
            rows(
                box,
                part,
                (inPiece, inWhole) ->
                    System.arraycopy(piece, inPiece, values, inWhole, box.size(Axis.X)));
          }
        });
  }

  /** Spreads rank 0's values to every rank that holds them, halos included. */
  void write(LocalField field, Box part, float[] values) {
    each(
        field,
        part,
        Place::window,
        (rank, box, piece) -> {
          if (ranks.rank() == 0) {
            rows(
                box,
                part,
                (inPiece, inWhole) ->
                    System.arraycopy(values, inWhole, piece, inPiece, box.size(Axis.X)));
          }
          pass(piece, 0, rank);
          if (rank == ranks.rank()) {
            field.local().write(box, piece);
          }
        });
  }

  /** Fills rank 0's table of samples, of which each rank records some channels. */
  void samples(Field samples, int[] channels, float[] values) {
    Box box = samples.shape().box();
    int width = box.size(Axis.X);
    int rows = box.size(Axis.Y);
    float[] table = ranks.rank() == 0 ? values : new float[width * rows];
    samples.read(box, table);
    if (ranks.rank() > 0) {
      float[] own = new float[channels.length * rows];
      for (int n = 0; n < own.length; n++) {
        own[n] = table[n % rows * width + channels[n / rows]];
      }
      ranks.sendObject(channels, 0, TAG);
      pass(own, ranks.rank(), 0);
    }
    for (int rank = 1; ranks.rank() == 0 && rank < ranks.size(); rank++) {
      int[] theirs = ranks.receiveObject(int[].class, rank, TAG);
      float[] own = new float[theirs.length * rows];
      pass(own, rank, 0);
      for (int n = 0; n < own.length; n++) {
        table[n % rows * width + theirs[n / rows]] = own[n];
      }
    }
  }

  private interface Piece {
    void move(int rank, Box box, float[] values);
  }

  private interface Row {
    void copy(int inPiece, int inWhole);
  }

  /** Visits this rank's piece, or on rank 0 every rank's. */
  private void each(LocalField field, Box part, Function<Place, Box> extent, Piece visit) {
    for (int rank = ranks.rank();
        rank < (ranks.rank() == 0 ? ranks.size() : ranks.rank() + 1);
        rank++) {
      Box box = extent.apply(places.get(rank));
      for (Axis axis : Axis.values()) {
        box = field.whole().varies().contains(axis) ? box : box.with(axis, 0, 1);
      }
      box = box.overlap(part);
      if (!Boxes.isEmpty(box)) {
        visit.move(rank, box, new float[Math.toIntExact(box.points())]);
      }
    }
  }

  private void pass(float[] values, int from, int to) {
    if (from != to && ranks.rank() == from) {
      ranks.send(MemorySegment.ofArray(values), to, TAG);
    } else if (from != to) {
      ranks.receive(MemorySegment.ofArray(values), from, TAG);
    }
  }

  private static void rows(Box piece, Box whole, Row row) {
    int at = 0;
    for (int z = piece.z0(); z < piece.z1(); z++) {
      for (int y = piece.y0(); y < piece.y1(); y++, at += piece.size(Axis.X)) {
        row.copy(
            at,
            ((z - whole.z0()) * whole.size(Axis.Y) + y - whole.y0()) * whole.size(Axis.X)
                + piece.x0()
                - whole.x0());
      }
    }
  }
}
