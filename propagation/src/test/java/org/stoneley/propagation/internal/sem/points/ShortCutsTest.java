package org.stoneley.propagation.internal.sem.points;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.internal.sem.mesh.BoxMesh;
import org.stoneley.propagation.internal.sem.mesh.CubedSphere;
import org.stoneley.propagation.internal.sem.mesh.DoublingLayers.Kind;
import org.stoneley.propagation.internal.sem.mesh.GllBasis;
import org.stoneley.propagation.internal.sem.mesh.HexLocator.Spot;
import org.stoneley.propagation.internal.sem.mesh.HexMesh;
import org.stoneley.propagation.internal.sem.mesh.RegionMaterial;

/** The quick ways between positions and elements, against the plain ones. */
class ShortCutsTest {
  private static final Material ROCK = Material.lossless(3, 1, 1);
  private static final RegionMaterial FILLING = new RegionMaterial.Uniform(ROCK);

  private static final HexMesh HILLS =
      new BoxMesh(
          new BoxMesh.Span(0, 0.25, 4),
          new BoxMesh.Span(0, 0.25, 4),
          IntStream.range(0, 3)
              .mapToObj(n ->
                  new BoxMesh.Tier(
                      new BoxMesh.Level((x, y) -> 0.1 * Math.sin(5 * x + y), false),
                      BoxMesh.Level.flat(1),
                      n / 3.0,
                      (n + 1) / 3.0,
                      n == 1 ? Kind.HALVE_X : Kind.PLAIN,
                      FILLING))
              .toList());

  @Test
  void anElementsNodesLieWhereItsMapPutsThem() {
    HexMesh ball =
        new CubedSphere(
            2,
            List.of(
                new CubedSphere.Tier(4, 3, 0, 1, CubedSphere.NO_AXIS, FILLING),
                new CubedSphere.Tier(3, 0, 0, 1, CubedSphere.NO_AXIS, FILLING)),
            1);
    GllBasis basis = new GllBasis(4);
    for (HexMesh mesh : List.of(HILLS, ball)) {
      IntStream.range(0, mesh.elements())
          .forEach(element ->
              assertThat(mesh.nodes(element, basis))
                  .containsExactlyElementsOf(
                      IntStream.range(0, basis.nodes())
                          .mapToObj(node -> mesh.position(element, basis.reference(node)))
                          .toList()));
    }
  }

  /** The second plane runs along faces. Both rise above the ground. */
  @ParameterizedTest
  @ValueSource(doubles = {0.4, 0.5})
  void aTrailFindsWhatASearchFinds(double y) {
    Places places = new Places(HILLS, new LayeredModel(List.of(ROCK), List.of()));
    WalkingLocator walker = new WalkingLocator(places);
    for (int n = 0; n < 41 * 41; n++) {
      int row = n / 41;
      Vec3 position = new Vec3(n % 41 / 40.0, y, row / 37.0 - 0.1);
      Spot sought = places.inside(position);
      Spot found = walker.next(position);
      if (sought == null) {
        assertThat(found).isNull();
      } else {
        assertThat(found.element()).isEqualTo(sought.element());
        assertThat(found.reference().minus(sought.reference()).length()).isLessThan(1e-5);
      }
    }
  }
}
