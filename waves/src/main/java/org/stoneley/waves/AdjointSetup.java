package org.stoneley.waves;

import static org.stoneley.base.internal.Numbers.show;

import java.io.Serializable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.Numbers;
import org.stoneley.base.internal.Require;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.HostMemory;
import org.stoneley.earth.ModelBounds;
import org.stoneley.earth.VelocityModel;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.Acquisition;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.internal.fd.FdScheme;
import org.stoneley.propagation.internal.fd.adjoint.AdjointSolver;
import org.stoneley.propagation.internal.fd.adjoint.DifferentiablePlan;
import org.stoneley.propagation.internal.fd.adjoint.StoragePlan;
import org.stoneley.propagation.internal.run.Devices;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.input.CaseValues;
import org.stoneley.waves.internal.input.SolverOptions;
import org.stoneley.waves.internal.survey.Outline;
import tools.jackson.databind.json.JsonMapper;

/**
 * What a {@link DifferentiablePropagator} is planned for, and how it runs. Each setter returns a
 * new one. It is planned when first needed, once for all the propagators that it opens.
 *
 * {@snippet :
 * AdjointSetup setup =
 *     AdjointSetup.of(start, acquisition, ModelBounds.of(Property.VP, 1400, 5000)).tolerance(0.05);
 * System.out.println(setup.describe()); // the grid, the memory, and how the forward field is kept
 * try (DifferentiablePropagator waves = setup.open()) {
 *   Gradient gradient = waves.gradient(shot, Objective.leastSquares(recorded));
 * }
 * }
 *
 * <p>It is serialisable so that tasks can carry it to a pool; that form is not for storage.
 */
public final class AdjointSetup implements Serializable {
  private static final long serialVersionUID = 1;

  /**
   * A receiver's channels for each of its traces, at most, beside a free surface or an interface.
   */
  private static final int CHANNELS_A_TRACE = 2;

  private final VelocityModel model;
  private final Acquisition acquisition;
  private final ModelBounds bounds;
  private final HashMap<String, Object> solver;
  private final long memory;
  private transient @Nullable DifferentiablePlan plan;

  private AdjointSetup(
      VelocityModel model,
      Acquisition acquisition,
      ModelBounds bounds,
      Map<String, Object> solver,
      long memory) {
    this.model = model;
    this.acquisition = acquisition;
    this.bounds = bounds;
    this.solver = new HashMap<>(solver);
    this.memory = memory;
  }

  /**
   * A setup with the default settings.
   *
   * @param model the first one, on the grid that the gradients are to lie on
   * @param bounds on each of vp, vs and density that is to change and have a gradient. They set the
   *     spacing and the time step
   */
  public static AdjointSetup of(VelocityModel model, Acquisition acquisition, ModelBounds bounds) {
    return new AdjointSetup(model, acquisition, bounds, Map.of(), 0);
  }

  /** The misfit that the plan aims at. It is estimated, and not measured. The default is 0.03. */
  public AdjointSetup tolerance(double tolerance) {
    return with("tolerance", tolerance);
  }

  /** The distance between grid points in metres, instead of the planner's choice. */
  public AdjointSetup spacing(double metres) {
    return with("spacing", metres);
  }

  /** The order of accuracy in space, instead of the planner's choice. */
  public AdjointSetup order(int order) {
    return with("order", order);
  }

  /** The time step in seconds, instead of the planner's choice. */
  public AdjointSetup timeStep(double seconds) {
    return with("time_step", seconds);
  }

  /** The thickness of the absorbing layers in points, instead of the planner's choice. */
  public AdjointSetup absorbingPoints(int points) {
    return with("absorbing_points", points);
  }

  /** {@code cpu}, {@code opencl}, {@code cuda}, or the default, {@code auto}. */
  public AdjointSetup backend(String name) {
    return with("backend", name);
  }

  /** The number of the GPU. The default is the one that this process uses least. */
  public AdjointSetup device(int number) {
    return with("device", number);
  }

  /**
   * The threads of each propagator. The default is one for each processor. No result depends on it.
   */
  public AdjointSetup threads(int threads) {
    return with("threads", threads);
  }

