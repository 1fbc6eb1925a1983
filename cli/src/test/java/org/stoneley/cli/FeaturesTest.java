package org.stoneley.cli;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.problem.Feature;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.run.Methods;
import org.stoneley.waves.internal.input.CaseFile;

/** Holds the manual's table of features to what the methods accept, with a case for each row. */
class FeaturesTest {
  private static final Path ROOT = Path.of(System.getProperty("stoneley.root"));

  private static final String BOX = "domain = { x = [0, 100], y = [0, 100], z = [0, 100] }\n";
  private static final String WATER = "[[model.layers]]\nvp = 1500\ndensity = 1000\n";
  private static final String ROCK = WATER + "vs = 800\n";
  private static final String DIPPING = "top = { point = [50, 50, %d], normal = [0.2, 0, 1] }\n";
  private static final String SOURCE = "[[sources]]\nposition = [20, 20, 20]\ntype = ";
  private static final String WAVELET = "\nwavelet = { type = 'ricker', frequency = 20 }\n";
  private static final String PING = SOURCE + "'pressure'" + WAVELET;
  private static final String FORCE = SOURCE + "'force'\nforce = [0, 0, 1]" + WAVELET;
  private static final String MESH =
      """
      [model.mesh]
      file = '%s.msh'
      others = 'free'
      materials = [{ vp = 1500, density = 1000 }]
      """;

  private static final Map<String, String> CASES =
      Map.ofEntries(
          entry(
              "Fluid layers, level or dipping", BOX + WATER + WATER + DIPPING.formatted(50) + PING),
          entry("Solids, also under a fluid", BOX + WATER + ROCK + "top = 50\n" + PING),
          entry(
              "A gridded model",
              BOX
                  + "model.grid = { origin = [0, 0, 0], spacing = [9, 9, 9], vp = 1500, density = 1000 }\n"
                  + PING),
          entry("Curved interfaces", BOX + WATER + WATER + "top = 'deep.csv'\n" + PING),
          entry(
              "Interfaces that cross",
              BOX + WATER + WATER + "top = 50\n" + WATER + DIPPING.formatted(50) + PING),
          entry(
              "An interface that cuts the free surface",
              BOX + WATER + WATER + DIPPING.formatted(0) + PING),
          entry("Topography", BOX.replace("}", ", topography = 'ground.csv' }") + WATER + PING),
          entry("A mesh of hexahedra", MESH.formatted("hexahedron") + PING),
          entry("A mesh of tetrahedra", MESH.formatted("tetrahedron") + PING),
          entry("VTI anisotropy", BOX + ROCK + "epsilon = 0.1\n" + FORCE),
          entry("Other anisotropy", BOX + ROCK + "epsilon = 0.1\ntilt = 20\n" + FORCE),
          entry(
              "Constant Q",
              BOX + "[model]\nreference_frequency = 20\n" + WATER + "qp = 50\n" + PING),
          entry(
              "Power-law absorption",
              BOX + "[model]\nabsorption_power = 1.5\n" + WATER + "absorption = 0.5\n" + PING),
          entry("Nonlinearity", BOX + WATER + "nonlinearity = 5\n" + PING),
          entry("Forces", BOX + WATER + FORCE),
          entry(
              "Moment tensors and faults",
              BOX + ROCK + SOURCE + "'moment'\nmoment = { xy = 1e9 }" + WAVELET),
          entry(
              "Bowls and arrays",
              BOX + WATER + SOURCE + "'bowl'\nfocus = [20, 20, 50]\ndiameter = 20" + WAVELET),
          entry("An initial pressure", BOX + WATER + SOURCE + "'initial_pressure'\nsigma = 3\n"),
          entry(
              "A map of peak ground velocity", BOX + "maps.quantities = ['pgv']\n" + ROCK + FORCE),
          entry("Maps of pressure", BOX + "maps.quantities = ['peak_pressure']\n" + WATER + PING));

  @Test
  void theTableSaysWhatEachMethodAccepts(@TempDir Path directory) throws IOException {
    writeFiles(directory);
    Map<String, Problem> problems = new HashMap<>();
    String common =
        "time = { duration = 1, sample_interval = 0.004 }\nreceivers = [{ position = [30, 20, 30] }]\n";
    CASES.forEach(
        (row, toml) -> problems.put(row, CaseFile.parse(common + toml, row, directory).problem()));
    problems.put("The globe", CaseFile.read(ROOT.resolve("examples/globe.toml")).problem());

    String section =
        (common + BOX + WATER + PING).replace("y = [0, 100], ", "").replace(", 20, ", ", ");
    problems.put("Two dimensions", CaseFile.parse(section, "2D", directory).problem());
    Map<String, List<String>> able = new HashMap<>();
    Set<Feature> shown = EnumSet.noneOf(Feature.class);
    problems.forEach((row, problem) -> {
      able.put(row, Methods.able(problem, Accuracy.of(0.03)));
      shown.addAll(Feature.of(problem).keySet());
    });
    assertThat(table()).containsExactlyInAnyOrderEntriesOf(able);
    // No case file asks for this one.
    shown.add(Feature.CHANGING_MODEL);
    assertThat(shown).containsExactly(Feature.values());
  }

  /** Each row's label, and the methods under which it says yes. */
  private static Map<String, List<String>> table() throws IOException {
    List<String[]> rows =
        Files.readAllLines(ROOT.resolve("docs/reference/features.md")).stream()
            .dropWhile(line -> !line.startsWith("|"))
            .takeWhile(line -> line.startsWith("|"))
            .map(line -> line.substring(2).split(" ?\\| ?", -1))
            .toList();
    List<String> methods =
        Stream.of(rows.getFirst()).map(cell -> cell.replaceAll("\\[`|`].*", "")).toList();
    Map<String, List<String>> table = new HashMap<>();
    for (String[] row : rows.subList(2, rows.size())) {
      table.put(
          row[0],
          IntStream.range(1, row.length)
              .filter(column -> row[column].startsWith("yes"))
              .mapToObj(methods::get)
              .toList());
    }
    return table;
  }

  private static void writeFiles(Path directory) throws IOException {
    String surface = "north,east,depth\n0,0,%d\n0,100,%<d\n100,0,%<d\n100,100,%d\n";
    Files.writeString(directory.resolve("ground.csv"), surface.formatted(2, 6));
    Files.writeString(directory.resolve("deep.csv"), surface.formatted(50, 60));
    String cell =
        """
        $MeshFormat
        2.2 0 8
        $EndMeshFormat
        $Nodes
        8
        1 0 0 0
        2 100 0 0
        3 100 100 0
        4 0 100 0
        5 0 0 100
        6 100 0 100
        7 100 100 100
        8 0 100 100
        $EndNodes
        $Elements
        1
        1 %s
        $EndElements
        """;
    Files.writeString(directory.resolve("hexahedron.msh"), cell.formatted("5 0 1 2 3 4 5 6 7 8"));
    Files.writeString(directory.resolve("tetrahedron.msh"), cell.formatted("4 0 1 2 4 5"));
  }
}
