package org.stoneley.propagation.internal.sem.points;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleFunction;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.internal.method.Fields;
import org.stoneley.propagation.internal.method.Lattice;
import org.stoneley.propagation.internal.method.Quantity;
import org.stoneley.propagation.internal.sem.mesh.ElementGeometry;
import org.stoneley.propagation.internal.sem.mesh.HexLocator;
import org.stoneley.propagation.internal.sem.mesh.RegionMaterial;
import org.stoneley.propagation.internal.sem.mesh.Rotated;
import org.stoneley.propagation.internal.sem.part.SemRegion;
import org.stoneley.propagation.internal.sem.physics.SemDiscretization;
import org.stoneley.propagation.internal.sem.physics.SemMedium;

/**
 * Samples a spectral-element wavefield or its material at any points, for snapshots and maps. A
 * rank gives zero outside its own elements.
 */
public final class SemFieldSampler {
  /** Values at nodes are kept for this many elements: more than a plane of a lattice crosses. */
  private static final int CACHED = 20_000;

  private final SemDiscretization discretization;
  private final Places places;
  private final CoordinateSystem coordinates;
  private final LatticeLocations located;
  private final Map<Boolean, SemRegion> regions;
  private final IntPredicate owned;
  private final double unit;

  /** The regions are by whether they are fluid. The unit is the speed that fields count as 1. */
  public SemFieldSampler(
      SemDiscretization discretization,
      Places places,
      CoordinateSystem coordinates,
      Map<Boolean, SemRegion> regions,
      IntPredicate owned,
      double unit) {
    this.discretization = discretization;
    this.places = places;
    this.coordinates = coordinates;
    located = new LatticeLocations(places, coordinates);
    this.regions = regions;
    this.owned = owned;
    this.unit = unit;
  }

  /** Above the ground everything is NaN. The pressure in a solid is 0. */
  public float[] sample(Quantity quantity, Lattice lattice) {
    int count = Math.toIntExact(lattice.points());
    IntFunction<HexLocator.@Nullable Spot> spots = located.of(lattice);
    int axis = Quantity.VELOCITIES.indexOf(quantity);
    if (axis < 0 && quantity != Quantity.PRESSURE && discretization.mesh() instanceof Rotated) {
      // Such a mesh need not fill the box. Its materials are the model's own.
      float[] values = new float[count];
      for (int n = 0; n < count && owned.test(0); n++) {
        values[n] = (float) quantity.of(places.model().at(lattice.position(n)));
      }
      return values;
    }
    if (axis < 0 || coordinates.planet() == null) {
      return sample(count, spots, nodal(quantity));
    }
    float[] values = new float[count];
    for (int d = 0; d < 3; d++) {
      float[] part = sample(count, spots, nodal(Quantity.VELOCITIES.get(d)));
      for (int n = 0; n < count; n++) {
        values[n] +=
            (float)
                (part[n] * coordinates.direction(axis, coordinates.position(lattice, n)).get(d));
      }
    }
    return values;
  }

  /** The pascals for a unit of a fluid's {@link SemMedium#rate}, but for the sign. */
  public double pressureUnit() {
    return unit * discretization.density() * discretization.length() / discretization.step();
  }

  /** A field on the fluid's points. It is NaN in a solid. */
  public float[] inFluid(Field field, Lattice lattice) {
    SemRegion fluid = Objects.requireNonNull(regions.get(true));
    float[] values = Fields.read(field);
    return sample(
        Math.toIntExact(lattice.points()),
        located.of(lattice),
        element ->
            discretization.mesh().filling(element).isFluid()
                ? Arrays.stream(fluid.points().of(element)).mapToDouble(p -> values[p]).toArray()
                : new double[] {Double.NaN});
  }

