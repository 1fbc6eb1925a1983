package org.stoneley.pool.internal.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A line that a node has printed, as it goes to the host. Native code and child processes write to
 * the same pipe with no tag, and their lines belong to no application.
 */
public record OutputLine(@Nullable String application, String text) {
  /**
   * In bytes. With its tag a line stays under the 4 kB that Linux writes to a pipe in one piece.
   */
  static final int LIMIT = 1300;

  /** ASCII's record separator. */
  private static final String TAG = "\036";

  public static OutputLine parse(String line) {
    int end = line.indexOf(TAG, 1);
    return line.startsWith(TAG) && end > 0
        ? new OutputLine(end == 1 ? null : line.substring(1, end), line.substring(end + 1))
        : new OutputLine(null, line);
  }

  /** The first line break ends whatever untagged line is unfinished. */
  byte[] framed() {
    return ("\n" + TAG + Objects.requireNonNullElse(application, "") + TAG + text + "\n")
        .getBytes(UTF_8);
  }
}
