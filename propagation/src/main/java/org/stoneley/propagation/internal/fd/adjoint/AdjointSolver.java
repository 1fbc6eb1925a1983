package org.stoneley.propagation.internal.fd.adjoint;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.Numbers;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.adjoint.DerivedSteps;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.earth.Property;
import org.stoneley.earth.VelocityModel;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.internal.fd.physics.Allocator;
import org.stoneley.propagation.internal.fd.physics.FdEquations;
import org.stoneley.propagation.internal.method.Fields;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.signal.Series;

/**
 * Runs a {@link DifferentiablePlan}'s shots forward, linearised and transposed, on one back end.
 *
 * <p>The last step of each stride is a coupled one, and counts for the whole stride. Its frame goes
 * through the {@link ForwardFrames} in a Born run too, so that the two operators are transposes to
 * rounding.
 */
public final class AdjointSolver implements AutoCloseable {
  /** Arrays of the model's size that the host holds at once: for each parameter, and besides. */
  private static final int ARRAYS_A_PARAMETER = 6;

  private static final int FURTHER_ARRAYS = 10;

  /** Arrays of a value for each channel and step: the samples, their transposes and the tables. */
  private static final int RECORDS = 5;

  /** A field that holds nothing, for counting. */
  private record Unallocated(String name, Shape shape) implements Field {
    @Override
    public void read(Box part, float[] values) {}

    @Override
    public void write(Box part, float[] values) {}
  }

  private final DifferentiablePlan plan;
  private final StoragePlan storage;
  private final Backend backend;
  private final FdEquations equations;
  private final DerivedSteps derived;
  private final CoefficientMap map;
  private final List<Backend.Part> state;
  private final Arena arena = Arena.ofShared();
  private final List<MemorySegment> checkpoints = new ArrayList<>();
  private @Nullable ForwardFrames frames;

  /** Starts in the plan's first model. The caller closes the back end after this. */
  public AdjointSolver(DifferentiablePlan plan, StoragePlan storage, Backend backend) {
    this.plan = plan;
    this.storage = storage;
    this.backend = backend;
    equations = plan.scheme().equations(backend::allocate);
    derived = derive(plan, equations, backend::allocate);
    state =
        equations.state().stream()
            .map(field -> new Backend.Part(field, field.shape().box()))
            .toList();
    equations.sampleModel(plan.discretization(), plan.discretization().grid().box(), 1);
    map = new CoefficientMap(plan, equations, backend.hostThreads());
    map.set(plan.first());
    derived.coefficientsChanged();
  }

  private static DerivedSteps derive(
      DifferentiablePlan plan, FdEquations equations, Allocator memory) {
    return new DerivedSteps(
        IntStream.range(0, equations.phases()).mapToObj(equations::kernels).toList(),
        CoefficientMap.dependents(plan, equations).values().stream()
            .flatMap(List::stream)
            .collect(Collectors.toSet()),
        memory::allocate);
  }

  /** What a solver's fields take on a back end. */
  public static long fieldBytes(DifferentiablePlan plan, Backend backend) {
    List<Shape> shapes = new ArrayList<>();
    Allocator counting =
        (name, shape) -> {
          shapes.add(shape);
          return new Unallocated(name, shape);
        };
    var _ = derive(plan, plan.scheme().equations(counting), counting);
    return shapes.stream().mapToLong(backend::bytes).sum();
  }

  /**
   * How to keep the forward field within so much of the host's memory.
   *
   * @param channels the most that any shot records
   * @throws BadInputException if not even one frame fits
   */
  public static StoragePlan storage(
      DifferentiablePlan plan, Backend backend, int channels, long memory) {
    FdEquations equations = plan.scheme().equations(Unallocated::new);
    long slopes =
        CoefficientMap.dependents(plan, equations).values().stream().mapToLong(List::size).sum();
    long largest = Math.max(plan.scheme().points(), plan.first().grid().size());
    long values =
        slopes * plan.scheme().points()
            + (ARRAYS_A_PARAMETER * (long) plan.parameters().size() + FURTHER_ARRAYS) * largest
            + (long) RECORDS * channels * plan.steps();
    long fixed = Float.BYTES * values + (backend.isGpu() ? 0 : fieldBytes(plan, backend));
    long frameBytes = ForwardFrames.bytes(derive(plan, equations, Unallocated::new).frame());
    long stateBytes =
        Float.BYTES * equations.state().stream().mapToLong(f -> f.shape().box().points()).sum();
    return StoragePlan.within(memory, fixed, plan.steps() / plan.stride(), frameBytes, stateBytes)
        .orElseThrow(() ->
            new BadInputException(
                "A gradient on %s points needs at least %s of memory, and may take %s. Raise `memory`, or use a smaller domain or a lower frequency."
                    .formatted(
                        Numbers.count(plan.scheme().points()),
                        Numbers.showBytes(fixed + frameBytes),
                        Numbers.showBytes(memory))));
  }

  /** Takes another model, unless the plan does not serve it. */
  public void setModel(VelocityModel model) {
    map.set(plan.admit(model));
    derived.coefficientsChanged();
  }

  /** A row for each trace of a shot that has been {@linkplain DifferentiablePlan#place placed}. */
  public float[][] forward(Problem shot) {
    try (ShotPrograms programs = load(shot)) {
      ShotPrograms.Pair forward = programs.forward(false);
      forward.log().run(forward.plain(), 0, plan.steps());
      return programs.traces(forward.log(), 1);
    }
  }

