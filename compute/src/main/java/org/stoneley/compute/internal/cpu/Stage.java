package org.stoneley.compute.internal.cpu;

import java.util.ArrayList;
import java.util.List;
import org.stoneley.compute.internal.analysis.Access;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Scatter;

/**
 * The unit that the CPU back end schedules: the {@link Launch} of a kernel, or of a piece of some
 * fused ones, with the points that it reads and writes.
 */
record Stage(Launch launch, Box points, List<Access> accesses) {
  /** The stages of some kernels, without those that do nothing. */
  static List<Stage> of(List<Kernel> all, Tuning tuning, Lowering lowering) {
    List<Stage> stages = new ArrayList<>();
    List<GridKernel> stencils = new ArrayList<>();
    for (Kernel kernel : all) {
      if (kernel instanceof GridKernel grid) {
        if (grid.box().points() > 0 && !grid.assignments().isEmpty()) {
          stencils.add(grid);
        }
        continue;
      }
      List<Access> accesses = Access.of(kernel);
      if (accesses.isEmpty()) {
        continue;
      }
      stages.addAll(lowering.stages(stencils, tuning));
      stencils.clear();
      Box points = accesses.getFirst().points();
      switch (kernel) {
        case Scatter scatter ->
            stages.add(new Stage(new ScatterLaunch(scatter, points), points, accesses));
        case Gather gather ->
            stages.add(
                StagedGather.suits(gather, tuning)
                    ? StagedGather.stage(gather, tuning, lowering.pages())
                    : new Stage(new GatherLaunch(gather, points, tuning), points, accesses));
        default -> throw new IllegalArgumentException("Elements and transforms have no rows");
      }
    }
    stages.addAll(lowering.stages(stencils, tuning));
    return stages;
  }
}
