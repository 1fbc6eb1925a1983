package org.stoneley.waves;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.stoneley.earth.Property.DENSITY;
import static org.stoneley.earth.Property.EPSILON;
import static org.stoneley.earth.Property.VP;
import static org.stoneley.earth.Property.VS;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.stoneley.base.Plane;
import org.stoneley.base.Vec3;
import org.stoneley.earth.ModelBounds;
import org.stoneley.earth.RegularGrid;
import org.stoneley.earth.VelocityModel;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.Acquisition;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Receiver.Recording;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.run.ReuseScene;

/** Other models and other shots on the meshes of sem and dg. */
@Tag("long")
class MeshPropagatorTest {
  private static final RegularGrid GRID = ReuseScene.GRID;
  private static final Wavelet RICKER = Wavelet.ricker(8);

  private static Simulation settings(Method method, VelocityModel model, Acquisition acquisition) {
    return Simulation.of(Case.of(model, acquisition))
        .method(method)
        .verify(false)
        .backend("cpu")
        .threads(1);
  }

  private static Shot hydrophone(Vec3 from, Vec3 to) {
    return Shot.of(
        Source.pressure(from, RICKER), List.of(new Receiver("H", to, Recording.PRESSURE)));
  }

  private static VelocityModel water(double speed) {
    return VelocityModel.uniform(speed, 0, 1000);
  }

  private static void assertRefused(ThrowingCallable call, String... causes) {
    assertThatThrownBy(call).isInstanceOf(BadInputException.class).hasMessageContainingAll(causes);
  }

  @ParameterizedTest
  @EnumSource(names = {"SEM", "DG"})
  void anUnplannedShotInALaterModelMeetsTheClosedForm(Method method) {
    Acquisition acquisition =
        new Acquisition(
            Domain.of(new Vec3(0, 0, 0), new Vec3(440, 400, 400)).withAbsorbingTop(),
            TimeAxis.of(0.55, 0.004),
            List.of(
                hydrophone(new Vec3(10, 170, 170), new Vec3(430, 230, 230)),
                hydrophone(new Vec3(60, 230, 230), new Vec3(400, 170, 170))));
    Simulation settings = settings(method, water(2000), acquisition).tolerance(0.1);
    try (Propagator waves = Propagator.open(settings, ModelBounds.of(VP, 1700, 2500))) {
      Vec3 from = new Vec3(23, 181, 213);
      Vec3 to = new Vec3(421, 199, 176);
      double r = to.minus(from).length();
      for (double speed : new double[] {1700, 2500}) {
        waves.setModel(water(speed));
        Seismograms traces = waves.forward(hydrophone(from, to));
        float[] exact = new float[traces.times().length];
        for (int n = 0; n < exact.length; n++) {
          exact[n] = (float) (RICKER.at(0.004 * n - r / speed) / r);
        }
        Seismograms expected = Seismograms.of(List.of("H.p"), new float[][] {exact}, 0, 0.004);
        assertThat(Misfit.of(traces, expected).worst()).isLessThan(0.1);
      }
      assertRefused(
          () -> waves.forward(hydrophone(new Vec3(5, 200, 200), to)),
          "outside the box of the planned sources");
    }
  }

  @Test
  void aLaterGridUnderTheSeaAgreesWithFiniteDifferences() {
    ReuseScene scene = ReuseScene.LEVEL_SEABED_WITH_Q;
    Acquisition acquisition = scene.acquisition();
    Shot shot = acquisition.shots().getFirst();
    Case alone = Case.of(scene.second(), acquisition.domain(), acquisition.time(), shot);
    Seismograms expected =
        Simulation.of(alone).method(Method.FD).tolerance(0.01).verify(false).backend("cpu").run();
    Simulation settings = settings(Method.SEM, scene.first(), acquisition).tolerance(0.05);
    try (Propagator waves = Propagator.open(settings, scene.bounds())) {
      waves.setModel(scene.second());
      assertThat(Misfit.of(waves.forward(shot), expected).worst()).isLessThan(0.05);
    }
  }

