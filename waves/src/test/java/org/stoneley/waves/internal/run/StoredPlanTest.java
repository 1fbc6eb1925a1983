package org.stoneley.waves.internal.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.parallel.Ranks;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.Refinement;
import org.stoneley.propagation.internal.method.Restorable;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.run.Methods;
import org.stoneley.propagation.internal.run.Outcome;
import org.stoneley.propagation.internal.run.Plans;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.input.Cases;
import org.stoneley.waves.internal.input.SolverOptions;
import org.stoneley.waves.internal.output.CheckpointFile;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A checkpoint resumes on the decisions that it stores, whatever the planner would choose now. */
class StoredPlanTest {
  private static final String COMMON =
      """
      time = { duration = 0.3, sample_interval = 0.004 }
      receivers = [{ position = [150, 50, 40] }]
      sources = [{ type = "pressure", position = [30, 50, 30], wavelet = { type = "ricker", frequency = 9, delay = 0.14 } }]
      solver = { tolerance = 0.2, backend = "cpu", threads = 1, checkpoint_every = 20 }
      """;

  private static final String SEABED =
      """
      domain = { x = [0, 160], y = [0, 100], z = [0, 140] }
      maps = { quantities = ["rms_pressure", "pgv"], start = 0.02 }
      model.reference_frequency = 9
      model.layers = [
        { vp = 1500, density = 1000 },
        { top = 100, vp = 3000, vs = 1700, density = 2200, qp = 60, qs = 40 }]
      """;

  private static final String FLUIDS =
      """
      domain = { x = [0, 160], y = [0, 100], z = [0, 140], top = "absorbing" }
      maps = { quantities = ["peak_pressure"] }
      model.layers = [{ vp = 1500, density = 1000 }, { top = 90, vp = 1600, density = 1050 }]
      """;

  private static final String LOSSY =
      FLUIDS.replace("1050", "1050, absorption = 20") + "model.absorption_power = 1.1\n";

  @TempDir Path out;
  private final List<String> notices = new ArrayList<>();
  private int stopAt = Integer.MAX_VALUE;

  @ParameterizedTest
  @ValueSource(strings = {"fd", "kspace", "sem", "dg"})
  void aRunResumesOnAnEarlierPlannersDecisions(String method) {
    CaseFile file = caseFor(method);
    Outcome unbroken = run(file, method, earlier(method, 0.1), false);
    String digest = record().path("plan_sha256").asString();
    assertThat(RunFingerprint.ofPlan(method, 0.2, today(method, file))).isNotEqualTo(digest);

    interrupt(file, method, earlier(method, 0.1), false);
    // Only fd and dg keep their bits on other ranks.
    Outcome resumed =
        resume(
            file,
            method,
            (_, _) -> fail("The run was planned again"),
            false,
            method.equals("fd") ? 2 : 1);
    assertThat(notices).singleElement().asString().startsWith("Resuming from step 20 of");
    assertThat(record().path("plan_sha256").asString()).isEqualTo(digest);
    assertThat(resumed.traces().trace("R1.p")).isEqualTo(unbroken.traces().trace("R1.p"));
    assertThat(resumed.maps()).hasSameSizeAs(file.problem().maps().quantities());
    for (int m = 0; m < resumed.maps().size(); m++) {
      assertThat(resumed.maps().get(m).values()).isEqualTo(unbroken.maps().get(m).values());
    }
  }

  @Test
  void aCheckpointWithOtherFieldsIsComputedAgain() throws IOException {
    CaseFile file = caseFor("kspace");
    interrupt(file, "kspace", earlier("kspace", 0.1), false);
    Path path = out.resolve("checkpoint.bin");
    String text = Files.readString(path, ISO_8859_1).replace("peak_pressure", "peak_PRESSURE");
    ByteBuffer bytes = ByteBuffer.wrap(text.getBytes(ISO_8859_1)).order(ByteOrder.LITTLE_ENDIAN);
    CRC32C sum = new CRC32C();
    sum.update(bytes.array(), 0, bytes.limit() - 4);
    Files.write(path, bytes.putInt(bytes.limit() - 4, (int) sum.getValue()).array());
    resume(file, "kspace", earlier("kspace", 0.2), false, 2);
    assertThat(notices).singleElement().asString().contains("has since been replaced");
    assertThat(record().path("plan_sha256").asString())
        .isEqualTo(RunFingerprint.ofPlan("kspace", 0.2, today("kspace", file)));
  }

  /** A check as fine as the run would hide the run's error. */
  @Test
  void thePassAfterAResumedOneIsAWholeStepFiner() {
    CaseFile file = Cases.parse(COMMON + FLUIDS);
    interrupt(file, "fd", earlier("fd", 0.02), true);
    double check =
        CheckpointFile.open(out.resolve("checkpoint.bin"))
            .header()
            .plan()
            .path("spacing")
            .asDouble();
    assertThat(check).isLessThan(Refinement.STEP * today("fd", file).spacing() / 1.05);
    resume(file, "fd", earlier("fd", 0.2), true, 1);
    assertThat(record().path("resumed_from_step").asInt()).isEqualTo(20);
    assertThat(record().at("/plan/spacing").asDouble()).isLessThan(1.001 * check / Refinement.STEP);
  }

