package org.stoneley.files.internal;

import java.util.Map;

/** Receives the description of a file for {@code stoneley info}, a part at a time as it is made. */
public interface Page {
  /** Labelled values that belong together. */
  void facts(Map<String, String> facts);

  /** A line of a listing, or of a file's own text. */
  void line(String text);
}
