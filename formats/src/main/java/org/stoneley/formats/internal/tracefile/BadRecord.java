package org.stoneley.formats.internal.tracefile;

/** Why a miniSEED record cannot be read, as the end of a sentence that starts "the record". */
final class BadRecord extends RuntimeException {
  private static final long serialVersionUID = 1;

  BadRecord(String problem) {
    super(problem, null, false, false);
  }
}
