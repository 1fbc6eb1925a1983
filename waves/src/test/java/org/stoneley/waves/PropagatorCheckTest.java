package org.stoneley.waves;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.stoneley.earth.Property.DENSITY;
import static org.stoneley.earth.Property.VP;
import static org.stoneley.earth.Property.VS;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.base.Vec3;
import org.stoneley.earth.ModelBounds;
import org.stoneley.earth.RegularGrid;
import org.stoneley.earth.VelocityModel;
import org.stoneley.propagation.Acquisition;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Receiver.Recording;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.Wavelet;

/** A propagator measures a sample of its shots, and refines its plan for them. */
class PropagatorCheckTest {
  private static final double TOLERANCE = 0.05;
  private static final RegularGrid GRID = RegularGrid.of(10, 61, 1, 21);
  private static final VelocityModel ROCK = ground(_ -> false);
  private static final VelocityModel BASIN =
      ground(at -> Math.hypot((at.x() - 380) / 150, at.z() / 60) < 1);
  private static final ModelBounds BOUNDS =
      ModelBounds.of(VP, 1000, 2600).and(VS, 450, 1500).and(DENSITY, 1800, 2400);
  private static final Acquisition LINE =
      Acquisition.fixedSpread(
          Domain.covering(GRID),
          TimeAxis.of(1.6, 0.008),
          IntStream.range(0, 5)
              .<Source>mapToObj(n ->
                  new Source.Force(
                      new Vec3(30 + 20 * n, 0, 100), Wavelet.ricker(5), new Vec3(0, 0, 1)))
              .toList(),
          Receiver.line("R", new Vec3(300, 0, 0), new Vec3(560, 0, 0), 3, Recording.VELOCITY));

  private static VelocityModel ground(Predicate<Vec3> soil) {
    return ground(GRID, soil);
  }

  private static VelocityModel ground(RegularGrid grid, Predicate<Vec3> soil) {
    return VelocityModel.gridded(grid)
        .set(VP, grid.sample(at -> soil.test(at) ? 1000 : 2600))
        .set(VS, grid.sample(at -> soil.test(at) ? 450 : 1500))
        .set(DENSITY, grid.sample(at -> soil.test(at) ? 1800 : 2400))
        .build();
  }

  private static Simulation settings(VelocityModel model) {
    return settings(Case.of(model, LINE));
  }

  private static Simulation settings(Case subject) {
    return Simulation.of(subject).method(Method.FD).tolerance(TOLERANCE).backend("cpu").threads(1);
  }

  @Test
  void aBasinInALaterModelRefinesThePlanForShotsOutsideTheSampleToo() {
    Seismograms expected =
        Simulation.of(Case.of(BASIN, LINE.domain(), LINE.time(), LINE.shots().get(1)))
            .method(Method.FD)
            .tolerance(TOLERANCE / 5)
            .backend("cpu")
            .run();
    try (Propagator waves = Propagator.open(settings(ROCK).verify(false), BOUNDS)) {
      waves.setModel(BASIN);
      assertThat(waves.checkedShots()).isEmpty();
      assertThat(Misfit.of(waves.forward(LINE.shots().get(1)), expected).worst())
          .isGreaterThan(TOLERANCE);
    }
    try (Propagator waves = Propagator.open(settings(ROCK), BOUNDS)) {
      double spacing = waves.plan().spacing();
      waves.setModel(BASIN);
      assertThat(waves.plan().spacing()).isLessThan(spacing);
      assertThat(waves.checkedShots()).containsOnlyKeys(0, 1, 2, 3, 4);
      assertThat(waves.checkedShots().values()).allMatch(error -> error.bound() <= TOLERANCE);
      assertThat(Misfit.of(waves.forward(LINE.shots().get(1)), expected).worst())
          .isLessThan(TOLERANCE);
    }
  }

