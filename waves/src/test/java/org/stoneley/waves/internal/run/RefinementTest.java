package org.stoneley.waves.internal.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.stoneley.waves.internal.input.Cases.SEABED;
import static org.stoneley.waves.internal.input.Cases.edit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.DoubleFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.base.Vec3;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.Communicator;
import org.stoneley.propagation.internal.check.ErrorEstimator;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.run.Methods;
import org.stoneley.propagation.internal.run.Outcome;
import org.stoneley.propagation.internal.run.Outcome.Status;
import org.stoneley.propagation.internal.run.Plans;
import org.stoneley.propagation.internal.run.RunTimeModel;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.input.Cases;
import org.stoneley.waves.internal.output.TraceImport;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The passes of a run, on schemes whose true error, cost and energy are known. */
class RefinementTest {
  private static final String CASE = SEABED + "[solver]\nbackend = 'cpu'\nthreads = 1\n";
  private static final Vec3 INSIDE = new Vec3(10, 20, 30);

  @TempDir Path out;
  private final List<String> notices = new ArrayList<>();
  private final List<String> planned = new ArrayList<>();
  private Predicate<RunObserver.Advance> stops = _ -> false;
  private boolean resume;

  @Test
  void aPlanThatMeetsTheToleranceIsCheckedOnceAndMeasured() {
    String far = Cases.edit(CASE, "x = [0, 400]", "x = [0, 900]", "[300, 100,", "[800, 100,");
    Outcome outcome = run(far, converging("fd", 0.012, ErrorEstimator.USUAL_ORDER));
    assertThat(outcome.status()).isEqualTo(Status.DONE);
    assertThat(passes("refinement")).containsExactly("0.75", "1.0");
    assertThat(record().path("error_bound").asDouble()).isCloseTo(0.012, within(2e-4));
    assertThat(record().path("measured_error").asDouble()).isBetween(0.006, 0.009);
    assertThat(record().path("receiver_errors").propertyNames()).containsExactly("WET", "DRY");
    assertThat(RunRecord.measurementIn(out).orElseThrow().error())
        .isEqualTo(outcome.measurement().orElseThrow().error());
    assertThat(notices.getFirst()).startsWith("Pass 1, the check");
  }

  @Test
  void aReceiverNearASourceAndBesideAJumpIsTakenToConvergeSlowly() {
    run(CASE, converging("fd", 0.012, 2.5));
    assertThat(record().path("error_bound").asDouble()).isCloseTo(0.012, within(2e-4));
  }

  @ParameterizedTest
  @CsvSource({"0.04,4", "0.1,3", "0.5,4", "0.08,2", "0.3,2", "0.16,1", "3,6"})
  void aMissIsRefinedUntilTheTrueErrorMeetsTheTolerance(double error, double order) {
    Outcome outcome = run(CASE, method("fd", f -> scheme(f, error, order).costing(0.01, 1)));
    double truth = error * Math.pow(record().at("/plan/refinement").asDouble(), -order);
    assertThat(outcome.status()).isEqualTo(Status.DONE);
    assertThat(truth).isLessThan(0.03);
    assertThat(outcome.measurement().orElseThrow().bound()).isBetween(0.95 * truth, 0.03);
    assertThat(notices).anyMatch(notice -> notice.endsWith("tolerance of 0.03. Refining."));
  }

  @Test
  void theCheckIsOffWhereTheUserFixesTheResolutionAndAnExpectedMissIsThenAWarning() {
    Methods.Entry poor = method("fd", f -> scheme(f, 0.2, 3.2).expecting(0.2 / (f * f)));
    for (String key : List.of("spacing = 9", "order = 2", "time_step = 0.001", "verify = false")) {
      assertThat(run(CASE + key, poor).measurement()).isEmpty();
      assertThat(passes("refinement")).containsExactly("1.0");
      assertThat(record().path("warnings").toString()).contains("expected error is 0.2");
    }
    assertThat(run(CASE + "spacing = 9\nverify = true", poor).failure().orElseThrow())
        .contains("not refined");
    assertThat(passes("refinement")).containsExactly("0.75", "1.0");
    assertThat(run(CASE, poor).status()).isEqualTo(Status.DONE);
    assertThat(record().path("warnings")).isEmpty();
  }

