package org.stoneley.compute.internal.fft;

import java.util.List;
import java.util.stream.Stream;
import org.stoneley.compute.internal.cpu.code.Codelet;
import org.stoneley.compute.internal.fft.Movers.Rows;

/**
 * Complex transforms on the way from a field's rows to blocks of points, or back. Each x has a
 * lane, and each vector of them a block.
 *
 * <p>The first or last butterflies do the moving where they can. That saves a copy, and their legs
 * are so many streams that the processor fetches ahead along all at once.
 */
final class RowFft {
  private final Dft dft;
  private final int pitch;

  /**
   * The passes that stay in the blocks are from 1 to this on the way in, and one less going out.
   */
  private final int passes;

  private final Codelet in;
  private final Codelet out;
  private final int inCount;
  private final int outCount;
  private final long inTable;
  private final long outTable;
  private final long weights;

  /** A plan for imaginary parts a row after the real ones, and for blocks a pitch apart. */
  RowFft(Dft dft, int length, Workspace space, int row, int pitch) {
    this.dft = dft;
    this.pitch = pitch;
    if (dft instanceof MixedRadix mixed && mixed.passes().size() > 1) {
      passes = mixed.passes().size();
      int radix = mixed.passes().getFirst().radix();
      MixedRadix.Pass last = mixed.passes().getLast();
      in = Movers.first(space.lanes, radix);
      out = Movers.last(space.lanes, last.radix());
      inCount = length / radix;
      outCount = last.span();
      inTable = Movers.table(space, row, pitch, inCount, j -> dft.slot(j) * space.point);
      weights = last.weights();
    } else {
      passes = 0;
      in = Movers.in(space.lanes, Rows.COMPLEX);
      out = Movers.out(space.lanes, Rows.COMPLEX);
      inCount = length;
      outCount = length;
      inTable = Movers.table(space, row, pitch, length, j -> dft.slot(j) * space.point);
      weights = 0;
    }
    outTable = Movers.table(space, row, pitch, outCount, k -> k * space.point);
  }

  List<Codelet> codelets() {
    return Stream.concat(dft.codelets().stream(), Stream.of(in, out)).toList();
  }

  /** Leaves output k at point k of each block. The inputs' rows are a stride apart. */
  void fromRows(long rows, long stride, long blocks, int vectors) {
    in.run(rows, blocks, stride, inTable, 0, inCount, vectors);
    transform(blocks, vectors, 1);
  }

  /** Takes blocks whose inputs are in their {@link Dft#slot slots}, and spoils them. */
  void toRows(long blocks, long rows, long stride, int vectors) {
    transform(blocks, vectors, 0);
    out.run(blocks, rows, stride, outTable, weights, outCount, vectors);
  }

  private void transform(long blocks, int vectors, int firstPass) {
    for (long block = blocks; block < blocks + (long) vectors * pitch; block += pitch) {
      if (passes == 0) {
        dft.run(block);
      } else {
        ((MixedRadix) dft).run(block, firstPass, firstPass + passes - 1);
      }
    }
  }
}
