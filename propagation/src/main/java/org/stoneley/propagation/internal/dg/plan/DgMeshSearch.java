package org.stoneley.propagation.internal.dg.plan;

import static org.stoneley.base.internal.Numbers.show;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.base.Bounds;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.MeshModel;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.internal.dg.mesh.Slabs;
import org.stoneley.propagation.internal.dg.mesh.TetLocator;
import org.stoneley.propagation.internal.dg.mesh.TetMesh;
import org.stoneley.propagation.internal.dg.mesh.Tetrahedron;
import org.stoneley.propagation.internal.dg.mesh.UserTetMesh;
import org.stoneley.propagation.internal.dg.solve.TetBasis;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.ErrorBudget;
import org.stoneley.propagation.internal.method.Refinement;

/**
 * Finds the lowest degree that meets the tolerance on a user's mesh, which is refined by degree.
 */
final class DgMeshSearch {
  /**
   * Cells are told apart by the time that a wave takes to cross them, to this part of an octave.
   */
  private static final int CLASSES = 4;

  private final DgRegion region;
  private final TetMesh mesh;
  private final TetLocator locator;

  /** The share of the volume in each class. */
  private final Map<Long, Double> shares = new TreeMap<>();

  private DgMeshSearch(DgRegion region, TetMesh mesh) {
    this.region = region;
    this.mesh = mesh;
    locator = new TetLocator(mesh);
    double volume = IntStream.range(0, mesh.cells()).mapToDouble(e -> mesh.shape(e).volume()).sum();
    for (int cell = 0; cell < mesh.cells(); cell++) {
      long octaves = Math.round(CLASSES * StrictMath.log(crossing(cell)) / StrictMath.log(2));
      shares.merge(octaves, mesh.shape(cell).volume() / volume, Double::sum);
    }
  }

  static Candidate best(DgRegion region, Accuracy accuracy, MeshModel model) {
    if (accuracy.spacing().isPresent()) {
      throw new BadInputException(
          "spacing cannot change a mesh that comes from a file. Leave it out, and set order.");
    }
    TetMesh bare = UserTetMesh.of(model, Slabs.none(region.box));
    DgMeshSearch search = new DgMeshSearch(region, bare);
    int first =
        Candidate.degrees(accuracy)
            // A check needs a lower degree than the run.
            .filter(one -> one > 1)
            .filter(one ->
                new ErrorBudget(search.errors(one)).total()
                    <= Candidate.CELLS * accuracy.tolerance())
            .findFirst()
            .orElse(accuracy.order().orElse(TetBasis.HIGHEST_DEGREE));
    long steps =
        Math.round(
            StrictMath.log(accuracy.refinement().factor()) / StrictMath.log(Refinement.STEP));
    int degree = Math.clamp(first + steps, 1, TetBasis.HIGHEST_DEGREE);
    Candidate.checkCount(bare.cells(), degree);
    double size = region.scales.slowest() * search.mean(crossing -> crossing);
    DgPmlDesign absorption = search.absorption();
    DgPmlDesign.Choice layer = Candidate.layer(absorption, degree, size, accuracy);
    // Every degree has the same reflections from such faces, so no check would see them.
    double bareReflection = absorption.ofBareFaces();
    if (bareReflection > accuracy.tolerance() && !accuracy.fixesResolution()) {
      throw new BadInputException(
          "the mesh's absorbing faces would reflect about %s of the waves, which is over the tolerance. Only faces in a side of the mesh's bounding box can take a PML. Make them so, move them further off, or accept a tolerance of %s."
              .formatted(show(bareReflection, 2), show(1.05 * bareReflection, 2)));
    }
    SequencedMap<String, Double> errors = search.errors(degree);
    errors.put("absorbing_layers", layer.error());
    Function<DgRegion, SequencedMap<String, Double>> errorsIn =
        other -> {
          DgMeshSearch same = new DgMeshSearch(other, bare);
          SequencedMap<String, Double> own = same.errors(degree);
          own.put("absorbing_layers", same.absorption().error(layer.pml()));
          return own;
        };
    Slabs slabs = layer.pml().slabs();
    boolean layered = slabs.counts().stream().anyMatch(count -> count > 0);
    return new Candidate(
        degree,
        size,
        layer.pml(),
        errors,
        errorsIn,
        Optional::empty,
        () -> layered ? UserTetMesh.of(model, slabs) : bare);
  }

  private SequencedMap<String, Double> errors(int degree) {
    DgResolution resolution = new DgResolution(region.scales.band(), degree);
    ToDoubleFunction<Stream<Vec3>> worst =
        points ->
            resolution.atPoint(
                points
                    .map(locator::find)
                    .flatMap(Optional::stream)
                    .mapToDouble(at -> crossing(at.cell()))
                    .max()
                    .orElse(0));
    double atSource = worst.applyAsDouble(region.paths.stream().map(DgRegion.Path::from));
    double atReceiver =
        worst.applyAsDouble(region.problem.receivers().stream().map(Receiver::position));
    SequencedMap<String, Double> errors = new LinkedHashMap<>();
    errors.put("points", StrictMath.hypot(atSource, atReceiver));
    errors.put(
        "dissipation", mean(crossing -> resolution.onPath(crossing, region.scales.travelTime())));
    return errors;
  }

  private DgPmlDesign absorption() {
    Set<Integer> sides = new TreeSet<>();
    List<DgPmlDesign.Facet> facets = new ArrayList<>();
    for (int n = 0; n < 4 * mesh.cells(); n++) {
      if (mesh.across(n / 4, n % 4) == TetMesh.ABSORBING) {
        Tetrahedron shape = mesh.shape(n / 4);
        double[] middle = {1.0 / 3, 1.0 / 3, 1.0 / 3, 1.0 / 3};
        middle[n % 4] = 0;
        Vec3 centre = shape.at(middle);
        var facet = new DgPmlDesign.Facet(centre, shape.gradients()[n % 4].unit());
        IntStream.range(0, Bounds.SIDES)
            .filter(side -> region.box.touches(side, centre))
            .findFirst()
            .ifPresentOrElse(sides::add, () -> facets.add(facet));
      }
    }
    return new DgPmlDesign(region, sides, facets);
  }

  private double mean(DoubleUnaryOperator ofCrossing) {
    return shares.entrySet().stream()
        .mapToDouble(one ->
            one.getValue()
                * ofCrossing.applyAsDouble(StrictMath.pow(2, (double) one.getKey() / CLASSES)))
        .sum();
  }

  private double crossing(int cell) {
    return mesh.shape(cell).size() / mesh.material(cell).vp();
  }
}
