package org.stoneley.waves.internal.run;

import static org.stoneley.base.internal.Numbers.show;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.earth.ModelBounds;
import org.stoneley.earth.VelocityModel;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.GlobeModel;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.BadValueException;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.internal.check.Measurement;
import org.stoneley.propagation.internal.method.ErrorBudget;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.problem.Feature;
import org.stoneley.propagation.internal.problem.Fibres;
import org.stoneley.propagation.internal.problem.Models;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.problem.Siting;
import org.stoneley.propagation.internal.run.Admission;
import org.stoneley.propagation.internal.run.Forecast;
import org.stoneley.propagation.internal.run.Methods;
import org.stoneley.propagation.internal.run.Outcome;
import org.stoneley.propagation.internal.run.PlanKey;
import org.stoneley.propagation.internal.run.Plans;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.input.SolverOptions;

/**
 * The engine of a {@code Propagator}: runs one shot or model after another on one plan. Every check
 * of a shot or a model comes before a solver is touched, so a refusal leaves the solver as it was.
 * Under MPI every process makes the same calls.
 */
public final class ShotRunner implements AutoCloseable {
  private final Problem planned;
  private final SolverOptions options;
  private final ResidentPasses passes;
  private final ShotCheck check;
  private final MethodChoice.Choice first;
  private PlanKey plan;
  private EarthModel model;

  /** What the present plan takes. It is made when a shot or a model first asks. */
  private @Nullable Admission admission;

  /** The errors of the sample in the present model, by the shots' numbers. */
  private final SortedMap<Integer, Measurement> errors = new TreeMap<>();

  private final Map<Shot, Measurement> errorsByShot = new HashMap<>();

  /** The results of the sample's last group, each until it is asked for. */
  private final Map<Shot, Outcome> ready = new HashMap<>();

  /** Plans a case for all its shots. */
  public ShotRunner(CaseFile given, SolverOptions options, @Nullable ModelBounds bounds) {
    CaseFile file = given.forPropagator(bounds);
    this.options = options;
    planned = file.problem();
    model = planned.model();
    Plans plans =
        new Plans(bounds == null ? Methods.ALL : gridsFirst(), planned, options.accuracy());
    passes = new ResidentPasses(file, options, plans);
    check =
        new ShotCheck(
            passes, options, options.insistsOnCheck() || (options.verifies() && bounds != null));
    first = passes.ask(all -> new MethodChoice(all, options).choose());
    plan = first.key();
  }

  /**
   * A mesh refuses a model whose interfaces have moved, and a grid takes it. So sem is not chosen
   * for its cost where the model is to change, but only where no grid will do, as dg always is.
   */
  private static List<Methods.Entry> gridsFirst() {
    return Methods.ALL.stream().map(Methods.Entry::lastResortIfMeshed).toList();
  }

  /** The first plan, for which no field has yet been allocated. */
  public Forecast firstForecast() {
    return passes.ask(all -> all.open(first.key()).forecast(first.reason()));
  }

  /**
   * Builds the solver, on a plan that the sample of shots has shown to meet the tolerance.
   *
   * @return the outcome of a shot that failed or stays inaccurate
   */
  public Optional<Outcome> start(RunObserver observer) {
    if (options.verifies()) {
      return checkSample(model, options, observer);
    }
    var _ = passes.get(plan);
    return Optional.empty();
  }

  /** The plan, with the error that it expects in the present model. */
  public Forecast forecast() {
    Forecast built = passes.get(plan).forecast();
    Scheme scheme = schemeIn(model);
    List<String> warnings = new ArrayList<>(built.warnings());
    warnings.removeAll(built.scheme().warnings());
    warnings.addAll(doubts(scheme));
    String method = first.key().method();
    return built.with(
        plan.method().equals(method)
            ? first.reason()
            : "The tolerance was not met by " + method + ".",
        scheme,
        List.copyOf(warnings));
  }

  /** A measured error takes the place of the expected one. */
  private List<String> doubts(Scheme scheme) {
    return scheme.warnings().stream()
        .filter(warning -> !options.verifies() || !ErrorBudget.isWarning(warning))
        .toList();
  }

