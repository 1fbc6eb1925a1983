package org.stoneley.waves;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.stoneley.base.internal.Require;
import org.stoneley.compute.internal.Backend;
import org.stoneley.earth.ModelBounds;
import org.stoneley.earth.Property;
import org.stoneley.earth.RegularGrid;
import org.stoneley.earth.VelocityModel;
import org.stoneley.formats.BadValueException;
import org.stoneley.propagation.Acquisition;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.internal.fd.adjoint.AdjointSolver;
import org.stoneley.propagation.internal.fd.adjoint.DifferentiablePlan;
import org.stoneley.propagation.internal.fd.adjoint.ShotGradient;
import org.stoneley.propagation.internal.method.TraceTable;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.signal.Series;

/**
 * A {@link Propagator} by finite differences whose traces are a smooth function of a gridded model,
 * with the derivative of that function (the Born operator) and its transpose (the adjoint).
 *
 * {@snippet :
 * ModelBounds bounds = ModelBounds.of(Property.VP, 1400, 5000);
 * try (var waves = DifferentiablePropagator.open(start, acquisition, bounds)) {
 *   Seismograms scattered = waves.born(shot, Map.of(Property.VP, change));
 *   float[] image = waves.adjoint(shot, scattered.toArray()).of(Property.VP);
 *   Gradient gradient = waves.gradient(shot, Objective.leastSquares(recorded));
 *   waves.setModel(start.with(Property.VP, updated));
 * }
 * }
 *
 * <p>It takes plain averages over its cells, and does not measure its error. So at a sharp
 * interface its traces are less accurate than a {@code Propagator}'s on the same grid. {@link
 * AdjointSetup} has its settings. One thread may use it at a time, and it involves no other MPI
 * rank.
 */
public final class DifferentiablePropagator implements AutoCloseable {
  private final DifferentiablePlan plan;
  private final AdjointSolver solver;
  private final Backend backend;
  private final Set<Shot> planned;
  private final RegularGrid grid;
  private final ExclusiveUse use = new ExclusiveUse("objective");

  DifferentiablePropagator(
      DifferentiablePlan plan,
      AdjointSolver solver,
      Backend backend,
      List<Shot> planned,
      RegularGrid grid) {
    this.plan = plan;
    this.solver = solver;
    this.backend = backend;
    this.planned = Set.copyOf(planned);
    this.grid = grid;
  }

  /** One with the default settings of an {@link AdjointSetup}. */
  public static DifferentiablePropagator open(
      VelocityModel model, Acquisition acquisition, ModelBounds bounds) {
    return AdjointSetup.of(model, acquisition, bounds).open();
  }

  /**
   * Takes another model for the shots that follow.
   *
   * @throws BadInputException unless it lies on the first model's grid, and differs from that only
   *     in the properties that have bounds, and within those. Water over rock stays as it is
   */
  public void setModel(VelocityModel model) {
    use.call(() -> {
      solver.setModel(model);
      return true;
    });
  }

  /**
   * A shot's traces in the present model. The shot may be any that {@link Propagator#forward} would
   * take, but for one with fibres.
   */
  public Seismograms forward(Shot shot) {
    Problem placed = admit(shot);
    return seismograms(placed, use.call(() -> solver.forward(placed)));
  }

  /**
   * The change of a shot's traces to first order, for changes of some properties that have bounds.
   */
  public Seismograms born(Shot shot, Map<Property, float[]> changes) {
    return born(shot, changes, new float[admit(shot).sampling().count()]);
  }

  /**
   * The same, with a change that is added to the wavelet of every source, at the times of the
   * traces.
   */
  public Seismograms born(Shot shot, Map<Property, float[]> changes, float[] wavelet) {
    Problem placed = admit(shot);
    changes.forEach((property, change) -> {
      if (!plan.parameters().contains(property)) {
        throw unbounded(property);
      }
      requireValues(property.toString(), change, grid.size(), "sample of the model's grid");
    });
    requireValues("wavelet", wavelet, placed.sampling().count(), "time of the traces");
    return seismograms(
        placed, use.call(() -> solver.born(placed, new TreeMap<>(changes), wavelet)));
  }

  /**
   * The transpose of {@link #born}: the gradient of the sum of the traces' samples times some data.
   *
   * @param data a row for each trace, as {@link Seismograms#toArray} gives them
   */
  public Gradient adjoint(Shot shot, float[][] data) {
    Problem placed = admit(shot);
    requireShape("data", data, placed.traceNames().size(), placed.sampling().count());
    return gradient(
        shot,
        (traces, derivative) -> {
          double sum = 0;
          for (int row = 0; row < traces.length; row++) {
            derivative[row] = data[row];
            for (int n = 0; n < traces[row].length; n++) {
              sum += (double) traces[row][n] * data[row][n];
            }
          }
          return sum;
        });
  }

  /**
   * The value and the gradient of a function of a shot's traces, from one forward and one adjoint
   * run.
   */
  public Gradient gradient(Shot shot, Objective objective) {
    Problem placed = admit(shot);
    double[] value = new double[1];
    List<Seismograms> predicted = new ArrayList<>();
    UnaryOperator<float[][]> derivative =
        rows -> {
          predicted.add(seismograms(placed, rows));
          float[][] slopes = new float[rows.length][rows[0].length];
          value[0] = objective.evaluate(predicted.getFirst().toArray(), slopes);
          requireShape("derivative", slopes, rows.length, rows[0].length);
          return slopes;
        };
    ShotGradient derivatives = use.call(() -> solver.gradient(placed, derivative));
    return new Gradient(value[0], predicted.getFirst(), derivatives);
  }

  /** Frees the fields and the frames, and ends the threads. */
  @Override
  public void close() {
    use.close(() -> {
      solver.close();
      backend.close();
    });
  }

  private Problem admit(Shot shot) {
    Problem placed = plan.place(shot);
    if (!planned.contains(shot)) {
      plan.requireServed(placed);
    }
    return placed;
  }

  private static Seismograms seismograms(Problem shot, float[][] rows) {
    boolean finite = Stream.of(rows).allMatch(row -> Float.isFinite(Series.peak(row)));
    var table =
        new TraceTable(
            shot.traceNames(),
            finite ? rows : new float[rows.length][0],
            0,
            shot.sampling().interval());
    Seismograms traces = new Seismograms(table, Optional.empty());
    if (!finite) {
      throw new RunFailedException(
          "The traces are not finite: the wavefield blew up, or the sources overflow single precision.",
          traces);
    }
    return traces;
  }

  static BadValueException unbounded(Property property) {
    return new BadValueException(
        property.toString(), "it has no bounds, and so no derivative. Plan with bounds on it.");
  }

  static void requireShape(String name, float[][] rows, int traces, int samples) {
    if (rows.length != traces) {
      throw new BadValueException(
          name,
          "there are %s rows. Give one for each of the shot's %s traces."
              .formatted(rows.length, traces));
    }
    for (float[] row : rows) {
      requireValues(name, row, samples, "time of the traces");
    }
  }

  private static void requireValues(String name, float[] values, int count, String each) {
    if (values.length != count) {
      throw new BadValueException(
          name,
          "there are %s values. Give %s, one for each %s.".formatted(values.length, count, each));
    }
    Require.finite(name, Series.peak(values));
  }
}
