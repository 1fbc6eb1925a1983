package org.stoneley.earth.internal;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.stoneley.base.Plane;
import org.stoneley.base.SplineSurface;
import org.stoneley.base.Vec3;

class GridInterfacesTest {
  private static final Material WATER = Material.lossless(1500, 0, 1000);
  private static final Material ICE = Material.lossless(3800, 1900, 900);
  private static final Material ROCK = Material.lossless(3000, 1500, 2400);

  /** Samples 2 m apart. */
  private static GriddedModel grid(int nx, int ny, int nz, Function<Vec3, Material> material) {
    Function<ToDoubleFunction<Material>, Samples> sampled =
        property -> {
          float[] values = new float[nx * ny * nz];
          for (int n = 0; n < values.length; n++) {
            int i = n / nz / ny;
            int j = n / nz % ny;
            values[n] =
                (float) property.applyAsDouble(material.apply(new Vec3(i, j, n % nz).times(2)));
          }
          return new Samples(nx, ny, nz, values);
        };
    Samples lossless = Samples.constant(Double.POSITIVE_INFINITY);
    return new GriddedModel(
        new Vec3(0, 0, 0),
        new Vec3(2, 2, 2),
        sampled.apply(Material::vp),
        sampled.apply(Material::vs),
        sampled.apply(Material::density),
        lossless,
        lossless);
  }

  @Test
  void aLevelSeabedIsSharpAndHalfway() {
    GriddedModel grid =
        grid(1, 1, 20, at -> at.z() < 9 ? WATER : Material.lossless(3000, 1490 + at.z(), 2400));
    assertEquals(WATER, grid.at(new Vec3(5, 5, 8.99)));
    assertEquals(ROCK, grid.at(new Vec3(5, 5, 9)));
    assertEquals(1501, grid.at(new Vec3(5, 5, 11)).vs());
    assertEquals(ROCK, grid.interfaces().side(new Vec3(0, 0, 1), false));
    assertEquals(WATER, grid.interfaces().side(new Vec3(0, 0, 31), true));
    assertEquals(List.of(new GridInterfaces.LevelJump(9, 1)), grid.interfaces().levelJumps());
  }

  @Test
  void theStaircaseOfAPlaneIsThatPlane() {
    Random random = new Random(15);
    for (int n = 0; n < 12; n++) {
      double slope = Math.tan(Math.toRadians(random.nextDouble(3, 72)));
      double azimuth = n % 2 == 0 ? Math.PI * n / 2 : random.nextDouble(7);
      Vec3 normal = new Vec3(slope * Math.cos(azimuth), slope * Math.sin(azimuth), 1).unit();
      Plane plane = new Plane(new Vec3(100, 0, random.nextDouble(50, 70)), normal);
      GriddedModel grid =
          grid(100, n % 2 == 0 ? 1 : 20, 60, at -> plane.isBelow(at) ? WATER : ROCK);
      Plane found = assertInstanceOf(Plane.class, grid.interfaces().seabed().orElseThrow());
      assertEquals(0, found.distanceTo(plane.point()), 0.2);
      assertEquals(0, found.normal().minus(normal).length(), 0.003);
      assertEquals(WATER, grid.side(new Vec3(199, 0, 117), true));
      assertEquals(ROCK, grid.side(new Vec3(1, 0, 1), false));
    }
  }

  @Test
  void aCurvedSeabedPassesThroughTheHalfwayDepths() {
    GriddedModel grid =
        grid(40, 1, 30, at -> at.z() < 30 + 20 * Math.sin(at.x() / 9) ? WATER : ROCK);
    assertInstanceOf(SplineSurface.class, grid.interfaces().seabed().orElseThrow());
    assertArrayEquals(new double[] {49}, grid.interfaces().crossings(14, 3), 1e-9);
  }

  @Test
  void iceOnWaterTurnsHalfwayBetweenSamples() {
    GridInterfaces found =
        grid(3, 1, 20, at -> at.z() < 5 ? ICE : at.z() < 21 + at.x() ? WATER : ROCK).interfaces();
    assertTrue(found.seabed().isEmpty());
    assertTrue(found.startsSolid(0, 0));
    assertArrayEquals(new double[] {5, 23}, found.crossings(1.2, 0));
    assertFalse(found.isFluid(new Vec3(0.9, 0, 22)));
    assertEquals(ICE, found.side(new Vec3(0, 0, 9), false));
    assertEquals(ROCK, found.side(new Vec3(0, 0, 17), false));
    assertEquals(List.of(new GridInterfaces.LevelJump(5, 1)), found.levelJumps());
  }

  /** With one density and speeds a and b, a linear ramp has the mean compliance 1 / (ρ a b). */
  @Test
  void sampledLayersMeetWhereAJumpHasTheRampsCompliance() {
    Material soil = Material.lossless(1000, 500, 2400);
    GridLayers found =
        grid(3, 2, 20, at -> at.z() < 5 ? WATER : at.z() < 21 ? soil : ROCK)
            .interfaces()
            .layers()
            .orElseThrow();
    assertEquals(List.of(WATER, soil, ROCK), found.model().layers());
    assertEquals(5, found.model().planes().get(0).point().z());
    assertEquals(20 + 2 * 500.0 / (500 + 1500), found.model().planes().get(1).point().z(), 1e-3);
    assertEquals(2, found.ramp());
  }

  @Test
  void anUprightContactIsAJumpAcrossX() {
    GridInterfaces found = grid(9, 2, 3, at -> at.x() < 7 ? ICE : ROCK).interfaces();
    assertEquals(List.of(new GridInterfaces.Jump(7, 0.625)), found.jumps(0));
    assertTrue(found.layers().isEmpty());
  }

  @Test
  void aGradientIsNoJump() {
    GriddedModel log =
        grid(1, 1, 20, at -> Material.lossless(3000, at.z() < 11 ? 100 + 20 * at.z() : 1200, 2000));
    assertEquals(List.of(new GridInterfaces.LevelJump(11, 0.75)), log.interfaces().levelJumps());
  }
}
