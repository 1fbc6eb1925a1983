package org.stoneley.files.internal;

import java.util.Map;

/** Takes a description as it is made. */
public interface Page {
  /** Labelled values that belong together. */
  void facts(Map<String, String> facts);

  /** A line of a listing, or of a file's own text. */
  void line(String text);
}
