package org.stoneley.waves.internal.fd;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.base.Plane;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.fd.Scene;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.verify.SchemeTrial;

class GriddedModelTest {
  /** The layers are met by other code: slabs that end on them, or exact distances from them. */
  @ParameterizedTest
  @CsvSource({"CONSTANT_DENSITY", "SOFT_LAYER", "SEABED_WITH_Q"})
  void aFineGridOfLayersActsAsTheLayersDo(Scene scene) {
    // The interfaces lie at whole metres, just above a sample.
    var grid = Scene.gridded(new int[] {1, 1, 2001}, new Vec3(1, 1, 0.1), scene.model::at);
    Problem layered = scene.problem(0.7);
    double[][] reference =
        Arrays.stream(CheckedRun.traces(layered, 0.02))
            .map(Scene::doubles)
            .toArray(double[][]::new);
    float[][] traces = CheckedRun.traces(Scene.problem(grid, 0.7), 0.03);
    assertThat(SchemeTrial.misfit(layered, traces, reference)).isLessThan(0.03);
  }

  /** An error that is the same at every spacing would escape the check. */
  @Test
  void theRampOfAWellLogDoesNotSoftenTheSoilAboveIt() {
    LayeredModel layers =
        Scene.layers(
            Plane.atDepth(60.045),
            Material.lossless(1050, 500, 2080),
            Material.lossless(8400, 5000, 2250));
    var log = Scene.gridded(new int[] {1, 1, 2001}, new Vec3(1, 1, 0.1), layers::at);
    Problem layered = Scene.problem(layers, 0.7);
    Accuracy same = Scene.fixed(0.03, 12, 6);
    double[][] reference =
        Arrays.stream(Scene.run(layered, same)).map(Scene::doubles).toArray(double[][]::new);
    assertThat(SchemeTrial.misfit(layered, Scene.run(Scene.problem(log, 0.7), same), reference))
        .isLessThan(0.01);
  }

  /** Samples 20 m apart, whose seabed lies halfway between two of them. */
  @Test
  void aCoarseGridsSeabedIsSharp() {
    Material mud = Material.lossless(1840, 1060, 1960);
    LayeredModel layers = Scene.layers(Plane.atDepth(130), Scene.Rocks.WATER, mud);
    var grid = Scene.gridded(new int[] {1, 1, 11}, new Vec3(20, 20, 20), layers::at);
    Problem layered = Scene.problem(layers, 0.7);
    double[][] reference =
        Arrays.stream(Scene.run(layered, Accuracy.of(0.03)))
            .map(Scene::doubles)
            .toArray(double[][]::new);
    assertThat(
            SchemeTrial.misfit(
                layered, Scene.run(Scene.problem(grid, 0.7), Accuracy.of(0.03)), reference))
        .isLessThan(1e-3);
  }

  @Test
  void aStepInTheSeabedJustOutsideTheBoxChangesNothing() {
    Material ice = Material.lossless(3600, 1800, 920);
    Function<Double, EarthModel> stepped =
        step ->
            Scene.gridded(
                new int[] {14, 1, 11},
                new Vec3(19.8, 20, 20),
                at ->
                    at.z() < 10
                        ? ice
                        : at.z() < (at.x() > 250 ? step : 130)
                            ? Scene.Rocks.WATER
                            : Scene.Rocks.GRANITE);
    float[][] level = Scene.run(Scene.problem(stepped.apply(130.0), 0.6), Scene.fixed(0.03, 20, 4));
    assertThat(Scene.run(Scene.problem(stepped.apply(150.0), 0.6), Scene.fixed(0.03, 20, 4)))
        .isDeepEqualTo(level);
  }

  /** The level twin's interface ends two slabs, and the wall is averaged. */
  @Test
  void aWallMeetsTheToleranceAsItsLevelTwinDoes() {
    Material soft = Material.lossless(2000, 900, 2000);
    Material hard = Material.lossless(5000, 2900, 2700);
    UnaryOperator<Vec3> turn = at -> new Vec3(at.z(), at.y(), at.x());
    BiFunction<EarthModel, UnaryOperator<Vec3>, Problem> problem =
        (model, place) ->
            new Problem(
                new Domain(new Vec3(0, 0, 0), place.apply(new Vec3(420, 60, 160)), false),
                new TimeAxis(0.01, 121),
                model,
                3,
                List.of(
                    new Source.Force(
                        place.apply(new Vec3(10, 30, 60)),
                        new Wavelet.Ricker(3, 0.5),
                        new Vec3(1e6, 0, 1e6))),
                List.of(
                    new Receiver(
                        "A", place.apply(new Vec3(410, 30, 80)), Receiver.Recording.VELOCITY)));
    Problem level =
        problem.apply(Scene.layers(Plane.atDepth(100.5), soft, hard), UnaryOperator.identity());
    var wall =
        Scene.gridded(
            new int[] {161, 1, 1}, new Vec3(1, 1, 1), at -> level.model().at(turn.apply(at)));
    List<float[]> twin = List.of(Scene.run(level, Accuracy.of(0.01))).reversed();
    double[][] reference = twin.stream().map(Scene::doubles).toArray(double[][]::new);
    assertThat(
            SchemeTrial.misfit(
                level, Scene.run(problem.apply(wall, turn), Accuracy.of(0.03)), reference))
        .isLessThan(0.03);
  }
}
