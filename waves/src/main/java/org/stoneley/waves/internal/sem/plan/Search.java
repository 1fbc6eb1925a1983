package org.stoneley.waves.internal.sem.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.stoneley.waves.internal.method.Accuracy;
import org.stoneley.waves.internal.sem.mesh.HexMesh;
import org.stoneley.waves.internal.sem.mesh.Lobatto;
import org.stoneley.waves.internal.sem.physics.Kind;
import org.stoneley.waves.internal.sem.physics.Layers;

/** Tries degrees and meshes, and takes the least work that meets the tolerance. */
final class Search {
  static final int LOWEST = 4;
  static final int HIGHEST = 12;

  /** The share of the tolerance for dispersion and interpolation together. */
  private static final double SHARE = 0.8;

  /** Past this degree the scratch of a batch of elements outgrows a core's cache. */
  private static final int HIGHEST_UNASKED = 8;

  /**
   * A globe's nodes each carry their own geometry, material and gravity, so that happens sooner.
   */
  private static final int HIGHEST_ON_A_GLOBE = 6;

  private static final int MOST_DOUBLINGS = 3;
  private static final int SAMPLED = 300;

  private final Survey survey;
  private final Accuracy accuracy;
  private final Absorption absorption;

  Search(Survey survey, Accuracy accuracy, Absorption absorption) {
    this.survey = survey;
    this.accuracy = accuracy;
    this.absorption = absorption;
  }

  /** The lowest degree that does for a user's mesh, or else the highest. */
  Draft among(Linings mesh) {
    int degree = accuracy.order().orElse(LOWEST);
    Resolution resolution = new Resolution(survey, new Lobatto(degree));
    while (accuracy.order().isEmpty()
        && degree < HIGHEST
        && resolution.error(mesh.transit()) > budget()) {
      resolution = new Resolution(survey, new Lobatto(++degree));
    }
    return mesh.draft(resolution, absorption);
  }

  Draft among(Strata strata) {
    return cheapest(HIGHEST_UNASKED, resolution -> drafts(strata, resolution));
  }

  Draft among(GlobeMesher mesher) {
    return cheapest(
        HIGHEST_ON_A_GLOBE,
        resolution -> mesher.drafts(resolution, transit(resolution, mesher.slowest())));
  }

  private double transit(Resolution resolution, double slowest) {
    return accuracy.spacing().isPresent()
        ? accuracy.spacing().getAsDouble() * resolution.basis().degree() / slowest
        : resolution.transitFor(budget());
  }

  private Draft cheapest(int highest, Function<Resolution, List<Draft>> drafts) {
    record Priced(Draft draft, boolean misses, double work) {}
    return IntStream.rangeClosed(accuracy.order().orElse(LOWEST), accuracy.order().orElse(highest))
        .parallel()
        .boxed()
        .flatMap(degree -> drafts.apply(new Resolution(survey, new Lobatto(degree))).stream())
        .map(draft ->
            new Priced(
                draft, draft.resolution().error(draft.transit()) > 1.01 * budget(), work(draft)))
        .min(Comparator.comparing(Priced::misses).thenComparingDouble(Priced::work))
        .orElseThrow()
        .draft;
  }

  private double budget() {
    return SHARE * accuracy.tolerance();
  }

  private List<Draft> drafts(Strata strata, Resolution resolution) {
    BoxMesher mesher = new BoxMesher(survey, strata, resolution, absorption);
    double slowest = survey.speeds().slowest();
    boolean fixed = accuracy.spacing().isPresent();
    double transit = transit(resolution, slowest);
    double width = fixed ? transit * slowest : mesher.width(transit);
    // Near receivers and rough surfaces may each halve the elements, and no more.
    double largest =
        fixed
            ? Double.POSITIVE_INFINITY
            : Math.max(survey.nearest() / survey.nearField(), width / 2);
    double least = width / 2;
    width = Math.min(width, largest);
    while (!fixed && width > least && mesher.relief(width) > accuracy.tolerance() / 3) {
      width *= 0.87;
    }
    List<Draft> drafts = new ArrayList<>();
    double deepest =
        Math.min(largest, transit * strata.layers().getLast().profile().getLast().slowest());
    for (int doublings = 0; doublings <= MOST_DOUBLINGS; doublings++) {
      // Finer elements at the top may pay for themselves, by letting those below double.
      double fitted = doublings == 0 ? width : Math.min(width, deepest / (1 << doublings));
      if (fitted >= (fixed ? 1 : 0.7) * width) {
        mesher.draft(transit, fitted, largest, doublings).ifPresent(drafts::add);
      }
    }
    return drafts;
  }

  /** The cost of a step over its length, from a sample of the elements. */
  private double work(Draft draft) {
    if (draft.elements() > Planner.MOST_ELEMENTS) {
      return 1e100 * draft.elements();
    }
    HexMesh mesh = draft.mesh();
    Layers layers = new Layers(draft.sides(), 0, 0, 0);
    int mechanisms = Double.isFinite(survey.speeds().lowestQ()) ? 3 : 0;
    double cost = 0;
    double highest = 0;
    for (int n = 0; n < SAMPLED; n++) {
      double share = n * (Math.sqrt(5) - 1) / 2 % 1;
      int element = (int) (mesh.elements() * share);
      // The deepest courses come last. They are few, and may be the worst.
      int deep = mesh.elements() - 1 - (int) (mesh.elements() * share * share * share / 4);
      highest = Math.max(highest, Stability.score(mesh, draft.basis(), deep, false));
      cost += Kind.of(mesh, layers, element).cost(draft.basis(), mechanisms);
      highest = Math.max(highest, Stability.score(mesh, draft.basis(), element, false));
    }
    return cost / SAMPLED * mesh.elements() * Math.sqrt(highest);
  }
}
