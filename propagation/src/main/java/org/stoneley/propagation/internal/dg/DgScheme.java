package org.stoneley.propagation.internal.dg;

import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.Backend;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.parallel.Communicator;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.internal.dg.mesh.TetMesh;
import org.stoneley.propagation.internal.dg.plan.DgDecisions;
import org.stoneley.propagation.internal.dg.plan.DgPlan;
import org.stoneley.propagation.internal.dg.solve.DgDiscretization;
import org.stoneley.propagation.internal.dg.solve.DgSolver;
import org.stoneley.propagation.internal.dg.solve.DgTraces;
import org.stoneley.propagation.internal.dg.solve.Stations;
import org.stoneley.propagation.internal.dg.solve.TimeStepLevels;
import org.stoneley.propagation.internal.method.PlanSummary;
import org.stoneley.propagation.internal.method.Restorable;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.method.Work;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.ranks.Collective;

/**
 * The planned mesh, local time steps and PML of a discontinuous Galerkin run, from which solvers
 * are made. Its steps are those of the largest cells.
 */
final class DgScheme implements Collective, Restorable, DgSolver.ShotSource {
  private final DgPlan plan;
  private final DgDiscretization discretization;
  private final Problem problem;
  private final Stations stations;
  private final PlanSummary summary;

  DgScheme(DgPlan plan, Problem problem) {
    this.plan = plan;
    this.problem = problem;
    stations = plan.stations().of(problem, plan.discretization());
    discretization = plan.discretization();
    summary =
        new PlanSummary(
            discretization.mesh().cells(),
            plan.decisions().size(),
            discretization.basis().degree(),
            discretization.start(),
            discretization.levels().step(),
            discretization.steps(),
            stations.channels(),
            plan.errors(),
            plan.warnings());
  }

  @Override
  public Stations stations() {
    return stations;
  }

  @Override
  public Scheme withShot(Shot shot) {
    return new DgScheme(plan, problem.withShot(shot));
  }

  @Override
  public Scheme withModel(EarthModel model, Shot shot) {
    return new DgScheme(plan.withModel(model), problem.withModel(model).withShot(shot));
  }

  @Override
  public Optional<String> meshObstacle(Problem shot) {
    return plan.obstacle(shot);
  }

  @Override
  public DgDecisions decisions() {
    return plan.decisions();
  }

  /** The places of some cells, and how many cells each level of steps has. */
  @Override
  public DoubleStream geometry() {
    TetMesh mesh = discretization.mesh();
    return DoubleStream.concat(
        Restorable.centres(mesh.cells(), cell -> mesh.shape(cell).centre()),
        discretization.levels().counts().stream().mapToDouble(count -> count));
  }

  @Override
  public PlanSummary summary() {
    return summary;
  }

  @Override
  public long bytes(Backend backend, int rank, int ranks) {
    return DgSolver.bytes(backend, discretization, stations, rank, ranks);
  }

  @Override
  public Work work() {
    double layer = 1 + 0.6 * absorbingCells() / points();
    double step = discretization.levels().updates() * layer * DgPlan.cost(order());
    return new Work(step * steps(), points() * discretization.basis().size(), true);
  }

  @Override
  public SequencedMap<String, Object> choices() {
    TimeStepLevels levels = discretization.levels();
    SequencedMap<String, Object> details = new LinkedHashMap<>();
    details.put("nodes", points() * discretization.basis().size());
    details.put("absorbing_cells", absorbingCells());
    details.put("absorbing_points", discretization.pml().slabs().counts());
    details.put("cells_by_level", levels.counts());
    details.put("shortest_step_s", levels.step(0));
    details.put("multirate_gain", Math.scalb((double) points(), levels.last()) / levels.updates());

    return details;
  }

  @Override
  public float[][] seismograms(float[][] raw) {
    return new DgTraces(discretization, stations).seismograms(raw);
  }

  @Override
  public Solver start(Backend backend, Communicator ranks) {
    return new DgSolver(backend, ranks, discretization, stations);
  }

  private long absorbingCells() {
    return IntStream.range(0, discretization.mesh().cells())
        .filter(cell -> discretization.stretches(cell) > 0)
        .count();
  }
}
