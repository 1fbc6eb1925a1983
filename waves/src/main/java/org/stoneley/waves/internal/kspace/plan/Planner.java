package org.stoneley.waves.internal.kspace.plan;

import static org.stoneley.earth.internal.Numbers.show;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.formats.BadInputException;
import org.stoneley.waves.internal.kspace.basis.Bell;
import org.stoneley.waves.internal.kspace.basis.Cut;
import org.stoneley.waves.internal.kspace.physics.Grid;
import org.stoneley.waves.internal.method.Accuracy;
import org.stoneley.waves.internal.method.ErrorBudget;
import org.stoneley.waves.internal.method.Planning;
import org.stoneley.waves.internal.problem.Domain;
import org.stoneley.waves.internal.problem.Problem;
import org.stoneley.waves.internal.problem.Receiver;
import org.stoneley.waves.internal.signal.SmoothStep;

/**
 * Chooses the spacing, the step and the absorbing layers. It estimates each cause of error over the
 * spectrum that the receivers will see, and adds their squares.
 */
public final class Planner {
  private static final double SPACE_SHARE = 0.65;
  private static final double TIME_SHARE = 0.6;
  private static final double OVERLAP_SHARE = 0.4;
  private static final int WIDEST_OVERLAP = 32;

  /**
   * Jumps, harmonics and near receivers may cost this much more work, or that many point updates.
   */
  private static final double MOST_REFINEMENT = 16;

  private static final double AFFORDABLE = 1e10;
  private static final int LONGEST_AXIS = 8192;

  private final Survey survey;
  private final Accuracy accuracy;
  private final double tolerance;
  private final Sinc sources;
  private final Sinc receivers;
  private final DoubleUnaryOperator lost;
  private final double plainSpacing;
  private final Fluids.Jumps jumps;
  private final List<String> warnings = new ArrayList<>();

  public Planner(Problem problem, Accuracy accuracy) {
    if (accuracy.order().isPresent()) {
      throw new BadInputException(
          "the method kspace is spectral, and has no order. Leave order out.");
    }
    survey = new Survey(problem);
    this.accuracy = accuracy;
    tolerance = accuracy.tolerance();
    sources = Sinc.forSources(tolerance);
    receivers = Sinc.forReceivers(tolerance);
    DoubleUnaryOperator sent = sources.error();
    DoubleUnaryOperator received = receivers.error();
    lost = k -> Math.min(1, sent.applyAsDouble(k) + received.applyAsDouble(k));
    double shortest = Math.PI * survey.fluids.speed().least() / survey.band.upperEdge(0.5);
    plainSpacing =
        largest(
            shortest,
            h ->
                survey.band.rms(w -> lost.applyAsDouble(wavenumber(w, h)))
                    <= SPACE_SHARE * tolerance);
    jumps = survey.fluids.jumps(plainSpacing);
  }

  /** The largest value up to a bound that passes a test, which all smaller ones pass. */
  static double largest(double bound, DoublePredicate passes) {
    return passes.test(bound) ? bound : Planning.largest(bound / 1e4, bound, 1.002, passes);
  }

  public Design design() {
    double spacing = accuracy.spacing().orElseGet(this::spacing);
    Absorber absorber = new Absorber(survey, accuracy, spacing, sources.reach());
    Frame frame = Frame.around(survey.problem.domain(), spacing, absorber.beyond());
    if (Cut.AXES.stream().anyMatch(axis -> frame.box().size(axis) > LONGEST_AXIS)) {
      throw new BadInputException(
          "at a spacing of %s m the grid has over %s points along an axis, which is the limit of kspace. Use a smaller domain, a lower frequency, or a larger tolerance or spacing."
              .formatted(show(spacing), LONGEST_AXIS));
    }
    Stepping stepping = new Stepping(survey, spacing);
    double step = step(stepping);
    double early =
        Math.max(
            survey.problem.initialPressure() == null ? 0 : 1,
            Math.ceil(-survey.problem.onset() / step));
    int steps =
        Planning.steps(
            early + Math.ceil(survey.problem.sampling().end() / step) + Traces.REACH,
            step,
            () -> "Use a shorter duration or a larger time_step");
    SequencedMap<String, Double> errors = new LinkedHashMap<>();
    errors.put("resolution", resolution(spacing));
    errors.put("interfaces", interfaces(spacing));
    errors.put("time_step", stepping.error(step));
    errors.put("absorbing_layers", absorber.error(frame));
    int overlap = accuracy.decomposition().local() ? overlap(spacing, errors) : 0;
    ErrorBudget budget = new ErrorBudget(errors);
    warn(spacing, budget);
    return new Design(
        survey.problem,
        frame,
        new Grid(frame.box(), new Vec3(spacing, spacing, spacing), step, stepping.referenceSpeed()),
        (int) early,
        steps,
        IntStream.range(0, 3).mapToObj(axis -> absorber.layer(frame, axis, step)).toList(),
        IntStream.range(0, 3).mapToObj(axis -> (int) absorber.thickness(frame, axis)).toList(),
        sources,
        receivers,
        overlap,
        stepping.longest(),
        budget,
        warnings);
  }

