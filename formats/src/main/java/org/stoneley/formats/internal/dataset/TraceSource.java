package org.stoneley.formats.internal.dataset;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** An open data set, read as records in any order. Each rank opens its own. */
public interface TraceSource extends AutoCloseable {
  /** Its file or folder, or the first of several, for messages. */
  Path path();

  /** Every file or folder that it reads. */
  default List<Path> paths() {
    return List.of(path());
  }

  Schema schema();

  long traces();

  /** The frames, if the format records them. */
  Optional<Framework> framework();

  /** Fills the buffer's first records. Without {@code samples}, just their headers. */
  void read(long first, int count, ByteBuffer records, boolean samples);

  /** What reading has dropped, rounded or had to assume, in sentences. */
  default List<String> warnings() {
    return List.of();
  }

  /** Whether its headers came from SEG-Y's fields, and so go back to them exactly. */
  default boolean isSegy() {
    return false;
  }

  @Override
  void close();
}
