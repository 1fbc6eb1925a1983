package org.stoneley.waves;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.earth.ModelBounds;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.internal.run.Outcome;
import org.stoneley.waves.internal.input.SolverOptions;
import org.stoneley.waves.internal.run.Job;
import org.stoneley.waves.internal.run.RunDestination;
import org.stoneley.waves.internal.run.ShotRunner;

/**
 * A case and how to run it. Each setter returns a new simulation, and overrides the key of the same
 * name in the case's {@code [solver]} table. {@link #plan} and {@link #run} check the values.
 *
 * <pre>{@code
 * Simulation simulation = Simulation.of(Case.read(Path.of("quake.toml"))).tolerance(0.05);
 * Seismograms traces = simulation.output(Path.of("out")).run();
 * }</pre>
 */
public final class Simulation {
  private final Case subject;
  private final Map<String, Object> overrides;
  private final @Nullable Path directory;
  private final boolean force;
  private final boolean resume;
  private final RunListener listener;
  private final List<WavefieldCallback> callbacks;

  private Simulation(
      Case subject,
      Map<String, Object> overrides,
      @Nullable Path directory,
      boolean force,
      boolean resume,
      RunListener listener,
      List<WavefieldCallback> callbacks) {
    this.subject = subject;
    this.overrides = overrides;
    this.directory = directory;
    this.force = force;
    this.resume = resume;
    this.listener = listener;
    this.callbacks = callbacks;
  }

  /** A simulation that writes no file and tells nobody of its progress. */
  public static Simulation of(Case subject) {
    return new Simulation(
        subject, Map.of(), null, false, false, RunListener.of(Listener.LOG), List.of());
  }

  public Simulation method(Method method) {
    return with("method", method.toString());
  }

  /** The {@link Misfit} that is acceptable. The default is 0.03. */
  public Simulation tolerance(double tolerance) {
    return with("tolerance", tolerance);
  }

  /**
   * Whether the run measures its error against a coarser one, and is refined until that meets the
   * tolerance. By default it does, unless the spacing, the order or the time step is given.
   */
  public Simulation verify(boolean verify) {
    return with("verify", verify);
  }

  /** The resolution to start from, over that which the tolerance gives. The default is 1. */
  public Simulation refinement(double factor) {
    return with("refinement", factor);
  }

  /** The distance between grid points in metres, instead of the planner's choice. */
  public Simulation spacing(double metres) {
    return with("spacing", metres);
  }

  /** The order of accuracy in space, instead of the planner's choice. */
  public Simulation order(int order) {
    return with("order", order);
  }

  /** The time step in seconds, instead of the planner's choice. */
  public Simulation timeStep(double seconds) {
    return with("time_step", seconds);
  }

  /** The thickness of the absorbing layers in points, instead of the planner's choice. */
  public Simulation absorbingPoints(int points) {
    return with("absorbing_points", points);
  }

  /** For {@link Method#KSPACE} over ranks: {@code global}, the default, or {@code local} bases. */
  public Simulation decomposition(String name) {
    return with("decomposition", name);
  }

  /** The points by which local Fourier bases overlap, instead of the planner's choice. */
  public Simulation overlap(int points) {
    return with("overlap", points);
  }

  /** The subdomains of {@link Method#KSPACE} along each axis, instead of the planner's choice. */
  public Simulation subdomains(int nx, int ny, int nz) {
    return with("subdomains", List.of(nx, ny, nz));
  }

  /** {@code cpu}, {@code opencl}, {@code cuda}, or the default, {@code auto}. */
  public Simulation backend(String name) {
    return with("backend", name);
  }

  /** The number of the GPU. The default is the one that this process uses least. */
  public Simulation device(int number) {
    return with("device", number);
  }

  /**
   * The threads of each rank. By default the ranks share the processors. The result does not depend
   * on it.
   */
  public Simulation threads(int threads) {
    return with("threads", threads);
  }

  /**
   * The number of ranks, as threads of this process. Under an MPI launcher every process makes the
   * same call, and MPI gives the ranks. Only rank 0 writes files and calls the listener. The result
   * has the same bits on any number by {@code fd} and {@code dg}. By the others it agrees to
   * rounding, or with local bases to the error of their overlap.
   */
  public Simulation ranks(int ranks) {
    return with("ranks", ranks);
  }

