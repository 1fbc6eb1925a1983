package org.stoneley.waves;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.stoneley.earth.ModelBounds;
import org.stoneley.earth.VelocityModel;
import org.stoneley.parallel.Ranks;
import org.stoneley.propagation.Acquisition;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.internal.run.Outcome;
import org.stoneley.waves.internal.run.ShotRunner;

/**
 * A solver that is planned once for all the shots of an acquisition, and then runs one after
 * another. With bounds it also takes one model after another. Its grid, its fields and its compiled
 * kernels stay as long as its plan does, and on one plan a shot's result does not depend on what
 * ran before.
 *
 * {@snippet :
 * ModelBounds bounds = ModelBounds.of(Property.VP, 1500, 3500);
 * try (Propagator waves = Propagator.open(start, acquisition, bounds)) {
 *   for (Shot shot : acquisition.shots()) {
 *     Seismograms traces = waves.forward(shot);
 *   }
 *   waves.setModel(start.with(Property.VP, updated));
 * }
 * }
 *
 * <p><b>Accuracy.</b> When it is opened, and for each later model, it measures the error of a
 * sample of the shots, and refines its plan until they meet the tolerance. If the plan is still
 * expected to miss somewhere in a later model, it measures all the shots. Their results are kept
 * for {@link #forward}. In the settings, {@code verify(false)} turns that off, and {@code
 * verify(true)} also measures every other shot.
 *
 * <p>One thread may use it at a time. Under MPI every process makes the same calls. For Born and
 * adjoint runs, take a {@link DifferentiablePropagator}.
 */
public final class Propagator implements AutoCloseable {
  private final ShotRunner runner;
  private final RunListener listener;
  private final List<WavefieldCallback> callbacks;
  private final ExclusiveUse use = new ExclusiveUse("callback");

  Propagator(ShotRunner runner, RunListener listener, List<WavefieldCallback> callbacks) {
    this.runner = runner;
    this.listener = Ranks.underMpi() ? new SharedListener(listener) : listener;
    this.callbacks = callbacks;
    try {
      withoutCallbacks().planned(runner.firstForecast());
      runner.start(withoutCallbacks()).ifPresent(Propagator::raise);
    } catch (RuntimeException | Error e) {
      runner.close();
      throw e;
    }
  }

  /** A propagator for one model, with the default settings. */
  public static Propagator open(VelocityModel model, Acquisition acquisition) {
    return open(Simulation.of(Case.of(model, acquisition)));
  }

  /** A propagator for every model within some bounds, with the default settings. */
  public static Propagator open(VelocityModel model, Acquisition acquisition, ModelBounds bounds) {
    return open(Simulation.of(Case.of(model, acquisition)), bounds);
  }

  /**
   * A propagator with a simulation's case, solver settings, listener and callbacks. It writes no
   * file. Of a case file, each table of sources is a shot, and snapshots are left out. If the case
   * asks for maps, each shot gives its own by {@link Seismograms#map}.
   *
   * @throws BadInputException if the case cannot run with these settings on this machine
   * @throws RunFailedException if a checked shot blows up
   * @throws InaccurateRunException if no plan brings the checked shots within the tolerance
   */
  public static Propagator open(Simulation settings) {
    return settings.open(null);
  }

  /**
   * The same, for every model within some bounds, in layers or on a grid. The bounds set the
   * spacing and the time step. The case's model says where the water lies, how sharp the interfaces
   * are that a grid must resolve, and which interfaces a mesh follows.
   *
   * @throws BadInputException also if the case's model is outside the bounds
   */
  public static Propagator open(Simulation settings, ModelBounds bounds) {
    return settings.open(bounds);
  }

  /** The plan. Its expected error and its warnings are those of the present model. */
  public Plan plan() {
    return use.call(() -> new Plan(runner.forecast()));
  }

  /**
   * The measured errors of the checked shots in the present model, by their index in {@link
   * #shots}. There are none if the check is off.
   */
  public SortedMap<Integer, MeasuredError> checkedShots() {
    SortedMap<Integer, MeasuredError> errors = new TreeMap<>();
    use.call(runner::errors).forEach((shot, error) -> errors.put(shot, new MeasuredError(error)));
    return errors;
  }

  /** The shots that were planned for. A point on an interface has been moved a hair to its side. */
  public List<Shot> shots() {
    return runner.shots();
  }

  /**
   * Runs a shot in the present model. The shot need not be one of the acquisition's, as long as the
   * plan serves it:
   *
   * <ul>
   *   <li>Its types of source and of recording are among the planned ones.
   *   <li>Its wavelets start no earlier than the run, and keep to the planned band.
   *   <li>Its sources lie in the box of the planned sources, and its receivers in that of the
   *       planned receivers, no nearer to a source than the grid or mesh resolves.
   *   <li>A mesh is fine enough along its paths. On the globe, its positions are those of one
   *       planned shot, with some or all of the receivers.
   * </ul>
   *
   * @param more callbacks for this shot, after those of the settings
   * @throws BadInputException if the plan does not serve the shot
   * @throws RunFailedException if the wavefield blows up or gains energy
   * @throws InaccurateRunException with {@code verify(true)}, if the shot misses the tolerance
   */
  public Seismograms forward(Shot shot, WavefieldCallback... more) {
    boolean watched = more.length > 0 || !callbacks.isEmpty();
    return use.call(() -> Seismograms.of(runner.forward(shot, watched, observer(more))));
  }

  /**
   * Runs a shot as {@link #forward} does, to the same bits, and measures its error against a
   * coarser plan. The result has a {@link Seismograms#measuredError}, and the listener is warned if
   * its bound is over the tolerance.
   */
  public Seismograms verify(Shot shot) {
    return use.call(() -> Seismograms.of(runner.verified(shot, observer())));
  }

  /**
   * Takes another model for the shots that follow. It may be layered or on any grid that covers the
   * domain. The sample of shots is checked in it, and the plan is refined if they miss. Whatever is
   * thrown, the earlier model and its plan stay.
   *
   * @throws BadInputException if there are no bounds, or the model leaves them, or its water lies
   *     otherwise than the grid is built for, or it has an interface that the mesh does not follow
   * @throws InaccurateRunException if no plan brings the checked shots within the tolerance
   */
  public void setModel(VelocityModel model) {
    use.call(() -> runner.setModel(model, withoutCallbacks())).ifPresent(Propagator::raise);
  }

  /** Frees the fields and ends the threads. */
  @Override
  public void close() {
    use.close(runner::close);
  }

  private static void raise(Outcome failed) {
    var _ = Seismograms.of(failed);
  }

  private ListenerBridge withoutCallbacks() {
    return new ListenerBridge(listener, List.of());
  }

  private ListenerBridge observer(WavefieldCallback... more) {
    return new ListenerBridge(
        listener, Stream.concat(callbacks.stream(), Stream.of(more)).toList());
  }
}
