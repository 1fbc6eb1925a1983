package org.stoneley.parallel.internal.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stoneley.base.Listener;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.base.internal.Inputs;
import org.stoneley.base.internal.Shutdown;
import org.stoneley.base.internal.Targets;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.task.Tasks;

/**
 * A job that runs tasks and writes tables. Finished tasks are kept in {@code OUT.checkpoint} until
 * the tables are whole. A job with no outputs just runs.
 */
public final class ResumableJob {
  /**
   * A journal's first record.
   *
   * @param job a digest of all that decides the results
   * @param build a digest of the build that ran it
   * @param replaced the stamps of the files that the job had leave to replace
   */
  record Header(String job, String build, List<String> replaced) implements Serializable {}

  private final List<Path> outputs;
  private final boolean force;
  private final boolean resume;
  private final Listener listener;

  /**
   * Refuses outputs that are taken, or that would replace an input.
   *
   * @param outputs the main one first
   */
  public ResumableJob(
      List<Path> outputs, List<Path> inputs, boolean force, boolean resume, Listener listener) {
    this.outputs = outputs;
    this.force = force;
    this.resume = resume;
    this.listener = listener;
    if (!outputs.isEmpty()) {
      // The job that left a checkpoint may have had leave to replace these. The checkpoint tells.
      Targets.requireFree(outputs, inputs, force || Files.exists(checkpoint()));
    } else if (resume) {
      throw new BadInputException("To resume, give the `output` of the job that was stopped.");
    }
  }

  /**
   * Does the work, whose files all take their names at its end.
   *
   * @param job gives all that decides the tasks' results
   * @param code a class of the module that computes them
   */
  public <R> R run(Supplier<String> job, Class<?> code, Tasks tasks, Function<Tasks, R> work) {
    if (outputs.isEmpty()) {
      return work.apply(tasks);
    }
    String identity = digest(job.get() + outputs.stream().map(Path::getFileName).toList());
    try (TaskJournal journal = new TaskJournal(checkpoint())) {
      boolean resumed = begin(journal, identity, digest(build(code)));
      JournalledTasks journalled = new JournalledTasks(tasks, journal);
      try (Shutdown.Registration _ = Shutdown.atExit(this::advise)) {
        List<R> result = new ArrayList<>();
        AtomicFile.together(() -> result.add(work.apply(journalled)));
        journal.delete();
        return result.getFirst();
      } catch (RuntimeException e) {
        if (resumed || journalled.hasFinishedAny()) {
          advise();
        } else {
          journal.delete();
        }
        throw e;
      }
    }
  }

  /** Some files, and those at any depth in some folders, but for hidden ones and the job's own. */
  public List<Path> filesIn(List<Path> paths) {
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
        && (outputs.isEmpty()
            || Stream.concat(outputs.stream(), Stream.of(checkpoint()))
                .noneMatch(own -> Targets.isSame(own, entry)));
  }

  /** The names, sizes and dates of {@link #filesIn} some paths: enough to tell a change by. */
  public String stamps(List<Path> paths) {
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
  private boolean begin(TaskJournal journal, String job, String build) {
    Optional<Header> found = journal.next().map(Header.class::cast);
    // Another build may digest the same job differently, and none of its tasks is used.
    boolean sameJob =
        found.filter(first -> first.job.equals(job) || !first.build.equals(build)).isPresent();
    if (found.isPresent() && !force && !(resume && sameJob)) {
      throw new BadInputException(
          checkpoint()
              + (sameJob
                  ? " holds the finished tasks of a job that was stopped. Go on with `resume`"
                  : " holds the finished tasks of a job with other inputs or settings. Give the same with `resume`")
              + ", or start again with `force`.");
    }
    List<Path> taken = outputs.stream().filter(Files::isRegularFile).toList();
    List<String> replaced = found.map(Header::replaced).orElse(List.of());
    taken.forEach(file -> Targets.requireFree(file, force || replaced.contains(stamp(file))));
    if (resume && sameJob) {
      if (found.orElseThrow().build.equals(build)) {
        listener.notice("Resuming from " + checkpoint() + ".");
        return true;
      }
      listener.notice(
          checkpoint() + " was saved by another build of Stoneley, so all is computed again.");
    }
    journal.rewind();
    journal.add(new Header(job, build, taken.stream().map(ResumableJob::stamp).toList()));
    return false;
  }

  private void advise() {

    listener.notice("The finished tasks are kept in " + checkpoint() + ". Give `resume` to go on.");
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
