package org.stoneley.propagation.internal.kspace.plan;

import static org.stoneley.base.internal.Numbers.show;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.internal.kspace.basis.Bell;
import org.stoneley.propagation.internal.kspace.basis.GridPartition;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.ErrorBudget;
import org.stoneley.propagation.internal.method.Planning;
import org.stoneley.propagation.internal.method.Refinement;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * Plans a k-space run: chooses the grid spacing, the time step and the PML. It estimates each cause
 * of error over the spectrum that the receivers will see, and adds their squares.
 */
public final class KSpacePlanner {
  // Shares of the misfit. SpatialError and KSpacePmlDesign hold the others.
  private static final double TIME_SHARE = 0.4;
  private static final double LOSS_SHARE = 0.15;
  private static final double OVERLAP_SHARE = 0.3;

  private static final int WIDEST_OVERLAP = 32;
  private static final int LONGEST_AXIS = 8192;

  private final KSpaceSpectrum spectrum;
  private final Accuracy accuracy;
  private final double factor;
  private final double target;
  private final SpatialError space;

  public KSpacePlanner(Problem problem, Accuracy accuracy) {
    if (accuracy.order().isPresent()) {
      throw new BadInputException(
          "the method kspace is spectral, and has no order. Leave order out.");
    }
    spectrum = new KSpaceSpectrum(problem);
    this.accuracy = accuracy;
    factor = accuracy.refinement().factor();
    target = accuracy.target();
    space = new SpatialError(spectrum, target);
  }

  /** The largest value up to a bound that passes a test, which all smaller ones pass. */
  static double largest(double bound, DoublePredicate passes) {
    return passes.test(bound) ? bound : Planning.largest(bound / 1e4, bound, 1.002, passes);
  }

  public KSpaceDecisions decide() {
    double spacing = spacing();
    KSpacePmlDesign pmlDesign =
        new KSpacePmlDesign(spectrum, accuracy, spacing, space.sources.reach());
    GridExtent frame = GridExtent.around(spectrum.problem.domain(), spacing, pmlDesign.beyond());
    if (GridPartition.AXES.stream().anyMatch(axis -> frame.box().size(axis) > LONGEST_AXIS)) {
      throw new BadInputException(
          "at a spacing of %s m the grid has over %s points along an axis, which is the limit of kspace. Use a smaller domain, a lower frequency, receivers further from the sources, or a larger tolerance or spacing."
              .formatted(show(spacing), LONGEST_AXIS));
    }
    PowerLawFit loss = loss();
    Stepping stepping = new Stepping(spectrum, loss, spacing);
    double step = step(stepping);
    double early =
        Math.max(
            spectrum.problem.initialPressure() == null ? 0 : 1,
            Math.ceil(-spectrum.problem.onset() / step));
    int steps =
        Planning.steps(
            early + Math.ceil(spectrum.problem.sampling().end() / step) + SincResampler.REACH,
            step,
            () -> "Use a shorter duration or a larger time_step");
    SequencedMap<String, Double> errors = new LinkedHashMap<>();
    errors.put("resolution", space.resolution(spacing));
    errors.put("interfaces", space.interfaces(spacing));
    if (loss.mechanisms() > 0) {
      errors.put("attenuation", loss.error());
    }
    errors.put("time_step", stepping.error(step));
    errors.put("absorbing_layers", pmlDesign.error(frame));
    int overlap = accuracy.decomposition().local() ? overlap(spacing, errors) : 0;
    ErrorBudget budget = new ErrorBudget(errors);

    return new KSpaceDecisions(
        IntStream.range(0, 3).mapToObj(axis -> pmlDesign.period(frame, axis, step)).toList(),
        frame.origin(),
        spacing,
        stepping.referenceSpeed(),
        step,
        (int) early,
        steps,
        space.sources,
        space.receivers,
        loss,
        overlap,
        stepping.longest(),
        budget,
        warnings(budget));
  }

  /** A plan that was made for another model within the same bounds, with this one's errors. */
  public KSpacePlan refitted(KSpacePlan plan) {
    ErrorBudget errors = plan.errors().with("interfaces", space.interfaces(plan.frame().spacing()));
    return new KSpacePlan(
        plan.decisions(),
        plan.problem(),
        errors,
        errors.warning(target, _ -> Planning.ROUGHER_MODEL).stream().toList());
  }