  @Test
  void whatCannotBeReachedEndsAsInaccurateWithItsTracesAndTheCause() {
    DoubleFunction<ErringScheme> slow = f -> scheme(f, 0.2, 2);
    assertInaccurate("of memory", f -> slow.apply(f).costing(1, f > 1 ? 1e18 : 1));
    assertInaccurate("hours of one core", f -> scheme(f, 0.4, 1).costing(5, 1));
    assertThat(passes("refinement")).hasSizeLessThan(5);
    assertInaccurate("no finer plan", f -> slow.apply(Math.min(f, 1)));
    assertInaccurate(
        "stopped falling", f -> new ErringScheme(f, 0.2 * Math.log(f)).costing(1e-6, 1));
  }

  private void assertInaccurate(String cause, DoubleFunction<Scheme> plan) {
    Outcome outcome = run(CASE, method("fd", plan));
    assertThat(outcome.status()).isEqualTo(Status.INACCURATE);
    assertThat(outcome.failure().orElseThrow()).contains(cause, "can be reached");
    assertThat(record().path("status").asString()).isEqualTo("inaccurate");
    assertThat(TraceImport.read(out).trace("WET.p")).hasSize(251);
  }

  @Test
  void aReceiverOnASourceIsNamedAndNotJudged() {
    Outcome outcome = run(edit(CASE, "[300, 100, 50]", "[50, 100, 40]"), converging("fd", 0.01, 4));
    assertThat(outcome.status()).isEqualTo(Status.DONE);
    assertThat(record().path("receiver_errors").propertyNames()).containsExactly("DRY");
    assertThat(record().path("warnings").toString()).contains("infinite", "WET");
  }

  @Test
  void aMissThatNoRefinementMendsIsRefusedBeforehand() {
    assertThatThrownBy(() -> run(CASE, method("fd", f -> scheme(f, 0.1, 0).expecting(0.1))))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("expects an error of 0.1");
    assertThat(out).isEmptyDirectory();
  }

  @Test
  void theCheapestMethodIsTakenAndACostlyOneIsNotEvenPlanned() {
    run(CASE, costing("fd", 2, 1), costing("kspace", 1, 1), costing("sem", 0, 1));
    assertThat(record().path("method").asString()).isEqualTo("kspace");
    assertThat(planned).doesNotContain("sem");
    run(CASE, costing("fd", 20, 1), costing("sem", 1, 1));
    assertThat(record().path("method").asString()).isEqualTo("sem");
  }

  @Test
  void aMethodThatDoesNotFitGivesWayOrNamesOneThatDoes() {
    Methods.Entry refusing =
        method(
            "kspace",
            _ -> {
              throw new BadInputException("too many steps. Shorten it.");
            });
    Methods.Entry[] methods = {costing("fd", 1, 1e18), refusing, costing("sem", 50, 1)};
    run(CASE, methods);
    assertThat(record().at("/plan/reason").asString())
        .contains("Not fd: the run needs", "Not kspace: too many steps.");
    assertThatThrownBy(() -> run(CASE + "method = 'fd'", methods))
        .hasMessageContaining("It would fit by `method = sem`.");
  }

  @Test
  void refiningGivesWayToACheaperMethodUnlessOneIsNamed() {
    Methods.Entry[] methods = {
      method("fd", f -> scheme(f, 0.3, 3).costing(5, 1)), costing("sem", 20, 1)
    };
    assertThat(run(CASE, methods).status()).isEqualTo(Status.DONE);
    assertThat(passes("method")).containsExactly("fd", "fd", "sem", "sem");
    run(CASE + "method = 'fd'", methods);
    assertThat(passes("method")).containsOnly("fd");
  }

