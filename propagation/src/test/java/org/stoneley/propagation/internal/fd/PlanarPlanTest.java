package org.stoneley.propagation.internal.fd;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.stoneley.base.Plane;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.fd.Scene.Rocks;
import org.stoneley.propagation.internal.method.Fields;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.problem.Problem;

/** The choices that the planner makes only in 2D. */
class PlanarPlanTest {
  /** Rock that speeds up under a level seabed, with a jump that dips. */
  private static final EarthModel SEDIMENTS =
      Scene.gridded(
          new int[] {41, 1, 41},
          new Vec3(20, 20, 20),
          at -> {
            double vp = 1700 + at.z() + (at.z() > 450 + 0.3 * at.x() ? 1500 : 0);
            return at.z() < 100 ? Rocks.WATER : Material.lossless(vp, vp / 1.8, 2000);
          });

  private static Problem shot(Domain domain, EarthModel model, double seconds, double offset) {
    return new Problem(
        domain,
        TimeAxis.of(seconds, 0.004),
        model,
        5,
        List.of(Source.pressure(new Vec3(300, 0, 40), Wavelet.ricker(5))),
        List.of(new Receiver("R", new Vec3(300 + offset, 0, 60), Receiver.Recording.PRESSURE)));
  }

  private static final Problem OVER_SEDIMENTS =
      shot(Domain.section(0, 800, 0, 800), SEDIMENTS, 1, 300);

  private static FdScheme overSediments(double spacing) {
    return overSediments(spacing, 0.03);
  }

  private static FdScheme overSediments(double spacing, double tolerance) {
    return FiniteDifferences.plan(OVER_SEDIMENTS, Scene.fixed(tolerance, spacing, 8));
  }

  @Test
  void cellsThatResolveTheSamplesAreNotTilted() {
    assertThat(overSediments(15, 0.003).choices().get("equations")).asString().contains("tilted");
    assertThat(overSediments(7, 0.003).choices().get("equations")).isEqualTo("elastic, 2D");
  }

  @Test
  void cellsGoWithoutTiltWhereThatCostsLittleOfTheTolerance() {
    assertThat(overSediments(15).choices().get("equations")).isEqualTo("elastic, 2D");
    float[] upright = Scene.run(OVER_SEDIMENTS, Scene.fixed(0.03, 15, 8))[0];
    float[] tilted = Scene.run(OVER_SEDIMENTS, Scene.fixed(0.003, 15, 8))[0];
    assertThat(Scene.misfit(upright, Scene.doubles(tilted))).isLessThan(0.03 / 4);
  }

  @Test
  void aSeabedInSlowGroundDoesNotShortenTheStepWhichStaysStable() {
    FdScheme scheme = overSediments(7);
    double lateral = scheme.grid().stencil().largestWavenumber() / 7;
    double closure = scheme.grid().axis(2).largestWavenumber(1);
    assertThat(scheme.timeStep()).isGreaterThan(2 / (4000 * Math.hypot(lateral, closure)));
    try (Backend backend = Backends.open("cpu", 1)) {
      Solver solver = scheme.start(backend);
      var random = new Random(1);
      Field velocity = solver.state().getFirst();
      float[] noise = Fields.read(velocity);
      for (int n = 0; n < noise.length; n++) {
        noise[n] = 1e6f * (random.nextFloat() - 0.5f);
      }
      velocity.write(velocity.shape().box(), noise);
      double before = solver.energy();
      float[][] raw = new float[scheme.channels()][scheme.steps()];
      for (int step = 0; step + Solver.MAX_BATCH <= scheme.steps(); step += Solver.MAX_BATCH) {
        solver.advance(step, Solver.MAX_BATCH, raw);
      }
      assertThat(solver.energy()).isLessThan(before);
    }
  }

  @Test
  void aWaveThatGrazesASupergridLayerKeepsWithinTheTolerance() {
    EarthModel fluids =
        Scene.layers(Plane.atDepth(430), Rocks.WATER, Material.lossless(2200, 0, 1900));
    float[][] traces = new float[2][];
    for (int far = 0; far < 2; far++) {
      Domain domain = Domain.section(0, 4800, -2500 * far, 1000).withAbsorbingTop();
      traces[far] = Scene.run(shot(domain, fluids, 3.6, 4200), Scene.fixed(0.03, 30, 8))[0];
    }
    assertThat(Scene.misfit(traces[0], Scene.doubles(traces[1]))).isLessThan(0.03);
  }
}
