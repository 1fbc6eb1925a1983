package org.stoneley.formats.internal.tracefile;

import java.nio.file.Path;

/** Why a miniSEED record cannot be read, as the end of a sentence that starts "the record". */
final class BadRecord extends RuntimeException {
  private static final long serialVersionUID = 1;

  BadRecord(String problem) {
    super(problem, null, false, false);
  }

  DamagedRecord at(Path file, long offset) {
    return new DamagedRecord(file, offset, String.valueOf(getMessage()));
  }
}
