package org.stoneley.waves.internal.run;

import static org.stoneley.base.internal.Numbers.show;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.stoneley.earth.ModelBounds;
import org.stoneley.earth.VelocityModel;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.GlobeModel;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.BadValueException;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.internal.check.Measurement;
import org.stoneley.propagation.internal.check.Recording;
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
  private final CaseFile file;
  private final Problem planned;
  private final SolverOptions options;
  private final Plans plans;
  private final ResidentPass pass;
  private final Admission admission;

  /** The model that {@link #setModel} gave last, if it has been called. */
  private @Nullable EarthModel changed;

  /** The plan's scheme in the present model. */
  private Scheme scheme;

  /** Plans a case for all its shots, and builds the solver. */
  public ShotRunner(CaseFile given, SolverOptions asked, @Nullable ModelBounds bounds) {
    file = given.forPropagator(bounds);
    planned = file.problem();
    // No check runs unless a shot asks for one, so the plan's own estimate keeps its warning.
    options = asked.overriddenBy(Map.of("verify", false));
    plans = new Plans(bounds == null ? Methods.ALL : gridsFirst(), planned, options.accuracy());
    pass =
        new ResidentPass(
            file, options, plans, passes -> new MethodChoice(passes, options).choose());
    scheme = pass.forecast().scheme();
    admission =
        new Admission(Fibres.probed(planned), pass.forecast().method(), scheme, options.accuracy());
  }

  /**
   * A mesh refuses a model whose interfaces have moved, and a grid takes it. So sem is not chosen
   * for its cost where the model is to change, but only where no grid will do, as dg always is.
   */
  private static List<Methods.Entry> gridsFirst() {
    return Methods.ALL.stream().map(Methods.Entry::lastResortIfMeshed).toList();
  }

  /** The plan, with the error that it expects in the present model. */
  public Forecast forecast() {
    Forecast first = pass.forecast();
    List<String> warnings = new ArrayList<>(first.warnings());
    warnings.removeAll(first.scheme().warnings());
    warnings.addAll(scheme.warnings());
    return first.with(scheme, List.copyOf(warnings));
  }

  /** The planned shots, as they were placed in the first model. */
  public List<Shot> shots() {
    return Objects.requireNonNull(planned.envelope()).shots();
  }

  /** Takes another model, whose fields are filled when the next shot starts. */
  public void setModel(VelocityModel given, Consumer<String> warnings) {
    List<String> doubts = new ArrayList<>();
    EarthModel model = Models.within(given, planned.domain(), doubts::add);
    admission.requireModel(model);
    requireSameLaws(given, Feature.of(model, planned.domain()).keySet());
    scheme = pass.forecast().scheme().withModel(model, Fibres.probed(shots().getFirst()));
    changed = model;
    doubts.addAll(scheme.warnings());
    doubts.forEach(warnings);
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

  public Outcome forward(Shot shot, RunObserver observer) {
    Shot placed = admit(shot, observer);
    return pass.run(problem(placed), scheme.withShot(Fibres.probed(placed)), 1, false, observer)
        .outcome();
  }

  /**
   * Runs a shot on a coarser plan, which is built for the purpose and then freed, and on this one.
   */
  public Outcome verified(Shot shot, RunObserver observer) {
    Shot placed = admit(shot, observer);
    Problem problem = problem(placed);
    Shot probed = Fibres.probed(placed);
    History history = new History();
    try (ResidentPass coarse = new ResidentPass(file, options, plans, this::coarser)) {
      Scheme first = coarse.forecast().scheme();
      Scheme own = changed == null ? first.withShot(probed) : first.withModel(changed, probed);
      ResidentPass.Stepped check = coarse.run(problem, own, 1, true, observer);
      if (check.outcome().failure().isPresent()) {
        return check.outcome();
      }
      history.add(
          PassRecord.of(
              coarse.forecast().with(own, List.of()), check.seconds(), null, check.outcome()),
          new Recording(check.outcome().traces(), check.outcome().maps()));
    }
    Scheme own = scheme.withShot(probed);
    Outcome outcome = pass.run(problem, own, 2, false, observer).outcome();
    if (outcome.failure().isPresent()) {
      return outcome;
    }
    Measurement measured =
        history.measure(
            problem,
            plans.first(pass.forecast().method()),
            own,
            new Recording(outcome.traces(), outcome.maps()));
    return outcome.measured(measured);
  }

  private MethodChoice.Choice coarser(Passes passes) {
    String method = pass.forecast().method();
    RefinementPolicy policy =
        new RefinementPolicy(passes, options.overriddenBy(Map.of("verify", true)), new History());
    PlanKey key = policy.opening(method);
    if (!policy.isCheck(key)) {
      throw new BadInputException(
          "no coarser plan can run beside this one, so the error cannot be measured.");
    }
    return new MethodChoice.Choice(key, "It checks the propagator's plan.");
  }

  private Problem problem(Shot placed) {
    return planned.withModel(changed == null ? planned.model() : changed).withShot(placed);
  }

  /** Places a shot in the present model, and refuses it if the plan does not serve it. */
  private Shot admit(Shot shot, RunObserver observer) {
    if (changed == null && admission.isPlanned(Fibres.probed(shot))) {
      return shot;
    }
    EarthModel model = changed == null ? planned.model() : changed;
    Shot placed = shot;
    // A globe's shots come from its case file, and are placed already.
    if (!(model instanceof GlobeModel)) {
      Siting siting = new Siting(planned.domain(), model);
      placed = siting.place(shot);
      if (!admission.isPlanned(Fibres.probed(placed))) {
        siting.doubts(placed).forEach(observer::warning);
      }
    }
    planned.sampling().requireAfter(planned.withShot(placed).onset());
    admission.requireShot(Fibres.probed(placed), model, scheme);
    return placed;
  }

  @Override
  public void close() {
    pass.close();
  }
}
