package org.stoneley.propagation.internal.dg;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.stoneley.base.SplineSurface;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.Samples;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.dg.mesh.TetLocator;
import org.stoneley.propagation.internal.dg.mesh.TetMesh;
import org.stoneley.propagation.internal.dg.plan.DgPlan;
import org.stoneley.propagation.internal.dg.plan.DgPlanner;
import org.stoneley.propagation.internal.fd.FiniteDifferences;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.verify.SchemeTrial;

/** Models that are not flat layers, each meshed and planned from the tolerance alone. */
class ShapedModelTest {
  private static final Wavelet PULSE = new Wavelet.Ricker(3, 0.38);
  private static final Vec3 SOURCE = new Vec3(170, 290, 330);
  private static final Vec3 RECEIVER = new Vec3(720, 330, 420);
  private static final Vec3 CORNER = new Vec3(900, 600, 650);
  private static final TimeAxis TIMES = new TimeAxis(0.005, 221);

  @Test
  void slopingGroundGivesTheGhostOfItsImage() {
    SplineSurface ground = SplineSurface.of(-2000, -2000, 500, 500, 11, 11, (x, y) -> 0.2 * x);
    Vec3 normal = new Vec3(-0.2, 0, 1).unit();
    double direct = RECEIVER.minus(SOURCE).length();
    double ghost = RECEIVER.minus(SOURCE.minus(normal.times(2 * SOURCE.dot(normal)))).length();
    float[] exact = new float[TIMES.count()];
    for (int n = 0; n < exact.length; n++) {
      double t = n * TIMES.interval();
      exact[n] =
          (float) (PULSE.at(t - direct / 1500) / direct - PULSE.at(t - ghost / 1500) / ghost);
    }
    Problem problem = problem(new Domain(new Vec3(0, 0, 0), CORNER, true, ground), Cavity.UNIFORM);
    assertThat(Cavity.distance(trace(Galerkin.plan(problem, Accuracy.of(0.2))), exact))
        .isLessThan(0.05);
  }

  @Test
  void aGriddedGradientAgreesWithFiniteDifferences() {
    Samples lossless = Samples.constant(Double.POSITIVE_INFINITY);
    Samples speeds = new Samples(1, 1, 2, new float[] {1500, 1750});
    var model =
        new GriddedModel(
            new Vec3(0, 0, 0),
            CORNER,
            speeds,
            Samples.constant(0),
            Samples.constant(1000),
            lossless,
            lossless);
    Problem problem = problem(new Domain(new Vec3(0, 0, 0), CORNER, true), model);
    float[] reference = trace(FiniteDifferences.plan(problem, Accuracy.of(0.01)));
    assertThat(Cavity.distance(trace(Galerkin.plan(problem, Accuracy.of(0.2))), reference))
        .isLessThan(0.05);
  }

  @Test
  void cellsGrowWhereNoWaveCanBeHeardFromAndShrinkForANearReceiver() {
    Domain wide = new Domain(new Vec3(-3000, -3000, -3000), new Vec3(3000, 3000, 3000), false);
    Problem problem = problem(wide, Cavity.UNIFORM);
    DgPlan plan = DgPlanner.plan(problem, Accuracy.of(0.03));
    Scheme scheme = new DgScheme(plan, problem);
    TetMesh mesh = plan.discretization().mesh();
    TetLocator locator = new TetLocator(mesh);
    ToDoubleFunction<Vec3> size = at -> mesh.shape(locator.find(at).orElseThrow().cell()).size();
    assertThat(size.applyAsDouble(new Vec3(-2900, -2800, 2700)))
        .isGreaterThan(2 * scheme.spacing());
    assertThat(size.applyAsDouble(new Vec3(400, 900, 400))).isLessThan(1.2 * scheme.spacing());
    assertThat(size.applyAsDouble(SOURCE)).isLessThan(RECEIVER.minus(SOURCE).length() / 3);
    assertThat(scheme.details()).containsEntry("absorbing_cells", 0L);
  }

  private static Problem problem(Domain domain, EarthModel model) {
    var receiver = new Receiver("R", RECEIVER, Receiver.Recording.PRESSURE);
    return new Problem(
        domain, TIMES, model, 0, List.of(new Source.Pressure(SOURCE, PULSE, 1)), List.of(receiver));
  }

  private static float[] trace(Scheme scheme) {
    try (Backend cpu = Backends.open("cpu", 1)) {
      return SchemeTrial.run(scheme, cpu)[0];
    }
  }
}
