package org.stoneley.compute.internal.fft;

import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.stoneley.compute.internal.cpu.code.Codelet;
import org.stoneley.compute.internal.fft.LayoutCodelets.Rows;

/**
 * Real transforms down the columns of a plane, one column in each lane, with the bits of {@link
 * RealFft}. Frequency k takes rows 2k and 2k + 1. Nothing checks the addresses, and each thread
 * needs its own.
 */
public final class ColumnFft {
  /** Columns are taken in panels that keep the reads of a row long, and stay in the cache. */
  private static final int PANEL_BYTES = 64 << 10;

  /** A move, with all that stays the same from panel to panel. */
  private record Move(Codelet code, long offset, long stride, long table, long weights, int count) {
    void run(long from, long to, int vectors) {
      code.run(from + offset, to, stride, table, weights, count, vectors);
    }
  }

  private final Prefetcher prefetcher = new Prefetcher();
  private final Workspace space;
  private final Dft dft;
  private final RowFft pairs;
  private final int row;
  private final int pitch;
  private final int panel;
  private final long blocks;
  private final boolean even;

  /** The moves into the blocks, then the one out. With an even length, pairs does the real side. */
  private final Move[] forward;

  private final Move[] backward;

  /** A plan for columns of this length, in rows of so many bytes. */
  public ColumnFft(int length, int row, int lanes) {
    this.row = row;
    even = Fft.checked(length) % 2 == 0;
    int n = even ? length / 2 : length;
    space = new Workspace(lanes);
    dft = Dft.of(n, space);
    int point = space.point;
    // The extra point takes what is not wanted, and keeps blocks from meeting in the cache.
    pitch = (n + 1) * point;
    panel = Math.clamp(PANEL_BYTES / (pitch - point), 1, 32);
    blocks = space.points(panel * (n + 1L));
    pairs = new RowFft(dft, n, space, row, pitch);
    IntUnaryOperator inOrder = j -> j * point;
    IntUnaryOperator permuted = j -> dft.slot(j) * point;
    IntUnaryOperator reversed = k -> dft.slot((n - k) % n) * point;
    if (even) {
      int count = n / 2 + 1;
      IntUnaryOperator rows = k -> 2 * k * row;
      forward =
          new Move[] {mirror(false, Rows.COMPLEX, 0, count, length, k -> k % n * point, rows)};
      backward =
          new Move[] {
            mirror(true, Rows.REAL, 0, 1, length, rows, k -> k == n ? n * point : 0),
            mirror(true, Rows.COMPLEX, 1, count - 1, length, rows, reversed)
          };
    } else {
      forward =
          new Move[] {
            move(true, Rows.REAL, 0, n, permuted), move(false, Rows.COMPLEX, 0, n / 2 + 1, inOrder)
          };
      // The real part of the positive frequencies, doubled, stands for the negative ones.
      backward =
          new Move[] {
            move(true, Rows.REAL, 0, 1, reversed),
            move(true, Rows.DOUBLED, 1, n / 2, k -> reversed.applyAsInt(k + 1)),
            move(false, Rows.REAL, 0, n, inOrder)
          };
    }
  }

  private Move move(boolean in, Rows rows, int first, int count, IntUnaryOperator offsets) {
    long stride = rows == Rows.REAL ? row : 2L * row;
    Codelet code =
        in ? LayoutCodelets.in(space.lanes, rows) : LayoutCodelets.out(space.lanes, rows);
    return new Move(
        code,
        first * stride,
        stride,
        LayoutCodelets.table(space, row, pitch, count, offsets),
        0,
        count);
  }

  private Move mirror(
      boolean in,
      Rows rows,
      int first,
      int count,
      int length,
      IntUnaryOperator from,
      IntUnaryOperator to) {
    IntUnaryOperator point = i -> i % 2 == 0 ? first + i / 4 : length / 2 - first - i / 4;
    long table =
        LayoutCodelets.table(
            space,
            row,
            pitch,
            4 * count,
            i -> (i % 4 < 2 ? from : to).applyAsInt(point.applyAsInt(i)));
    long weights = space.mirrorWeights(length, in, first);
    return new Move(LayoutCodelets.mirror(space.lanes, in, rows), 0, 0, table, weights, count);
  }

  public List<Codelet> codelets() {
    return Stream.concat(
            (even ? pairs.codelets() : dft.codelets()).stream(),
            Stream.of(forward, backward).flatMap(Stream::of).map(Move::code))
        .toList();
  }

  /** Fetches a plane for an inverse, which reads it from both ends and so defeats the processor. */
  public void fetch(long address, long bytes) {
    prefetcher.fetch(address, bytes);
  }

  /** Transforms the columns of so many vectors. The two addresses may be one. */
  public void run(long from, long to, int vectors, boolean inverse) {
    for (int done = 0; done < vectors; done += panel) {
      int count = Math.min(panel, vectors - done);
      long x = (long) done * space.lanes * Float.BYTES;
      if (!even) {
        odd(from + x, to + x, count, inverse);
      } else if (inverse) {
        for (Move in : backward) {
          in.run(from + x, blocks, count);
        }
        pairs.toRows(blocks, to + x, 2L * row, count, false);
      } else {
        pairs.fromRows(from + x, 2L * row, blocks, count);
        forward[0].run(blocks, to + x, count);
      }
    }
  }

  private void odd(long from, long to, int vectors, boolean inverse) {
    Move[] moves = inverse ? backward : forward;
    if (inverse) {
      space.clear(blocks, (long) vectors * pitch / space.point);
    }
    for (int i = 0; i < moves.length - 1; i++) {
      moves[i].run(from, blocks, vectors);
    }
    for (int block = 0; block < vectors; block++) {
      dft.run(blocks + (long) block * pitch);
    }
    moves[moves.length - 1].run(blocks, to, vectors);
  }
}