  private Scheme schemeIn(EarthModel other) {
    return passes.get(plan).schemeIn(other);
  }

  public SortedMap<Integer, Measurement> errors() {
    return Collections.unmodifiableSortedMap(errors);
  }

  /** The planned shots, as they were placed in the first model. */
  public List<Shot> shots() {
    return Objects.requireNonNull(planned.envelope()).shots();
  }

  /**
   * Takes another model, unless a shot of the sample fails or stays inaccurate in it.
   *
   * @return the outcome of that shot
   */
  public Optional<Outcome> setModel(VelocityModel given, RunObserver observer) {
    List<String> doubts = new ArrayList<>();
    EarthModel next = Models.within(given, planned.domain(), doubts::add);
    admission().requireModel(next);
    requireSameLaws(given, Feature.of(next, planned.domain()).keySet());
    doubts.addAll(doubts(schemeIn(next)));
    doubts.forEach(observer::warning);
    if (options.verifies()) {
      // Another method might not take the models that this one has taken.
      return checkSample(next, options.overriddenBy(Map.of("method", plan.method())), observer);
    }
    model = next;
    return Optional.empty();
  }

  /** Takes a model, and the plan on which the sample meets the tolerance in it. */
  private Optional<Outcome> checkSample(
      EarthModel next, SolverOptions rules, RunObserver observer) {
    try {
      List<List<Integer>> groups = ShotCheck.groups(shots().size());
      PlanKey best = plan;
      Map<Integer, Measurement> earlier = new HashMap<>();
      for (List<Integer> group : groups.subList(0, groups.size() - 1)) {
        ShotCheck.Result result = refine(best, group, next, rules, observer);
        if (result.failed().isPresent()) {
          return result.failed();
        }
        if (!result.plan().equals(best)) {
          earlier.clear();
        }
        best = result.plan();
        earlier.putAll(result.measurements(group));
        check.makeRoom();
      }
      List<Integer> sample = groups.getLast();
      ShotCheck.Result result = refine(best, sample, next, rules, observer);
      if (result.failed().isEmpty()
          && sample.size() < shots().size()
          && sampleMayMislead(result.plan(), next)) {
        observer.notice(
            "The plan is not expected to meet the tolerance everywhere in this model, so every shot is checked.");
        sample = IntStream.range(0, shots().size()).boxed().toList();
        result = refine(result.plan(), sample, next, rules, observer);
      }
      if (result.failed().isEmpty()) {
        adopt(next, sample, result);
        if (plan.equals(best)) {
          errors.putAll(earlier);
        }
        errors.forEach((n, error) -> errorsByShot.put(placed(shots().get(n), next), error));
      }
      return result.failed();
    } finally {
      check.freeAllBut(plan);
    }
  }

  private ShotCheck.Result refine(
      PlanKey from,
      List<Integer> sample,
      EarthModel in,
      SolverOptions rules,
      RunObserver observer) {
    Problem problem = planned.withModel(in);
    List<Problem> placed =
        sample.stream().map(n -> problem.withShot(placed(shots().get(n), in))).toList();
    return check.refine(from, placed, rules, observer);
  }

  /** A later model may be too rough for the plan in a place that no shot of the sample hears. */
  private boolean sampleMayMislead(PlanKey key, EarthModel in) {
    return !isFirst(in)
        && passes.get(key).schemeIn(in).warnings().stream().anyMatch(ErrorBudget::isWarning);
  }

  private void adopt(EarthModel next, List<Integer> sample, ShotCheck.Result result) {
    admission = result.plan().equals(plan) ? admission : null;
    plan = result.plan();
    model = next;
    ready.clear();
    errors.clear();
    errorsByShot.clear();
    for (int n = 0; n < sample.size(); n++) {
      ready.put(placed(shots().get(sample.get(n)), next), result.outcomes().get(n));
    }
    errors.putAll(result.measurements(sample));
  }

  private Admission admission() {
    if (admission == null) {
      Scheme scheme = passes.get(plan).forecast().scheme();
      admission = new Admission(Fibres.probed(planned), plan.method(), scheme, options.accuracy());
    }
    return admission;
  }