  private double spacing() {
    double finest =
        largest(
            plainSpacing,
            h -> work(h) >= Math.max(AFFORDABLE, MOST_REFINEMENT * work(plainSpacing)));
    double nearest =
        survey.problem.receivers().stream()
            .mapToDouble(survey::distance)
            .map(d -> d / nearField())
            .filter(h -> h >= finest)
            .min()
            .orElse(plainSpacing);
    return Math.max(
        finest,
        largest(
            Math.min(plainSpacing, nearest),
            h -> StrictMath.hypot(resolution(h), interfaces(h)) <= SPACE_SHARE * tolerance));
  }

  /** Point updates, roughly. */
  private double work(double spacing) {
    Domain domain = survey.problem.domain();
    double points = domain.freeTop() ? 2 : 1;
    for (int axis = 0; axis < 3; axis++) {
      points *= domain.size(axis) / spacing + 20;
    }
    return points
        * (survey.problem.sampling().end() - survey.problem.onset())
        / new Stepping(survey, spacing).longest();
  }

  /** The cells from a source within which its sinc shows. */
  private double nearField() {
    return sources.reach();
  }

  /** The slowest wave's radians a cell. */
  private double wavenumber(double frequency, double spacing) {
    return frequency * spacing / survey.fluids.speed().least();
  }

  /** What the sincs of sources and receivers lose near Nyquist, and all that lies past it. */
  private double resolution(double spacing) {
    return survey.misfit(w -> lost.applyAsDouble(wavenumber(w, spacing)));
  }

  /**
   * A jump in compressibility leaves the pressure and its slope whole, so its error falls as the
   * cube of the spacing. One in density kinks the pressure, and where it dips it also couples the
   * axes.
   */
  private double interfaces(double spacing) {
    double blunt =
        1
            - SmoothStep.sharpness(
                Math.max(survey.fluids.softness().ratio(), survey.fluids.density().ratio()));
    double first = 0.1 * jumps.slant() * jumps.density() * jumps.density();
    double second =
        0.045 * jumps.density() + 0.08 * blunt * Math.max(jumps.softness(), jumps.density());
    double third = 0.012 * jumps.softness();
    return survey.misfit(w -> {
      double k = Math.min(Math.PI, wavenumber(w, spacing));
      return k * (first + k * (second + k * third));
    });
  }

  private double step(Stepping stepping) {
    double longest = stepping.longest();
    if (accuracy.timeStep().isPresent()) {
      double step = accuracy.timeStep().getAsDouble();
      if (step > longest) {
        throw new BadInputException(
            "a time_step of %s s may be unstable at a spacing of %s m. Use %s s or less."
                .formatted(show(step), show(stepping.spacing()), show(0.999 * longest, 3)));
      }
      return step;
    }
    double step = largest(longest, dt -> stepping.error(dt) <= TIME_SHARE * tolerance);
    // An initial pressure is a jump in time, so its traces must be had with no interpolation.
    double interval = survey.problem.sampling().interval();
    return survey.problem.initialPressure() == null ? step : interval / Math.ceil(interval / step);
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
          DoubleUnaryOperator seen =
              k -> (1 - lost.applyAsDouble(k)) * Math.min(1, scattered.applyAsDouble(k));
          return cuts / 2.0 * survey.misfit(w -> seen.applyAsDouble(wavenumber(w, spacing)));
        };
    int overlap = accuracy.decomposition().overlap().orElse(4);
    while (accuracy.decomposition().overlap().isEmpty()
        && overlap < WIDEST_OVERLAP
        && error.applyAsDouble(overlap) > OVERLAP_SHARE * tolerance) {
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

  private void warn(double spacing, ErrorBudget errors) {
    errors.warning(tolerance, Planner::cure).ifPresent(warnings::add);
    List<String> near =
        survey.problem.receivers().stream()
            .filter(r -> survey.distance(r) < 0.99 * nearField() * spacing)
            .map(Receiver::name)
            .toList();
    Planning.tooNear("a source", nearField() * spacing, near).ifPresent(warnings::add);
    if (!accuracy.decomposition().local() && !accuracy.decomposition().subdomains().isEmpty()) {
      warnings.add(
          "The subdomains have no effect on global transforms. Set decomposition to local, or leave them out.");
    }
    if (survey.harmonics.shock() > 1) {
      warnings.add(
          "The waves may steepen into shocks, which no grid resolves. Run again at a smaller spacing, and compare.");
    }
  }
}
