package org.stoneley.waves.internal.fd;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.Plane;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.waves.internal.method.Accuracy;
import org.stoneley.waves.internal.problem.Problem;
import org.stoneley.waves.internal.verify.Trial;

class GriddedModelTest {
  /** The layers are met by other code: slabs that end on them, or exact distances from them. */
  @ParameterizedTest
  @CsvSource({"CONSTANT_DENSITY", "SOFT_LAYER", "SEABED_WITH_Q"})
  void aFineGridOfLayersActsAsTheLayersDo(Scene scene) {
    // The interfaces lie at whole metres, just above a sample.
    var grid = Scene.gridded(new int[] {1, 1, 2001}, new Vec3(1, 1, 0.1), scene.model::at);
    Problem layered = scene.problem(0.7);
    double[][] reference =
        Arrays.stream(Scene.checked(layered, 0.02)).map(Scene::doubles).toArray(double[][]::new);
    float[][] traces = Scene.checked(Scene.problem(grid, 0.7), 0.03);
    assertThat(Trial.misfit(layered, traces, reference)).isLessThan(0.03);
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
            Trial.misfit(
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
}
