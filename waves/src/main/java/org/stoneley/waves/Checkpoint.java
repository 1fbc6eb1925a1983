package org.stoneley.waves;

import java.nio.file.Path;
import java.util.SequencedMap;
import org.stoneley.formats.BadInputException;
import org.stoneley.waves.internal.output.CheckpointFile;

/**
 * Looks into the file that a run resumes from.
 *
 * <pre>{@code
 * System.out.println(Checkpoint.describe(Path.of("out/checkpoint.bin")));
 * }</pre>
 */
public final class Checkpoint {
  private Checkpoint() {}

  /** Whether the file starts as a checkpoint does, whatever its name. */
  public static boolean isCheckpoint(Path file) {
    return CheckpointFile.isCheckpoint(file);
  }

  /**
   * Verifies the whole file, and gives facts for people to read, by label. Their wording may
   * change.
   *
   * @throws BadInputException if it is damaged or from a later version
   */
  public static SequencedMap<String, String> describe(Path file) {
    return CheckpointFile.describe(file);
  }
}
