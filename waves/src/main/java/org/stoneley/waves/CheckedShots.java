package org.stoneley.waves;

import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.stoneley.base.internal.Numbers;
import org.stoneley.waves.internal.output.RunFolder;

/**
 * The method and the refinement with which a survey's sample of error-checked shots met the
 * tolerance. The other shots take them over, and so run without a check of their own.
 */
record CheckedShots(List<Need> needs) implements Serializable {
  /** The plan on which a shot, counted from 0, met the tolerance. */
  record Need(int shot, Method method, double refinement) implements Serializable {}

  /** Nothing unless all of the sample were measured and done. Each other shot then stands alone. */
  static Optional<CheckedShots> of(List<Integer> sample, IntFunction<Path> directory) {
    List<Need> needs = new ArrayList<>();
    for (int shot : sample) {
      Optional.of(directory.apply(shot))
          .filter(RunFolder::isRun)
          .map(path -> new RunFolder(path.resolve(RunFolder.RECORD)))
          .filter(RunFolder::metTolerance)
          .ifPresent(
              run -> needs.add(new Need(shot, Method.named(run.method()), run.refinement())));
    }
    return Optional.of(new CheckedShots(needs)).filter(_ -> needs.size() == sample.size());
  }

  /** An unchecked run by the method of the nearest checked shot, as fine as any needed by it. */
  Simulation applyTo(Simulation simulation, int shot) {
    Method method =
        needs.stream()
            .min(Comparator.comparingInt(need -> Math.abs(need.shot - shot)))
            .orElseThrow()
            .method;
    return simulation.method(method).refinement(finest(method)).verify(false);
  }

  String describe() {
    return "Shots %s were checked, and met the tolerance. The others are not checked, and run by %s."
        .formatted(
            needs.stream().map(need -> Integer.toString(need.shot + 1)).collect(joining(", ")),
            needs.stream()
                .map(Need::method)
                .distinct()
                .map(method -> method + " at a refinement of " + Numbers.show(finest(method), 3))
                .collect(joining(" or ")));
  }

  private double finest(Method method) {
    return needs.stream()
        .filter(need -> need.method == method)
        .mapToDouble(Need::refinement)
        .max()
        .orElseThrow();
  }
}