  /**
   * Near Nyquist the error of resolution rises far faster than a power of the spacing. So the first
   * plan leaves room for a check that is a whole step coarser and still resolves the band. Where
   * that error is the only one, the check is just as much coarser as its own target allows.
   */
  private double spacing() {
    if (accuracy.spacing().isPresent()) {
      return accuracy.spacing().getAsDouble() / factor;
    }
    SpatialError first = factor == 1 ? space : new SpatialError(spectrum, accuracy.tolerance());
    double spacing = first.largestSpacing();
    if (!first.isSpectral()) {
      double check =
          new SpatialError(spectrum, accuracy.with(Refinement.CHECK).target()).largestResolved();
      spacing = Math.min(spacing, check / Refinement.STEP);
    } else if (factor < 1) {
      return space.largestSpacing();
    }
    return factor > 1 ? Math.min(spacing / factor, space.largestSpacing()) : spacing / factor;
  }

  /** No finer plan could mend a law that cannot be fitted, nor any check see it. */
  private PowerLawFit loss() {
    PowerLawFit fit = PowerLawFit.of(spectrum, LOSS_SHARE * target);
    if (fit.error() > Math.max(target, accuracy.tolerance())) {
      throw new BadInputException(
          "no stable fluid has this absorption with an absorption_power of %s over the sources' band: the nearest would miss by %s. The dispersion grows without bound as the power nears 3. Use a lower power, less absorption or a narrower band."
              .formatted(show(spectrum.problem.absorptionPower()), show(fit.error(), 2)));
    }
    return fit;
  }

  private double step(Stepping stepping) {
    double longest = stepping.longest();
    if (accuracy.timeStep().isPresent()) {
      double step = accuracy.timeStep().getAsDouble() / factor;
      if (step > longest && factor == 1) {
        throw new BadInputException(
            "a time_step of %s s may be unstable at a spacing of %s m. Use %s s or less."
                .formatted(show(step), show(stepping.spacing()), show(0.999 * longest, 3)));
      }
      return Math.min(step, longest);
    }
    double step = largest(longest, dt -> stepping.error(dt) <= TIME_SHARE * target);
    // An initial pressure is a jump in time, so its traces must be had with no interpolation.
    double interval = spectrum.problem.sampling().interval();
    return spectrum.problem.initialPressure() == null
        ? step
        : interval / Math.ceil(interval / step);
  }

  /**
   * The plan does not depend on the ranks, so with none given a wave is taken to cross four cuts.
   */
  private int overlap(double spacing, Map<String, Double> errors) {
    List<Integer> counts = accuracy.decomposition().subdomains();
    int cuts = counts.isEmpty() ? 4 : counts.stream().mapToInt(n -> n - 1).sum();
    IntToDoubleFunction error =
        points -> {
          DoubleUnaryOperator scattered = new Bell(points).scattering();
          // What the sincs lose is not there to scatter, and a receiver sees one of the two ways.
          return cuts
              / 2.0
              * spectrum.misfit(w ->
                  (1 - space.lost(w, spacing))
                      * Math.min(1, scattered.applyAsDouble(space.wavenumber(w, spacing))));
        };
    int overlap = accuracy.decomposition().overlap().orElse(4);
    if (factor < 1 && overlap > 4) {
      overlap = Math.max(4, 2 * (int) (overlap * factor / 2));
    }
    while (accuracy.decomposition().overlap().isEmpty()
        && overlap < WIDEST_OVERLAP
        && error.applyAsDouble(overlap) > OVERLAP_SHARE * target) {
      overlap += 2;
    }
    errors.put("overlap", error.applyAsDouble(overlap));
    return overlap;
  }

  private static String cure(String cause) {
    return switch (cause) {
      case "time_step" -> "use a smaller time_step";
      case "absorbing_layers" -> "allow more absorbing_points";
      case "overlap" -> "use a wider overlap, or fewer subdomains";
      default -> "use a smaller spacing";
    };
  }

  /** Only the user's own choices can leave a plan short of the tolerance. */
  private List<String> warnings(ErrorBudget errors) {
    List<String> warnings = new ArrayList<>();
    if (factor == 1) {
      errors.warning(target, KSpacePlanner::cure).ifPresent(warnings::add);
    }
    if (!accuracy.decomposition().local() && !accuracy.decomposition().subdomains().isEmpty()) {
      warnings.add(
          "The subdomains have no effect on global transforms. Set decomposition to local, or leave them out.");
    }
    return warnings;
  }
}
