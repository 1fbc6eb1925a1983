package org.stoneley.waves;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.offset;
import static org.stoneley.earth.Property.DENSITY;
import static org.stoneley.earth.Property.QP;
import static org.stoneley.earth.Property.VP;
import static org.stoneley.earth.Property.VS;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.backends.Backends;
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
import org.stoneley.propagation.internal.devices.Needed;
import org.stoneley.propagation.internal.run.ReuseScene;

class PropagatorTest {
  private static final ReuseScene WATER = ReuseScene.CONSTANT_DENSITY;
  private static final RegularGrid GRID = ReuseScene.GRID;

  private static Simulation settings(ReuseScene scene) {
    Simulation settings =
        Simulation.of(Case.of(scene.first(), scene.acquisition()))
            .method(Method.named(scene.method))
            .tolerance(0.3)
            .spacing(scene.spacing())
            .backend("cpu")
            .threads(1);
    return scene.order() == 0 ? settings : settings.order(scene.order());
  }

  private static Propagator open(Simulation settings, ReuseScene scene) {
    return scene.bounds() == null
        ? Propagator.open(settings)
        : Propagator.open(settings, scene.bounds());
  }

  /** Both shots, and then both again in the second model if there is one. */
  private static List<Seismograms> everything(Simulation settings, ReuseScene scene) {
    List<Seismograms> all = new ArrayList<>();
    try (Propagator waves = open(settings, scene)) {
      waves.shots().forEach(shot -> all.add(waves.forward(shot)));
      if (scene.bounds() != null) {
        waves.setModel(scene.second());
        all.add(waves.forward(waves.shots().getFirst()));
        waves.setModel(scene.first());
      }
      assertThat(waves.forward(waves.shots().getFirst()).toArray())
          .isDeepEqualTo(all.getFirst().toArray());
    }
    return all;
  }

  @ParameterizedTest
  @EnumSource(
      names = {
        "CONSTANT_DENSITY",
        "LEVEL_SEABED_WITH_Q",
        "POWER_LAW",
        "BOUNDED_ELEMENTS",
        "BOUNDED_TETRAHEDRA"
      })
  @Tag("long")
  void ranksAgreeWithOneThroughShotsAndModels(ReuseScene scene) {
    List<Seismograms> one = everything(settings(scene), scene);
    List<Seismograms> three =
        everything(settings(scene).ranks(scene.method.equals("fd") ? 3 : 2), scene);
    for (int n = 0; n < one.size(); n++) {
      assertThat(Misfit.of(three.get(n), one.get(n)).worst())
          .isLessThanOrEqualTo(scene.method.equals("fd") ? 0 : 1e-4);
    }
  }

  @Test
  void threadsAndADeviceAgreeThroughShotsAndModels() {
    var _ = Needed.library(() -> Backends.devices("opencl"));
    List<Seismograms> threads = everything(settings(WATER).threads(2), WATER);
    List<Seismograms> device = everything(settings(WATER).backend("opencl").device(0), WATER);
    for (int n = 0; n < threads.size(); n++) {
      assertThat(Misfit.of(device.get(n), threads.get(n)).worst()).isLessThan(1e-4);
    }
  }

  @Test
  void aLoneShotHasTheBitsAndTheMeasuredErrorOfASimulation() {
    Acquisition all = WATER.acquisition();
    Shot shot = all.shots().getFirst();
    Simulation simulation =
        Simulation.of(Case.of(WATER.second(), all.domain(), all.time(), shot))
            .method(Method.FD)
            .spacing(20)
            .order(4)
            .verify(true)
            .tolerance(0.3)
            .backend("cpu");
    Seismograms expected = simulation.run();
    try (Propagator waves = Propagator.open(simulation)) {
      List<Wavefield> seen = new ArrayList<>();
      Seismograms traces = waves.forward(shot, WavefieldCallback.at(new double[] {0.2}, seen::add));
      assertThat(seen).hasSize(1);
      assertThat(traces.toArray()).isDeepEqualTo(expected.toArray());
      assertThat(traces.measuredError().orElseThrow().byReceiver())
          .isEqualTo(expected.measuredError().orElseThrow().byReceiver());
    }
    try (Propagator waves = Propagator.open(simulation.verify(false))) {
      Seismograms plain = waves.forward(shot);
      Seismograms checked = waves.verify(shot);
      assertThat(plain.toArray())
          .isDeepEqualTo(expected.toArray())
          .isDeepEqualTo(checked.toArray());
      assertThat(plain.measuredError()).isEmpty();
      assertThat(checked.measuredError().orElseThrow().byReceiver())
          .isEqualTo(expected.measuredError().orElseThrow().byReceiver());
      assertThatThrownBy(() -> waves.setModel(WATER.first()))
          .hasMessageContaining("planned for one model");
    }
  }

