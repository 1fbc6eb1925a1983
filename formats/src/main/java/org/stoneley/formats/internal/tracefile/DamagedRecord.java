package org.stoneley.formats.internal.tracefile;

import java.nio.file.Path;
import org.stoneley.formats.BadInputException;

/**
 * A miniSEED record that cannot be read.
 *
 * @param problem the end of a sentence that starts "the record"
 */
public record DamagedRecord(Path file, long offset, String problem) {
  /** What a reader that needs every record does with one. */
  @SuppressWarnings("DoNotCallSuggester") // It is the callback of such a reader.
  public void refuse() {
    throw new BadInputException(
        "%s. Copy or export the file again%s."
            .formatted(this, offset == 0 ? "" : ", or keep only its first " + offset + " bytes"));
  }

  @Override
  public String toString() {
    return "%s, byte %s: the record %s".formatted(file, offset, problem);
  }
}
