package org.stoneley.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.formats.internal.gmsh.Gmsh;

/** Reads what Gmsh itself writes. */
public class GmshTest {
  /** Two unit cubes, one on the other. The upper one is in two groups. */
  public static final String CUBES =
      """
      Point(1) = {0, 0, 0, 0.8};
      line[] = Extrude {1, 0, 0} { Point{1}; LAYERS };
      top[] = Extrude {0, 1, 0} { Line{line[1]}; LAYERS };
      upper[] = Extrude {0, 0, 1} { Surface{top[1]}; LAYERS };
      lower[] = Extrude {0, 0, 1} { Surface{upper[0]}; LAYERS };
      Physical Volume("sea water", 1) = {upper[1]};
      Physical Volume(2) = {lower[1]};
      Physical Volume("both", 3) = {upper[1], lower[1]};
      Physical Surface("top", 1) = {top[1]};
      Physical Surface("bottom", 5) = {lower[0]};
      """;

  @TempDir Path directory;

  /** Meshes the cubes with tetrahedra, or with 16 hexahedra. */
  public static Path mesh(Path directory, boolean hexahedra, String flags)
      throws IOException, InterruptedException {
    Path geometry =
        Files.writeString(
            directory.resolve("cubes.geo"),
            CUBES.replace("LAYERS", hexahedra ? "Layers{2}; Recombine;" : ""));
    Path mesh = directory.resolve("cubes.msh");
    Outside.need(
        Stream.of(System.getenv("PATH").split(":", -1))
            .anyMatch(folder -> Files.isExecutable(Path.of(folder, "gmsh"))),
        "gmsh is not installed");
    List<String> command =
        new ArrayList<>(
            List.of("gmsh", geometry.toString(), "-3", "-v", "1", "-o", mesh.toString()));
    command.addAll(List.of(flags.split(" ", -1)));
    assertThat(new ProcessBuilder(command).inheritIO().start().waitFor()).isZero();
    return mesh;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-format msh22",
        "-format msh22 -bin",
        "-format msh41",
        "-format msh41 -bin -save_parametric",
        "-format msh41 -part 2",
        "-format msh41 -bin -part 2"
      })
  void everyEncodingGivesTheCubesWithTheirGroups(String flags) throws Exception {
    Gmsh mesh = Gmsh.read(mesh(directory, false, flags));
    assertThat(mesh.labels(3)).isEqualTo("\"sea water\" (1), 2, \"both\" (3)");
    assertThat(mesh.labels(2)).isEqualTo("\"top\" (1), \"bottom\" (5)");
    Map<Set<Integer>, Double> volumes = new HashMap<>();
    for (Gmsh.Block block : mesh.blocks(3)) {
      for (int n = 0; n < block.numbers().length; n++) {
        volumes.merge(block.groups(), volume(mesh.xyz(), block.nodes(), 4 * n), Double::sum);
      }
    }
    assertThat(volumes).containsOnlyKeys(Set.of(1, 3), Set.of(2, 3));
    assertThat(volumes.values())
        .allSatisfy(volume -> assertThat(volume).isCloseTo(1, within(1e-12)));
    for (Gmsh.Block face : mesh.blocks(2)) {
      for (int node : face.groups().isEmpty() ? new int[0] : face.nodes()) {
        assertThat(mesh.xyz()[3 * node + 2]).isEqualTo(face.groups().contains(1) ? 0 : 2);
      }
    }
  }

  private static double volume(double[] xyz, int[] nodes, int first) {
    double[] e = new double[9];
    Arrays.setAll(
        e, n -> xyz[3 * nodes[first + 1 + n / 3] + n % 3] - xyz[3 * nodes[first] + n % 3]);
    return (e[0] * (e[4] * e[8] - e[5] * e[7])
            - e[1] * (e[3] * e[8] - e[5] * e[6])
            + e[2] * (e[3] * e[7] - e[4] * e[6]))
        / 6;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"-format msh22", "-format msh22 -bin", "-format msh41", "-format msh41 -bin"})
  void aCutFileIsRefusedAndAnAlteredOneIsRefusedOrWellFormed(String flags) throws Exception {
    Path file = mesh(directory, true, flags);
    byte[] whole = Files.readAllBytes(file);
    for (int length = 0; length < whole.length - 2; length += 37) {
      Path cut = Files.write(directory.resolve("cut" + length), Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> Gmsh.read(cut))
          .isInstanceOf(BadInputException.class)
          .hasMessageStartingWith(cut.toString());
    }
    Damage.to(
            file,
            _ -> {
              Gmsh mesh = Gmsh.read(file);
              assertThat(Arrays.stream(mesh.xyz())).allMatch(Double::isFinite);
              for (Gmsh.Block block : mesh.blocks()) {
                assertThat(block.nodes()).hasSize(block.numbers().length * block.type().nodes());
                assertThat(Arrays.stream(block.nodes()))
                    .allMatch(node -> node >= 0 && node < mesh.xyz().length / 3);
              }
            })
        .isReadOrRefused();
  }

  @ParameterizedTest
  @CsvSource({
    "-order 2, Use tetrahedra of 4 nodes",
    "-format msh40, -format msh41",
    "-2, no volume elements"
  })
  void whatCannotBeUsedIsRefusedWithTheCure(String flags, String cure) throws Exception {
    Path file = mesh(directory, false, flags);
    assertThatThrownBy(() -> Gmsh.read(file))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cure);
  }
}
