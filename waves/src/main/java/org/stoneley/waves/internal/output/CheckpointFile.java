package org.stoneley.waves.internal.output;

import java.nio.file.Path;
import java.util.SequencedMap;

/** A checkpoint. */
public interface CheckpointFile {
  static boolean isCheckpoint(Path file) {
    return false;
  }

  static SequencedMap<String, String> describe(Path file) {
    throw new UnsupportedOperationException("Checkpoints are not written yet.");
  }
}