  @Test
  void anInaccurateRunKeepsTheBestMethodsTraces() {
    Outcome outcome =
        run(
            CASE + "[snapshots]\ntimes = [0.5]",
            method("fd", f -> scheme(Math.min(f, 1), 0.05, 3.2)),
            method("sem", f -> scheme(Math.min(f, 1), 0.2, 3.2).costing(9, 1)));
    assertThat(passes("method")).containsExactly("fd", "fd", "sem", "sem");
    assertThat(record().path("method").asString()).isEqualTo("fd");
    assertThat(outcome.traces().trace("WET.p")[0]).isEqualTo(0.05f);
    assertThat(out.resolve("snapshots.pvd")).doesNotExist();
  }

  @Test
  void aCheckThatBlowsUpIsReplacedByAFinerPass() {
    Outcome outcome =
        run(
            CASE,
            method("fd", f -> scheme(f, 0.01, 3).withEnergy(_ -> f < 1 ? Double.NaN : 1, INSIDE)));
    assertThat(outcome.status()).isEqualTo(Status.DONE);
    assertThat(outcome.measurement()).isPresent();
    assertThat(passes("steps")).containsExactly("750", "1000", "1333");
  }

  @ParameterizedTest
  @CsvSource({"1,500", "2,1", "2,700", "3,1", "3,900"})
  void aRunThatIsResumedInAnyPassEndsInTheSameBytes(int pass, int step) throws IOException {
    String toml = CASE + "checkpoint_every = 300\n[snapshots]\ntimes = [0.1, 0.9]";
    Methods.Entry fd = converging("fd", 0.08, 2.5);
    run(toml, fd);
    List<String> files = List.of("traces.csv", "snapshots.pvd", "snapshots/wavefield-0001.vti");
    List<byte[]> unbroken = new ArrayList<>();
    for (String name : files) {
      unbroken.add(Files.readAllBytes(out.resolve(name)));
    }
    JsonNode errors = record().path("receiver_errors");
    List<String> factors = passes("refinement");
    stops = at -> at.pass() == pass && at.step() >= step;
    assertThatThrownBy(() -> run(toml, fd)).isInstanceOf(CancellationException.class);
    stops = at -> at.pass() < pass;
    resume = true;
    assertThatThrownBy(() -> run(edit(toml, "threads = 1", "verify = false"), fd))
        .hasMessageContaining("plan has changed");
    run(toml, fd);
    for (int i = 0; i < files.size(); i++) {
      assertThat(out.resolve(files.get(i))).hasBinaryContent(unbroken.get(i));
    }
    assertThat(record().path("receiver_errors")).isEqualTo(errors);
    assertThat(passes("refinement")).isEqualTo(factors);
  }

  @Test
  void aCheckpointOfAPlanThatIsNoLongerMadeIsComputedAgain() {
    stops = at -> at.step() > 500;
    assertThatThrownBy(() -> run(CASE + "checkpoint_every = 300", converging("fd", 0.01, 3)))
        .isInstanceOf(CancellationException.class);
    stops = _ -> false;
    resume = true;
    assertThat(run(CASE, method("fd", f -> scheme(1.1 * f, 0.01, 3))).status())
        .isEqualTo(Status.DONE);
    assertThat(notices).anyMatch(notice -> notice.contains("computed again"));
  }

  @Test
  void anEarlierResultOutlastsRunsThatFailOrMiss() throws IOException {
    run(CASE, converging("fd", 0.01, 3));
    byte[] good = Files.readAllBytes(out.resolve("traces.csv"));
    run(CASE, method("fd", f -> scheme(Math.min(f, 1), 0.2, 3)));
    run(CASE, growing(_ -> Double.NaN, INSIDE));
    run(CASE, growing(_ -> Double.NaN, INSIDE));
    assertThat(out.resolve("stoneley-earlier-1/traces.csv")).hasBinaryContent(good);
    assertThat(out.resolve("stoneley-earlier-3")).doesNotExist();
    assertThat(notices.getLast()).contains("kept in", "stoneley-earlier-1");
    run(CASE, converging("fd", 0.01, 3));
    assertThat(out).isDirectoryNotContaining("glob:**/stoneley-earlier-*");
  }

