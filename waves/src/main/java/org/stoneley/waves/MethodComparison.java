package org.stoneley.waves;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.base.internal.ResultFolder;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.Ranks;

/**
 * Runs one case by several methods, and measures how far their seismograms agree. It is immutable:
 * each setter returns a new one. It starts with all the settings of its {@link Simulation}, whose
 * callbacks see each method's run in turn.
 *
 * <pre>{@code
 * Agreement agreement =
 *     MethodComparison.of(Simulation.of(Case.read(path)), List.of(Method.FD, Method.SEM))
 *         .output(Path.of("out"))
 *         .run();
 * }</pre>
 */
public final class MethodComparison {
  private final Simulation simulation;
  private final List<Method> methods;
  private final Illustrator illustrator;
  private final @Nullable Function<Method, RunListener> listeners;

  private MethodComparison(
      Simulation simulation,
      List<Method> methods,
      Illustrator illustrator,
      @Nullable Function<Method, RunListener> listeners) {
    this.simulation = simulation;
    this.methods = methods;
    this.illustrator = illustrator;
    this.listeners = listeners;
  }

  /**
   * Compares each method with those before it in the list.
   *
   * @throws BadInputException unless there are two different ones at least
   */
  public static MethodComparison of(Simulation simulation, List<Method> methods) {
    List<Method> distinct = methods.stream().distinct().toList();
    if (distinct.size() < 2) {
      throw new BadInputException("A comparison needs two different methods or more.");
    }
    return new MethodComparison(simulation, distinct, Illustrator.NONE, null);
  }

  /** Gets a folder for each method, and {@code agreement.csv}. Without it, no file is written. */
  public MethodComparison output(Path directory) {
    return new MethodComparison(simulation.output(directory), methods, illustrator, listeners);
  }

  /** Whether earlier results may be replaced. They are kept until all the new ones are done. */
  public MethodComparison force(boolean force) {
    return new MethodComparison(simulation.force(force), methods, illustrator, listeners);
  }

  /** Whether to keep the runs that are done, and to go on from the checkpoints of the others. */
  public MethodComparison resume(boolean resume) {
    return new MethodComparison(simulation.resume(resume), methods, illustrator, listeners);
  }

  /** Who hears of the comparison and, unless {@link #listeners} is set, of each run. */
  public MethodComparison listener(Listener listener) {
    return new MethodComparison(simulation.listener(listener), methods, illustrator, listeners);
  }

  /** Gives each method's run a listener of its own, just before it starts. */
  public MethodComparison listeners(Function<Method, RunListener> listeners) {
    return new MethodComparison(simulation, methods, illustrator, listeners);
  }

  /** What adds pictures to the output directory. By default nothing does. */
  public MethodComparison illustrator(Illustrator illustrator) {
    return new MethodComparison(simulation, methods, illustrator, listeners);
  }

  /** Each method's plan, in order. */
  public List<Plan> plans() {
    return methods.stream().map(method -> simulation.method(method).plan()).toList();
  }

  /**
   * Runs the methods in turn. One that misses the tolerance stops nothing, and {@link
   * Agreement#inaccurate} names it. Under MPI every process makes the call, and only the agreement
   * of rank 0 holds traces.
   *
   * @throws BadInputException before any method runs
   * @throws RunFailedException if a method's wavefield blows up
   */
  public Agreement run() {
    double tolerance = plans().getFirst().tolerance();
    RunSetup setup = simulation.setup();
    Path directory = setup.directory();
    if (directory == null || !Ranks.isFirstProcess()) {
      return runEach(tolerance);
    }
    List<String> names = Stream.of(Method.values()).map(Method::toString).toList();
    RunGroup group =
        new RunGroup(directory, names::contains, List.of(Agreement.TABLE, Agreement.PLOT));
    Map<Path, Simulation> members = new LinkedHashMap<>();
    Simulation quiet =
        Simulation.of(setup.subject()).withAll(setup.solver()).listener(Listener.SILENT);
    methods.forEach(
        method -> members.put(directory.resolve(method.toString()), quiet.method(method)));
    group.requireUsable(
        List.copyOf(members.keySet()), setup.force(), setup.resume(), setup.subject().inputs());
    try (ResultFolder claim =
        group.claim(setup.force() && !(setup.resume() && group.isBegunBy(members)))) {
      boolean done = false;
      try {
        Agreement agreement = runEach(tolerance);
        done = agreement.inaccurate().isEmpty();
        return agreement;
      } finally {
        (done ? group.settle(claim, true) : group.whereEarlier())
            .ifPresent(setup.listener()::notice);
      }
    }
  }

  private Agreement runEach(double tolerance) {
    SequencedMap<Method, Seismograms> runs = new LinkedHashMap<>();
    SequencedMap<Method, String> inaccurate = new LinkedHashMap<>();
    for (Method method : methods) {
      try {
        runs.put(method, by(method).run());
      } catch (InaccurateRunException e) {
        // Its traces are whole, and how far the others differ from them is still of use.
        runs.put(method, e.traces());
        inaccurate.put(method, String.valueOf(e.getMessage()));
      }
    }
    Agreement agreement = new Agreement(runs, inaccurate);
    if (Ranks.isFirstProcess()) {
      report(agreement, tolerance);
    }
    return agreement;
  }

  private Simulation by(Method method) {
    RunSetup setup = simulation.setup();
    RunListener listener = listeners == null ? setup.listener() : listeners.apply(method);
    Path directory = setup.directory();
    if (directory == null) {
      return simulation.method(method).listener(listener);
    }
    Path own = directory.resolve(method.toString());
    return simulation.method(method).output(own).listener(illustrator.into(own, listener));
  }

  private void report(Agreement agreement, double tolerance) {
    Listener listener = simulation.setup().listener();
    Path directory = simulation.setup().directory();
    if (directory != null) {
      agreement.write(directory);
      illustrator.draw(agreement, directory.resolve(Agreement.PLOT), listener);
    }
    if (!(agreement.worst() <= 2 * tolerance)) {
      listener.warning(
          "two methods differ by more than twice the tolerance, so one at least misses it. Run them with a smaller `tolerance`.");
    }
  }
}
