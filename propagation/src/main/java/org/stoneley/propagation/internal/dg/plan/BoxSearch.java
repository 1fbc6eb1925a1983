package org.stoneley.propagation.internal.dg.plan;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.stoneley.base.Bounds;
import org.stoneley.base.Plane;
import org.stoneley.base.Surface;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.internal.dg.mesh.DgMesher;
import org.stoneley.propagation.internal.dg.mesh.TetMesh;
import org.stoneley.propagation.internal.dg.solve.TimeStepLevels;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.ErrorBudget;
import org.stoneley.propagation.internal.method.Refinement;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * Finds the polynomial degree and the size of cell with which dg meets the tolerance for the least
 * work, in a box that it meshes itself.
 */
final class BoxSearch {
  /** The body-centred lattice's cells in a cube, and their inradius for their size. */
  private static final int CELLS_A_CUBE = 12;

  private static final double INRADIUS = 0.177;
  private static final double SHRINK = 0.97;

  /** Along the box's longest side. With fewer, a check could be given the same mesh. */
  private static final int FEWEST_CUBES = 4;

  /** The share of cells that are left in a part of the box that no recorded wave passes. */
  private static final double UNHEARD = 0.02;

  /**
   * The misfit of one material in a cell, over the radians a cell times the change across half of
   * it.
   */
  static final double GRIDDED = 0.24;

  /** A receiver needs this many cells between it and a source, whose own cell rings. */
  static final double CLEARANCE = 3.6;

  /** Cells grow by this where they do not matter. */
  private static final double COARSEST = 4;

  private final DgRegion region;
  private final Accuracy accuracy;
  private final DgPmlDesign absorption;

  /** The model whose speeds size the cells. */
  private final EarthModel sizing;

  private final boolean whole;
  private final Predicate<Bounds> matters;

  /** The cells for each of the slowest size that the box would take. */
  private final double density;

  private BoxSearch(DgRegion region, Accuracy accuracy) {
    this.region = region;
    this.accuracy = accuracy;
    absorption = absorption(region);
    sizing = region.modelAt(region.scales.slowest());
    whole = isFineEverywhere(region, accuracy);
    matters = whole ? _ -> true : region.heard;
    density =
        region.probes().stream()
            .mapToDouble(at ->
                matters.test(new Bounds(at, at))
                    ? StrictMath.pow(region.scales.slowest() / sizing.at(at).vp(), 3)
                    : UNHEARD)
            .average()
            .orElseThrow();
  }

  /** A given spacing holds everywhere, and pictures show everything. */
  static boolean isFineEverywhere(DgRegion region, Accuracy accuracy) {
    return accuracy.spacing().isPresent() || region.problem.pictured();
  }

  private static DgPmlDesign absorption(DgRegion region) {
    Set<Integer> sides = new TreeSet<>(List.of(0, 1, 2, 3, 4, 5));
    if (region.problem.domain().freeTop()) {
      sides.remove(Bounds.TOP);
    }
    return new DgPmlDesign(region, sides, List.of());
  }

  static Candidate best(DgRegion region, Accuracy accuracy) {
    BoxSearch search = new BoxSearch(region, accuracy);
    Accuracy first = accuracy.with(Refinement.NONE);
    List<Candidate> all =
        Candidate.degrees(accuracy)
            .mapToObj(degree ->
                search.candidate(
                    degree,
                    accuracy.spacing().orElseGet(() -> search.largest(degree, first.target())),
                    first))
            .toList();
    Candidate best =
        all.stream()
            .filter(one ->
                accuracy.spacing().isEmpty()
                    || new ErrorBudget(one.errors()).total() <= accuracy.tolerance())
            .min(Comparator.comparingDouble(search::work))
            .orElse(all.getLast());
    best = search.refined(best);
    Candidate.checkCount(search.cells(best), best.degree());
    return best;
  }

  /** The first plan's degree, on smaller or larger cells. */
  private Candidate refined(Candidate first) {
    double factor = accuracy.refinement().factor();
    double size = first.size() / factor;
    if (factor > 1 && accuracy.spacing().isEmpty()) {
      size = Math.min(size, largest(first.degree(), accuracy.target()));
    }
    return factor == 1 ? first : candidate(first.degree(), size, accuracy);
  }

  private Candidate candidate(int degree, double size, Accuracy aim) {
    SequencedMap<String, Double> errors = errors(region, degree, size);
    DgPmlDesign.Choice layer = Candidate.layer(absorption, degree, size, aim);
    errors.put("absorbing_layers", layer.error());
    Problem problem = region.problem;
    Supplier<DgDecisions.Sizing> sizes =
        () ->
            new DgDecisions.Sizing(
                region.scales.slowest(),
                size
                    * Math.max(
                        region.scales.fastest() / region.scales.slowest(), whole ? 1 : COARSEST),
                foci(size),
                whole ? null : region.heardPart());
    Supplier<TetMesh> mesh =
        () -> sizes.get().mesh(problem.domain(), sizing, size, layer.pml().slabs());
    Function<DgRegion, SequencedMap<String, Double>> errorsIn =
        other -> {
          SequencedMap<String, Double> own = errors(other, degree, size);
          own.put("absorbing_layers", absorption(other).error(layer.pml()));
          return own;
        };
    return new Candidate(
        degree, size, layer.pml(), errors, errorsIn, () -> Optional.of(sizes.get()), mesh);
  }

