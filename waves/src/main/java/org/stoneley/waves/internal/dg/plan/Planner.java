package org.stoneley.waves.internal.dg.plan;

import static org.stoneley.earth.internal.Numbers.show;

import java.util.ArrayList;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import org.stoneley.earth.internal.MeshModel;
import org.stoneley.formats.BadInputException;
import org.stoneley.waves.internal.dg.mesh.TetMesh;
import org.stoneley.waves.internal.dg.solve.Basis;
import org.stoneley.waves.internal.dg.solve.Levels;
import org.stoneley.waves.internal.dg.solve.Setup;
import org.stoneley.waves.internal.dg.solve.Stations;
import org.stoneley.waves.internal.dg.solve.Traces;
import org.stoneley.waves.internal.method.Accuracy;
import org.stoneley.waves.internal.method.ErrorBudget;
import org.stoneley.waves.internal.problem.Problem;

/** Plans a case: the cells and their degree, then the steps. */
public final class Planner {
  /** The share of the tolerance for time stepping. */
  private static final double STEPS = 0.1;

  /** The highest frequency's phase in a step of the time loop, whose samples make the traces. */
  private static final double SAMPLING = 0.7;

  private static final int MOST_TICKS = 50_000_000;

  private Planner() {}

  public static Design plan(Problem problem, Accuracy accuracy) {
    Survey survey = new Survey(problem, accuracy);
    Candidate cells =
        problem.model() instanceof MeshModel model
            ? MeshSearch.best(survey, accuracy, model)
            : BoxSearch.best(survey, accuracy);
    TetMesh mesh = cells.mesh().get();

    // Adams-Bashforth takes 3/8 (ω dt)⁴ from a wave in each step.
    double lossRate = 0.375 * survey.travelTime() * survey.band.rms(w -> w * w * w * w);
    double longest =
        Math.min(
            StrictMath.cbrt(STEPS * accuracy.target() / lossRate),
            SAMPLING / survey.band.upperEdge(STEPS * accuracy.target()));
    double[] limits = Levels.limits(mesh, cells.degree(), cells.damping());
    Levels levels =
        accuracy.timeStep().isPresent()
            ? Levels.within(
                mesh, limits, accuracy.timeStep().getAsDouble() / accuracy.refinement().factor())
            : Levels.cheapest(mesh, limits, longest);
    double steps =
        Math.ceil((problem.sampling().end() - survey.start()) / levels.step()) + Traces.WINDOW;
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
    Setup setup =
        new Setup(
            mesh, new Basis(cells.degree()), cells.damping(), levels, survey.start(), (int) steps);
    Stations stations = new Stations(problem, setup);

    SequencedMap<String, Double> errors = cells.errors();
    errors.put("time_steps", lossRate * StrictMath.pow(levels.step(), 3));
    List<String> warnings = new ArrayList<>();
    ErrorBudget budget = new ErrorBudget(errors);
    // Only the user's own choices, or mesh, can leave a plan short of the tolerance.
    if (accuracy.refinement().factor() == 1 && accuracy.fixesResolution()) {
      budget.warning(accuracy.tolerance(), Planner::cure).ifPresent(warnings::add);
    }
    return new Design(setup, stations, cells.size(), budget, warnings);
  }

  private static String cure(String cause) {
    return switch (cause) {
      case "echoes" -> "allow more absorbing_points";
      case "time_steps" -> "use a smaller time_step";
      default -> "use smaller cells or a higher order";
    };
  }
}