  /** The peak speed at the top of the solid, under each point of a lattice. */
  public float[] peakSpeeds(Lattice lattice, Domain domain) {
    SemRegion solid = Objects.requireNonNull(regions.get(false));
    float[] squares = Fields.read(solid.medium().peak());
    float[] speeds =
        sample(
            Math.toIntExact(lattice.points()),
            n ->
                coordinates.planet() == null
                    ? ground(lattice.position(n), domain)
                    : places.inside(coordinates.position(lattice, n)),
            element ->
                Arrays.stream(solid.points().of(element))
                    .mapToDouble(p -> unit * Math.sqrt(squares[p]))
                    .toArray());
    for (int n = 0; n < speeds.length; n++) {
      speeds[n] = Math.max(0, speeds[n]);
    }
    return speeds;
  }

  /** The highest solid under a place, found by steps down and then by halving. */
  private HexLocator.@Nullable Spot ground(Vec3 place, Domain domain) {
    DoubleFunction<HexLocator.@Nullable Spot> at =
        z -> places.inside(new Vec3(place.x(), place.y(), z), false);
    double above = domain.surfaceAt(place.x(), place.y());
    double below = above;
    while (at.apply(below) == null && below < domain.high().z()) {
      above = below;
      below += discretization.length();
    }
    while (below - above > 1e-3 * discretization.length()) {
      double middle = (above + below) / 2;
      if (at.apply(middle) == null) {
        above = middle;
      } else {
        below = middle;
      }
    }
    return at.apply(below);
  }

  private float[] sample(
      int count, IntFunction<HexLocator.@Nullable Spot> spots, IntFunction<double[]> nodal) {
    Map<Integer, double[]> cache = new HashMap<>();
    float[] values = new float[count];
    for (int n = 0; n < count; n++) {
      HexLocator.Spot spot = spots.apply(n);
      if (spot == null) {
        values[n] = Float.NaN;
      } else if (owned.test(spot.element())) {
        if (cache.size() > CACHED) {
          cache.clear();
        }
        double[] nodes = cache.computeIfAbsent(spot.element(), nodal::apply);
        values[n] =
            (float)
                (nodes.length == 1
                    ? nodes[0]
                    : ElementGeometry.interpolate(discretization.basis(), nodes, spot.reference()));
      }
    }
    return values;
  }

  /** A quantity at the nodes of each element, or one value for all of them. */
  private IntFunction<double[]> nodal(Quantity quantity) {
    int axis = Quantity.VELOCITIES.indexOf(quantity);
    if (axis < 0 && quantity != Quantity.PRESSURE) {

      return element ->
          discretization.mesh().filling(element)
                  instanceof RegionMaterial.Uniform(Material material)
              ? new double[] {quantity.of(material)}
              : Stream.of(discretization.materials(element)).mapToDouble(quantity::of).toArray();
    }
    Map<Boolean, float[]> fields = new HashMap<>();
    regions.forEach((fluid, region) -> {
      SemMedium medium = region.medium();
      if (fluid || axis >= 0) {
        fields.put(
            fluid,
            Fields.read(
                axis < 0
                    ? medium.rate()
                    : medium.motion().get(fluid ? 0 : discretization.motion().indexOf(axis))));
      }
    });
    double scale = axis < 0 ? -pressureUnit() : unit;
    return element -> {
      boolean fluid = discretization.mesh().filling(element).isFluid();
      float[] field = fields.get(fluid);
      if (field == null) {
        return new double[] {0};
      }
      int[] points = Objects.requireNonNull(regions.get(fluid)).points().of(element);
      double[] values = Arrays.stream(points).mapToDouble(point -> scale * field[point]).toArray();
      return fluid && axis >= 0 ? velocity(element, values, axis) : values;
    };
  }

  private double[] velocity(int element, double[] potential, int axis) {
    ElementGeometry geometry = discretization.geometry(element);
    Material[] materials = discretization.materials(element);
    double[] velocity = new double[potential.length];
    Arrays.setAll(
        velocity,
        node ->
            geometry.gradient(potential, node).get(axis)
                * discretization.length()
                * discretization.buoyancy(materials[node])
                / discretization.contact(materials[node]));
    return velocity;
  }
}
