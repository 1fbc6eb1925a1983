package org.stoneley.propagation.internal.sem.plan;

import java.util.Comparator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.ProblemScales;
import org.stoneley.propagation.internal.method.Refinement;
import org.stoneley.propagation.internal.sem.mesh.GllBasis;
import org.stoneley.propagation.internal.sem.mesh.HexMesh;
import org.stoneley.propagation.internal.sem.physics.ElementKind;

/**
 * Tries polynomial degrees and spectral-element meshes, and takes the pair that meets the tolerance
 * for the least work.
 *
 * <p>A refined plan moves one degree from that first choice for each step of refinement. So a layer
 * that is one element thick changes too, and so does all that the elements cannot follow.
 */
final class SemMeshSearch {
  static final int LOWEST = 4;
  static final int HIGHEST = 12;

  /** The share of the tolerance for the estimates of dispersion and interpolation together. */
  static final double SHARE = 0.65;

  private static final int SAMPLED = 200;

  /** A mesh, and its absorbing layers. */
  record Choice(CandidateMesh candidate, AbsorbingSides sides) {}

  private record Priced(SemMesher.Recipe recipe, GllBasis basis, double transit, double work) {}

  private final ProblemScales scales;
  private final Accuracy accuracy;
  private final double factor;

  SemMeshSearch(ProblemScales scales, Accuracy accuracy) {
    this.scales = scales;
    this.accuracy = accuracy;
    factor = accuracy.refinement().factor();
  }

  /** The lowest degree that does for a user's mesh, or else the highest. */
  Choice among(UserMesher mesh) {
    int degree = accuracy.order().orElse(LOWEST);
    while (accuracy.order().isEmpty()
        && degree < HIGHEST
        && resolution(degree).error(mesh.transit()) > SHARE * accuracy.tolerance()) {
      degree++;
    }
    SemResolution resolution = resolution(refined(degree, HIGHEST));
    AbsorbingSides sides = new AbsorbingSides(scales, accuracy, resolution.basis(), true);
    return new Choice(mesh.candidate(resolution, sides), sides);
  }

  Choice among(SemMesher mesher) {
    Accuracy first = accuracy.with(Refinement.NONE);
    Priced best =
        cheapest(
            IntStream.rangeClosed(
                    accuracy.order().orElse(LOWEST),
                    accuracy.order().orElse(mesher.highestDegree()))
                .parallel()
                .mapToObj(this::resolution)
                .flatMap(own -> priced(mesher, own, transit(mesher, own, first), first)));
    if (factor != 1) {
      int degree = best.basis.degree();
      SemResolution resolution =
          resolution(refined(degree, Math.clamp(degree + 1, mesher.highestDegree(), HIGHEST)));
      double transit = transit(mesher, resolution, accuracy);
      double sameSpacing = best.transit * resolution.basis().degree() / degree;
      // Polynomials gain so fast that a smooth model needs only part of the change in spacing.
      if (factor > 1) {
        transit = Math.min(transit, sameSpacing / (mesher.isRough() ? factor : Math.sqrt(factor)));
      }
      best = cheapest(priced(mesher, resolution, transit, accuracy));
    }
    AbsorbingSides sides = new AbsorbingSides(scales, accuracy, best.basis, true);
    return new Choice(best.recipe.apply(sides).orElseThrow(), sides);
  }

  private SemResolution resolution(int degree) {
    return new SemResolution(scales, new GllBasis(degree, scales.problem().domain().axes()));
  }

  private int refined(int degree, int highest) {
    double steps = StrictMath.log(factor) / StrictMath.log(Refinement.STEP);
    long whole = (long) Math.signum(steps) * Math.max(1, Math.round(Math.abs(steps)));
    return Math.clamp(degree + whole, LOWEST - 1, highest);
  }

  private static double transit(SemMesher mesher, SemResolution resolution, Accuracy accuracy) {
    return accuracy.spacing().isPresent()
        ? accuracy.spacing().getAsDouble()
            * resolution.basis().degree()
            / (mesher.slowest() * accuracy.refinement().factor())
        : resolution.transitFor(mesher.share() * accuracy.target());
  }

  private Stream<Priced> priced(
      SemMesher mesher, SemResolution resolution, double transit, Accuracy aim) {
    GllBasis basis = resolution.basis();
    AbsorbingSides sides = new AbsorbingSides(scales, aim, basis, false);
    return mesher.recipes(resolution, transit, aim.refinement().factor()).stream()
        .flatMap(recipe ->
            recipe
                .apply(sides)
                .map(candidate -> new Priced(recipe, basis, transit, work(candidate)))
                .stream());
  }

  private static Priced cheapest(Stream<Priced> all) {
    return all.min(Comparator.comparingDouble(Priced::work)).orElseThrow();
  }

  /** The cost of a step over its length, from a sample of the elements. */
  private double work(CandidateMesh candidate) {
    if (candidate.elements() > SemPlanner.MOST_ELEMENTS) {
      return 1e100 * candidate.elements();
    }
    HexMesh mesh = candidate.mesh();
    int mechanisms = Double.isFinite(scales.speeds().lowestQ()) ? 3 : 0;
    double cost = 0;
    double highest = 0;
    for (int n = 0; n < SAMPLED; n++) {
      double share = n * (Math.sqrt(5) - 1) / 2 % 1;
      int element = (int) (mesh.elements() * share);
      // The deepest element layers come last. They are few, and may be the worst.
      int deep = mesh.elements() - 1 - (int) (mesh.elements() * share * share * share / 4);
      highest = Math.max(highest, SemCflLimit.score(mesh, candidate.basis(), deep));
      cost += ElementKind.of(mesh, element).cost(candidate.basis(), mechanisms);
      highest = Math.max(highest, SemCflLimit.score(mesh, candidate.basis(), element));
    }
    return cost / SAMPLED * mesh.elements() * Math.sqrt(highest);
  }
}
