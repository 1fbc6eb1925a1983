package org.stoneley.imaging;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SequencedMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.base.internal.Options;
import org.stoneley.base.internal.Require;
import org.stoneley.formats.BadInputException;
import org.stoneley.imaging.internal.run.ImagingDigest;
import org.stoneley.imaging.internal.run.ImagingFolder;
import org.stoneley.imaging.internal.run.ImagingProblem;
import org.stoneley.imaging.internal.run.ImagingSettings;
import org.stoneley.imaging.internal.run.ImagingState;
import org.stoneley.imaging.internal.run.ImagingWork;
import org.stoneley.imaging.internal.shots.RankExecutor;
import org.stoneley.imaging.internal.shots.ShotExecutor;
import org.stoneley.imaging.internal.shots.TaskExecutor;
import org.stoneley.parallel.Ranks;
import org.stoneley.parallel.task.Tasks;

/**
 * What a {@link WaveformInversion} and a {@link Migration} share: where their shots run, and where
 * their results go. Each setter returns a new job. The result has the same bits wherever the shots
 * run, with any memory, and after any number of resumptions.
 *
 * @param <J> the job itself
 * @param <R> its result
 */
public abstract sealed class ImagingJob<J extends ImagingJob<J, R>, R>
    permits WaveformInversion, Migration {
  private static final int MOST_THREADS = 4096;

  /** Draws a result's pictures into its directory. {@code Plot::saveAll} is one. */
  @FunctionalInterface
  public interface Pictures<R> {
    void save(R result, Path directory, Listener listener);
  }

  final ImagingProblem problem;
  final ImagingSettings settings;
  final Pictures<R> pictures;

  ImagingJob(ImagingProblem problem, ImagingSettings settings, Pictures<R> pictures) {
    this.problem = problem;
    this.settings = settings;
    this.pictures = pictures;
  }

  abstract J copy(ImagingSettings others, Pictures<R> drawn);

  abstract ImagingWork work(boolean pooled, int ranks);

  abstract R result(ImagingState state);

  /** The command's name. */
  abstract String name();

  /** The names of the files that {@link #write} and the pictures may make. */
  abstract List<String> files();

  /** Writes a result's arrays, and gives its figures for the report. */
  abstract Map<String, Object> write(R result, ImagingFolder folder);

  final J with(Consumer<ImagingSettings> change) {
    return copy(settings.with(change), pictures);
  }

  /**
   * Samples whose z is under this are known, as water over rock always is. They are neither changed
   * nor imaged.
   */
  public J fixedAbove(double depth) {
    Require.finite("fixed_above", depth);
    return with(s -> s.fixedAbove = depth);
  }

  /** How many times finer the solver's grids are than those that are chosen, from 0.5 to 8. */
  public J refinement(double factor) {
    Require.between("refinement", factor, 0.5, 8);
    return with(s -> s.refinement = factor);
  }

  /** {@code cpu}, {@code opencl}, {@code cuda}, or the default, {@code auto}. */
  public J backend(String name) {
    return with(s -> s.backend = name);
  }

  /** The threads of each rank. By default the ranks share the processors. */
  public J threads(int threads) {
    Options.within("threads", threads, 1, MOST_THREADS);
    return with(s -> s.threads = threads);
  }

  /**
   * The number of ranks, as threads of this process. Under an MPI launcher, MPI gives the ranks.
   */
  public J ranks(int ranks) {
    Options.within("ranks", ranks, 1, Ranks.MOST_THREADS);
    return with(s -> s.ranks = OptionalInt.of(ranks));
  }

  /**
   * The most bytes that the shots of a rank or a node take. By default a machine gives half of what
   * is free.
   */
  public J memory(long bytes) {
    Require.positive("memory", (double) bytes);
    return with(s -> s.memory = bytes);
  }

  /** Where the results go, with the state to resume from. It is created if it is missing. */
  public J output(Path directory) {
    return with(s -> s.output = directory);
  }

  /** Whether earlier results in the output directory may be replaced. */
  public J force(boolean force) {
    return with(s -> s.force = force);
  }

  /** Whether to go on from the output directory's state, if it has one. */
  public J resume(boolean resume) {
    return with(s -> s.resume = resume);
  }

  /** Who hears the warnings, the notices and the progress. */
  public J listener(Listener listener) {
    return with(s -> s.listener = listener);
  }

  /** What draws the pictures in the output directory. By default there are none. */
  public J illustrator(Pictures<R> illustrator) {
    return copy(settings, illustrator);
  }

  /**
   * What a run would do, as facts for people to read: each grid, its memory, and how the forward
   * field is kept. Their wording may change. It writes nothing.
   *
   * @throws BadInputException if the case cannot run with these settings on this machine
   */
  public SequencedMap<String, String> plan() {
    return work(false, settings.ranks.orElse(1)).plan();
  }

  /**
   * Runs the shots on this machine's threads, or on ranks. Under MPI every process makes this call.
   *
   * @throws BadInputException before any file is touched
   * @throws java.io.UncheckedIOException if a result cannot be written
   */
  public R run() {
    if (!Ranks.underMpi() && settings.ranks.orElse(1) == 1) {
      return runAlone(null);
    }
    var state = new AtomicReference<ImagingState>();
    Ranks.run(
        settings.ranks,
        ranks ->
            state.set(
                RankExecutor.lead(ranks, executor -> lead(executor, work(false, ranks.size())))));
    return result(Objects.requireNonNull(state.get()));
  }

  /** Runs each shot as a task on one processor, as on the nodes of a pool. */
  public R runOn(Tasks pool) {
    if (Ranks.underMpi() || settings.ranks.isPresent() || settings.threads > 0) {
      throw new BadInputException(
          "A node runs a shot on its one processor. Leave `threads`, `ranks` and MPI out.");
    }
    return runAlone(pool);
  }

  private R runAlone(@Nullable Tasks pool) {
    try (var executor = new TaskExecutor(pool)) {
      return result(lead(executor, work(pool != null, 1)));
    }
  }

  private ImagingState lead(ShotExecutor executor, ImagingWork work) {
    Path directory = settings.output;
    if (directory == null && settings.resume) {
      throw new BadInputException("To resume, name the output directory of the earlier run.");
    }
    work.requireAble();
    if (directory == null) {
      problem.warnings().forEach(settings.listener::warning);
      return work.run(executor, Optional.empty(), _ -> {});
    }
    try (ImagingFolder folder =
        ImagingFolder.open(
            directory,
            settings,
            ImagingDigest.of(problem, work.choices()),
            files(),
            problem.inputs())) {
      problem.warnings().forEach(settings.listener::warning);
      ImagingState state = work.run(executor, folder.saved(), folder::save);
      if (folder.isFinished()) {
        settings.listener.notice(directory + " holds the finished result already.");
      } else {
        R result = result(state);
        Map<String, Object> figures = write(result, folder);
        pictures.save(result, directory, settings.listener);
        folder.finish(name(), problem, figures);
      }
      return state;
    }
  }
}
