package org.stoneley.waves.internal.kwave;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * The files and options of one run of {@code stoneley kwave}.
 *
 * @param firstRecorded the first step to record, from 0
 * @param steps replaces the file's Nt
 * @param overlap that of the local bases, or 0 for global transforms
 * @param subdomains along x, y and z, or empty to leave them open
 */
public record KwaveRequest(
    Path input,
    Path output,
    Set<Product> products,
    int firstRecorded,
    OptionalInt steps,
    boolean copiesMask,
    int compression,
    Optional<Legs> legs,
    String backend,
    int threads,
    OptionalInt device,
    int overlap,
    List<Integer> subdomains) {

  /**
   * A run stops after so many seconds or steps, and leaves a checkpoint for the next to go on from.
   */
  public record Legs(Path checkpoint, double seconds, int steps) {}
}
