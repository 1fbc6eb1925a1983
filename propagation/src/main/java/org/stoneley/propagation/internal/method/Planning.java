package org.stoneley.propagation.internal.method;

import static org.stoneley.base.internal.Numbers.show;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.internal.problem.Maps;

/**
 * Helpers that all methods' planners share: a search by bisection, the limit on time steps, and
 * common warnings.
 */
public final class Planning {
  /**
   * The largest misfit that a phase error is counted as. Two unrelated signals of one energy differ
   * by about this, the square root of 2.
   */
  public static final double OUT_OF_PHASE = 1.5;

  /** Absorbing layers and interpolators are sized for this misfit, if the tolerance is looser. */
  public static final double LOOSEST_TARGET = 0.1;

  private static final int MOST_STEPS = 5_000_000;

  private static final int MOST_NAMED = 5;

  /** The cure for a model that is set on a plan which was made with a smoother one. */
  public static final String ROUGHER_MODEL =
      "this model has sharper interfaces than the grid was planned for; plan with a model like it, or with a smaller spacing";

  private Planning() {}

  /**
   * Bisects for the largest value that passes, from one that does and one that does not, until
   * their ratio is this small.
   */
  public static double largest(
      double passing, double failing, double ratio, DoublePredicate passes) {
    double low = passing;
    double high = failing;
    while (high > ratio * low) {
      double middle = Math.sqrt(low * high);
      if (passes.test(middle)) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** A number of steps, unless it is past the limit. The cure is asked for only then. */
  public static int steps(double steps, double step, Supplier<String> cure) {
    if (steps > MOST_STEPS) {
      throw new BadInputException(
          "the run would take %s steps of %s s, and the limit is %s. %s."
              .formatted(show(steps, 3), show(step, 3), MOST_STEPS, cure.get()));
    }
    return (int) steps;
  }

  /** Refuses a map whose quantity the domain lacks, though the model has it further out. */
  public static void requireMapped(Maps maps, boolean solid, boolean fluid) {
    if (maps.has(Maps.Kind.PGV) && !solid) {
      throw new BadInputException("a map of peak ground velocity needs a solid inside the domain.");
    }
    if (!maps.ofPressure().isEmpty() && !fluid) {
      throw new BadInputException("a map of pressure needs a fluid inside the domain.");
    }
  }

  /** A warning if any named place lies within some metres of a thing, such as "a source". */
  public static Optional<String> tooNear(String what, double reach, List<String> names) {
    return names.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "The tolerance does not hold within %s m of %s, at %s: a finer spacing shortens that distance."
                .formatted(show(reach, 3), what, some(names)));
  }

  /** Why a mesh does not serve a shot whose receiver is nearer to a source than it resolves. */
  public static String nearField(double distance, double least) {
    return "a receiver is %s m from a source, and the mesh there resolves no less than %s m."
        .formatted(show(distance, 3), show(least, 3));
  }

  /** A mesh's warnings once it holds another model, which may raise the expected error. */
  public static List<String> warningsOfModel(
      List<String> planned, ErrorBudget before, ErrorBudget after, double tolerance) {
    return after.total() <= before.total()
        ? planned
        : Stream.concat(
                after.warning(tolerance, _ -> ROUGHER_MODEL).stream(),
                planned.stream().filter(warning -> !ErrorBudget.isWarning(warning)))
            .toList();
  }

  /** The first few names, and how many more there are. */
  public static String some(Collection<String> names) {
    return String.join(", ", names.stream().limit(MOST_NAMED).toList())
        + (names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : "");
  }
}
