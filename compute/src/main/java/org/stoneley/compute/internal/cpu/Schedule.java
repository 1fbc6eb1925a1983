package org.stoneley.compute.internal.cpu;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.cpu.code.Warmup;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Spectral;

/**
 * Turns the kernels of a time step into a program for the CPU. It decides the order in which
 * threads do the work, and lists the generated code for {@link Warmup}.
 */
record Schedule(
    Tuning tuning,
    Lowering lowering,
    Workers workers,
    Warmup warmup,
    TransformCache transforms,
    int longestRun,
    @Nullable ActiveBounds active) {
  /** Elements reach all over a field, so no wavefront can pass one of their kernels. */
  Program of(List<List<Kernel>> phases) {
    if (phases.stream().flatMap(List::stream).anyMatch(Spectral.class::isInstance)) {
      return inTurn(
          phases.stream().map(new SpectralSchedule(this)::parts).toArray(Program[][]::new));
    }
    if (phases.stream().flatMap(List::stream).noneMatch(ElementKernel.class::isInstance)) {
      return swept(phases);
    }
    return inTurn(phases.stream().map(this::parts).toArray(Program[][]::new));
  }

  private static Program inTurn(Program[][] parts) {
    return (firstStep, steps) -> {
      for (int step = firstStep; step < firstStep + steps; step++) {
        for (Program part : parts[step % parts.length]) {
          part.run(step, 1);
        }
      }
    };
  }

  private Program[] parts(List<Kernel> kernels) {
    List<Program> parts = new ArrayList<>();
    int start = 0;
    for (int n = 0; n < kernels.size(); n++) {
      if (kernels.get(n) instanceof ElementKernel elements) {
        parts.add(swept(List.of(kernels.subList(start, n))));
        ElementLaunch launch = lowering.launch(elements, tuning, workers);
        launch.enlist(warmup);
        parts.add((_, _) -> launch.run());
        start = n + 1;
      }
    }
    parts.add(swept(List.of(kernels.subList(start, kernels.size()))));
    return parts.toArray(Program[]::new);
  }

  private Program swept(List<List<Kernel>> phases) {
    List<List<Stage>> stages =
        phases.stream().map(phase -> Stage.of(phase, tuning, lowering)).toList();
    List<Stage> all = stages.stream().flatMap(List::stream).toList();
    if (all.isEmpty()) {
      return (_, _) -> {};
    }
    all.forEach(stage -> stage.launch().enlist(warmup));
    Box box = all.stream().map(Stage::points).reduce(Box::hull).orElseThrow();
    int threads = tuning.tile() == null ? tuning.threadsFor(box.points()) : tuning.threads();
    Tile tile =
        tuning.tile() == null ? lowering.tile(stages, box, threads, longestRun) : tuning.tile();
    Wavefront wavefront = new Wavefront(stages, tile, workers, threads, active);
    int batch = batch(phases);
    return (firstStep, steps) -> {
      for (int done = 0; done < steps; done += batch) {
        wavefront.run(firstStep + done, Math.min(batch, steps - done));
      }
    };
  }

  /** The steps that may be under way at once: no two of them may set the same sample. */
  private static int batch(List<List<Kernel>> phases) {
    return phases.stream()
        .flatMap(List::stream)
        .filter(kernel -> kernel instanceof Gather gather && !gather.patches().isEmpty())
        .mapToInt(gather -> ((Gather) gather).samples().shape().box().y1())
        .reduce(Wavefront.MAX_STEPS, Math::min);
  }
}
