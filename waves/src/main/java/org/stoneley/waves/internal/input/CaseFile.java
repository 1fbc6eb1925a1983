package org.stoneley.waves.internal.input;

import java.nio.file.Path;
import java.util.List;
import java.util.SequencedMap;

/** A case as read. */
public interface CaseFile {
  static CaseFile read(Path file) {
    throw new UnsupportedOperationException("The case reader is not written yet.");
  }

  static CaseFile parse(String toml, String name, Path directory) {
    throw new UnsupportedOperationException("The case reader is not written yet.");
  }

  SequencedMap<String, String> describe();

  List<String> warnings();

  SolverOptions options();
}
