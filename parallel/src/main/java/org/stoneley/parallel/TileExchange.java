package org.stoneley.parallel;

import org.stoneley.parallel.internal.storage.FlatStorage;
import org.stoneley.parallel.internal.storage.PrimitiveStorage;
import org.stoneley.parallel.internal.storage.ReferenceStorage;
import org.stoneley.parallel.internal.storage.Transposer;

/**
 * Swaps an array's last two axes across ranks, in place. Both are padded to a multiple of the
 * ranks, which makes a square of equal tiles. Pairs of ranks trade their tiles where they lie, and
 * a local transpose then puts all in order.
 *
 * @param scratchBytes what the transposer was allowed, which is the same on all ranks
 */
record TileExchange(
    Communicator ranks,
    Decomposition decomposition,
    FlatStorage cells,
    Transposer transposer,
    long scratchBytes) {

  /** Turns [chunk, a, this rank's z] into [chunk, z, this rank's a]. */
  void swap(long chunk, long a, long z) {
    int p = ranks.size();
    long tileA = Math.ceilDiv(a, p);
    long tileZ = Math.ceilDiv(z, p);
    transposer.respace(0, tileZ, chunk * a, chunk * a, chunk * tileA * p);
    if (decomposition == Decomposition.BLOCK) {
      trade(chunk * tileA, tileZ); // [a, from, z]
      transposer.reverse(chunk, tileA, p, tileZ); // [z, from, a]
    } else {
      trade(chunk, tileA * tileZ); // [from, a, z]
      transposer.swap(chunk * p, tileA, tileZ, 1); // [from, z, a]
    }
    transposer.respace(0, tileA, chunk * z, chunk * tileZ * p, chunk * z);
  }

  /**
   * Each row has a run for each rank in turn, which that rank replaces with its own for this one.
   * In round r, the ranks whose numbers add up to r are partners.
   */
  private void trade(long run, long rows) {
    // Small enough that a piece, its two copies and its place stay in the second-level cache.
    long piece = Math.max(1, scratchBytes / 16 / cells.kind().bytes);
    for (int round = 0; round < ranks.size(); round++) {
      int peer = Math.floorMod(round - ranks.rank(), ranks.size());
      for (long done = 0; done < run * rows && peer != ranks.rank(); done += piece) {
        int count = (int) Math.min(piece, run * rows - done);
        move(true, peer, run, done, count);
        tradeScratch(peer, count);
        move(false, peer, run, done, count);
      }
    }
  }

  /**
   * Packs a piece of a peer's tile into the scratch, or unpacks the piece that follows it there.
   */
  private void move(boolean out, int peer, long run, long first, int count) {
    for (long done = 0; done < count; ) {
      long within = (first + done) % run;
      long at = ((first + done) / run * ranks.size() + peer) * run + within;
      long length = Math.min(run - within, count - done);
      if (out) {
        cells.copy(at, transposer.scratch(), done, length);
      } else {
        transposer.scratch().copy(count + done, cells, at, length);
      }
      done += length;
    }
  }

  private void tradeScratch(int peer, int count) {
    FlatStorage scratch = transposer.scratch();
    if (scratch instanceof PrimitiveStorage numbers) {
      ranks.trade(numbers.slice(0, count), peer, numbers.slice(count, count), peer);
    } else {
      Object[] leaving = new Object[count];
      scratch.copy(0, new ReferenceStorage(leaving), 0, count);
      new ReferenceStorage(ranks.tradeObjects(leaving, peer, peer)).copy(0, scratch, count, count);
    }
  }
}