  /** Which of {@code mseed}, {@code sac} and {@code segy} to write beside {@code traces.csv}. */
  public Simulation formats(List<String> names) {
    return with("format", List.copyOf(names));
  }

  /**
   * Saves a checkpoint in the output directory whenever this many steps have passed, or never at 0.
   * By default the clock decides. SIGINT and SIGTERM save one too.
   */
  public Simulation checkpointEvery(int steps) {
    return with("checkpoint_every", steps);
  }

  /** Where the results go. It is created if it is missing. */
  public Simulation output(Path directory) {
    return new Simulation(subject, overrides, directory, force, resume, listener, callbacks);
  }

  /** Whether earlier results in the output directory may be replaced. */
  public Simulation force(boolean force) {
    return new Simulation(subject, overrides, directory, force, resume, listener, callbacks);
  }

  /** Whether to go on from the output directory's checkpoint, if it has one. */
  public Simulation resume(boolean resume) {
    return new Simulation(subject, overrides, directory, force, resume, listener, callbacks);
  }

  /** Who hears the run's warnings, notices and progress. */
  public Simulation listener(Listener listener) {
    return listener(RunListener.of(listener));
  }

  /** Who hears those, and its plan, slices and end too. */
  public Simulation listener(RunListener listener) {
    return new Simulation(subject, overrides, directory, force, resume, listener, callbacks);
  }

  /**
   * What reads the wavefield as the run goes, in place of any earlier callbacks. A pass that
   * refines another calls them again from its start, and a resumed one from its checkpoint.
   */
  public Simulation callbacks(WavefieldCallback... callbacks) {
    return new Simulation(
        subject, overrides, directory, force, resume, listener, List.of(callbacks));
  }

  /**
   * Says what a run would do, without touching the output directory or calling the listener.
   *
   * @throws BadInputException if the case cannot run with these settings on this machine
   */
  public Plan plan() {
    return withJob(job -> new Plan(job.forecast()));
  }

  /**
   * Runs the case and writes the output directory, if there is one.
   *
   * @throws BadInputException before any file is touched
   * @throws RunFailedException if the wavefield blows up or gains energy
   * @throws InaccurateRunException if the tolerance cannot be met
   * @throws java.util.concurrent.CancellationException if the program is ending, once a checkpoint
   *     is saved
   * @throws java.io.UncheckedIOException if a result cannot be written
   */
  public Seismograms run() {
    RunDestination destination =
        directory == null ? null : new RunDestination(directory, force, resume);
    if (resume && destination == null) {
      throw new BadInputException("To resume, name the output directory of the earlier run.");
    }
    Outcome outcome = withJob(job -> job.run(destination, new ListenerBridge(listener, callbacks)));
    ListenerBridge.end(listener, new Seismograms(outcome), outcome.failure().isEmpty());
    return Seismograms.of(outcome);
  }

  Propagator open(@Nullable ModelBounds bounds) {
    return new Propagator(new ShotRunner(subject.file(), options(), bounds), listener, callbacks);
  }

  /** What a {@link Survey} or a {@link MethodComparison} derives its own runs from. */
  RunSetup setup() {
    return new RunSetup(subject, overrides, directory, force, resume, listener);
  }

  boolean hasCallbacks() {
    return !callbacks.isEmpty();
  }

  /** This simulation with settings that {@link #setup} gave. */
  Simulation withAll(Map<String, Object> settings) {
    Simulation changed = this;
    for (Map.Entry<String, Object> setting : settings.entrySet()) {
      changed = changed.with(setting.getKey(), setting.getValue());
    }
    return changed;
  }

  private <T> T withJob(Function<Job, T> use) {
    return Job.with(subject.file(), options(), use);
  }

  private SolverOptions options() {
    return subject.file().options().overriddenBy(overrides);
  }

  private Simulation with(String key, Object value) {
    Map<String, Object> changed = new HashMap<>(overrides);
    changed.put(key, value);
    return new Simulation(subject, changed, directory, force, resume, listener, callbacks);
  }
}
