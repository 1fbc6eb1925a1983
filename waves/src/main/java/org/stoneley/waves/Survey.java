package org.stoneley.waves;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import org.stoneley.base.Listener;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.task.Tasks;

/**
 * Runs each source of a case as a shot of its own, into {@code source-001} and so on. It is
 * immutable: each setter returns a new one. It starts with all the settings of its {@link
 * Simulation}.
 *
 * <pre>{@code
 * Survey.Result result =
 *     Survey.of(Simulation.of(Case.read(path)).tolerance(0.05))
 *         .output(Path.of("shots"))
 *         .resume(true)
 *         .run();
 * Seismograms third = result.traces(2);
 * }</pre>
 *
 * <p>Unless {@code verify} is set, about the square root of the shots have their error measured,
 * and the others run as finely as any of those needed. A shot that fails stops no other: the
 * listener hears of it as a failure, and the result lists it.
 */
public final class Survey {
  /** How the shots ended. They are counted from 0, in the order of the case's sources. */
  public static final class Result {
    private final List<Path> directories;
    private final SortedMap<Integer, String> failures;

    Result(List<Path> directories, SortedMap<Integer, String> failures) {
      this.directories = directories;
      this.failures = Collections.unmodifiableSortedMap(failures);
    }

    /** Each shot's directory. */
    public List<Path> directories() {
      return directories;
    }

    /** The shots that blew up, missed the tolerance or were given up, each with the cause. */
    public SortedMap<Integer, String> failures() {
      return failures;
    }

    /**
     * Reads a shot's seismograms.
     *
     * @throws IllegalStateException if the shot failed. {@link Seismograms#read} gives what it left
     */
    public Seismograms traces(int shot) {
      if (failures.containsKey(shot)) {
        throw new IllegalStateException(directories.get(shot) + " failed: " + failures.get(shot));
      }
      return Seismograms.read(directories.get(shot));
    }
  }

  private final Simulation simulation;
  private final boolean concurrent;
  private final Illustrator illustrator;

  private Survey(Simulation simulation, boolean concurrent, Illustrator illustrator) {
    this.simulation = simulation;
    this.concurrent = concurrent;
    this.illustrator = illustrator;
  }

  /**
   * A survey of the sources of the simulation's case.
   *
   * @throws BadInputException if the simulation has callbacks
   */
  public static Survey of(Simulation simulation) {
    if (simulation.hasCallbacks()) {
      throw new BadInputException(
          "A survey takes no callbacks, since its shots run at once or on other machines. Give them to one shot of the survey, or to a Propagator.");
    }
    return new Survey(simulation, true, Illustrator.NONE);
  }

  /** The directory that gets a folder for each shot. A survey needs one. */
  public Survey output(Path directory) {
    return new Survey(simulation.output(directory), concurrent, illustrator);
  }

  /** Whether earlier results may be replaced. They are kept until all the new ones are done. */
  public Survey force(boolean force) {
    return new Survey(simulation.force(force), concurrent, illustrator);
  }

  /** Whether to keep the runs that are done, and to go on from the checkpoints of the others. */
  public Survey resume(boolean resume) {
    return new Survey(simulation.resume(resume), concurrent, illustrator);
  }

  /** Who hears of each shot's end, as the stage {@code shots}, and of each warning once. */
  public Survey listener(Listener listener) {
    return new Survey(simulation.listener(listener), concurrent, illustrator);
  }

  /** Whether as many shots run at once as there are threads and memory for. By default they do. */
  public Survey concurrent(boolean concurrent) {
    return new Survey(simulation, concurrent, illustrator);
  }

  /** What adds pictures to each shot's folder. By default nothing does. */
  public Survey illustrator(Illustrator illustrator) {
    return new Survey(simulation, concurrent, illustrator);
  }

  /** The number of shots. */
  public int shots() {
    return simulation.setup().subject().eachSource().size();
  }

  /** The simulation of one shot, counted from 0, with no output directory and no listener. */
  public Simulation shot(int index) {
    RunSetup setup = simulation.setup();
    return Simulation.of(setup.subject().eachSource().get(index)).withAll(setup.solver());
  }

  /**
   * Runs the shots on this machine.
   *
   * @throws BadInputException if a setting or the directory is refused
   */
  public Result run() {
    return new SurveyRunner(simulation.setup(), concurrent, illustrator, null).run();
  }

  /**
   * Runs the shots as tasks of a pool, whose nodes need share no disk with this machine. A shot
   * keeps no checkpoint there, and starts again if its node is lost.
   */
  public Result runOn(Tasks pool) {
    return new SurveyRunner(simulation.setup(), concurrent, illustrator, pool).run();
  }
}
