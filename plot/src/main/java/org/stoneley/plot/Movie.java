package org.stoneley.plot;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;
import org.stoneley.plot.internal.FrameStore;
import org.stoneley.plot.internal.WavefieldMovie;
import org.stoneley.waves.Slice;

/**
 * The snapshots of one quantity on one plane, as an animated GIF with one colour scale. The frames
 * wait in a temporary file, so memory does not grow with their number. {@link RunPlots} makes such
 * a movie of every plane of a run.
 *
 * <pre>{@code
 * try (Movie movie = new Movie()) {
 *   simulation.listener(
 *       new RunListener() {
 *         public void snapshot(Slice slice) {
 *           movie.add(slice);
 *         }
 *       }).run();
 *   movie.save(Path.of("waves.gif"));
 * }
 * }</pre>
 */
public final class Movie implements AutoCloseable {
  private final FrameStore frames;
  private @Nullable Slice latest;

  /** A movie with no frames yet. */
  public Movie() {
    try {
      frames = new FrameStore(Files.createTempFile("stoneley-", FrameStore.EXTENSION));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Takes a snapshot as the frame of its number. Those of a finer pass replace all earlier ones.
   *
   * @throws BadInputException if it is no snapshot, or is of another quantity or plane
   */
  public void add(Slice snapshot) {
    if (snapshot.frame() == 0) {
      throw new BadInputException(
          snapshot.name() + " is not a snapshot, so it is no movie's frame.");
    }
    if (latest != null && !WavefieldMovie.series(latest).equals(WavefieldMovie.series(snapshot))) {
      throw new BadInputException(
          "a movie shows one quantity on one plane, and %s follows %s. Give each its own movie."
              .formatted(snapshot.name(), latest.name()));
    }
    frames.put(snapshot);
    latest = snapshot;
  }

  /**
   * Writes or replaces a GIF file, and creates any folder that is missing.
   *
   * @throws BadInputException if the name does not end in {@code .gif}, or there is no frame
   */
  public void save(Path file) {
    if (!file.toString().toLowerCase(Locale.ROOT).endsWith(".gif")) {
      throw new BadInputException(file + ": a movie is a GIF file. End its name in .gif.");
    }
    if (latest == null) {
      throw new BadInputException("the movie has no frame. Give the case a [snapshots] table.");
    }
    WavefieldMovie.write(frames, latest, file);
  }

  /** Removes the temporary file. */
  @Override
  public void close() {
    frames.delete();
  }
}
