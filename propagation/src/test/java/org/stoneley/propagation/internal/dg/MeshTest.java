package org.stoneley.propagation.internal.dg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.base.Plane;
import org.stoneley.base.Surface;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.CellShape;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.MeshModel;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.internal.dg.mesh.Slabs;
import org.stoneley.propagation.internal.dg.mesh.TetLocator;
import org.stoneley.propagation.internal.dg.mesh.TetMesh;
import org.stoneley.propagation.internal.dg.mesh.Tetrahedron;
import org.stoneley.propagation.internal.dg.mesh.UserTetMesh;

class MeshTest {
  private static final Material ROCK = Material.lossless(3000, 0, 2000);
  private static final Material MUD = Material.lossless(1200, 0, 1500);
  private static final Slabs BARE = Slabs.none(Cavity.BOX);
  private static final TetMesh PLAIN = Cavity.mesh(Cavity.UNIFORM, 500, BARE);

  /** Planes at any dip, which cross each other, the top and the absorbing layer. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void cellsFillTheBoxAndEndOnEveryInterface(int seed) {
    Random random = new Random(seed);
    Supplier<Surface> plane =
        () ->
            new Plane(
                new Vec3(500, 500, 1000 * random.nextDouble()),
                new Vec3(0.5 * random.nextGaussian(), 0.5 * random.nextGaussian(), 1).unit());
    LayeredModel model =
        new LayeredModel(List.of(Cavity.WATER, MUD, ROCK), List.of(plane.get(), plane.get()));
    TetMesh mesh = Cavity.mesh(model, 200, new Slabs(Cavity.BOX, List.of(1, 0, 2, 1, 0, 1), 100));
    double volume = 0;
    double free = 0;
    double outer = 0;
    for (int cell = 0; cell < mesh.cells(); cell++) {
      Tetrahedron shape = mesh.shape(cell);
      volume += shape.volume();
      assertThat(shape.inradius()).isGreaterThan(0.1);
      for (int face = 0; face < 4; face++) {
        Vec3 nearCorner =
            shape.centre().plus(shape.corners().get(face).minus(shape.centre()).times(0.8));
        assertThat(model.at(nearCorner)).isEqualTo(mesh.material(cell));
        double area = 3 * shape.volume() * shape.gradients()[face].length();
        free += mesh.across(cell, face) == TetMesh.FREE ? area : 0;
        outer += mesh.across(cell, face) < 0 ? area : 0;
      }
    }
    assertThat(volume).isCloseTo(1100.0 * 1300 * 1100, within(1.0));
    assertThat(free).isCloseTo(1100.0 * 1300, within(0.01));
    assertThat(outer).isCloseTo(2 * 1100.0 * (2 * 1300 + 1100), within(0.01));
  }

  @Test
  void cellsAreSmallerWhereWavesAreSlower() {
    LayeredModel model = new LayeredModel(List.of(Cavity.WATER, ROCK), List.of(Plane.atDepth(437)));
    TetMesh mesh = Cavity.mesh(model, 100, BARE);
    TetLocator locator = new TetLocator(mesh);
    DoubleUnaryOperator size =
        z -> mesh.shape(locator.find(new Vec3(510, 520, z)).orElseThrow().cell()).size();
    assertThat(size.applyAsDouble(200)).isCloseTo(100, within(1e-6));
    assertThat(size.applyAsDouble(800)).isCloseTo(200, within(1e-6));
    assertThat(mesh.material(locator.find(new Vec3(510, 520, 437)).orElseThrow().cell()))
        .isEqualTo(ROCK);
  }

  @Test
  void anInvertedCellIsNamed() {
    refused(edited(nodes -> swapped(nodes, 7)), "element 108 ", "is inverted");
  }

  @Test
  void aMirroredMeshIsTakenAsItIs() {
    MeshModel mirrored =
        edited(nodes -> swapped(nodes, IntStream.range(0, PLAIN.cells()).toArray()));
    assertThat(UserTetMesh.of(mirrored, BARE).cells()).isEqualTo(PLAIN.cells());
  }

  @Test
  void aFlatCellIsNamed() {
    int[] onTop =
        IntStream.range(0, PLAIN.points().size())
            .filter(n -> PLAIN.points().get(n).z() == 0)
            .limit(4)
            .toArray();
    refused(
        edited(nodes -> IntStream.concat(Arrays.stream(onTop), Arrays.stream(nodes)).toArray()),
        "element 101 ",
        "is flat");
  }

  @Test
  void aCellThatIsListedTwiceIsNamed() {
    refused(
        edited(
            nodes -> IntStream.concat(Arrays.stream(nodes, 0, 4), Arrays.stream(nodes)).toArray()),
        "element 101 ",
        "overlaps");
  }

  @Test
  void anUnconnectedCellIsNamed() {
    int[] pair = {1, 4, 2, 3, 0, 1, 2, 3};
    refused(
        small(
            IntStream.concat(Arrays.stream(pair), IntStream.of(4, 5, 6, 7)).toArray(), new int[0]),
        "element 13 ",
        "is not connected");
  }

  @Test
  void facesThatDoNotMatchAreNamed() {
    // Node 8 lies on the edge from 1 to 2, which only the cells on one side have split.
    refused(
        small(new int[] {1, 4, 2, 3, 0, 1, 8, 3, 0, 8, 2, 3}, new int[0]),
        "element 11 ",
        "does not match element 1");
  }

  @Test
  void boundariesMustBeTheOuterFaces() {
    refused(
        small(new int[] {1, 4, 2, 3, 0, 1, 2, 3}, new int[] {1, 2, 3}),
        "element 51 ",
        "matches no outer face");
    refused(
        Cavity.model(PLAIN, null, nodes -> nodes), "element 1", "an outer face with no boundary");
  }

  private static MeshModel small(int[] cells, int[] faces) {
    double[] xyz = {
      0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 1, 2, 1, 1, 1, 2, 1, 1, 1, 2, 0.5, 0.5, 0
    };
    return new MeshModel(
        CellShape.TETRAHEDRON,
        xyz,
        items(cells, 4, 11),
        List.of(Cavity.WATER),
        items(faces, 3, 51),
        MeshModel.Boundary.FREE);
  }

  private static MeshModel.Items items(int[] nodes, int each, long first) {
    long[] numbers = new long[nodes.length / each];
    Arrays.setAll(numbers, n -> first + n);
    return new MeshModel.Items(nodes, numbers, new int[numbers.length]);
  }

  private static MeshModel edited(UnaryOperator<int[]> edit) {
    return Cavity.model(PLAIN, MeshModel.Boundary.FREE, edit);
  }

  private static int[] swapped(int[] nodes, int... cells) {
    int[] result = nodes.clone();
    for (int cell : cells) {
      result[4 * cell] = nodes[4 * cell + 1];
      result[4 * cell + 1] = nodes[4 * cell];
    }
    return result;
  }

  private static void refused(MeshModel model, String... words) {
    assertThatThrownBy(() -> UserTetMesh.of(model, BARE))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(words);
  }
}
