package org.stoneley.waves;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.IntStream;
import org.stoneley.base.Listener;
import org.stoneley.base.internal.Numbers;
import org.stoneley.compute.internal.Backend;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.internal.transport.Launcher;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.internal.method.Refinement;
import org.stoneley.propagation.internal.problem.Fibres;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.run.Admission;
import org.stoneley.propagation.internal.run.Forecast;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.input.SolverOptions;
import org.stoneley.waves.internal.run.ShotCheck;
import org.stoneley.waves.internal.run.ShotRunner;
import org.stoneley.waves.internal.survey.Outline;
import org.stoneley.waves.internal.survey.SurveyFile;
import org.stoneley.waves.internal.survey.SurveyTraces;

/**
 * What a survey's propagators plan for, and what the whole survey will cost. For a grid they see
 * only the {@link Outline} of most shots, so their memory hardly grows with the survey.
 */
final class SurveyDesign {
  /**
   * The seconds that a core spends on a sample of a trace outside the time loop, most of them on
   * the time step's dispersion. From 100 and 1,000 tiny 2D shots of 240 traces and 251 samples.
   */
  private static final double PER_SAMPLE = 0.3e-6;

  private final RunSetup setup;
  private final boolean concurrent;
  private final SolverOptions options;
  private final SurveyTraces traces;
  private final Case planned;
  private final Forecast first;

  SurveyDesign(RunSetup setup, boolean concurrent) {
    this.setup = setup;
    this.concurrent = concurrent;
    CaseFile file = setup.subject().file();
    options = file.options().overriddenBy(setup.solver());
    requireTracesOnly(file);
    traces = new SurveyTraces(file.problem(), file.origin(), Objects.requireNonNull(file.survey()));
    Case outlined = setup.subject().plannedFor(outlines(file));
    Forecast ofOutlines = forecast(outlined, options);
    boolean whole = !servesAll(outlined, ofOutlines);
    planned = whole ? setup.subject().plannedFor(traces.shots().asList()) : outlined;
    first = whole ? forecast(planned, options) : ofOutlines;
  }

  private void requireTracesOnly(CaseFile file) {
    if (file.problem().pictured() || file.problem().maps().mesh()) {
      throw new BadInputException(
          file.name()
              + ": a survey writes traces alone. Remove its snapshots and maps, or run each shot into a folder of its own with `each_source`.");
    }
    if (!List.of("segy").containsAll(options.formats())) {
      throw new BadInputException(
          "A survey writes SEG-Y. Leave `format` out, and convert its file afterwards.");
    }
    if (options.checkpointEvery().isPresent()) {
      throw new BadInputException(
          "A survey resumes at its last finished shot. Leave `checkpoint_every` out.");
    }
  }

  /** The shots that may be checked stay whole, and so does the one that takes the most memory. */
  private List<Shot> outlines(CaseFile file) {
    List<Shot> shots = traces.shots().asList();
    Set<Integer> whole = new HashSet<>(ShotCheck.sample(shots.size()));
    whole.add(traces.largestShot());
    return IntStream.range(0, shots.size())
        .mapToObj(n ->
            whole.contains(n) ? shots.get(n) : Outline.of(shots.get(n), file.problem().domain()))
        .toList();
  }

  /**
   * Whether a plan for outlines takes every whole shot. It may not in a nonlinear fluid, or over a
   * steep layer. A mesh is always fitted to each receiver.
   */
  private boolean servesAll(Case outlined, Forecast plan) {
    if (plan.scheme().work().onMesh()) {
      return false;
    }
    Problem problem = Fibres.probed(outlined.file().forPropagator(null).problem());
    Admission admission = new Admission(problem, plan.method(), plan.scheme(), options.accuracy());
    try {
      for (Shot shot : traces.shots().asList()) {
        admission.requireShot(Fibres.probed(shot), problem.model(), plan.scheme());
      }
      return true;
    } catch (BadInputException unserved) {
      return false;
    }
  }

  private static Forecast forecast(Case subject, SolverOptions options) {
    try (ShotRunner runner = new ShotRunner(subject.file(), options, null)) {
      return runner.firstForecast();
    }
  }

  SolverOptions options() {
    return options;
  }

  SurveyTraces traces() {
    return traces;
  }

  /** The case that propagators are opened with. */
  Case planned() {
    return planned;
  }

  /** The plan before any check. */
  Forecast first() {
    return first;
  }

  /** The plan of a method and a refinement that a check has found. */
  Forecast forecast(String method, double refinement) {
    return forecast(
        planned, options.overriddenBy(Map.of("method", method, "refinement", refinement)));
  }

  Simulation simulation() {
    return Simulation.of(planned).withAll(setup.solver()).listener(Listener.SILENT);
  }

  /** How many of its shots each of so many processes runs at once. */
  int atOnce(Plan plan, int shots, int processes) {
    long bytes = plan.bytes() * (processes > 1 ? Launcher.sharingHost(processes) : 1);
    return concurrent && shots > 1 ? ShotScheduling.mostAtOnce(setup, plan, bytes, shots) : 1;
  }

  /**
   * A plan with the time and the memory of the shots that are left.
   *
   * @param checks whether the sample has yet to be checked
   * @param processes the MPI ranks that share them
   */
  Plan whole(Forecast forecast, int left, boolean checks, int processes) {
    Plan one = new Plan(forecast);
    int sample = checks ? ShotCheck.sample(left).size() : 0;
    int others = Math.ceilDiv(left - sample, processes);
    int atOnce = atOnce(one, others, processes);
    int dimensions = planned.file().problem().domain().axes().size();
    double checked = 1 + Math.pow(Refinement.CHECK.factor(), dimensions + 1);
    double rounds = Math.ceilDiv(others, atOnce) * (options.insistsOnCheck() ? checked : 1);
    double seconds =
        forecast.seconds()
            + checked * sample * seconds(forecast, forecast.threads())
            + rounds * seconds(forecast, Math.max(1, forecast.threads() / atOnce));

    SequencedMap<String, String> facts = new LinkedHashMap<>();
    facts.put(
        "check",
        options.insistsOnCheck()
            ? "every shot, counted in the time"
            : checks
                ? sample + " shots first, counted in the time"
                : options.verifies() ? "done" : "none");
    facts.put(
        "shots",
        "%s, %s at a time%s"
            .formatted(
                Numbers.count(left),
                atOnce,
                processes > 1 ? " on each of " + processes + " ranks" : ""));
    facts.put(
        SurveyFile.WHOLE,
        "%s traces, %s, in CDP bins of %s m"
            .formatted(
                Numbers.count(traces.count()),
                Numbers.showBytes(traces.bytes()),
                String.join(
                    " by ",
                    traces.binning().size().stream()
                        .limit(dimensions - 1L)
                        .map(size -> Numbers.show(size, 4))
                        .toList())));
    return new Plan(forecast, atOnce * one.bytes(), seconds, facts);
  }

  /** Those of one shot. */
  private double seconds(Forecast forecast, int threads) {
    try (Backend backend = ShotScheduling.backend(setup, new Plan(forecast), threads)) {
      double samples =
          (double) traces.count()
              / traces.shots().count()
              * planned.file().problem().sampling().count();
      return forecast.scheme().work().seconds() / backend.cores() / forecast.ranks()
          + PER_SAMPLE * samples;
    }
  }
}
