package org.stoneley.propagation.internal.dg.plan;

import static org.stoneley.base.internal.Numbers.show;

import java.util.ArrayList;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import org.stoneley.earth.internal.MeshModel;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.internal.dg.mesh.TetMesh;
import org.stoneley.propagation.internal.dg.solve.DgTraces;
import org.stoneley.propagation.internal.dg.solve.TimeStepLevels;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.ErrorBudget;
import org.stoneley.propagation.internal.method.MapErrors;
import org.stoneley.propagation.internal.problem.Problem;

/** Plans a dg run: first the mesh, its degree and its PML, and then the local time steps. */
public final class DgPlanner {
  /** The share of the tolerance for time stepping. */
  private static final double STEPS = 0.1;

  /** The highest frequency's phase in a step of the time loop, whose samples make the traces. */
  private static final double SAMPLING = 0.7;

  private static final int MOST_TICKS = 50_000_000;

  private DgPlanner() {}

  public static DgPlan plan(Problem problem, Accuracy accuracy) {
    DgRegion region = new DgRegion(problem, accuracy);
    Candidate cells =
        problem.model() instanceof MeshModel model
            ? DgMeshSearch.best(region, accuracy, model)
            : BoxSearch.best(region, accuracy);
    DgReuse reuse = new DgReuse(region, accuracy, cells);
    TetMesh mesh = cells.mesh().get();
    TetMesh fastest = mesh;
    if (problem.bounds().isPresent()) {
      fastest = reuse.filled(mesh, region.modelAt(region.scales.fastest()));
      mesh = reuse.filled(mesh, problem.model());
    }

    double longest =
        Math.min(
            StrictMath.cbrt(STEPS * accuracy.target() / stepError(region, 1)),
            SAMPLING / region.scales.band().upperEdge(STEPS * accuracy.target()));
    longest = Math.min(longest, new MapErrors(region.scales, false).longestStep(accuracy.target()));
    double[] limits = TimeStepLevels.limits(fastest, cells.degree(), cells.pml());
    TimeStepLevels levels =
        accuracy.timeStep().isPresent()
            ? TimeStepLevels.within(
                mesh, limits, accuracy.timeStep().getAsDouble() / accuracy.refinement().factor())
            : TimeStepLevels.cheapest(mesh, limits, longest);
    double steps =
        Math.ceil((problem.sampling().end() - region.start()) / levels.step()) + DgTraces.WINDOW;
    if (Math.scalb(steps, levels.last()) > MOST_TICKS) {
      int worst =
          IntStream.range(0, limits.length).reduce(0, (a, b) -> limits[b] < limits[a] ? b : a);
      throw new BadInputException(
          ("dg would take %s steps of %s s, and the limit is %s. The smallest cell is near %s m."
                  + " Mend the mesh or the layers there, or use a shorter duration or a larger time_step.")
              .formatted(
                  show(Math.scalb(steps, levels.last()), 2),
                  show(levels.step(0), 2),
                  MOST_TICKS,
                  show(mesh.shape(worst).centre())));
    }
    SequencedMap<String, Double> errors = cells.errors();
    errors.put("time_steps", stepError(region, levels.step()));
    List<String> warnings = new ArrayList<>();
    ErrorBudget budget = new ErrorBudget(errors);
    // Only the user's own choices, or mesh, can leave a plan short of the tolerance.
    if (accuracy.refinement().factor() == 1 && accuracy.fixesResolution()) {
      budget.warning(accuracy.tolerance(), DgPlanner::cure).ifPresent(warnings::add);
    }
    return new DgDecisions(
            cells.degree(),
            cells.size(),
            cells.sizing().get().orElse(null),
            cells.pml(),
            levels.step(0),
            levels.last(),
            region.start(),
            (int) steps,
            budget,
            warnings)
        .build(problem, mesh, levels, problem.envelope() == null ? null : reuse);
  }

  /** Adams-Bashforth takes 3/8 (ω dt)⁴ from a wave in each step. */
  static double stepError(DgRegion region, double step) {
    return 0.375
        * region.scales.travelTime()
        * region.scales.band().rms(w -> w * w * w * w)
        * StrictMath.pow(step, 3);
  }

  private static String cure(String cause) {
    return switch (cause) {
      case "absorbing_layers" -> "allow more absorbing_points";
      case "time_steps" -> "use a smaller time_step";
      default -> "use smaller cells or a higher order";
    };
  }
}
