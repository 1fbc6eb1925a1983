package org.stoneley.formats.internal.dataset;

import java.nio.ByteBuffer;

/** A data set being written under a temporary name. Each rank opens its own, for its own traces. */
public interface TraceSink extends AutoCloseable {
  /** Writes the buffer's first records as the traces from {@code first} on. */
  void write(long first, int count, ByteBuffer records);

  /** Returns when all that this wrote is on the disk. */
  void sync();

  @Override
  void close();
}
