package org.stoneley.cli;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Serializable;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.base.internal.ResultFolder;
import org.stoneley.base.internal.Shutdown;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.pool.internal.Disk;
import org.stoneley.pool.internal.Json;
import org.stoneley.pool.internal.PoolFailure;
import org.stoneley.waves.RunFailedException;
import org.stoneley.waves.Simulation;
import org.stoneley.waves.internal.output.RunDirectory;
import tools.jackson.core.JacksonException;

/**
 * How one shot of a survey ended.
 *
 * @param failure why it blew up, missed the tolerance or was given up, if it did
 * @param files by their paths in its directory, if it ran on another machine
 */
record ShotOutcome(@Nullable String failure, List<String> warnings, Map<String, byte[]> files)
    implements Serializable {

  static ShotOutcome run(Simulation simulation, Path directory) {
    try (RunReport report = new RunReport(directory, new PrintWriter(Writer.nullWriter()))) {
      try {
        report.ended(simulation.output(directory).listener(report).run());
        return new ShotOutcome(null, report.warnings(), Map.of());
      } catch (RunFailedException e) {
        report.failed(e.traces());
        return new ShotOutcome(e.getMessage(), report.warnings(), Map.of());
      } catch (CancellationException e) {
        // Were this to end the survey, the other shots could not save their checkpoints.
        Shutdown.yieldIfRequested();
        throw e;
      }
    }
  }

  /** Draws the pictures of a shot that is done, if a kill came before they were drawn. */
  static void complete(Simulation resumed, Path directory) {
    if (Files.exists(directory.resolve("traces.png"))) {
      var _ = resumed.output(directory).run();
    } else {
      var _ = run(resumed, directory);
    }
  }

  /** Runs on a node, which need share no disk with the application. */
  static ShotOutcome runAway(Simulation simulation) throws IOException {
    Path scratch = Files.createTempDirectory("shot");
    try {
      ShotOutcome shot = run(simulation.checkpointEvery(0), scratch);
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
      Disk.discard(scratch);
    }
  }

  /** A shot that the pool gave up has failed, and the others go on. */
  static ShotOutcome of(Future<ShotOutcome> ended) {
    try {
      return Tasks.await(ended);
    } catch (PoolFailure e) {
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
                  Json.MAPPER.readTree(file).path("failure").stringValue(null),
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
      throw new PoolFailure("A node sent files that are no part of a run: " + files.keySet());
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
