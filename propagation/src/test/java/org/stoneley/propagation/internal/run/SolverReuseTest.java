package org.stoneley.propagation.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.cpu.CpuBackend;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.earth.ModelBounds;
import org.stoneley.earth.VelocityModel;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.propagation.Acquisition;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.fd.FdScheme;
import org.stoneley.propagation.internal.fd.FiniteDifferences;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.problem.Envelope;
import org.stoneley.propagation.internal.problem.Maps;
import org.stoneley.propagation.internal.problem.MaterialBounds;
import org.stoneley.propagation.internal.problem.Models;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * A solver that is loaded with a shot or a model gives the bits of one that was started from it.
 */
class SolverReuseTest {
  @ParameterizedTest
  @EnumSource
  void aReusedSolverGivesAFreshOnesBits(ReuseScene scene) {
    Acquisition acquisition = scene.acquisition();
    Domain domain = acquisition.domain();
    VelocityModel given = scene.first();
    EarthModel model = Models.within(given, domain, _ -> {});
    Shot first = acquisition.shots().getFirst();
    Shot second = acquisition.shots().getLast();
    ModelBounds bounds = scene.bounds();
    Problem problem =
        new Problem(
                domain,
                acquisition.time(),
                model,
                given.referenceFrequency(),
                List.of(),
                List.of(),
                scene == ReuseScene.POWER_LAW ? given.absorptionPower() : 0,
                null,
                Maps.NONE)
            .serving(
                new Envelope(
                    acquisition.shots(), bounds == null ? null : MaterialBounds.of(model, bounds)));
    Scheme planned =
        Methods.plan(
            scene.method,
            problem,
            new Accuracy(
                0.3,
                OptionalDouble.of(scene.spacing()),
                scene.order() == 0 ? OptionalInt.empty() : OptionalInt.of(scene.order()),
                OptionalDouble.empty(),
                OptionalInt.empty()));
    List<Scheme> later = new ArrayList<>(List.of(planned.withShot(second)));
    if (bounds != null) {
      later.add(planned.withModel(Models.within(scene.second(), domain, _ -> {}), second));
      later.add(planned.withShot(first));
    }
    if (planned.work().onMesh()) {
      Source moved = first.sources().getFirst().at(new Vec3(150, 100, 50));
      later.add(planned.withShot(Shot.of(moved, first.receivers())));
    }
    try (Backend backend = new CpuBackend(1);
        Solver reused = planned.withShot(first).start(backend)) {
      float[][] before = traces(planned.withShot(first), reused);
      for (Scheme scheme : later) {
        reused.load(scheme);
        float[][] traces = traces(scheme, reused);
        try (Backend other = new CpuBackend(1);
            Solver fresh = scheme.start(other)) {
          assertThat(traces).isDeepEqualTo(traces(scheme, fresh));
        }
        assertThat(Arrays.deepEquals(traces, before)).isFalse();
        before = traces;
      }
    }
  }

  @Test
  void everyRankHasRoomForTheWidestReceiversOfALaterShot() {
    Source hammer = new Source.Force(new Vec3(20, 20, 60), Wavelet.ricker(10), new Vec3(0, 0, 1));
    List<Shot> shots =
        Stream.of(new Vec3(400, 30, 0), new Vec3(30, 400, 0), new Vec3(215, 215, 0))
            .map(at -> Shot.of(hammer, List.of(new Receiver("R", at, Receiver.Recording.VELOCITY))))
            .toList();
    Domain domain = Domain.of(new Vec3(0, 0, 0), new Vec3(430, 430, 100));
    EarthModel rock = Models.within(VelocityModel.uniform(2000, 1100, 2000), domain, _ -> {});
    Problem problem =
        new Problem(domain, TimeAxis.of(0.5, 0.005), rock, 0, List.of(), List.of())
            .serving(new Envelope(shots, null));
    FdScheme planned =
        FiniteDifferences.plan(
            problem,
            new Accuracy(
                0.001,
                OptionalDouble.of(20),
                OptionalInt.of(16),
                OptionalDouble.empty(),
                OptionalInt.empty()));
    for (int rank = 0; rank < 4; rank++) {
      Box window = planned.region(rank, 4).window();
      for (Shot shot : shots) {
        assertThat(planned.withShot(shot).region(rank, 4).window()).isEqualTo(window);
      }
    }
  }

  private static float[][] traces(Scheme scheme, Solver solver) {
    float[][] raw = new float[scheme.channels()][scheme.steps()];
    for (int step = 0; step < scheme.steps(); step += Solver.MAX_BATCH) {
      solver.advance(step, Math.min(Solver.MAX_BATCH, scheme.steps() - step), raw);
    }
    float[][] traces = scheme.seismograms(raw);
    double energy =
        IntStream.range(0, traces[0].length).mapToDouble(n -> Math.abs(traces[0][n])).sum();
    assertThat(energy).isPositive().isFinite();
    blowUp(solver, raw);
    return traces;
  }

  /** Spreads NaN through all that a step writes, scratch included, as a failed shot would. */
  private static void blowUp(Solver solver, float[][] raw) {
    for (Field field : solver.state()) {
      float[] values = new float[Math.toIntExact(field.shape().box().points())];
      Arrays.fill(values, Float.NaN);
      field.write(field.shape().box(), values);
    }
    solver.advance(0, 2, raw);
  }
}
