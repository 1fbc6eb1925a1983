package org.stoneley.propagation.internal.fd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleToIntFunction;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.stoneley.base.Plane;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.fd.grid.FdGrid;
import org.stoneley.propagation.internal.fd.grid.Mapping;
import org.stoneley.propagation.internal.fd.plan.FdPlan;
import org.stoneley.propagation.internal.fd.plan.FdPlanner;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.Refinement;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.verify.SchemeTrial;

class FdPlannerTest {
  @Test
  void millimetresPlanAsKilometresDo() {
    Scheme large = FiniteDifferences.plan(scaled(1, 3000), Accuracy.of(0.03));
    Scheme small = FiniteDifferences.plan(scaled(1e-6, 3000), Accuracy.of(0.03));
    assertThat(small.points()).isEqualTo(large.points());
    assertThat(small.spacing()).isCloseTo(1e-6 * large.spacing(), withinPercentage(0.1));
  }

  @Test
  void aTighterToleranceOrALongerPathCostsAFinerGridOrAHigherOrder() {
    Scheme usual = FiniteDifferences.plan(scaled(1, 3000), Accuracy.of(0.03));
    Scheme tight = FiniteDifferences.plan(scaled(1, 3000), Accuracy.of(0.003));
    Scheme far = FiniteDifferences.plan(scaled(1, 30000), Accuracy.of(0.03));
    assertThat(usual.warnings()).isEmpty();
    assertThat(tight.errors().total()).isLessThan(0.003);
    assertThat(tight.order() / tight.spacing()).isGreaterThan(usual.order() / usual.spacing());
    assertThat(far.order() / far.spacing()).isGreaterThan(usual.order() / usual.spacing());
  }

  @Test
  void sideLayersLengthenWhereSoftGroundRingsAndAgainInAFinerPass() {
    var soil =
        Scene.layers(Plane.atDepth(60), Material.lossless(700, 400, 1700), Scene.Rocks.GRANITE);
    ToDoubleBiFunction<Double, Double> metres =
        (duration, factor) -> {
          Scheme scheme =
              FiniteDifferences.plan(
                  Scene.problem(soil, duration), Accuracy.of(0.03).with(new Refinement(factor)));
          return scheme.spacing()
              * (int) ((List<?>) scheme.details().get("absorbing_points")).get(1);
        };
    assertThat(metres.applyAsDouble(20.0, 1.0)).isGreaterThan(1.2 * metres.applyAsDouble(1.0, 1.0));
    assertThat(metres.applyAsDouble(20.0, 1.5))
        .isGreaterThan(1.3 * metres.applyAsDouble(20.0, 1.0));
  }

  @Test
  void gradedCellsGrowBackBeforeASideLayerStarts() {
    var rock = new LayeredModel(List.of(Scene.Rocks.GRANITE), List.of());
    var source = new Source.Force(new Vec3(120, 158, 100), Scene.WAVELET, new Vec3(1, 2, 3));
    FdPlan plan =
        FdPlanner.plan(Scene.problem(rock, 1, source, new Vec3(120, 150, 100)), Accuracy.of(0.03));
    Mapping y = plan.discretization().grid().mapping(1);
    int first =
        IntStream.iterate(plan.discretization().grid().axis(1).cells() - 1, n -> n - 1)
            .filter(n -> y.depth(false, n) == 0)
            .findFirst()
            .orElseThrow();
    assertThat(y.widthNear(158)).isLessThan(0.2);
    assertThat(y.width(true, first + 1)).isGreaterThan(0.85);
  }

  @Test
  void aCheckIsAsMuchCoarserAtASourceAsElsewhere() {
    var rock = new LayeredModel(List.of(Scene.Rocks.GRANITE), List.of());
    var source = new Source.Force(new Vec3(120, 80, 100), Scene.WAVELET, new Vec3(1, 2, 3));
    Problem problem = Scene.problem(rock, 1, source, new Vec3(120, 72, 100));
    ToDoubleFunction<Refinement> cell =
        refinement -> {
          FdGrid grid =
              FdPlanner.plan(problem, Accuracy.of(0.03).with(refinement)).discretization().grid();
          return grid.spacing() * grid.mapping(1).widthNear(80);
        };
    assertThat(cell.applyAsDouble(Refinement.CHECK))
        .isCloseTo(Refinement.STEP * cell.applyAsDouble(Refinement.NONE), withinPercentage(0.1));
  }

