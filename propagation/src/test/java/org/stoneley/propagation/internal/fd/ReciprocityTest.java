package org.stoneley.propagation.internal.fd;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.Wavelet;

/** The grid is coarse, so these hold by the scheme's symmetry and not by its accuracy. */
class ReciprocityTest {
  @ParameterizedTest
  @EnumSource(names = {"CONSTANT_DENSITY", "ACOUSTIC_WITH_Q"})
  void pressureIsTheSameBothWays(Scene scene) {
    // A pressure source injects volume at its amplitude over the density.
    float[] down = run(scene, shot(scene, Scene.SHALLOW), Scene.DEEP)[0];
    float[] up = run(scene, shot(scene, Scene.DEEP), Scene.SHALLOW)[0];
    assertThat(Scene.misfit(down, Scene.doubles(up))).isLessThan(1e-3);
  }

  @ParameterizedTest
  @EnumSource(names = {"SOFT_LAYER", "SMOOTH_ROCK"})
  void forceAndMotionSwapPlacesAndDirections(Scene scene) {
    var surface = new Vec3(41.3, 52.9, 0);
    float[] down = run(scene, force(surface, new Vec3(1, 0, 0)), Scene.DEEP)[2];
    float[] up = run(scene, force(Scene.DEEP, new Vec3(0, 0, 1)), surface)[0];
    assertThat(Scene.misfit(down, Scene.doubles(up))).isLessThan(1e-3);
  }

  /** A rate of volume in the water moves the rock as a force in the rock presses on the water. */
  @Test
  void pressureAndMotionSwapAcrossASlopingSeabed() {
    Scene scene = Scene.SLOPING_SEABED;
    var wet = new Vec3(41.3, 52.9, 80);
    var volume = new Source.Pressure(wet, new Wavelet.Rate(Scene.WAVELET), -1000 / (4 * Math.PI));
    float[] down = run(scene, volume, Scene.DEEP)[2];
    float[] up = run(scene, force(Scene.DEEP, new Vec3(0, 0, 1)), wet)[0];
    assertThat(Scene.misfit(down, Scene.doubles(up))).isLessThan(1e-3);
  }

  private static Source shot(Scene scene, Vec3 at) {
    return new Source.Pressure(at, Scene.WAVELET, scene.model.at(at).density());
  }

  private static Source force(Vec3 at, Vec3 force) {
    return new Source.Force(at, Scene.WAVELET, force);
  }

  private static float[][] run(Scene scene, Source source, Vec3 receiver) {
    return Scene.run(Scene.problem(scene.model, 0.8, source, receiver), Scene.fixed(0.03, 31, 4));
  }
}
