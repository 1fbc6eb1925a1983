package org.stoneley.waves.internal.dg;

import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.Backend;
import org.stoneley.parallel.Communicator;
import org.stoneley.waves.internal.dg.plan.Design;
import org.stoneley.waves.internal.dg.solve.DgSolver;
import org.stoneley.waves.internal.dg.solve.Levels;
import org.stoneley.waves.internal.dg.solve.Setup;
import org.stoneley.waves.internal.dg.solve.Traces;
import org.stoneley.waves.internal.method.Outline;
import org.stoneley.waves.internal.method.Solver;
import org.stoneley.waves.internal.method.Work;
import org.stoneley.waves.internal.ranks.Collective;

/** The planned mesh, time steps and PML of a run. Its steps are those of the largest cells. */
final class DgScheme implements Collective {
  private final Design design;
  private final Setup setup;
  private final Outline outline;

  DgScheme(Design design) {
    this.design = design;
    setup = design.setup();
    outline =
        new Outline(
            setup.mesh().cells(),
            design.size(),
            setup.basis().degree(),
            setup.start(),
            setup.levels().step(),
            setup.steps(),
            design.stations().channels(),
            design.errors(),
            design.warnings());
  }

  @Override
  public Outline outline() {
    return outline;
  }

  @Override
  public long bytes(Backend backend, int rank, int ranks) {
    return DgSolver.bytes(backend, setup, design.stations(), rank, ranks);
  }

  @Override
  public Work work() {
    double layer = 1 + 0.6 * absorbingCells() / points();
    double step = setup.levels().updates() * layer * Design.cost(order());
    return new Work(step * steps(), points() * setup.basis().size(), true);
  }

  @Override
  public SequencedMap<String, Object> choices() {
    Levels levels = setup.levels();
    SequencedMap<String, Object> details = new LinkedHashMap<>();
    details.put("nodes", points() * setup.basis().size());
    details.put("absorbing_cells", absorbingCells());
    details.put("absorbing_points", setup.damping().slabs().counts());
    details.put("cells_by_level", levels.counts());
    details.put("shortest_step_s", levels.step(0));
    details.put("multirate_gain", Math.scalb((double) points(), levels.last()) / levels.updates());

    return details;
  }

  @Override
  public float[][] seismograms(float[][] raw) {
    return new Traces(setup, design.stations()).seismograms(raw);
  }

  @Override
  public Solver start(Backend backend, Communicator ranks) {
    return new DgSolver(backend, ranks, setup, design.stations());
  }

  private long absorbingCells() {
    return IntStream.range(0, setup.mesh().cells())
        .filter(cell -> setup.stretches(cell) > 0)
        .count();
  }
}
