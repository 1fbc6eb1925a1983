package org.stoneley.waves.internal.fd;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.run.Outcome;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.run.Job;
import org.stoneley.waves.internal.run.RunObserver;

/** A run by fd as users get it: checked, and refined until it meets the tolerance. */
final class CheckedRun {
  private CheckedRun() {}

  static float[][] traces(Problem problem, double tolerance) {
    CaseFile any =
        CaseFile.parse(
            """
            domain = { x = [0, 9], y = [0, 9], z = [0, 9] }
            time = { duration = 1, sample_interval = 0.01 }
            model = { layers = [{ vp = 1500, density = 1000 }] }
            sources = [{ type = "pressure", position = [1, 1, 1], wavelet = { type = "ricker", frequency = 5 } }]
            receivers = [{ position = [8, 8, 8] }]
            solver = { method = "fd", backend = "cpu", threads = 1, tolerance = %s }
            """
                .formatted(tolerance),
            "scene",
            Path.of(""));
    var file =
        new CaseFile(
            any.name(),
            problem,
            any.origin(),
            any.options(),
            any.snapshots(),
            any.resolved(),
            any.shots(),
            null,
            List.of(),
            List.of());
    Outcome outcome = Job.with(file, file.options(), job -> job.run(null, new RunObserver() {}));
    assertThat(outcome.status()).isEqualTo(Outcome.Status.DONE);
    return problem.traceNames().stream().map(outcome.traces()::trace).toArray(float[][]::new);
  }
}