  /**
   * The change of the traces, to first order.
   *
   * @param changes of some of the plan's parameters
   * @param wavelet a change of it at the times of the traces
   */
  public float[][] born(Problem shot, Map<Property, float[]> changes, float[] wavelet) {
    try (ShotPrograms programs = load(shot)) {
      Map<Field, float[]> tangents = map.tangent(changes);
      float[] signals = programs.sources().signalChange(wavelet);
      double unit =
          Stream.concat(tangents.values().stream(), Stream.of(signals))
              .mapToDouble(Series::peak)
              .max()
              .orElse(0);
      double scale = unit > 0 ? 1 / unit : 0;
      tangents.replaceAll((_, change) -> scaled(change, scale));
      tangents.forEach((coefficient, change) ->
          derived
              .change(coefficient)
              .write(coefficient.shape().box(), scaled(change.clone(), plan.stride())));
      ShotPrograms.Pair forward = programs.forward(true);
      ShotPrograms.Pair born = programs.born(tangents, scaled(signals, scale));
      for (int frame = 0; frame < storage.frames(); frame++) {
        stride(forward, frame);
        frames().put(0);
        frames().get(0);
        stride(born, frame);
      }
      return programs.traces(born.log(), unit);
    }
  }

  /**
   * The gradient of a function of a shot's traces.
   *
   * @param derivative takes the traces, and gives the function's derivative by each sample
   */
  public ShotGradient gradient(Problem shot, UnaryOperator<float[][]> derivative) {
    try (ShotPrograms programs = load(shot)) {
      var run = new GradientRun(programs, derivative);
      BinomialReversal.reverse(run, storage.segments(), storage.checkpoints());
      ShotPrograms.Adjoint adjoint = Objects.requireNonNull(run.adjoint);
      float[][] heard = adjoint.steps().log().raw();
      ShotSources sources = programs.sources();
      Map<Property, float[]> byModel =
          map.transposed(
              coefficient -> {
                float[] sums = Fields.read(derived.change(coefficient));
                sources.addGradient(coefficient, heard, 1.0 / plan.stride(), sums);
                return sums;
              },
              false);
      byModel.values().forEach(values -> scaled(values, adjoint.unit() * plan.stride()));
      Map<Property, float[]> illumination =
          map.transposed(coefficient -> Fields.read(derived.energy(coefficient)), true);
      illumination
          .values()
          .forEach(values ->
              scaled(values, plan.stride() * sources.stressUnit() * sources.stressUnit()));
      return new ShotGradient(
          byModel,
          illumination,
          Series.floats(sources.waveletGradient(heard, shot.sampling().count()), adjoint.unit()));
    }
  }

  /** The forward and the adjoint field of one gradient. */
  private final class GradientRun implements BinomialReversal.Run {
    private final ShotPrograms programs;
    private final UnaryOperator<float[][]> derivative;
    private final ShotPrograms.Pair forward;
    private ShotPrograms.@Nullable Adjoint adjoint;

    GradientRun(ShotPrograms programs, UnaryOperator<float[][]> derivative) {
      this.programs = programs;
      this.derivative = derivative;
      forward = programs.forward(true);
    }

    @Override
    public void advance(int from, int to) {
      int first = storage.firstFrame(from) * plan.stride();
      forward.log().run(forward.plain(), first, storage.firstFrame(to) * plan.stride() - first);
    }

    @Override
    public void reverse(int segment) {
      int first = storage.firstFrame(segment);
      int end = storage.firstFrame(segment + 1);
      for (int frame = first; frame < end; frame++) {
        stride(forward, frame);
        frames().put(frame - first);
      }
      if (adjoint == null) {
        adjoint = programs.adjoint(derivative.apply(programs.traces(forward.log(), 1)));
      }
      ShotPrograms.Pair back = adjoint.steps();
      for (int frame = end - 1; frame >= first; frame--) {
        int step = (storage.frames() - 1 - frame) * plan.stride();
        frames().get(frame - first);
        back.log().run(back.coupled(), step, 1);
        back.log().run(back.plain(), step + 1, plan.stride() - 1);
      }
    }

    @Override
    public void save(int checkpoint) {
      if (checkpoint > checkpoints.size()) {
        checkpoints.add(
            arena.allocate(
                ValueLayout.JAVA_FLOAT,
                state.stream().mapToLong(part -> part.box().points()).sum()));
      }
      backend.pack(state, checkpoints.get(checkpoint - 1));
    }

    @Override
    public void restore(int checkpoint) {
      if (checkpoint == 0) {
        equations.state().forEach(backend::zero);
      } else {
        backend.unpack(state, checkpoints.get(checkpoint - 1));
      }
    }
  }

  /** The steps that end in a frame. */
  private void stride(ShotPrograms.Pair programs, int frame) {
    int last = (frame + 1) * plan.stride() - 1;
    programs.log().run(programs.plain(), frame * plan.stride(), plan.stride() - 1);
    programs.log().run(programs.coupled(), last, 1);
  }

  private ShotPrograms load(Problem shot) {
    for (Field field : derived.wavefield()) {
      backend.zero(field);
      backend.zero(derived.dual(field));
    }
    for (Field coefficient : derived.coefficients()) {
      backend.zero(derived.change(coefficient));
      backend.zero(derived.energy(coefficient));
    }
    return new ShotPrograms(plan, equations, derived, backend, shot);
  }

  /** A solver that only runs forward needs none. */
  private ForwardFrames frames() {
    if (frames == null) {
      frames = new ForwardFrames(derived.frame(), storage.framesHeld(), arena);
    }
    return frames;
  }

  private static float[] scaled(float[] values, double factor) {
    for (int n = 0; n < values.length; n++) {
      values[n] = (float) (values[n] * factor);
    }
    return values;
  }

  @Override
  public void close() {
    arena.close();
  }
}