  @Test
  void aBasinThatNoShotOfTheSampleHearsIsStillResolved() {
    RegularGrid grid = RegularGrid.of(10, 201, 1, 21);
    VelocityModel basin = ground(grid, at -> Math.hypot((at.x() - 1780) / 150, at.z() / 60) < 1);
    List<Shot> shots =
        IntStream.of(0, 1400, 10, 20)
            .mapToObj(x ->
                Shot.of(
                    new Source.Force(
                        new Vec3(x + 50, 0, 100), Wavelet.ricker(5), new Vec3(0, 0, 1)),
                    Receiver.line(
                        "R",
                        new Vec3(x + 300, 0, 0),
                        new Vec3(x + 560, 0, 0),
                        3,
                        Recording.VELOCITY)))
            .toList();
    Acquisition line = new Acquisition(Domain.covering(grid), LINE.time(), shots);
    Seismograms expected =
        settings(Case.of(basin, line.domain(), line.time(), shots.get(1)))
            .tolerance(TOLERANCE / 3)
            .run();
    VelocityModel rock = ground(grid, _ -> false);
    try (Propagator waves = Propagator.open(settings(Case.of(rock, line)), BOUNDS)) {
      waves.setModel(basin);
      assertThat(Misfit.of(waves.forward(shots.get(1)), expected).worst()).isLessThan(TOLERANCE);
      assertThat(waves.checkedShots()).containsOnlyKeys(0, 1, 2, 3);
      waves.setModel(rock);
      assertThat(waves.checkedShots()).containsOnlyKeys(0, 2, 3);
    }
  }

  @Test
  void aLargeSampleIsCheckedInGroupsAndEveryShotKeepsItsError() {
    Wavelet wavelet = Wavelet.ricker(5);
    Acquisition many =
        Acquisition.fixedSpread(
            LINE.domain(),
            TimeAxis.of(0.6, 0.008),
            IntStream.range(0, 400)
                .<Source>mapToObj(n ->
                    new Source.Force(new Vec3(30 + 0.2 * n, 0, 100), wavelet, new Vec3(0, 0, 1)))
                .toList(),
            LINE.shots().getFirst().receivers());
    try (Propagator waves = Propagator.open(settings(Case.of(ROCK, many)))) {
      assertThat(waves.checkedShots()).hasSize(20).containsKeys(0, 21, 399);
      // The traces of shot 0 were let go, and those of shot 399 kept.
      for (int shot : List.of(0, 399)) {
        assertThat(waves.forward(many.shots().get(shot)).measuredError().orElseThrow().bound())
            .isEqualTo(waves.checkedShots().get(shot).bound())
            .isBetween(1e-6, TOLERANCE);
      }
    }
  }

  @Test
  void aRefinementThatIsCancelledLeavesNoSolverBehind() {
    RunListener cancelling =
        new RunListener() {
          @Override
          public void progress(Progress progress) {
            if (progress.pass() > 2) {
              throw new CancellationException();
            }
          }
        };
    long others = solvers();
    try (Propagator waves = Propagator.open(settings(ROCK).ranks(2).listener(cancelling), BOUNDS)) {
      float[][] before = waves.forward(LINE.shots().get(1)).toArray();
      assertThatThrownBy(() -> waves.setModel(BASIN)).isInstanceOf(CancellationException.class);
      assertThat(waves.forward(LINE.shots().get(1)).toArray()).isDeepEqualTo(before);
      assertThat(solvers() - others).isLessThanOrEqualTo(1);
    }
  }

  private static long solvers() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().equals("stoneley-ranks"))
        .count();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aCheckedShotIsNotRunAgainAndHasTheBitsOfAnUncheckedPlan(int ranks) {
    List<Progress> heard = new ArrayList<>();
    RunListener listener =
        new RunListener() {
          @Override
          public void progress(Progress progress) {
            heard.add(progress);
          }
        };
    Simulation coarse = settings(ROCK).refinement(0.4).ranks(ranks);
    try (Propagator waves = Propagator.open(coarse.listener(listener))) {
      double refinement = waves.plan().refinement();
      assertThat(refinement).isGreaterThan(0.4);
      heard.clear();
      Seismograms kept = waves.forward(LINE.shots().get(2));
      assertThat(heard).isEmpty();
      assertThat(kept.measuredError().orElseThrow().bound()).isLessThan(TOLERANCE);
      try (Propagator plain = Propagator.open(coarse.refinement(refinement).verify(false))) {
        assertThat(plain.forward(LINE.shots().get(2)).toArray())
            .isDeepEqualTo(kept.toArray())
            .isDeepEqualTo(waves.forward(LINE.shots().get(2)).toArray());
      }
    }
  }

  @Test
  void aModelThatAGivenSpacingCannotResolveIsInaccurateAndTheEarlierOneStays() {
    try (Propagator waves = Propagator.open(settings(ROCK).spacing(14).verify(true), BOUNDS)) {
      Seismograms before = waves.forward(LINE.shots().get(1));
      assertThat(before.measuredError()).isPresent();
      assertThatThrownBy(() -> waves.setModel(BASIN))
          .isInstanceOf(InaccurateRunException.class)
          .hasMessageContaining("is not refined");
      assertThat(waves.forward(LINE.shots().get(1)).toArray()).isDeepEqualTo(before.toArray());
    }
  }
}