  private double largest(int degree, double misfit) {
    double size = region.box.longestSide() / FEWEST_CUBES;
    while (new ErrorBudget(errors(region, degree, size)).total() > Candidate.CELLS * misfit) {
      size *= SHRINK;
    }
    return size;
  }

  private static SequencedMap<String, Double> errors(DgRegion region, int degree, double size) {
    DgResolution resolution = new DgResolution(region.scales.band(), degree);
    double crossing = size / region.scales.slowest();
    SequencedMap<String, Double> errors = new LinkedHashMap<>();
    errors.put("points", Math.sqrt(2) * resolution.atPoint(crossing));
    errors.put("dissipation", resolution.onPath(crossing, region.scales.travelTime()));
    errors.put("model", modelError(region, region.problem.model(), size));
    return errors;
  }

  /** A cell has one material and flat faces. What that misses delays and scatters the wave. */
  static double modelError(DgRegion region, EarthModel model, double size) {
    double missed = GRIDDED * size * region.roughness(model, size / 2) + sag(region, model, size);
    return region.scales.band().rms(w -> w) / region.scales.slowest() * missed;
  }

  /** How far flat faces stray from curved surfaces, weighted by what those reflect. */
  private static double sag(DgRegion region, EarthModel model, double size) {
    Map<Surface, Double> surfaces = new LinkedHashMap<>();
    Surface ground = region.problem.domain().topography();
    if (ground != null) {
      surfaces.put(ground, 1.0);
    }
    if (model instanceof LayeredModel layered) {
      for (int n = 0; n < layered.interfaces().size(); n++) {
        Material above = layered.layers().get(n);
        Material below = layered.layers().get(n + 1);
        double speeds = Math.abs(StrictMath.log(below.vp() / above.vp()));
        double densities = Math.abs(StrictMath.log(below.density() / above.density()));
        surfaces.put(layered.interfaces().get(n), StrictMath.tanh((speeds + densities) / 2));
      }
    }
    surfaces.keySet().removeIf(Plane.class::isInstance);
    double sum = 0;
    List<Vec3> probes = surfaces.isEmpty() ? List.of() : region.probes();
    for (Map.Entry<Surface, Double> entry : surfaces.entrySet()) {
      Surface surface = entry.getKey();
      for (Vec3 at : probes) {
        for (Vec3 half : List.of(new Vec3(size / 2, 0, 0), new Vec3(0, size / 2, 0))) {
          double chord = (surface.depthAt(at.plus(half)) + surface.depthAt(at.minus(half))) / 2;
          sum +=
              StrictMath.pow(entry.getValue() * (chord - surface.depthAt(at)), 2) / probes.size();
        }
      }
    }
    return 2 * Math.sqrt(sum);
  }

  /** Smaller cells at each source that has a receiver near it, and at that receiver. */
  private List<DgMesher.Focus> foci(double size) {
    Map<Vec3, Double> sizes = new LinkedHashMap<>();
    for (Problem shot :
        accuracy.spacing().isPresent() ? List.<Problem>of() : region.problem.shots()) {
      for (Source source : shot.pointSources()) {
        double usual = size * sizing.at(source.position()).vp() / region.scales.slowest();
        for (Receiver receiver : shot.receivers()) {
          double wanted =
              receiver.position().minus(source.position()).length()
                  / (CLEARANCE * accuracy.refinement().factor());
          // On the source itself the field is infinite, and no cell is small enough.
          if (wanted > 0 && wanted < usual) {
            sizes.merge(source.position(), wanted, Math::min);
            sizes.merge(receiver.position(), wanted, Math::min);
          }
        }
      }
    }
    return sizes.entrySet().stream()
        .map(at -> new DgMesher.Focus(at.getKey(), at.getValue()))
        .toList();
  }

  /** With a cell of the absorbing layer counted as two. */
  private double cells(Candidate candidate) {
    double inner = CELLS_A_CUBE * density;
    double outer = inner;
    for (int axis = 0; axis < 3; axis++) {
      List<Integer> slabs = candidate.pml().slabs().counts();
      double cubes = Math.max(1, region.box.size(axis) / candidate.size());
      inner *= cubes;
      outer *= cubes + 0.5 * (slabs.get(2 * axis) + slabs.get(2 * axis + 1));
    }
    return 2 * outer - inner;
  }

  private double work(Candidate candidate) {
    double step =
        TimeStepLevels.limit(
            candidate.degree(), INRADIUS * candidate.size(), region.scales.slowest());
    return cells(candidate) * DgPlan.cost(candidate.degree()) / step;
  }
}
