package org.stoneley.waves;

import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.base.internal.Folders;
import org.stoneley.base.internal.ResultFolder;
import org.stoneley.base.internal.Shutdown;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.task.ExecutorFailure;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.waves.internal.output.RunDirectory;
import org.stoneley.waves.internal.output.RunFolder;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/**
 * Runs one shot of a survey, here or on a pool's node, and holds how it ended.
 *
 * @param failure why it blew up, missed the tolerance or was given up, if it did
 * @param files by their paths in its directory, if it ran on another machine
 */
record ShotOutcome(@Nullable String failure, List<String> warnings, Map<String, byte[]> files)
    implements Serializable {

  static ShotOutcome run(Simulation simulation, Path directory, Illustrator illustrator) {
    List<String> warnings = new ArrayList<>();
    RunListener listener = illustrator.into(directory, Listener.ofWarnings(warnings::add));
    try {
      var _ = simulation.output(directory).listener(listener).run();
      return new ShotOutcome(null, warnings, Map.of());
    } catch (RunFailedException e) {
      return new ShotOutcome(e.getMessage(), warnings, Map.of());
    } catch (CancellationException e) {
      // Were this to end the survey, the other shots could not save their checkpoints.
      Shutdown.yieldIfRequested();
      throw e;
    }
  }

  /** Draws the pictures of a shot that is done, if a kill came before they were drawn. */
  static void complete(Simulation resumed, Path directory, Illustrator illustrator) {
    boolean drawn = Files.exists(directory.resolve("traces.png"));
    var _ = run(resumed, directory, drawn ? Illustrator.NONE : illustrator);
  }

  /** Runs on a node, which need share no disk with the application. */
  static ShotOutcome runAway(Simulation simulation, Illustrator illustrator) throws IOException {
    Path scratch = Files.createTempDirectory("shot");
    try {
      ShotOutcome shot = run(simulation.checkpointEvery(0), scratch, illustrator);
      Map<String, byte[]> files = new TreeMap<>();
      try (Stream<Path> written = Files.walk(scratch)) {
        for (Path file : written.filter(Files::isRegularFile).toList()) {
          files.put(
              scratch.relativize(file).toString().replace(File.separatorChar, '/'),
              Files.readAllBytes(file));
        }
      }
      return new ShotOutcome(shot.failure, shot.warnings, files);
    } finally {
      try {
        Folders.delete(scratch);
      } catch (IOException | UncheckedIOException _) {
        // The shot's result does not depend on it.
      }
    }
  }

  /** A shot that the pool gave up has failed, and the others go on. */
  static ShotOutcome of(Future<ShotOutcome> ended) {
    try {
      return Tasks.await(ended);
    } catch (ExecutorFailure e) {
      return new ShotOutcome(e.getMessage(), List.of(), Map.of());
    }
  }

  static Optional<ShotOutcome> endedIn(Path directory) {
    Path file = directory.resolve(RunFolder.RECORD);
    try {
      return Optional.of(file)
          .filter(Files::exists)
          .map(_ ->
              new ShotOutcome(
                  JsonMapper.shared().readTree(file).path("failure").stringValue(null),
                  List.of(),
                  Map.of()));
    } catch (JacksonException _) {
      throw new BadInputException(
          file + " is damaged. Remove its directory to run that shot again.");
    }
  }

  /** Writes the files that a node sent, with the record last as a run here would. */
  void unpack(Path directory) {
    if (files.isEmpty()) {
      return;
    }
    if (!files.keySet().stream()
        .allMatch(name -> name.matches("(sac/|snapshots/)?[^./\\\\:][^/\\\\:]*"))) {
      throw new ExecutorFailure("A node sent files that are no part of a run: " + files.keySet());
    }
    RunDirectory target = new RunDirectory(directory, List.copyOf(files.keySet()));
    target.requireUsable(true, false, List.of());
    try (ResultFolder _ = target.claim(false)) {
      files.entrySet().stream()
          .sorted(Comparator.comparing(file -> file.getKey().equals(RunFolder.RECORD)))
          .forEach(file ->
              AtomicFile.write(
                  directory.resolve(file.getKey()), out -> out.write(file.getValue())));
      target.settle();
    }
  }
}