  @Test
  void laterLayersOfTetrahedraAgreeWithFiniteDifferences() {
    Shot shot = hydrophone(new Vec3(20, 100, 50), new Vec3(220, 100, 160));
    Acquisition acquisition =
        new Acquisition(Domain.covering(GRID), TimeAxis.of(0.4, 0.004), List.of(shot));
    VelocityModel first =
        VelocityModel.layered(70, 130).set(VP, 1800, 1900, 2000).set(DENSITY, 1000).build();
    VelocityModel later =
        VelocityModel.layered(130).set(VP, 1700, 2400).set(DENSITY, 1000, 1800).build();
    Seismograms expected = settings(Method.FD, later, acquisition).tolerance(0.01).run();
    try (Propagator waves =
        Propagator.open(
            settings(Method.DG, first, acquisition).tolerance(0.05),
            ModelBounds.of(VP, 1700, 2400).and(DENSITY, 1000, 1800))) {
      waves.setModel(later);
      assertThat(Misfit.of(waves.forward(shot), expected).worst()).isLessThan(0.05);
      assertRefused(
          () ->
              waves.setModel(
                  VelocityModel.layered(100).set(VP, 1700, 2400).set(DENSITY, 1000).build()),
          "an interface at z = 100 m",
          "at z = 70 m, at z = 130 m");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SEM", "DG"})
  void theRoughestModelWithinTheBoundsStaysStableAndIsWarnedOf(Method method) {
    boolean rock = method == Method.SEM;
    Shot shot =
        Shot.of(
            new Source.Force(new Vec3(20, 20, 40), Wavelet.ricker(6), new Vec3(0, 0, 1)),
            List.of(new Receiver("R", new Vec3(220, 180, 0), Recording.VELOCITY)));
    Acquisition acquisition =
        new Acquisition(Domain.covering(GRID), TimeAxis.of(1.5, 0.01), List.of(shot));
    ModelBounds bounds = ModelBounds.of(VP, 1800, 4000).and(DENSITY, 1200, 2800);
    Simulation settings =
        settings(method, VelocityModel.uniform(3000, rock ? 1200 : 0, 2200), acquisition)
            .spacing(rock ? 20 : 90)
            .order(rock ? 4 : 2)
            .absorbingPoints(rock ? 8 : 2)
            .tolerance(0.02);
    Random random = new Random(17);
    VelocityModel.Builder rough =
        VelocityModel.gridded(GRID)
            .set(VP, GRID.sample(_ -> random.nextInt(4) == 0 ? 1800 : 4000))
            .set(DENSITY, GRID.sample(_ -> random.nextBoolean() ? 1200 : 2800));
    if (rock) {
      rough.set(VS, GRID.sample(_ -> random.nextBoolean() ? 600 : 1250));
    }
    try (Propagator waves = Propagator.open(settings, rock ? bounds.and(VS, 600, 1250) : bounds)) {
      if (rock) {
        float[] fault = GRID.sample(at -> at.x() < 125 ? 2000 : 4000);
        VelocityModel upright =
            VelocityModel.gridded(GRID).set(VP, fault).set(VS, 1000).set(DENSITY, 2000).build();
        assertRefused(() -> waves.setModel(upright), "an upright interface at x = 125 m");
      }
      waves.setModel(rough.build());
      assertThat(waves.plan().warnings()).anyMatch(text -> text.contains("sharper interfaces"));
      float[] trace = waves.forward(shot).trace("R.vz");
      assertThat(peak(trace, 130, 151)).isLessThan(0.2 * peak(trace, 0, 130));
    }
  }

  private static double peak(float[] trace, int from, int to) {
    return IntStream.range(from, to).mapToDouble(n -> Math.abs(trace[n])).max().orElseThrow();
  }

  @Test
  void aModelThatTheElementsDoNotFollowIsRefusedAndHarmsNothing() {
    ReuseScene scene = ReuseScene.BOUNDED_ELEMENTS;
    Simulation settings =
        settings(Method.SEM, scene.first(), scene.acquisition()).spacing(40).order(4);
    VelocityModel.Builder marine =
        scene.second().toBuilder().set(VP, GRID.sample(at -> at.z() < 75 ? 1500 : 2600));
    Map<String, VelocityModel> refused =
        Map.of(
            "a boundary between fluid and solid at z = 100 m",
            layers(new double[] {100}, 0, 1400),
            "a boundary between fluid and solid between z = 63 and 87 m",
            ReuseScene.SLOPING_SEABED.first(),
            "an interface at z = 150 m",
            layers(new double[] {75, 150}, 0, 1300, 1600),
            "a solid where the mesh has a fluid",
            layers(new double[] {75}, 1400, 0),
            "an interface at z = 145 m",
            marine.set(VS, GRID.sample(at -> at.z() < 75 ? 0 : at.z() < 145 ? 1200 : 1700)).build(),
            "both anisotropy and bounds",
            scene.first().toBuilder().set(EPSILON, 0, 0.1).build());
    try (Propagator waves = Propagator.open(settings, scene.bounds())) {
      Shot shot = waves.shots().getFirst();
      float[][] before = waves.forward(shot).toArray();
      refused.forEach((cause, model) -> assertRefused(() -> waves.setModel(model), cause));
      assertRefused(
          () -> waves.forward(hydrophone(new Vec3(100, 80, 40), new Vec3(160, 80, 40))),
          "60 m from a source, and the mesh there resolves no less than");
      assertRefused(
          () -> waves.forward(hydrophone(new Vec3(40, 60, 30), new Vec3(215, 165, 170))),
          "no planned shot has a receiver of pressure in a solid");
      assertThat(waves.forward(shot).toArray()).isDeepEqualTo(before);
    }
  }

  @Test
  void aPlannedShotStillRunsWhenALaterModelMovesItOffAnInterface() {
    Shot near = hydrophone(new Vec3(100, 100, 80), new Vec3(160, 100, 80));
    Acquisition acquisition =
        new Acquisition(Domain.covering(GRID), TimeAxis.of(0.3, 0.004), List.of(near));
    VelocityModel even = VelocityModel.layered(80).set(VP, 1800).set(DENSITY, 1000).build();
    Simulation settings = settings(Method.SEM, even, acquisition).spacing(30).order(4);
    try (Propagator waves = Propagator.open(settings, ModelBounds.of(VP, 1800, 2000))) {
      Seismograms before = waves.forward(near);
      waves.setModel(even.toBuilder().set(VP, 1800, 1800.01).build());
      assertThat(Misfit.of(waves.forward(near), before).worst()).isLessThan(1e-3);
    }
  }

  private static VelocityModel layers(double[] tops, double... vs) {
    return VelocityModel.layered(tops)
        .set(VS, vs)
        .set(VP, Arrays.stream(vs).map(speed -> speed == 0 ? 1500 : 2600).toArray())
        .set(DENSITY, Arrays.stream(vs).map(speed -> speed == 0 ? 1000 : 2000).toArray())
        .build();
  }

  @Test
  void elementsThatSkipASlowLayersWavesRefuseAShotInsideIt() {
    VelocityModel channel =
        VelocityModel.layered(280, 320).set(VP, 3000, 1000, 3000).set(DENSITY, 1000).build();
    Acquisition acquisition =
        new Acquisition(
            Domain.of(new Vec3(0, 0, 0), new Vec3(900, 200, 600)),
            TimeAxis.of(0.7, 0.004),
            List.of(
                hydrophone(new Vec3(20, 100, 50), new Vec3(880, 100, 50)),
                hydrophone(new Vec3(20, 100, 550), new Vec3(880, 100, 550))));
    try (Propagator waves =
        Propagator.open(settings(Method.SEM, channel, acquisition).tolerance(0.2).order(4))) {
      assertRefused(
          () -> waves.forward(hydrophone(new Vec3(20, 100, 300), new Vec3(880, 100, 300))),
          "nearer to a slow layer");
    }
  }

  @Test
  void aTurnedMeshTakesAShotBetweenThePlannedOnesAndNoneBeyondIt() {
    VelocityModel dipping =
        VelocityModel.layered(
                List.of(Plane.through(new Vec3(450, 150, 300), new Vec3(0.2, 0.1, 1))))
            .set(VP, 1800, 2400)
            .set(DENSITY, 1000, 1500)
            .build();
    Domain domain = Domain.of(new Vec3(0, 0, 0), new Vec3(900, 300, 500)).withAbsorbingTop();
    TimeAxis time = TimeAxis.of(0.8, 0.004);
    Vec3 to = new Vec3(880, 150, 100);
    List<Shot> ends =
        List.of(hydrophone(new Vec3(20, 30, 50), to), hydrophone(new Vec3(120, 270, 150), to));
    Shot between = hydrophone(new Vec3(70, 150, 100), to);
    Seismograms expected =
        settings(Method.SEM, dipping, new Acquisition(domain, time, List.of(between)))
            .tolerance(0.02)
            .run();
    Simulation settings = settings(Method.SEM, dipping, new Acquisition(domain, time, ends));
    try (Propagator waves = Propagator.open(settings.tolerance(0.05))) {
      assertThat(Misfit.of(waves.forward(between), expected).worst()).isLessThan(0.05);
      assertRefused(
          () -> waves.forward(hydrophone(new Vec3(20, 270, 150), to)), "turned to the dip");
    }
  }

  @Test
  void tetrahedraRefuseAShotWhoseWavesCrossTheirCoarsePart() {
    Acquisition acquisition =
        new Acquisition(
            Domain.of(new Vec3(0, 0, 0), new Vec3(400, 2400, 400)),
            TimeAxis.of(0.45, 0.004),
            List.of(
                hydrophone(new Vec3(20, 100, 100), new Vec3(380, 100, 100)),
                hydrophone(new Vec3(20, 2300, 100), new Vec3(380, 2300, 100))));
    try (Propagator waves =
        Propagator.open(settings(Method.DG, water(1500), acquisition).tolerance(0.3))) {
      assertRefused(
          () -> waves.forward(hydrophone(new Vec3(20, 1200, 100), new Vec3(380, 1200, 100))),
          "the cells are coarse there");
    }
  }
}