  /**
   * The most of the host's memory that each propagator takes, in bytes. The default is half of what
   * is free. With less, more of the forward run is repeated, and no result changes.
   */
  public AdjointSetup memory(long bytes) {
    Require.positive("memory", (double) bytes);
    return keepingPlan(new AdjointSetup(model, acquisition, bounds, solver, bytes));
  }

  /**
   * The plan as facts for people to read, by label. Their wording may change. It allocates no
   * field.
   *
   * @throws BadInputException if the case cannot run with these settings on this machine
   */
  public SequencedMap<String, String> describe() {
    try (Backend backend = openBackend()) {
      StoragePlan storage = storage(backend);
      FdScheme scheme = plan().scheme();
      SequencedMap<String, String> facts = new LinkedHashMap<>();
      facts.put("equations", String.valueOf(scheme.choices().get("equations")));
      facts.put(
          "grid",
          "%s points %s m apart, order %s"
              .formatted(
                  Numbers.count(scheme.points()), show(scheme.spacing(), 4), scheme.order()));
      facts.put(
          "steps",
          "%s of %s s".formatted(Numbers.count(plan().steps()), show(plan().timeStep(), 4)));
      facts.put("forward field", storage.describe());
      facts.put("memory", Numbers.showBytes(storage.bytes()));
      facts.put("back end", backend.description());
      return facts;
    }
  }

  /** The host's memory that each propagator will take, in bytes. */
  public long bytes() {
    try (Backend backend = openBackend()) {
      return storage(backend).bytes();
    }
  }

  /** What users should know of the plan, a sentence each. */
  public List<String> warnings() {
    return plan().scheme().warnings();
  }

  /**
   * Builds a propagator in the first model.
   *
   * @throws BadInputException if the case cannot run with these settings on this machine
   */
  public DifferentiablePropagator open() {
    Backend backend = openBackend();
    try {
      return new DifferentiablePropagator(
          plan(),
          new AdjointSolver(plan(), storage(backend), backend),
          backend,
          acquisition.shots(),
          model.grid().orElseThrow());
    } catch (RuntimeException | Error e) {
      backend.close();
      throw e;
    }
  }

  private synchronized DifferentiablePlan plan() {
    if (plan == null) {
      CaseFile file = CaseValues.of(model, acquisition);
      List<Shot> outlines =
          Objects.requireNonNull(file.survey()).shots().asList().stream()
              .map(shot -> Outline.of(shot, acquisition.domain()))
              .toList();
      plan = new DifferentiablePlan(file.problem(), outlines, model, bounds, options().accuracy());
    }
    return plan;
  }

  private SolverOptions options() {
    return SolverOptions.of(JsonMapper.shared().valueToTree(solver));
  }

  private Backend openBackend() {
    SolverOptions options = options();
    DifferentiablePlan planned = plan();
    Backend backend =
        Devices.choose(
                options.backend(),
                options.threads(1),
                options.device(),
                on -> AdjointSolver.fieldBytes(planned, on))
            .backend();
    long needed = AdjointSolver.fieldBytes(planned, backend);
    long free = backend.availableBytes();
    if (backend.isGpu() && needed > free) {
      backend.close();
      throw new BadInputException(
          "A gradient's fields need %s, and the GPU has %s free. Use another `device`, or `backend = cpu`."
              .formatted(Numbers.showBytes(needed), Numbers.showBytes(free)));
    }
    return backend;
  }

  private StoragePlan storage(Backend backend) {
    List<Integer> axes = acquisition.domain().axes();
    int traces =
        acquisition.shots().stream()
            .mapToInt(shot ->
                shot.receivers().stream()
                    .mapToInt(r -> r.recording().components(axes).size())
                    .sum())
            .max()
            .orElseThrow();
    return AdjointSolver.storage(
        plan(),
        backend,
        CHANNELS_A_TRACE * traces,
        memory > 0 ? memory : HostMemory.availableBytes() / 2);
  }

  private AdjointSetup with(String key, Object value) {
    var changed = new AdjointSetup(model, acquisition, bounds, solver, memory);
    changed.solver.put(key, value);
    return changed.options().accuracy().equals(options().accuracy())
        ? keepingPlan(changed)
        : changed;
  }

  private synchronized AdjointSetup keepingPlan(AdjointSetup other) {
    other.plan = plan;
    return other;
  }
}
