package org.stoneley.compute.internal.cpu;

import java.util.ArrayList;
import java.util.List;
import org.stoneley.compute.internal.analysis.Access;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Scatter;
import org.stoneley.compute.internal.kernel.Spectral;

/**
 * The unit that the CPU back end schedules: the {@link Launch} of a kernel, or of a piece of some
 * fused ones, with the points that it reads and writes.
 */
record Stage(Launch launch, Box points, List<Access> accesses) {
  /** The stages of some kernels, without those that do nothing. */
  static List<Stage> of(List<Kernel> all, Tuning tuning, Lowering lowering) {
    List<Kernel> kernels = all.stream().filter(kernel -> !Access.of(kernel).isEmpty()).toList();
    List<Stage> stages = new ArrayList<>();
    for (int n = 0; n < kernels.size(); ) {
      Kernel kernel = kernels.get(n++);
      List<Access> accesses = Access.of(kernel);
      Box points = accesses.getFirst().points();
      switch (kernel) {
        case GridKernel grid -> {
          boolean large = points.points() >= tuning.fusedPoints();
          Fusion fusion = Fusion.of(grid, large ? kernels.subList(n, kernels.size()) : List.of());
          n += fusion.kernels().size() - 1;
          for (Fusion slab : fusion.cut(Axis.Z)) {
            slab.cut(Axis.Y).forEach(rows -> stages.add(lowering.stage(rows, large, tuning)));
          }
        }
        case Scatter scatter ->
            stages.add(new Stage(new ScatterLaunch(scatter, points), points, accesses));
        case Gather gather ->
            stages.add(
                StagedGather.suits(gather, tuning)
                    ? StagedGather.stage(gather, tuning, lowering.pages())
                    : new Stage(new GatherLaunch(gather, points, tuning), points, accesses));
        case ElementKernel _, Spectral _ ->
            throw new IllegalArgumentException("Elements and transforms have no rows");
      }
    }
    return stages;
  }
}
