package org.stoneley.waves.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.formats.GmshTest;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.Fields;
import org.stoneley.propagation.internal.method.Restorable;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.run.Methods;
import org.stoneley.propagation.internal.run.PlanKey;
import org.stoneley.propagation.internal.run.Plans;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.input.Cases;
import org.stoneley.waves.internal.output.CheckpointFile;
import tools.jackson.databind.JsonNode;

/** Each kind of grid and mesh is built again from the text of its decisions. */
class RebuiltSchemeTest {
  private static final String SHOT =
      """
      time = { duration = 0.4, sample_interval = 0.004 }
      sources = [{ type = "force", force = [0, 0, 1], position = [60, 50, 30], wavelet = { type = "ricker", frequency = 8 } }]
      """;

  private static final String NEAR_RECEIVER =
      """
      domain = { x = [0, 2400], y = [0, 200], z = [0, 150] }
      model.layers = [{ vp = 1500, density = 1000 }]
      receivers = [{ position = [75, 50, 30] }]
      """;

  private static final String DIPPING =
      """
      domain = { x = [0, 200], y = [0, 120], z = [0, 200], top = "absorbing" }
      model.layers = [
        { vp = 3000, vs = 1700, density = 2200 },
        { top = { point = [0, 0, 80], normal = [-0.3, 0.1, 1] }, vp = 2000, vs = 900, density = 2000 }]
      receivers = [{ position = [180, 50, 30] }]
      """;

  private static final String GLOBE =
      """
      domain.shape = "globe"
      time = { duration = 2000, sample_interval = 20 }
      model.earth = "prem"
      receivers = [{ position = { latitude = 0, longitude = 60, depth = 0 } }]
      [[sources]]
      type = "moment"
      position = { latitude = 0, longitude = 0, depth = 600e3 }
      moment = { strike = 30, dip = 40, rake = -90, magnitude = 8 }
      wavelet = { type = "step", sigma = 250 }
      """;

  private static final String CUBES =
      """
      receivers = [{ position = [20, 70, 160] }]
      [model.mesh]
      file = "cubes.msh"
      scale = 100
      free = "top"
      others = "absorbing"
      materials = [
        { group = "sea water", vp = 1500, density = 1000 }, { group = 2, vp = 1800, density = 1200 }]
      """;

  @TempDir Path directory;

  @Test
  void aGradedGridAndTiltedCellsGiveTheSameWavefield() {
    for (String toml : List.of(NEAR_RECEIVER, DIPPING)) {
      CaseFile file = Cases.parse(SHOT + toml);
      Scheme planned = plan("fd", file);
      assertThat(stepped(rebuilt("fd", file, planned))).isDeepEqualTo(stepped(planned));
    }
  }

  @Test
  void aTurnedMeshAndAGlobe() {
    assertThat(
            decisions("sem", Cases.parse(SHOT + DIPPING)).at("/alignment/turn/flips").asBoolean())
        .isTrue();
    assertThat(decisions("sem", Cases.parse(GLOBE)).at("/globe/transit").asDouble()).isPositive();
  }

  @Test
  void tetrahedraThatAreFineAtASourceAndCoarseWhereNothingIsHeard() {
    JsonNode sizing = decisions("dg", Cases.parse(SHOT + NEAR_RECEIVER)).path("sizing");
    assertThat(sizing.path("foci")).hasSize(2);
    assertThat(sizing.path("heard").isObject()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"sem, true, box", "dg, false, sizing"})
  void aUsersMesh(String method, boolean hexahedra, String ofBoxes) throws Exception {
    GmshTest.mesh(directory, hexahedra, "-order 1");
    assertThat(decisions(method, Cases.parse(SHOT + CUBES, directory)).path(ofBoxes).isNull())
        .isTrue();
  }

  private static Scheme plan(String method, CaseFile file) {
    return Methods.plan(method, file.problem(), Accuracy.of(0.1));
  }

  /** Those of a scheme that has been rebuilt. */
  private static JsonNode decisions(String method, CaseFile file) {
    return StoredPlan.of((Restorable) rebuilt(method, file, plan(method, file))).decisions();
  }

  /** Under another tolerance, which must have no say in it. */
  private static Scheme rebuilt(String method, CaseFile file, Scheme planned) {
    String text = CheckpointFile.JSON.writeValueAsString(StoredPlan.of((Restorable) planned));
    Plans plans = new Plans(Methods.ALL, file.problem(), Accuracy.of(0.001));
    PlanKey key = plans.first(method);
    StoredPlan stored = CheckpointFile.JSON.readValue(text, StoredPlan.class);
    assertThat(stored.restore(plans, key, built -> built.summary().equals(planned.summary())))
        .isTrue();
    assertThat(plans.get(key).details()).isEqualTo(planned.details());
    return plans.get(key);
  }

  private static float[][] stepped(Scheme scheme) {
    try (Backend backend = Backends.open("cpu", 1);
        Solver solver = scheme.start(backend)) {
      solver.advance(0, Solver.MAX_BATCH, new float[scheme.channels()][scheme.steps()]);
      assertThat(solver.peak().magnitude()).isPositive();
      return solver.state().stream().map(Fields::read).toArray(float[][]::new);
    }
  }
}