  @Test
  void decisionsThatNowMeanSomethingElseAreNotResumedOn() {
    CaseFile file = caseFor("fd");
    StoredPlan stored = StoredPlan.of((Restorable) today("fd", file));
    assertThat(restores(file, "fd", stored, _ -> true)).isTrue();
    assertThat(restores(file, "fd", stored, _ -> false)).isFalse();
    List<Consumer<ObjectNode>> changes =
        List.of(
            tree -> tree.remove("steps"),
            tree -> tree.put("unknown", 1),
            tree -> ((ObjectNode) tree.at("/grid/axes/0/low")).put("growth", 0.123));
    for (Consumer<ObjectNode> change : changes) {
      ObjectNode tree = stored.decisions().deepCopy();
      change.accept(tree);
      assertThat(restores(file, "fd", new StoredPlan(tree, stored.geometryDigest()), _ -> true))
          .isFalse();
    }
  }

  /** Users' checkpoints hold such decisions, so this fails only if a scheme is to be replaced. */
  @ParameterizedTest
  @ValueSource(strings = {"fd", "kspace", "sem", "dg"})
  void storedSamplesStillGiveTheirSchemes(String method) throws IOException {
    JsonNode sample;
    try (InputStream in = StoredPlanTest.class.getResourceAsStream("plan-" + method + ".json")) {
      sample = CheckpointFile.JSON.readTree(in);
    }
    StoredPlan stored = CheckpointFile.JSON.treeToValue(sample.get("scheme"), StoredPlan.class);
    String digest = sample.get("plan_digest").asString();
    Predicate<Scheme> matches = built -> RunFingerprint.ofPlan(method, 0.2, built).equals(digest);
    assertThat(restores(caseFor(method), method, stored, matches)).isTrue();
  }

  static CaseFile caseFor(String method) {
    return Cases.parse(
        COMMON + (method.equals("kspace") ? LOSSY : method.equals("dg") ? FLUIDS : SEABED));
  }

  static Scheme today(String method, CaseFile file) {
    return Methods.plan(method, file.problem(), file.options().accuracy());
  }

  /** A planner that is tuned otherwise: it plans as today's does for another tolerance. */
  private static BiFunction<Problem, Accuracy, Scheme> earlier(String method, double tolerance) {
    return (problem, accuracy) -> Methods.plan(method, problem, accuracy.withTolerance(tolerance));
  }

  private static boolean restores(
      CaseFile file, String method, StoredPlan stored, Predicate<Scheme> matches) {
    Plans plans = new Plans(Methods.ALL, file.problem(), file.options().accuracy());
    return stored.restore(plans, plans.first(method), matches);
  }

  private void interrupt(
      CaseFile file, String method, BiFunction<Problem, Accuracy, Scheme> planner, boolean verify) {
    stopAt = 20;
    assertThatThrownBy(() -> run(file, method, planner, verify))
        .isInstanceOf(CancellationException.class);
    stopAt = Integer.MAX_VALUE;
    notices.clear();
  }

  private Outcome run(
      CaseFile file, String method, BiFunction<Problem, Accuracy, Scheme> planner, boolean verify) {
    return job(file, method, planner, verify, 1, new RunDestination(out, true, false));
  }

  private Outcome resume(
      CaseFile file,
      String method,
      BiFunction<Problem, Accuracy, Scheme> planner,
      boolean verify,
      int size) {
    return job(file, method, planner, verify, size, new RunDestination(out, false, true));
  }

  /** Each rank has its own plans, as under MPI. */
  private Outcome job(
      CaseFile file,
      String method,
      BiFunction<Problem, Accuracy, Scheme> planner,
      boolean verify,
      int size,
      RunDestination to) {
    SolverOptions options = file.options().overriddenBy(Map.of("verify", verify));
    var entry = new Methods.Entry(method, 0, _ -> Optional.empty(), planner);
    RunObserver observer =
        new RunObserver() {
          @Override
          public void notice(String message) {
            notices.add(message);
          }

          @Override
          public void progress(Advance advance) {
            if (advance.step() >= stopAt) {
              throw new CancellationException();
            }
          }
        };
    return Ranks.call(
        size,
        ranks -> {
          Plans plans = new Plans(List.of(entry), file.problem(), options.accuracy());
          try (Job job = new Job(file, options, plans, ranks)) {
            return job.run(to, observer);
          }
        });
  }

  private JsonNode record() {
    return CheckpointFile.JSON.readTree(out.resolve("run.json"));
  }
}
