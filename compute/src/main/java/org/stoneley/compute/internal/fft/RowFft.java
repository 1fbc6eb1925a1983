package org.stoneley.compute.internal.fft;

import java.util.List;
import java.util.stream.Stream;
import org.stoneley.compute.internal.cpu.code.Codelet;

/**
 * Complex FFTs across a field's rows, done as the data move from the rows to working blocks, or
 * back. Each x has a SIMD lane, and each vector of them a block.
 *
 * <p>The first or last butterflies do the moving where they can. That saves a copy, and their legs
 * are so many streams that the processor fetches ahead along all at once.
 */
final class RowFft {
  private final Prefetcher prefetcher = new Prefetcher();
  private final Dft dft;
  private final int length;
  private final int row;
  private final int pitch;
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
    this.length = length;
    this.row = row;
    this.pitch = pitch;
    in = LayoutCodelets.first(space.lanes, dft.opening().radix());
    out = LayoutCodelets.last(space.lanes, dft.closing().radix());
    inCount = length / dft.opening().radix();
    outCount = length / dft.closing().radix();
    weights = dft.closing().weights();
    inTable = LayoutCodelets.table(space, row, pitch, inCount, j -> dft.slot(j) * space.point);
    outTable = LayoutCodelets.table(space, row, pitch, outCount, k -> k * space.point);
  }

  List<Codelet> codelets() {
    return Stream.concat(dft.codelets().stream(), Stream.of(in, out)).toList();
  }

  /** Leaves output k at point k of each block. The inputs' rows are a stride apart. */
  void fromRows(long rows, long stride, long blocks, int vectors) {
    in.run(rows, blocks, stride, inTable, 0, inCount, vectors);
    for (long block = 0; block < vectors; block++) {
      dft.runAfterOpening(blocks + block * pitch);
    }
  }

  /**
   * Takes blocks whose inputs are in their {@link Dft#slot slots}, and spoils them.
   *
   * @param cold whether to fetch the whole rows first
   */
  void toRows(long blocks, long rows, long stride, int vectors, boolean cold) {
    for (long block = 0; block < vectors; block++) {
      dft.runBeforeClosing(blocks + block * pitch);
    }
    if (cold) {
      // Stores wait for their lines a few at a time, and loads do not.
      prefetcher.fetch(rows, 2 * row, stride, length);
    }
    out.run(blocks, rows, stride, outTable, weights, outCount, vectors);
  }
}
