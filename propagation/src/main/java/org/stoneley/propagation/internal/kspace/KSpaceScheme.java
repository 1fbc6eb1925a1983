package org.stoneley.propagation.internal.kspace;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.DoubleStream;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.parallel.Communicator;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.internal.kspace.basis.FourierBasis;
import org.stoneley.propagation.internal.kspace.basis.GridPartition;
import org.stoneley.propagation.internal.kspace.plan.KSpaceDecisions;
import org.stoneley.propagation.internal.kspace.plan.KSpacePlan;
import org.stoneley.propagation.internal.kspace.plan.KSpacePlanner;
import org.stoneley.propagation.internal.kspace.plan.KSpaceTraces;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.PlanSummary;
import org.stoneley.propagation.internal.method.Restorable;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.method.Work;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.ranks.Collective;

/** The planned grid, time step and PML of a k-space run, from which solvers are made. */
final class KSpaceScheme implements Collective, Restorable {
  /** For a point and a transform there and back, on one core. */
  private static final double NANOSECONDS = 4;

  private static final int TRANSFORMS = 5;

  /** For a point's memory variable. */
  private static final double MECHANISM_NANOSECONDS = 0.7;

  private final Problem planned;
  private final Accuracy accuracy;
  private final KSpacePlan plan;
  private final List<Integer> subdomains;
  private final PlanSummary summary;

  /** Takes what was planned for, which may be many shots, and the plan as it stands for one. */
  KSpaceScheme(Problem planned, Accuracy accuracy, KSpacePlan plan) {
    this.planned = planned;
    this.accuracy = accuracy;
    this.plan = plan;
    subdomains = accuracy.decomposition().subdomains();
    summary =
        new PlanSummary(
            plan.grid().box().points(),
            plan.frame().spacing(),
            0,
            plan.time(0),
            plan.grid().step(),
            plan.steps(),
            plan.problem().traceNames().size(),
            plan.errors(),
            plan.warnings());
  }

  @Override
  public Scheme withShot(Shot shot) {
    return new KSpaceScheme(planned, accuracy, plan.forShot(plan.problem().withShot(shot)));
  }

  @Override
  public Scheme withModel(EarthModel model, Shot shot) {
    Problem changed = planned.withModel(model);
    return new KSpaceScheme(
        planned,
        accuracy,
        new KSpacePlanner(changed, accuracy).refitted(plan.forShot(changed.withShot(shot))));
  }

  @Override
  public KSpaceDecisions decisions() {
    return plan.decisions();
  }

  /** The decisions give every point's place outright. */
  @Override
  public DoubleStream geometry() {
    return DoubleStream.empty();
  }

  KSpacePlan plan() {
    return plan;
  }

  private GridPartition cut(int ranks) {
    Box grid = plan.grid().box();
    return decisions().overlap() == 0
        ? GridPartition.global(grid, ranks)
        : GridPartition.local(grid, ranks, decisions().overlap(), subdomains);
  }

  @Override
  public PlanSummary summary() {
    return summary;
  }

  @Override
  public List<Integer> partition(int ranks) {
    return cut(ranks).counts();
  }

  @Override
  public long bytes(Backend backend) {
    return bytes(backend, GridPartition.global(plan.grid().box(), 1), 0);
  }

  @Override
  public long bytes(Backend backend, int rank, int ranks) {
    return bytes(backend, cut(ranks), rank);
  }

  private long bytes(Backend backend, GridPartition cut, int rank) {
    Box own = cut.core(rank);
    long map = Float.BYTES * own.overlap(plan.frame().inside()).points();
    return plan.setup(own).bytes(backend, cut, rank)
        + map * plan.problem().maps().quantities().size();
  }

  @Override
  public Work work() {
    double nanoseconds =
        TRANSFORMS * NANOSECONDS + MECHANISM_NANOSECONDS * decisions().loss().mechanisms();
    return new Work(1e-9 * nanoseconds * points() * steps(), points(), false);
  }

  @Override
  public SequencedMap<String, Object> choices() {
    SequencedMap<String, Object> details = new LinkedHashMap<>();
    details.put("cells", GridPartition.AXES.stream().map(plan.grid().box()::size).toList());
    details.put(
        "absorbing_points",
        decisions().axes().stream().map(axis -> (int) axis.layerCells()).toList());
    details.put("reference_speed", plan.grid().referenceSpeed());
    details.put("stability_limit_s", decisions().longestStep());
    if (decisions().loss().mechanisms() > 0) {
      details.put("relaxation_mechanisms", decisions().loss().mechanisms());
    }
    details.put("decomposition", decisions().overlap() == 0 ? "global" : "local");
    if (decisions().overlap() > 0) {
      details.put("overlap", decisions().overlap());
    }

    return details;
  }

  @Override
  public float[][] seismograms(float[][] raw) {
    return new KSpaceTraces(plan).seismograms(raw);
  }

  @Override
  public Solver start(Backend backend, Communicator ranks) {
    return new KSpaceSolver(plan, FourierBasis.of(cut(ranks.size()), ranks, backend));
  }
}
