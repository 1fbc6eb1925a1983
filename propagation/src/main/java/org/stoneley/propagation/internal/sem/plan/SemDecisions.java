package org.stoneley.propagation.internal.sem.plan;

import static org.stoneley.base.internal.Numbers.show;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.earth.internal.MeshModel;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.propagation.internal.method.ErrorBudget;
import org.stoneley.propagation.internal.problem.Feature;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.sem.mesh.GllBasis;
import org.stoneley.propagation.internal.sem.mesh.HexMesh;
import org.stoneley.propagation.internal.sem.mesh.Quality;
import org.stoneley.propagation.internal.sem.mesh.SupergridLayer;
import org.stoneley.propagation.internal.sem.physics.Gravity;
import org.stoneley.propagation.internal.sem.physics.SemDiscretization;
import org.stoneley.propagation.internal.signal.Relaxation;
import org.stoneley.propagation.internal.signal.TimeDispersion;

/**
 * Everything that the spectral-element planner chose (mesh, degree, absorbing layers and time
 * step), as plain values. Checkpoints store them, so the names here and in the records within are
 * part of their format.
 *
 * @param box null on a globe or a user's mesh
 * @param globe null elsewhere
 * @param sides for each absorbing side, the number of its layer among {@code layers}
 * @param size the width of the elements in the slowest ground, in metres
 * @param dampingTime in which the damping of absorbing layers relaxes, in seconds
 * @param stabilityLimit the longest stable step, which {@code limitingElement} sets
 */
public record SemDecisions(
    int degree,
    Alignment.Choice alignment,
    @Nullable BoxLayout box,
    GlobeMesher.@Nullable Sizing globe,
    List<SupergridLayer.Profile> layers,
    List<Integer> sides,
    double size,
    double dampingTime,
    Relaxation.Fit relaxation,
    TimeDispersion time,
    int steps,
    double stabilityLimit,
    int limitingElement,
    ErrorBudget errors,
    List<String> warnings) {
  /** The plan of a problem for one run, with no search. */
  public SemPlan build(Problem problem) {
    GllBasis basis = new GllBasis(degree, problem.domain().axes());
    List<SupergridLayer> distinct =
        layers.stream()
            .map(each -> new SupergridLayer(basis, each.distances(), each.damping()))
            .toList();
    List<SupergridLayer> absorbing = sides.stream().map(distinct::get).toList();
    Alignment seen = alignment.of(problem, 0);
    HexMesh mesh =
        seen.restored(
            switch (problem.model()) {
              case MeshModel model -> new UserMesher(model).lined(absorbing);
              case Planet planet -> Objects.requireNonNull(globe).mesh(planet, degree);
              default ->
                  Objects.requireNonNull(box)
                      .mesh(
                          seen.problem().domain(),
                          new LayerStack(seen.problem(), null).layers(),
                          absorbing);
            });
    return build(problem, mesh, Quality.of(mesh), null, null);
  }

  /** The same from the parts that are slow to make, which the planner has at hand. */
  SemPlan build(
      Problem problem,
      HexMesh mesh,
      Quality quality,
      @Nullable SemCoverage coverage,
      @Nullable SemRefill refill) {
    SemDiscretization discretization =
        new SemDiscretization(
            refill == null ? mesh : refill.fill(problem.model()).mesh(),
            new GllBasis(degree, mesh.fieldAxes()),
            motion(problem),
            dampingTime,
            new Relaxation(relaxation),
            time.step(),
            size / 2,
            mesh.filling(0).typical().density(),
            problem.model() instanceof Planet planet && planet.options().gravity()
                ? new Gravity(planet)
                : null);
    return new SemPlan(
        this, problem, discretization, errors, details(mesh, quality), warnings, coverage, refill);
  }

  /** A tilted axis of symmetry turns P-SV waves into SH waves, whatever the sources are. */
  private static List<Integer> motion(Problem problem) {
    return problem.domain().is2D() && !Feature.of(problem).containsKey(Feature.TILTED_ANISOTROPY)
        ? problem.motionAxes()
        : HexMesh.ALL_AXES;
  }

  private SequencedMap<String, Object> details(HexMesh mesh, Quality quality) {
    SequencedMap<String, Object> details = new LinkedHashMap<>();
    details.put("smallest_side_m", quality.smallest());
    details.put("largest_side_m", quality.largest());
    details.put("worst_aspect_ratio", quality.aspect());
    details.put("worst_scaled_jacobian", quality.squareness());
    details.put("worst_element", describe(mesh, quality.worst()));
    details.put("stability_limit_s", stabilityLimit);
    details.put("limiting_element", describe(mesh, limitingElement));
    List<SupergridLayer> found = absorbingLayers(mesh);
    if (!found.isEmpty()) {
      details.put("absorbing_elements", found.stream().map(SupergridLayer::rings).toList());
      details.put("absorbing_thickness_m", found.stream().map(SupergridLayer::thickness).toList());
    }
    details.put("relaxation_mechanisms", relaxation.rates().length);
    return details;
  }

  /** Each layer that a mesh has, though several sides may share one. */
  private static List<SupergridLayer> absorbingLayers(HexMesh mesh) {
    return IntStream.range(0, 3 * mesh.elements())
        .mapToObj(n -> mesh.ring(n % mesh.elements(), n / mesh.elements()))
        .flatMap(ring -> ring == null ? Stream.empty() : Stream.of(ring.layer()))
        .distinct()
        .toList();
  }

  static String describe(HexMesh mesh, int element) {
    return "%s at %s m".formatted(mesh.number(element), show(mesh.centre(element)));
  }
}