  @Test
  void anUnplannedShotInALaterModelMeetsTheClosedForm() {
    Wavelet wavelet = Wavelet.ricker(8);
    List<Receiver> corners =
        Receiver.line("R", new Vec3(200, 20, 20), new Vec3(230, 180, 180), 2, Recording.PRESSURE);
    Acquisition acquisition =
        Acquisition.fixedSpread(
            Domain.covering(GRID).withAbsorbingTop(),
            TimeAxis.of(0.5, 0.004),
            List.of(
                Source.pressure(new Vec3(10, 20, 20), wavelet),
                Source.pressure(new Vec3(50, 180, 180), wavelet)),
            corners);
    Simulation settings =
        Simulation.of(Case.of(VelocityModel.uniform(2000, 0, 1000), acquisition))
            .method(Method.FD)
            .backend("cpu");
    try (Propagator waves = Propagator.open(settings, ModelBounds.of(VP, 1400, 3000))) {
      Vec3 from = new Vec3(33, 71, 120);
      Vec3 to = new Vec3(211, 140, 66);
      Shot shot =
          Shot.of(
              new Source.Pressure(from, wavelet, 7),
              List.of(new Receiver("X", to, Recording.PRESSURE)));
      double r = to.minus(from).length();
      for (double speed : new double[] {1400, 3000}) {
        waves.setModel(VelocityModel.uniform(speed, 0, 1000));
        Seismograms traces = waves.forward(shot);
        float[] exact = new float[traces.times().length];
        for (int n = 0; n < exact.length; n++) {
          exact[n] = (float) (7 * wavelet.at(0.004 * n - r / speed) / r);
        }
        assertThat(
                Misfit.of(traces, Seismograms.of(List.of("X.p"), new float[][] {exact}, 0, 0.004))
                    .worst())
            .isLessThan(0.03);
      }
    }
  }

  @Test
  void theRoughestModelWithinTheBoundsStaysStableAndIsWarnedOf() {
    Acquisition acquisition =
        new Acquisition(
            Domain.covering(GRID),
            TimeAxis.of(1.5, 0.01),
            List.of(
                Shot.of(
                    new Source.Force(new Vec3(60, 60, 40), Wavelet.ricker(6), new Vec3(0, 0, 1)),
                    List.of(new Receiver("R", new Vec3(200, 150, 0), Recording.VELOCITY)))));
    ModelBounds bounds =
        ModelBounds.of(VP, 1800, 4000).and(VS, 1000, 2300).and(DENSITY, 1600, 2800);
    Simulation settings =
        Simulation.of(Case.of(VelocityModel.uniform(3000, 1700, 2200), acquisition))
            .spacing(20)
            .order(4)
            .backend("cpu");
    Random random = new Random(17);
    boolean[] hard = new boolean[GRID.size()];
    IntStream.range(0, hard.length).forEach(n -> hard[n] = random.nextBoolean());
    Predicate<Vec3> isHard =
        at -> hard[GRID.index((int) at.x() / 40, (int) at.y() / 40, (int) at.z() / 40)];
    try (Propagator waves = Propagator.open(settings, bounds)) {
      double smooth = waves.plan().expectedError();
      waves.setModel(
          VelocityModel.gridded(GRID)
              .set(VP, GRID.sample(at -> isHard.test(at) ? 4000 : 1800))
              .set(VS, GRID.sample(at -> isHard.test(at) ? 2300 : 1000))
              .set(DENSITY, GRID.sample(at -> isHard.test(at) ? 2800 : 1600))
              .build());
      assertThat(waves.plan().expectedError()).isGreaterThan(smooth);
      assertThat(waves.plan().warnings())
          .anyMatch(warning -> warning.contains("sharper interfaces"));
      float[] trace = waves.forward(waves.shots().getFirst()).trace("R.vz");
      assertThat(peak(trace, 120, 151)).isLessThan(0.1 * peak(trace, 0, 120));
    }
  }

  private static double peak(float[] trace, int from, int to) {
    return IntStream.range(from, to).mapToDouble(n -> Math.abs(trace[n])).max().orElseThrow();
  }

