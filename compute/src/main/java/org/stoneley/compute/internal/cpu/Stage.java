package org.stoneley.compute.internal.cpu;

import java.util.ArrayList;
import java.util.List;
import org.stoneley.compute.internal.analysis.Access;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Scatter;

/** A kernel's code, with what it touches. */
record Stage(Launch launch, Box points, List<Access> accesses) {
  /** The stages of some kernels, without those that do nothing. */
  static List<Stage> of(List<Kernel> kernels, Tuning tuning, Pages pages) {
    List<Stage> stages = new ArrayList<>();
    for (Kernel kernel : kernels) {
      List<Access> accesses = Access.of(kernel);
      if (!accesses.isEmpty()) {
        Box points = accesses.getFirst().points();
        Launch launch =
            switch (kernel) {
              case GridKernel grid -> new GridLaunch(grid, tuning, pages);
              case ElementKernel _ -> throw new IllegalArgumentException("Elements have no rows");
              case Scatter scatter -> new ScatterLaunch(scatter, points);
              case Gather gather -> new GatherLaunch(gather, points, tuning);
            };
        stages.add(new Stage(launch, points, accesses));
      }
    }
    return stages;
  }
}