  /** The relaxation mechanisms were fitted for these. */
  private void requireSameLaws(VelocityModel given, Set<Feature> features) {
    boolean powerLaw = features.contains(Feature.POWER_LAW);
    if ((powerLaw || features.contains(Feature.CONSTANT_Q))
        && given.referenceFrequency() != 0
        && given.referenceFrequency() != planned.referenceFrequency()) {
      throw differs(
          "reference_frequency", given.referenceFrequency(), planned.referenceFrequency());
    }
    if (powerLaw && given.absorptionPower() != planned.absorptionPower()) {
      throw differs("absorption_power", given.absorptionPower(), planned.absorptionPower());
    }
  }

  private static BadValueException differs(String name, double found, double kept) {
    return new BadValueException(
        name, "found %s. Every model must keep the planned %s.".formatted(show(found), show(kept)));
  }

  /**
   * Runs a shot, unless the check has run it already. If the settings insist on the check, it is
   * measured, and is inaccurate if it misses.
   *
   * @param watched whether callbacks are to see its wavefield
   */
  public Outcome forward(Shot shot, boolean watched, RunObserver observer) {
    Shot placed = admit(shot, observer);
    Outcome checked = ready.remove(placed);
    if (checked != null && !watched) {
      return checked;
    }
    Problem problem = planned.withModel(model).withShot(placed);
    Measurement known = errorsByShot.get(placed);
    if (known == null && options.insistsOnCheck()) {
      return judged(measured(problem, observer));
    }
    ResidentPass pass = passes.get(plan);
    return pass.run(problem, pass.schemeOf(problem), 1, false, observer).outcome().measured(known);
  }

  /** Runs a shot and measures its error, whatever that is. */
  public Outcome verified(Shot shot, RunObserver observer) {
    Outcome outcome = measured(planned.withModel(model).withShot(admit(shot, observer)), observer);
    miss(outcome).ifPresent(observer::warning);
    return outcome;
  }

  private Outcome measured(Problem shot, RunObserver observer) {
    Outcome outcome = check.measure(plan, shot, observer);
    if (outcome.failure().isEmpty() && outcome.measurement().isEmpty()) {
      throw new BadInputException("No coarser plan can run, so the error cannot be measured.");
    }
    return outcome;
  }

  private Outcome judged(Outcome outcome) {
    Optional<String> miss = miss(outcome);
    return miss.isEmpty()
        ? outcome
        : new Outcome(
            outcome.traces(),
            outcome.maps(),
            Outcome.Status.INACCURATE,
            miss,
            outcome.measurement());
  }

  private Optional<String> miss(Outcome outcome) {
    double tolerance = options.accuracy().tolerance();
    return outcome
        .measurement()
        .filter(measured -> measured.bound() > tolerance)
        .map(measured ->
            "The measured error may be %s, over the tolerance of %s. Open a propagator with a greater `refinement`."
                .formatted(show(measured.bound(), 3), show(tolerance)));
  }

  /** Places a shot in the present model, and refuses it if the plan does not serve it. */
  private Shot admit(Shot shot, RunObserver observer) {
    if (isFirst(model) && admission().isPlanned(Fibres.probed(shot))) {
      return shot;
    }
    Shot placed = shot;
    // A globe's shots come from its case file, and are placed already.
    if (!(model instanceof GlobeModel)) {
      Siting siting = new Siting(planned.domain(), model);
      placed = siting.place(shot);
      if (!admission().isPlanned(Fibres.probed(placed))) {
        siting.doubts(placed).forEach(observer::warning);
      }
    }
    planned.sampling().requireAfter(planned.withShot(placed).onset());
    admission().requireShot(Fibres.probed(placed), model, schemeIn(model));
    return placed;
  }

  /** A planned shot, placed in a model. */
  private Shot placed(Shot shot, EarthModel in) {
    return isFirst(in) ? shot : new Siting(planned.domain(), in).place(shot);
  }

  @SuppressWarnings("ReferenceEquality") // Comparing two models would read all their samples.
  private boolean isFirst(EarthModel other) {
    return other == planned.model();
  }

  @Override
  public void close() {
    passes.close();
  }
}