  @Test
  void whatWasNotPlannedForIsRefusedAndHarmsNothing() {
    Shot planned = WATER.acquisition().shots().getFirst();
    Source source = planned.sources().getFirst();
    List<Receiver> receivers = planned.receivers();
    try (Propagator waves = open(settings(WATER), WATER)) {
      float[][] before = waves.forward(planned).toArray();
      Map.of(
              "outside the box of the planned sources",
                  Shot.of(source.at(new Vec3(5, 60, 30)), receivers),
              "outside the domain", Shot.of(source.at(new Vec3(-5, 60, 30)), receivers),
              "the receiver Z at",
                  Shot.of(
                      source,
                      List.of(new Receiver("Z", new Vec3(100, 100, 195), Recording.PRESSURE))),
              "records velocity",
                  Shot.of(
                      source,
                      List.of(new Receiver("V", new Vec3(200, 100, 100), Recording.VELOCITY))),
              "type force",
                  Shot.of(
                      new Source.Force(source.position(), source.wavelet(), new Vec3(0, 0, 1)),
                      receivers),
              "band reaches up",
                  Shot.of(Source.pressure(source.position(), Wavelet.ricker(12)), receivers),
              "band reaches down",
                  Shot.of(Source.pressure(source.position(), Wavelet.ricker(4)), receivers),
              "before the run does",
                  Shot.of(Source.pressure(source.position(), new Wavelet.Ricker(8, 0)), receivers),
              "5 m from a source",
                  Shot.of(
                      source, List.of(new Receiver("N", new Vec3(45, 60, 30), Recording.PRESSURE))))
          .forEach((cause, shot) ->
              assertThatThrownBy(() -> waves.forward(shot))
                  .isInstanceOf(BadInputException.class)
                  .hasMessageContaining(cause));
      Map.of(
              "vp: the model's fluid reaches 2500", VelocityModel.uniform(2500, 0, 1000),
              "density: the model's fluid reaches 1100", VelocityModel.uniform(1800, 0, 1100),
              "qp: the model's fluid reaches 50", WATER.first().toBuilder().set(QP, 50).build(),
              "it has no fluid", VelocityModel.uniform(2000, 1000, 1000),
              "does not cover the domain",
                  VelocityModel.gridded(RegularGrid.of(10, 1, 1, 2))
                      .set(VP, 1600, 1700)
                      .set(DENSITY, 1000)
                      .build())
          .forEach((cause, model) ->
              assertThatThrownBy(() -> waves.setModel(model))
                  .isInstanceOf(BadInputException.class)
                  .hasMessageContaining(cause));
      assertThat(waves.forward(planned).toArray()).isDeepEqualTo(before);
    }
    assertThatThrownBy(() -> settings(WATER).run()).hasMessageContaining("it has 2 shots");
    assertThatThrownBy(() -> Propagator.open(settings(WATER), ModelBounds.of(VP, 2000, 3000)))
        .hasMessageContaining("reaches 1800");
    assertThatThrownBy(() ->
            Propagator.open(
                settings(WATER).method(Method.DG),
                ModelBounds.of(QP, 20, Double.POSITIVE_INFINITY)))
        .hasMessageContaining("its bounds allow Q");
  }

