package org.stoneley.plot.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import org.stoneley.base.internal.Folders;
import org.stoneley.waves.Slice;

/**
 * Makes the movies of a run's directory, each when its last snapshot comes. Their frames wait
 * beside the snapshots until the run ends, so that a resumed run still has the earlier ones.
 */
public record RunMovies(Path directory, PlotSaver saver) {
  public void add(Slice snapshot) {
    if (snapshot.frames() < 2) {
      return;
    }
    String series = WavefieldMovie.series(snapshot);
    FrameStore frames = new FrameStore(waiting().resolve(series + FrameStore.EXTENSION));
    frames.put(snapshot);
    if (snapshot.frame() == snapshot.frames()) {
      Path file = directory.resolve("movie-" + series + ".gif");
      saver.attempt(file, () -> WavefieldMovie.write(frames, snapshot, file));
    }
  }

  /** Removes the frames, once the run has ended. */
  public void end() {
    if (Files.isDirectory(waiting())) {
      Folders.names(waiting()).stream()
          .filter(name -> name.matches("(pressure|v[xyz])-[xyz]\\d*\\" + FrameStore.EXTENSION))
          .forEach(name -> new FrameStore(waiting().resolve(name)).delete());
    }
  }

  private Path waiting() {
    return directory.resolve("snapshots");
  }
}
