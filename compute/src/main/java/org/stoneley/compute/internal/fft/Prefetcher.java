package org.stoneley.compute.internal.fft;

import java.lang.foreign.ValueLayout;
import org.stoneley.compute.internal.cpu.code.Vectors;

/** Brings memory into the cache by reading a word of each line, since Java cannot prefetch. */
final class Prefetcher {
  private static final int LINE = 64;

  /** One stream alone gets half to two thirds of what memory can give a core. */
  private static final int STREAMS = 8;

  /** More would leave the second-level cache before it was used. */
  private static final int MOST_BYTES = 512 << 10;

  /** Keeps the compiler from dropping the reads. */
  @SuppressWarnings("unused")
  private int fetched;

  void fetch(long address, long bytes) {
    int part = (int) Math.min(bytes, MOST_BYTES) / (STREAMS * LINE) * LINE;
    fetch(address, part, part, STREAMS);
  }

  /** Fetches so many runs of bytes, which start a stride apart. */
  void fetch(long address, int bytes, long stride, int runs) {
    int sum = 0;
    for (int run = 0; run + STREAMS <= runs && run * bytes < MOST_BYTES; run += STREAMS) {
      for (int at = 0; at < bytes; at += LINE) {
        long line = address + run * stride + at;
        for (int stream = 0; stream < STREAMS; stream++, line += stride) {
          sum += Vectors.MEMORY.get(ValueLayout.JAVA_INT_UNALIGNED, line & Vectors.ADDRESS_BITS);
        }
      }
    }
    fetched = sum;
  }
}
