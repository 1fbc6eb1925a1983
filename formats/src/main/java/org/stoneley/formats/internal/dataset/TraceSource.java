package org.stoneley.formats.internal.dataset;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Optional;

/** An open data set, read as records in any order. Each rank opens its own. */
public interface TraceSource extends AutoCloseable {
  Path path();

  Schema schema();

  long traces();

  /** The frames, if the format records them. */
  Optional<Framework> framework();

  /** Fills the buffer's first records. Without {@code samples}, just their headers. */
  void read(long first, int count, ByteBuffer records, boolean samples);

  @Override
  void close();
}