  @Test
  void growthFailsTheRunWithItsCause() {
    IntToDoubleFunction slow = n -> Math.exp(-0.05 * n) + 1e-9 * Math.exp(0.02 * n);
    assertThat(failure("", slow, new Vec3(450, 20, 30)))
        .contains("the energy had grown", "[450, 20, 30]", "absorbing layer", "will not help");
    assertThat(failure("", slow, INSIDE)).contains("inside the box");
    String nonlinear = edit(CASE, "vs = 1700\n", "nonlinearity = 5\n");
    assertThat(run(nonlinear, growing(_ -> Double.NaN, INSIDE)).failure().orElseThrow())
        .contains("shock")
        .doesNotContain(", near", "CFL");
    IntToDoubleFunction fast = n -> 1 + 1e-14 * Math.exp(0.2 * n);
    assertThat(failure("time_step = 0.004", fast, INSIDE)).contains("Give a smaller time_step");
    assertThat(failure("", fast, INSIDE)).contains("planned time step is over the CFL limit");
  }

  @Test
  void swingsRoundingAndASourceThatStaysOnAreNoGrowth() {
    IntToDoubleFunction beats = n -> Math.pow(Math.sin(0.31 * n) * Math.sin(0.007 * n), 2);
    IntToDoubleFunction rounding = n -> n < 100 ? 1 : n < 500 ? 1e-15 : 1e-9;
    for (IntToDoubleFunction energy : List.of(beats, rounding)) {
      assertThat(run(CASE, growing(energy, INSIDE)).status()).isEqualTo(Status.DONE);
    }
    String step = edit(CASE, "\"ricker\", frequency = 8", "\"step\", sigma = 0.02");
    assertThat(run(step, growing(n -> 1e-3 * n * n, INSIDE)).status()).isEqualTo(Status.DONE);
  }

  private String failure(String keys, IntToDoubleFunction energy, Vec3 place) {
    Outcome outcome = run(CASE + keys, growing(energy, place));
    assertThat(outcome.status()).isEqualTo(Status.FAILED);
    return outcome.failure().orElseThrow();
  }

  private static ErringScheme scheme(double factor, double error, double order) {
    return new ErringScheme(factor, error * Math.pow(factor, -order));
  }

  private Methods.Entry converging(String name, double error, double order) {
    return method(name, f -> scheme(f, error, order));
  }

  private Methods.Entry costing(String name, double seconds, double bytes) {
    return method(name, f -> scheme(f, 0.01, 3).costing(seconds, bytes));
  }

  private Methods.Entry growing(IntToDoubleFunction energy, Vec3 place) {
    return method("fd", f -> scheme(f, 0.01, 3).withEnergy(energy, place));
  }

  private Methods.Entry method(String name, DoubleFunction<Scheme> plan) {
    return new Methods.Entry(
        name,
        RunTimeModel.leastCost(name.equals("sem")),
        _ -> Optional.empty(),
        (_, accuracy) -> {
          planned.add(name);
          return plan.apply(accuracy.refinement().factor());
        });
  }

  private Outcome run(String toml, Methods.Entry... methods) {
    CaseFile file = Cases.parse(toml);
    Plans plans = new Plans(List.of(methods), file.problem(), file.options().accuracy());
    try (Job job = new Job(file, file.options(), plans, Communicator.alone())) {
      return job.run(
          new RunDestination(out, !resume, resume),
          new RunObserver() {
            @Override
            public void notice(String message) {
              notices.add(message);
            }

            @Override
            public void progress(Advance advance) {
              if (stops.test(advance)) {
                throw new CancellationException();
              }
            }
          });
    }
  }

  private List<String> passes(String key) {
    return record().path("passes").valueStream().map(pass -> pass.path(key).asString()).toList();
  }

  private JsonNode record() {
    return JsonMapper.shared().readTree(out.resolve("run.json"));
  }
}
