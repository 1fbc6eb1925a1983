package org.stoneley.waves.internal.kspace;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.parallel.Communicator;
import org.stoneley.waves.internal.kspace.basis.Basis;
import org.stoneley.waves.internal.kspace.basis.Cut;
import org.stoneley.waves.internal.kspace.plan.Design;
import org.stoneley.waves.internal.kspace.plan.Traces;
import org.stoneley.waves.internal.method.Outline;
import org.stoneley.waves.internal.method.Solver;
import org.stoneley.waves.internal.method.Work;
import org.stoneley.waves.internal.ranks.Collective;

/** The planned grid, time step and PML of a k-space run, from which solvers are made. */
final class KSpaceScheme implements Collective {
  /** For a point and a transform there and back, on one core. */
  private static final double NANOSECONDS = 4;

  private static final int TRANSFORMS = 5;

  /** For a point's memory variable. */
  private static final double MECHANISM_NANOSECONDS = 0.7;

  private final Design design;
  private final List<Integer> subdomains;
  private final Outline outline;

  /** Takes the subdomains of local bases along x, y and z, or none to leave them open. */
  KSpaceScheme(Design design, List<Integer> subdomains) {
    this.design = design;
    this.subdomains = subdomains;
    outline =
        new Outline(
            design.grid().box().points(),
            design.frame().spacing(),
            0,
            design.time(0),
            design.grid().step(),
            design.steps(),
            design.problem().traceNames().size(),
            design.errors(),
            design.warnings());
  }

  private Cut cut(int ranks) {
    Box grid = design.grid().box();
    return design.overlap() == 0
        ? Cut.global(grid, ranks)
        : Cut.local(grid, ranks, design.overlap(), subdomains);
  }

  @Override
  public Outline outline() {
    return outline;
  }

  @Override
  public List<Integer> partition(int ranks) {
    return cut(ranks).counts();
  }

  @Override
  public long bytes(Backend backend) {
    return bytes(backend, Cut.global(design.grid().box(), 1), 0);
  }

  @Override
  public long bytes(Backend backend, int rank, int ranks) {
    return bytes(backend, cut(ranks), rank);
  }

  private long bytes(Backend backend, Cut cut, int rank) {
    Box own = cut.core(rank);
    long map = Float.BYTES * own.overlap(design.frame().inside()).points();
    return design.setup(own).bytes(backend, cut, rank)
        + map * design.problem().maps().quantities().size();
  }

  @Override
  public Work work() {
    double nanoseconds =
        TRANSFORMS * NANOSECONDS + MECHANISM_NANOSECONDS * design.loss().mechanisms();
    return new Work(1e-9 * nanoseconds * points() * steps(), points(), false);
  }

  @Override
  public SequencedMap<String, Object> choices() {
    SequencedMap<String, Object> details = new LinkedHashMap<>();
    details.put("cells", Cut.AXES.stream().map(design.grid().box()::size).toList());
    details.put("absorbing_points", design.layerCells());
    details.put("reference_speed", design.grid().referenceSpeed());
    details.put("stability_limit_s", design.longestStep());
    if (design.loss().mechanisms() > 0) {
      details.put("relaxation_mechanisms", design.loss().mechanisms());
    }
    details.put("decomposition", design.overlap() == 0 ? "global" : "local");
    if (design.overlap() > 0) {
      details.put("overlap", design.overlap());
    }

    return details;
  }

  @Override
  public float[][] seismograms(float[][] raw) {
    return new Traces(design).seismograms(raw);
  }

  @Override
  public Solver start(Backend backend, Communicator ranks) {
    return new KSpaceSolver(design, Basis.of(cut(ranks.size()), ranks, backend));
  }
}
