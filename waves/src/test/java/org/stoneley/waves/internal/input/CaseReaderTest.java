package org.stoneley.waves.internal.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.stoneley.waves.internal.input.Cases.SEABED;
import static org.stoneley.waves.internal.input.Cases.assertRefused;
import static org.stoneley.waves.internal.input.Cases.edit;
import static org.stoneley.waves.internal.input.Cases.parse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.internal.problem.Problem;
import tools.jackson.dataformat.toml.TomlMapper;

class CaseReaderTest {
  private static final Path ROOT = Path.of(System.getProperty("stoneley.root"));

  @Test
  void readsACaseWithItsDefaults() {
    CaseFile file = parse(SEABED);
    Problem problem = file.problem();
    assertThat(problem.domain().freeTop()).isTrue();
    assertThat(problem.sampling()).isEqualTo(new TimeAxis(0.004, 251));
    assertThat(problem.model().at(new Vec3(0, 0, 100)))
        .isEqualTo(Material.lossless(3000, 1700, 2200));
    assertThat(problem.traceNames()).containsExactly("WET.p", "DRY.vx", "DRY.vy", "DRY.vz");
    assertThat(file.origin()).isEqualTo(Instant.EPOCH);
    assertThat(file.options().accuracy().tolerance()).isEqualTo(0.03);
    assertThat(file.warnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          duration = 1    | duraton = 1             | line 7, time.duraton: unknown key. Did you mean "duration"?
          density = 2200  | rho = 2200              | line 16, model.layers[2].rho: unknown key. Did you mean "density"?
          frequency = 8   | freq = 8                | line 21, sources[1].wavelet.freq: unknown key. Did you mean "frequency"?
          [[sources]]     | [[source]]              | line 17, source: unknown key. Did you mean "sources"?
          [[sources]]     | [sources]               | in double brackets
          "ricker"        | "riker"                 | Did you mean "ricker"?
          version = 1     | version = 2             | reads cases of version 1
          vp = 3000       | vp = 3000,5             | line 14: this is not valid TOML
          vp = 3000       | vp = "3000"             | without quotes
          vp = 3000       | vp = nan                | model.layers[2].vp: found
          vp = 3000       | vp = 1e999              | a finite number
          vp = 3000       | vp = -3000              | vp is -3000
          vp = 3000       | vp = 1900               | bulk modulus is not positive
          vp = 3000       | #                       | model.layers[2].vp: missing
          density = 2200  | density = 0             | density is 0
          vp = 1500       | vp = 1.5                | set units = "km/s"
          vs = 1700       | vs = 1.7                | looks like km/s
          density = 1000  | density = 1.02          | set units = "g/cm3"
          vs = 1700       | qs = 40                 | a fluid has no shear waves
          vs = 1700       | qp = 0.02               | Give a Q of 5 or more
          vs = 1700       | qp = 50                 | model.reference_frequency: missing
          top = 100       | #                       | model.layers[2].top: missing
          top = 100       | top = { point = [0, 0, 0], normal = [1, 0, 0] } | cannot be vertical
          top = 100       | top = { point = [0, 0, 0], normal = [0, 0, 0] } | cannot be vertical
          z = [0, 300]    | z = [300, 0]            | low under high
          0.004           | 4                       | gives 1 samples
          0.004           | 1e-300                  | for 2 to 10000000
          [50, 100, 40]   | [50, 100, -40]          | line 19, sources[1].position: [50, 100, -40] is outside the domain, whose z
          [50, 100, 40]   | [50, 100]               | three numbers
          [50, 100, 40]   | [50, 100, 101]          | a pressure source needs a fluid
          [300, 100, 200] | [400.01, 100, 200]      | line 27, receivers[2].position: [400.01, 100, 200] is outside
          amplitude = 1   | amplitude = 0           | its size is 0
          amplitude = 1   | force = [0, 0, 1]       | a pressure source takes amplitude
          delay = 0.2     | delay = 200             | no source starts before the traces end
          delay = 0.2     | sigma = 0.2             | wavelet.sigma: unknown key
          "DRY"           | "WET"                   | two receivers are named "WET"
          "DRY"           | "A\\tB"                 | no tabs or line breaks
          """)
  void refusesWithPlaceAndCause(String from, String to, String message) {
    assertRefused(edit(SEABED, from, to), ROOT, message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [solver]       | tolerance = 3          | a number from 0.0001 to 0.5
          [solver]       | format = "mseed,sgy"   | Did you mean "segy"?
          [solver]       | threads = 1.5          | a whole number
          [snapshots]    | times = [2]            | from 0 to 1 s
          [snapshots]    | interval = 5           | from 0 to 1 s
          [snapshots]    | interval = 1e-9        | over the limit
          [snapshots]    | coarsen = 2            | exactly one of times, interval
          [model]        | units = "km/s"         | more than any material has
          [model]        | units = "km/s, m/s"    | at most one unit of speed
          [model.grid]   | vp = 1500              | exactly one of layers, grid
          [[model.layers]] | top = 50             | nowhere below the top of layer 2
          """)
  void refusesInAnAddedTable(String table, String line, String message) {
    assertRefused(SEABED + table + "\n" + line, ROOT, message);
  }

  @ParameterizedTest
  @CsvSource({"343, 0, 1.2", "965, 0, 0.17", "150, 50, 1600", "12000, 7000, 3900"})
  void takesUnusualMaterialsAsSi(double vp, double vs, double density) {
    String toml =
        edit(SEABED, "vp = 3000", "vp = " + vp, "vs = 1700", "vs = " + vs, "2200", "" + density);
    assertThat(parse(toml).problem().model().at(new Vec3(0, 0, 200)))
        .isEqualTo(Material.lossless(vp, vs, density));
  }

  @Test
  void appliesDeclaredUnits() {
    String toml =
        edit(SEABED, "1500", "1.5", "3000", "3", "1700", "1.75", "1000", "1", "2200", "2.25");
    assertThat(
            parse(toml + "[model]\nunits = ['km/s', 'g/cm3']")
                .problem()
                .model()
                .at(new Vec3(0, 0, 200)))
        .isEqualTo(Material.lossless(3000, 1750, 2250));
    String tissue = edit(SEABED, "1700", "3") + "[model]\nunits = 'm/s'";
    assertThat(parse(tissue).problem().model().at(new Vec3(0, 0, 200)).vs()).isEqualTo(3);
  }

  @Test
  void layersMayBeCopiedFromATableWithEveryCellFilled() {
    assertThat(parse(edit(SEABED, "vp = 1500", "top = 0\nvp = 1500\nvs = 0\nqs = 0")).problem())
        .isEqualTo(parse(SEABED).problem());
    assertRefused(edit(SEABED, "vp = 1500", "top = 5\nvp = 1500"), ROOT, "must reach the top");
  }

  @Test
  void anUpwardNormalIsTheSamePlane() {
    String toml = edit(SEABED, "top = 100", "top = { point = [0, 0, 100], normal = [0.1, 0, -1] }");
    Problem problem = parse(toml).problem();
    assertThat(problem.model().at(new Vec3(200, 0, 119)).isFluid()).isTrue();
    assertThat(problem.model().at(new Vec3(200, 0, 121)).isFluid()).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [50, 100, 40]  | [50, 100, 0]  | radiates nothing
          [300, 100, 50] | [300, 100, 0] | is always zero
          0.004          | 0.05          | cannot show
          top = 100      | top = 1000    | lies outside the domain
          """)
  void warnsOfLikelyMistakes(String from, String to, String message) {
    assertThat(parse(edit(SEABED, from, to)).warnings())
        .singleElement()
        .asString()
        .contains(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2024-03-01T00:00:00Z",
        "2024-03-01",
        "'2024-03-01 00:00'",
        "2024-03-01T02:00:00+02:00"
      })
  void readsTheOriginAsUtc(String origin) {
    assertThat(parse(edit(SEABED, "[time]", "[time]\norigin = " + origin)).origin())
        .isEqualTo(Instant.parse("2024-03-01T00:00:00Z"));
  }

  @Test
  void flagsOverrideTheSolverTableAndAreChecked() {
    SolverOptions table =
        parse(SEABED + "[solver]\norder = 6\nspacing = 9\nformat = 'sac, CSV'").options();
    SolverOptions merged = table.overriddenBy(Map.of("order", 8));
    assertThat(merged.accuracy().order()).hasValue(8);
    assertThat(merged.accuracy().spacing()).hasValue(9);
    assertThat(merged.formats()).containsExactly("sac");
    assertThatThrownBy(() -> table.overriddenBy(Map.of("spacing", Double.NaN)))
        .hasMessageContaining("spacing");
  }

  @Test
  void solverKeysMayBeSpelledAsFlags() {
    assertThat(parse(SEABED + "[solver]\ncheckpoint-every = 7").options().checkpointEvery())
        .hasValue(7);
  }

  @Test
  void readsAFileAsWindowsSavesIt(@TempDir Path directory) throws IOException {
    Path file =
        Files.writeString(directory.resolve("c.toml"), "\uFEFF" + SEABED.replace("\n", "\r\n"));
    assertThat(CaseFile.read(file).problem()).isEqualTo(parse(SEABED).problem());
  }

  @Test
  void examplesLoadAndTheirResolvedCasesSayTheSame() throws IOException {
    List<Path> examples = casesIn(ROOT.resolve("examples"));
    assertThat(examples).hasSizeGreaterThan(3);
    for (Path example : examples) {
      CaseFile file = CaseFile.read(example);
      assertThat(file.warnings()).isEmpty();
      CaseFile again =
          parse(TomlMapper.shared().writeValueAsString(file.resolved()), example.getParent());
      // On the globe, a place is written back in degrees, which rounds.
      assertThat(again.problem())
          .usingRecursiveComparison()
          .withEqualsForType((a, b) -> a.minus(b).length() < 1e-6, Vec3.class)
          .isEqualTo(file.problem());
      assertThat(again.snapshots()).isEqualTo(file.snapshots());
    }
  }

  @Test
  void sharedCasesLoadWithTheColumnsOfTheirReferences() throws IOException {
    Path shared = ROOT.resolveSibling("shared").resolve("cases");
    assumeTrue(
        Files.isDirectory(shared) || "true".equals(System.getenv("CI")), "There is no " + shared);
    for (Path path : casesIn(shared)) {
      // Stoneley has neither two dimensions nor waveform inversion.
      if (path.getFileName().toString().matches("2d-.*|.*-fwi\\.toml")) {
        continue;
      }

      CaseFile file = CaseFile.read(path);
      List<String> reference =
          Files.readAllLines(Path.of(path.toString().replace(".toml", ".csv")));
      assertThat("time," + String.join(",", file.problem().traceNames()))
          .isEqualTo(reference.getFirst());
      assertThat(file.problem().sampling().count()).isEqualTo(reference.size() - 1);
      assertThat(file.warnings()).isEmpty();
    }
  }

  private static List<Path> casesIn(Path directory) throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files.filter(file -> file.toString().endsWith(".toml")).toList();
    }
  }
}
