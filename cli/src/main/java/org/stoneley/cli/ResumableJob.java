package org.stoneley.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.base.internal.Inputs;
import org.stoneley.base.internal.Shutdown;
import org.stoneley.base.internal.Targets;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.task.Tasks;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/**
 * The flags and the course of a command that runs tasks and writes tables. Finished tasks are kept
 * in {@code OUT.checkpoint} until the tables are whole.
 */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ResumableJob {
  /**
   * A journal's first record.
   *
   * @param job a digest of all that decides the results
   * @param build a digest of the build that ran it
   * @param replaced the stamps of the files that the job had leave to replace
   */
  private record Header(String job, String build, List<String> replaced) implements Serializable {}

  @Spec CommandSpec spec;

  @Option(names = "--resume", description = "Goes on from the tasks that a stopped job finished.")
  boolean resume;

  @Option(names = "--force", description = "Replaces earlier results.")
  boolean force;

  @Mixin TaskOptions mode;

  private List<Path> outputs = List.of();

  /** Refuses outputs that are taken. The first is the main one. */
  void requireFree(List<Path> outputs, List<Path> inputs) {
    this.outputs = outputs;
    mode.mode.checked();
    // The job that left a checkpoint may have had leave to replace these. The checkpoint tells.
    Targets.requireFree(outputs, inputs, force || Files.exists(checkpoint()));
  }

  /**
   * Does the work, whose files all take their names at its end.
   *
   * @param job all that decides the tasks' results
   * @param code a class of the module that computes them
   */
  void run(String job, Class<?> code, Consumer<Tasks> work) {
    PrintWriter err = spec.commandLine().getErr();
    try (TaskJournal journal = new TaskJournal(checkpoint())) {
      String outputNames = outputs.stream().map(Path::getFileName).toList().toString();
      boolean resumed = begin(journal, digest(job + outputNames), digest(build(code)), err);
      JournalledTasks tasks = null;
      try (Shutdown.Registration _ = Shutdown.atExit(this::advise)) {
        try (JournalledTasks opened = new JournalledTasks(mode.open(), journal)) {
          tasks = opened;
          AtomicFile.together(() -> work.accept(opened));
        }
        journal.delete();
      } catch (RuntimeException e) {
        if (resumed || (tasks != null && tasks.hasFinishedAny())) {
          advise();
        } else {
          journal.delete();
        }
        throw e;
      }
    }
  }

  /** Some files, and those at any depth in some folders, but for hidden ones and the job's own. */
  List<Path> filesIn(List<Path> paths) {
    List<Path> files = new ArrayList<>();
    for (Path path : paths) {
      if (!Files.isDirectory(path)) {
        files.add(path);
        continue;
      }
      try (Stream<Path> entries = Files.list(path)) {
        files.addAll(filesIn(entries.filter(this::isInput).sorted().toList()));
      } catch (IOException e) {
        throw Inputs.unreadable(path, e);
      }
    }
    return files;
  }

  /** A job may write into a folder that it reads. */
  private boolean isInput(Path entry) {
    return !String.valueOf(entry.getFileName()).startsWith(".")
        && Stream.concat(outputs.stream(), Stream.of(checkpoint()))
            .noneMatch(own -> Targets.isSame(own, entry));
  }

  /** The names, sizes and dates of {@link #filesIn} some paths: enough to tell a change by. */
  String stamps(List<Path> paths) {
    return filesIn(paths).stream().map(ResumableJob::stamp).collect(Collectors.joining());
  }

  private static String stamp(Path file) {
    try {
      return List.of(file.getFileName(), Files.size(file), Files.getLastModifiedTime(file))
          .toString();
    } catch (IOException e) {
      throw Inputs.unreadable(file, e);
    }
  }

  /** Says whether the job goes on from the journal's tasks. */
  private boolean begin(TaskJournal journal, String job, String build, PrintWriter err) {
    Optional<Header> found = journal.next().map(Header.class::cast);
    boolean sameJob = found.filter(first -> first.job.equals(job)).isPresent();
    if (found.isPresent() && !force && !(resume && sameJob)) {
      throw new BadInputException(
          checkpoint()
              + (sameJob
                  ? " holds the finished tasks of a job that was stopped. Go on with --resume"
                  : " holds the finished tasks of a job with other inputs or flags. Give the same with --resume")
              + ", or start again with --force.");
    }
    List<Path> taken = outputs.stream().filter(Files::isRegularFile).toList();
    List<String> replaced = found.map(Header::replaced).orElse(List.of());
    taken.forEach(file -> Targets.requireFree(file, force || replaced.contains(stamp(file))));
    if (resume && sameJob) {
      if (found.orElseThrow().build.equals(build)) {
        err.println("Resuming from " + checkpoint() + ".");
        return true;
      }
      err.println(
          checkpoint() + " was saved by another build of Stoneley, so all is computed again.");
    }
    journal.rewind();
    journal.add(new Header(job, build, taken.stream().map(ResumableJob::stamp).toList()));
    return false;
  }

  private void advise() {
    PrintWriter err = spec.commandLine().getErr();
    err.println("The finished tasks are kept in " + checkpoint() + ". Give --resume to go on.");
    err.flush();
  }

  private Path checkpoint() {
    return outputs.getFirst().resolveSibling(outputs.getFirst().getFileName() + ".checkpoint");
  }

  private static String digest(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
  }

  /** Builds between two releases have one version, so the size of the module's jar is added. */
  private static String build(Class<?> code) {
    try {
      return code.getPackage().getImplementationVersion()
          + " "
          + Files.size(Path.of(code.getProtectionDomain().getCodeSource().getLocation().toURI()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
