package org.stoneley.parallel;

import java.lang.foreign.MemorySegment;
import org.stoneley.parallel.internal.storage.Cells;
import org.stoneley.parallel.internal.storage.Numbers;
import org.stoneley.parallel.internal.storage.References;
import org.stoneley.parallel.internal.storage.Transposer;

/**
 * Swaps an array's last two axes across ranks, in place. Both are padded to a multiple of the
 * ranks, which makes a square of equal tiles. Local transposes make each tile one run, pairs of
 * ranks trade theirs, and more local transposes join them.
 *
 * @param pieceBytes the most to send at once. It is the same on all ranks, and fits the scratch
 */
record TileExchange(
    Communicator ranks,
    Decomposition decomposition,
    Cells cells,
    Transposer transposer,
    long pieceBytes) {

  /** Turns [chunk, a, this rank's z] into [chunk, z, this rank's a]. */
  void swap(long chunk, long a, long z) {
    int p = ranks.size();
    long tileA = Math.ceilDiv(a, p);
    long tileZ = Math.ceilDiv(z, p);
    transposer.respace(0, tileZ, chunk * a, chunk * a, chunk * tileA * p);
    if (decomposition == Decomposition.BLOCK) {
      transposer.swap(chunk, tileA * p, tileZ, 1); // [z, a, to]
      trade(chunk * tileA * tileZ);
      transposer.swap(chunk * tileZ, tileA, p, 1); // [z, from, a]
    } else {
      transposer.swap(chunk, p, tileA * tileZ, 1); // [a, z, to]
      trade(chunk * tileA * tileZ);
      transposer.swap(chunk, tileA * tileZ, p, 1); // [from, a, z]
      transposer.swap(chunk * p, tileA, tileZ, 1); // [from, z, a]
    }
    transposer.respace(0, tileA, chunk * z, chunk * tileZ * p, chunk * z);
  }

  /** In round r, the ranks whose numbers add up to r are partners. */
  private void trade(long tile) {
    // Small enough to stay in the cache between its arrival and its copy.
    long piece = Math.max(1, pieceBytes / 8 / cells.kind().bytes);
    for (int round = 0; round < ranks.size(); round++) {
      int peer = Math.floorMod(round - ranks.rank(), ranks.size());
      for (long done = 0; done < tile && peer != ranks.rank(); done += piece) {
        tradeRun(peer, peer * tile + done, (int) Math.min(piece, tile - done));
      }
    }
  }

  private void tradeRun(int peer, long at, int count) {
    if (cells instanceof Numbers numbers) {
      MemorySegment arriving = ((Numbers) transposer.scratch()).slice(0, count);
      ranks.trade(numbers.slice(at, count), peer, arriving, peer);
      numbers.slice(at, count).copyFrom(arriving);
    } else {
      Object[] leaving = new Object[count];
      cells.copy(at, new References(leaving), 0, count);
      new References(ranks.tradeObjects(leaving, peer, peer)).copy(0, cells, at, count);
    }
  }
}
