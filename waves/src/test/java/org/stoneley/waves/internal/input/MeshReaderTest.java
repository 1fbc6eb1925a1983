package org.stoneley.waves.internal.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.CellShape;
import org.stoneley.earth.internal.MeshModel;
import org.stoneley.formats.GmshTest;
import org.stoneley.formats.internal.gmsh.Gmsh;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.internal.problem.Problem;

class MeshReaderTest {
  static final String CASE =
      """
      [time]
      duration = 1
      sample_interval = 0.004
      [model.mesh]
      file = "cubes.msh"
      scale = 100
      free = "top"
      absorbing = [5]
      [[model.mesh.materials]]
      group = "sea water"
      vp = 1500
      density = 1000
      [[model.mesh.materials]]
      group = 2
      vp = 3000
      vs = 1700
      density = 2200
      [[sources]]
      type = "pressure"
      position = [50, 30, 100]
      wavelet = { type = "ricker", frequency = 8 }
      [[receivers]]
      position = { x = 20, y = 70, depth = 100 }
      """;

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    "false, -order 1, TETRAHEDRON",
    "true, -order 1, HEXAHEDRON",
    "true, -order 2, CURVED_HEXAHEDRON"
  })
  void groupsGiveMaterialsAndBoundaries(boolean hexahedra, String flags, CellShape shape)
      throws Exception {
    GmshTest.mesh(directory, hexahedra, flags);
    Problem problem = Cases.parse(CASE, directory).problem();
    MeshModel mesh = (MeshModel) problem.model();
    assertThat(mesh.shape()).isEqualTo(shape);
    assertThat(problem.domain().high()).isEqualTo(new Vec3(100, 100, 200));
    Random random = new Random(3);
    for (int cell = 0; cell < mesh.cellCount(); cell++) {
      Vec3 inside = mesh.position(cell, Vec3.of(random.doubles(3, 0.01, 0.33).toArray()));
      assertThat(mesh.cellAt(inside)).isEqualTo(cell);
      assertThat(mesh.at(inside).vp()).isEqualTo(inside.z() < 100 ? 1500 : 3000);
      // In a straight cell, the corners place every other node. That checks Gmsh's order.
      for (int k = 8; k < shape.nodes(); k++) {
        Vec3 expected = mesh.node(mesh.cellNode(cell, 0));
        for (int axis = 0; axis < 3; axis++) {
          Vec3 edge =
              mesh.node(mesh.cellNode(cell, List.of(1, 3, 4).get(axis)))
                  .minus(mesh.node(mesh.cellNode(cell, 0)));
          expected = expected.plus(edge.times((shape.reference(k, axis) + 1) / 2.0));
        }
        assertThat(mesh.node(mesh.cellNode(cell, k)).minus(expected).length()).isLessThan(1e-6);
      }
    }
    assertThat(mesh.faceCount()).isGreaterThanOrEqualTo(8);
    for (int face = 0; face < mesh.faceCount(); face++) {
      assertThat(mesh.boundary(face))
          .isEqualTo(
              mesh.node(mesh.faceNode(face, 2)).z() == 0
                  ? MeshModel.Boundary.FREE
                  : MeshModel.Boundary.ABSORBING);
    }
    // Both stand on the seabed.
    assertThat(mesh.at(problem.start()).isFluid()).isTrue();
    assertThat(problem.receivers().getFirst().recording()).isEqualTo(Receiver.Recording.VELOCITY);
  }

  @Test
  void aMeshDrawnWithZUpIsTurned() throws Exception {
    GmshTest.mesh(directory, true, "-bin");
    String toml =
        Cases.edit(
            CASE, "scale = 100", "scale = 100\naxes = \"east-north-up\"", "30, 100]", "30, -40]");
    Problem problem = Cases.parse(toml, directory).problem();
    assertThat(problem.domain().low()).isEqualTo(new Vec3(0, 0, -200));
    assertThat(problem.receivers().getFirst().position().z()).isCloseTo(-100, within(1e-3));
  }

  @Test
  void whatIsMissingOrAtOddsIsNamed() throws Exception {
    GmshTest.mesh(directory, true, "-format msh22");
    long first = Gmsh.read(directory.resolve("cubes.msh")).blocks(3).getLast().numbers()[0];
    Cases.assertRefused(
        Cases.edit(CASE, "group = 2", "group = []"),
        directory,
        "element " + first + " is in the physical volume 2, which has no material");
    Cases.assertRefused(
        Cases.edit(CASE, "group = 2", "group = \"both\""), directory, "which disagree");
    Cases.assertRefused(Cases.edit(CASE, "group = 2", "group = 1"), directory, "listed twice");
    Cases.assertRefused(
        Cases.edit(CASE, "\"top\"", "\"lid\""),
        directory,
        "no physical surface \"lid\"",
        "\"bottom\" (5)");
    Cases.assertRefused(
        Cases.edit(CASE, "free = \"top\"", "", "absorbing = [5]", ""),
        directory,
        "say what the outer faces do");
    Cases.assertRefused(CASE + "[domain]", directory, "its own domain");
  }
}