  @Test
  void aCoarseSpacingIsWarnedOfWithItsError() {
    Scheme scheme = FiniteDifferences.plan(scaled(1, 3000), Scene.fixed(0.03, 60, 4));
    assertThat(scheme.errors().total()).isGreaterThan(0.3);
    assertThat(scheme.warnings().getFirst()).contains("expected error", "too coarse", "would meet");
  }

  @Test
  void aReceiverTooNearItsSourceToGradeForCountsAsAMiss() {
    assertThat(FiniteDifferences.plan(scaled(1, 0.01), Accuracy.of(0.03)).errors().causes())
        .containsEntry("near_field", 1.0);
  }

  @ParameterizedTest
  @EnumSource
  void aCheckIsCoarserAlongEveryAxisAndExpectsMoreOfEachError(Scene scene) {
    FdScheme run = FiniteDifferences.plan(scene.problem(1), Accuracy.of(0.03));
    FdScheme check =
        FiniteDifferences.plan(scene.problem(1), Accuracy.of(0.03).with(Refinement.CHECK));
    assertThat(check.spacing()).isCloseTo(Refinement.STEP * run.spacing(), withinPercentage(0.1));
    for (int slab = 0; slab < run.grid().axis(2).slabs().size(); slab++) {
      assertThat(check.grid().axis(2).slabs().get(slab).spacing())
          .isGreaterThan(1.15 * run.grid().axis(2).slabs().get(slab).spacing());
    }
    assertThat(check.errors().causes().get("absorbing_layers"))
        .isGreaterThan(2 * run.errors().causes().get("absorbing_layers"));
    assertThat(check.errors().total() / run.errors().total()).isBetween(2.0, 5.0);
  }

  @Test
  void aThinLayerIsAveragedUnlessAReceiverIsBesideItsFoot() {
    var model =
        Scene.layers(Plane.atDepth(28), Material.lossless(3500, 1200, 2000), Scene.Rocks.GRANITE);
    var source = new Source.Force(Scene.DEEP, Scene.WAVELET, new Vec3(0, 0, 1));
    DoubleToIntFunction slabs =
        depth ->
            FiniteDifferences.plan(
                    Scene.problem(model, 1, source, new Vec3(20, 20, depth)),
                    Scene.fixed(0.03, 20, 6))
                .grid()
                .axis(2)
                .slabs()
                .size();
    assertThat(slabs.applyAsInt(120)).isEqualTo(1);
    assertThat(slabs.applyAsInt(29)).isEqualTo(2);
  }

  /** Long weights at both would overlap, most of all along an axis. */
  @Test
  void aReceiverBesideAMomentIsRightInTheCheckToo() {
    var at = new Vec3(110, 80, 100);
    Problem problem =
        Scene.problem(
            new LayeredModel(List.of(Scene.Rocks.GRANITE), List.of()),
            0.45,
            new Source.Moment(at, Scene.WAVELET, -7e8, 9e8, 7e8, -7e8, 2e8, -3e8),
            at.plus(new Vec3(30, 3, 4.5)));
    double[][] reference =
        Arrays.stream(Scene.run(problem, Accuracy.of(0.01)))
            .map(Scene::doubles)
            .toArray(double[][]::new);
    float[][] check = Scene.run(problem, Accuracy.of(0.03).with(Refinement.CHECK));
    assertThat(SchemeTrial.misfit(problem, check, reference)).isLessThan(0.03);
  }

  @Test
  void impossibleChoicesAreRefused() {
    assertRefused(Scene.fixed(0.03, 20, 5), "no order 5");
    assertRefused(Scene.fixed(0.03, 20, 18), "no order 18");
    assertRefused(Scene.fixed(0.03, 1e-4, 4), "cells along x");
  }

  private static void assertRefused(Accuracy accuracy, String message) {
    assertThatThrownBy(() -> FiniteDifferences.plan(scaled(1, 3000), accuracy))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  private static Problem scaled(double unit, double distance) {
    var source = new Vec3(0, 0, 200 * unit);
    return new Problem(
        new Domain(new Vec3(0, 0, 0), new Vec3(distance + 500, 500, 500).times(unit), false),
        new TimeAxis(0.004 * unit, (int) (distance / 6) + 100),
        new LayeredModel(List.of(Material.lossless(1500, 0, 1000)), List.of()),
        1,
        List.of(new Source.Pressure(source, new Wavelet.Ricker(10 / unit, 0.15 * unit), 1)),
        List.of(
            new Receiver(
                "FAR", source.plus(new Vec3(distance * unit, 0, 0)), Receiver.Recording.PRESSURE)));
  }
}