  @Test
  void theWaterMustStayAndAMeshTakesItsPlannedPositionsHoweverNear() {
    ReuseScene marine = ReuseScene.LEVEL_SEABED_WITH_Q;
    try (Propagator waves = open(settings(marine), marine)) {
      VelocityModel deeper =
          VelocityModel.layered(100)
              .set(VP, 1500, 2600)
              .set(VS, 0, 1400)
              .set(DENSITY, 1000, 2000)
              .build();
      assertThatThrownBy(() -> waves.setModel(deeper))
          .hasMessageContainingAll("z = 100 m", "z = 75 m");
      assertThatThrownBy(() -> waves.setModel(ReuseScene.SLOPING_SEABED.first()))
          .hasMessageContaining("a seabed that slopes");
      assertThatThrownBy(
              () -> waves.setModel(marine.first().toBuilder().referenceFrequency(1).build()))
          .hasMessageContaining("reference_frequency");
    }
    try (Propagator waves = Propagator.open(settings(ReuseScene.TETRAHEDRA))) {
      Shot shot = waves.shots().getFirst();
      Source source = shot.sources().getFirst();
      assertThat(waves.forward(Shot.of(source, shot.receivers().subList(1, 2))).trace("A2.vz"))
          .isEqualTo(waves.forward(shot).trace("A2.vz"));
      assertThatThrownBy(
              () -> waves.forward(Shot.of(source.at(new Vec3(60, 70, 40)), shot.receivers())))
          .hasMessageContaining("the mesh there resolves no less than");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void callbacksReadTheWavefieldAndMayCancelAShot(int ranks) {
    Shot shot = WATER.acquisition().shots().getFirst();
    Propagator waves = open(settings(WATER).ranks(ranks), WATER);
    try (waves) {
      float[][] plain = waves.forward(shot).toArray();
      List<Wavefield> seen = new ArrayList<>();
      List<float[]> frames = new ArrayList<>();
      Seismograms traces =
          waves.forward(
              shot,
              WavefieldCallback.every(10, seen::add),
              WavefieldCallback.at(
                  new double[] {0.25},
                  now -> {
                    assertThat(now.time()).isCloseTo(0.25, offset(0.004));
                    frames.add(now.pressure(GRID));
                    frames.add(
                        now.pressure(
                            new RegularGrid(GRID.position(13, 4, 7), GRID.spacing(), 1, 1, 1)));
                    assertThatThrownBy(() -> now.velocity(2, now.grid()))
                        .hasMessageContaining("holds only pressure");
                    assertThatThrownBy(() -> now.pressure(RegularGrid.of(100, 4, 1, 1)))
                        .hasMessageContaining("outside the domain");
                    assertThatThrownBy(() -> waves.forward(shot)).hasMessageContaining("in use");
                  }));
      assertThat(traces.toArray()).isDeepEqualTo(plain);
      assertThat(seen.stream().map(Wavefield::step)).startsWith(0, 10, 20);
      assertThat(frames.getFirst()[GRID.index(13, 4, 7)])
          .isNotZero()
          .isEqualTo(frames.getLast()[0]);
      assertThatThrownBy(() -> seen.getFirst().pressure(GRID))
          .hasMessageContaining("only during its callback");
      WavefieldCallback cancel =
          WavefieldCallback.at(
              new double[] {0.2},
              _ -> {
                throw new CancellationException("enough");
              });
      assertThatThrownBy(() -> waves.forward(shot, cancel)).hasMessage("enough");
      WavefieldCallback fail =
          WavefieldCallback.every(
              10,
              _ -> {
                throw new AssertionError("mine");
              });
      assertThatThrownBy(() -> waves.forward(shot, fail))
          .isInstanceOf(AssertionError.class)
          .hasMessage("mine");
      assertThat(waves.forward(shot).toArray()).isDeepEqualTo(plain);
    }
    assertThatThrownBy(() -> waves.forward(shot)).hasMessageContaining("closed");
  }

  @Test
  void aComparisonCallsTheCallbacksAndASurveyRefusesThem() {
    Acquisition all = WATER.acquisition();
    List<Wavefield> seen = new ArrayList<>();
    Simulation simulation =
        Simulation.of(Case.of(WATER.first(), all.domain(), all.time(), all.shots().getFirst()))
            .tolerance(0.3)
            .verify(false)
            .backend("cpu")
            .threads(1)
            .callbacks(WavefieldCallback.at(new double[] {0.2}, seen::add));
    assertThatThrownBy(() -> Survey.of(simulation))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("takes no callbacks");
    var _ = MethodComparison.of(simulation, List.of(Method.FD, Method.KSPACE)).run();
    assertThat(seen).hasSize(2);
  }

  @Test
  void aSimulationsCallbackSeesTheWaveThatArrives() {
    Wavelet wavelet = Wavelet.ricker(8);
    Vec3 from = new Vec3(20, 100, 100);
    Shot shot =
        Shot.of(
            Source.pressure(from, wavelet),
            List.of(new Receiver("R", new Vec3(220, 100, 100), Recording.PRESSURE)));
    RegularGrid line = new RegularGrid(new Vec3(140, 100, 100), new Vec3(10, 1, 1), 11, 1, 1);
    List<Double> errors = new ArrayList<>();
    var _ =
        Simulation.of(
                Case.of(
                    VelocityModel.uniform(1500, 0, 1000),
                    Domain.covering(GRID).withAbsorbingTop(),
                    TimeAxis.of(0.4, 0.004),
                    shot))
            .method(Method.FD)
            .spacing(15)
            .order(8)
            .timeStep(0.001)
            .backend("cpu")
            .callbacks(
                WavefieldCallback.at(
                    new double[] {0.3},
                    now -> {
                      float[] exact =
                          line.sample(at ->
                              wavelet.at(now.time() - at.minus(from).length() / 1500)
                                  / at.minus(from).length());
                      float[] found = now.pressure(line);
                      errors.add(
                          IntStream.range(0, 11)
                                  .mapToDouble(n -> Math.abs(found[n] - exact[n]))
                                  .max()
                                  .orElseThrow()
                              / peak(exact, 0, 11));
                    }))
            .run();
    assertThat(errors).singleElement().satisfies(error -> assertThat(error).isLessThan(0.03));
  }
}
