package org.stoneley.waves;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Ranks;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.waves.internal.input.SolverOptions;

/**
 * Runs the shots of a case. It is immutable: each setter returns a new one. It starts with all the
 * settings of its {@link Simulation}.
 *
 * <pre>{@code
 * Survey.Result result =
 *     Survey.of(Simulation.of(Case.of(model, acquisition)).tolerance(0.05))
 *         .output(Path.of("line-7"))
 *         .resume(true)
 *         .run();
 * Seismograms third = result.traces(2);
 * }</pre>
 *
 * <p>The shots of a {@code [survey]} or an acquisition share one plan, and fill one file, {@code
 * survey.segy}. Of any other case, each table of sources is a simulation of its own, in {@code
 * source-001} and so on.
 *
 * <p>Unless {@code verify} is set, about the square root of the shots have their error measured,
 * and the others run as finely as any of those needed. A shot that fails stops no other: the
 * listener hears of it as a failure, and the result lists it.
 */
public final class Survey {
  /** How the shots ended. They are counted from 0, in the case's order. */
  public static final class Result {
    private final List<Path> directories;
    private final @Nullable Path file;
    private final SortedMap<Integer, String> failures;
    private final SortedMap<Integer, Double> errors;
    private final IntFunction<Seismograms> reader;

    Result(
        List<Path> directories,
        @Nullable Path file,
        SortedMap<Integer, String> failures,
        SortedMap<Integer, Double> errors,
        IntFunction<Seismograms> reader) {
      this.directories = directories;
      this.file = file;
      this.failures = Collections.unmodifiableSortedMap(failures);
      this.errors = Collections.unmodifiableSortedMap(errors);
      this.reader = reader;
    }

    /** Each shot's directory, or the one that holds the {@link #file}. */
    public List<Path> directories() {
      return directories;
    }

    /** The SEG-Y file of all the shots, unless each has a directory. */
    public Optional<Path> file() {
      return Optional.ofNullable(file);
    }

    /** The shots that blew up, missed the tolerance or were given up, each with the cause. */
    public SortedMap<Integer, String> failures() {
      return failures;
    }

    /** The shots that were checked, each with the likely error of its worst receiver. */
    public SortedMap<Integer, Double> measuredErrors() {
      return errors;
    }

    /**
     * Reads a shot's seismograms.
     *
     * @throws IllegalStateException if the shot failed. The files hold what it left
     */
    public Seismograms traces(int shot) {
      if (failures.containsKey(shot)) {
        throw new IllegalStateException("Shot " + (shot + 1) + " failed: " + failures.get(shot));
      }
      return reader.apply(shot);
    }
  }

  private final Simulation simulation;
  private final boolean concurrent;
  private final boolean eachSource;
  private final Illustrator illustrator;

  private Survey(
      Simulation simulation, boolean concurrent, boolean eachSource, Illustrator illustrator) {
    this.eachSource = eachSource;
    this.simulation = simulation;
    this.concurrent = concurrent;
    this.illustrator = illustrator;
  }

  /**
   * A survey of the shots of the simulation's case.
   *
   * @throws BadInputException if the simulation has callbacks
   */
  public static Survey of(Simulation simulation) {
    if (simulation.hasCallbacks()) {
      throw new BadInputException(
          "A survey takes no callbacks, since its shots run at once or on other machines. Give them to one shot of the survey, or to a Propagator.");
    }
    return new Survey(simulation, true, false, Illustrator.NONE);
  }

  /** The directory for the results. A survey needs one. */
  public Survey output(Path directory) {
    return new Survey(simulation.output(directory), concurrent, eachSource, illustrator);
  }

  /** Whether earlier results may be replaced. They are kept until all the new ones are done. */
  public Survey force(boolean force) {
    return new Survey(simulation.force(force), concurrent, eachSource, illustrator);
  }

  /** Whether to keep the shots that are done. Those in folders also go on from checkpoints. */
  public Survey resume(boolean resume) {
    return new Survey(simulation.resume(resume), concurrent, eachSource, illustrator);
  }

  /** Who hears of each shot's end, as the stage {@code shots}, and of each warning once. */
  public Survey listener(Listener listener) {
    return new Survey(simulation.listener(listener), concurrent, eachSource, illustrator);
  }

  /** Whether as many shots run at once as there are threads and memory for. By default they do. */
  public Survey concurrent(boolean concurrent) {
    return new Survey(simulation, concurrent, eachSource, illustrator);
  }

  /** Whether each shot of a {@code [survey]} or an acquisition gets a folder and a plan too. */
  public Survey eachSource(boolean eachSource) {
    return new Survey(simulation, concurrent, eachSource, illustrator);
  }

  /** What adds pictures to the results. By default nothing does. */
  public Survey illustrator(Illustrator illustrator) {
    return new Survey(simulation, concurrent, eachSource, illustrator);
  }

  /** The number of shots. */
  public int shots() {
    return simulation.setup().subject().file().shotCount();
  }

  /** The simulation of one shot, counted from 0, with no output directory and no listener. */
  public Simulation shot(int index) {
    RunSetup setup = simulation.setup();
    return Simulation.of(setup.subject().only(index)).withAll(setup.solver());
  }

  /**
   * Says what a run would do. For one file, its time and memory are those of all the shots on this
   * machine, or on MPI's ranks. Where each shot has a folder, it is the first one's plan.
   */
  public Plan plan() {
    if (!writesOneFile()) {
      return shot(0).plan();
    }
    int processes = Ranks.call(1, Communicator::size);
    RunSetup setup = onThisRank();
    return Ranks.alone(() -> {
      SurveyDesign design = new SurveyDesign(setup, concurrent);
      return design.whole(design.first(), shots(), design.options().verifies(), processes);
    });
  }

  /**
   * Runs the shots on this machine. Under an MPI launcher every process makes this call, and each
   * takes some of the shots of one file. Rank 0 alone writes it, and calls the listener.
   *
   * @throws BadInputException if a setting or the directory is refused
   * @throws RunFailedException for one file, if a checked shot blows up or no plan brings the
   *     checked shots within the tolerance. No other shot has then run
   */
  public Result run() {
    return run(null);
  }

  /**
   * Runs the shots as tasks of a pool, whose nodes need share no disk with this machine. A shot
   * keeps no checkpoint there, and starts again if its node is lost. For one file, this machine
   * runs the checked shots.
   */
  public Result runOn(Tasks pool) {
    return run(pool);
  }

  private Result run(@Nullable Tasks pool) {
    RunSetup setup = simulation.setup();
    return writesOneFile()
        ? new SurveyRunner(pool == null ? onThisRank() : setup, concurrent, illustrator, pool).run()
        : new EachSourceRunner(setup, concurrent, illustrator, pool).run();
  }

  /** The ranks on a machine share its processors, although each runs its shots alone. */
  private RunSetup onThisRank() {
    RunSetup setup = simulation.setup();
    if (!Ranks.underMpi()) {
      return setup;
    }
    SolverOptions options = setup.subject().file().options().overriddenBy(setup.solver());
    return simulation.threads(options.threads(Ranks.call(1, Communicator::size))).setup();
  }

  private boolean writesOneFile() {
    return !eachSource && simulation.setup().subject().isSurvey();
  }
}
