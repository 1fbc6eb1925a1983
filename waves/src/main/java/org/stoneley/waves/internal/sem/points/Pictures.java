package org.stoneley.waves.internal.sem.points;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleFunction;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.waves.internal.method.Fields;
import org.stoneley.waves.internal.method.Lattice;
import org.stoneley.waves.internal.method.Quantity;
import org.stoneley.waves.internal.problem.Domain;
import org.stoneley.waves.internal.sem.mesh.Filling;
import org.stoneley.waves.internal.sem.mesh.Geometry;
import org.stoneley.waves.internal.sem.mesh.Locator;
import org.stoneley.waves.internal.sem.mesh.Rotated;
import org.stoneley.waves.internal.sem.part.Region;
import org.stoneley.waves.internal.sem.physics.Medium;
import org.stoneley.waves.internal.sem.physics.Setting;

/** The wavefield and the material at any points. A rank gives zero outside its own elements. */
public final class Pictures {
  /** Values at nodes are kept for this many elements: more than a plane of a lattice crosses. */
  private static final int CACHED = 20_000;

  private final Setting setting;
  private final Places places;
  private final Chart chart;
  private final Spots located;
  private final Map<Boolean, Region> regions;
  private final IntPredicate owned;
  private final double unit;

  /** The regions are by whether they are fluid. The unit is the speed that fields count as 1. */
  public Pictures(
      Setting setting,
      Places places,
      Chart chart,
      Map<Boolean, Region> regions,
      IntPredicate owned,
      double unit) {
    this.setting = setting;
    this.places = places;
    this.chart = chart;
    located = new Spots(places, chart);
    this.regions = regions;
    this.owned = owned;
    this.unit = unit;
  }

  /** Above the ground everything is NaN. The pressure in a solid is 0. */
  public float[] sample(Quantity quantity, Lattice lattice) {
    int count = Math.toIntExact(lattice.points());
    IntFunction<Locator.@Nullable Spot> spots = located.of(lattice);
    int axis = Quantity.VELOCITIES.indexOf(quantity);
    if (axis < 0 && quantity != Quantity.PRESSURE && setting.mesh() instanceof Rotated) {
      // Such a mesh need not fill the box. Its materials are the model's own.
      float[] values = new float[count];
      for (int n = 0; n < count && owned.test(0); n++) {
        values[n] = (float) quantity.of(places.model().at(lattice.position(n)));
      }
      return values;
    }
    if (axis < 0 || chart.planet() == null) {
      return sample(count, spots, nodal(quantity));
    }
    float[] values = new float[count];
    for (int d = 0; d < 3; d++) {
      float[] part = sample(count, spots, nodal(Quantity.VELOCITIES.get(d)));
      for (int n = 0; n < count; n++) {
        values[n] += (float) (part[n] * chart.direction(axis, chart.position(lattice, n)).get(d));
      }
    }
    return values;
  }

  /** The peak speed at the top of the solid, under each point of a lattice. */
  public float[] peakSpeeds(Lattice lattice, Domain domain) {
    Region solid = Objects.requireNonNull(regions.get(false));
    float[] squares = Fields.read(solid.medium().peak());
    float[] speeds =
        sample(
            Math.toIntExact(lattice.points()),
            n ->
                chart.planet() == null
                    ? ground(lattice.position(n), domain)
                    : places.inside(chart.position(lattice, n)),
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
  private Locator.@Nullable Spot ground(Vec3 place, Domain domain) {
    DoubleFunction<Locator.@Nullable Spot> at =
        z -> places.inside(new Vec3(place.x(), place.y(), z), false);
    double above = domain.surfaceAt(place.x(), place.y());
    double below = above;
    while (at.apply(below) == null && below < domain.high().z()) {
      above = below;
      below += setting.length();
    }
    while (below - above > 1e-3 * setting.length()) {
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
      int count, IntFunction<Locator.@Nullable Spot> spots, IntFunction<double[]> nodal) {
    Map<Integer, double[]> cache = new HashMap<>();
    float[] values = new float[count];
    for (int n = 0; n < count; n++) {
      Locator.Spot spot = spots.apply(n);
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
                    : Geometry.interpolate(setting.basis(), nodes, spot.reference()));
      }
    }
    return values;
  }

  /** A quantity at the nodes of each element, or one value for all of them. */
  private IntFunction<double[]> nodal(Quantity quantity) {
    int axis = Quantity.VELOCITIES.indexOf(quantity);
    if (axis < 0 && quantity != Quantity.PRESSURE) {

      return element ->
          setting.mesh().filling(element) instanceof Filling.Uniform(Material material)
              ? new double[] {quantity.of(material)}
              : Stream.of(setting.materials(element)).mapToDouble(quantity::of).toArray();
    }
    Map<Boolean, float[]> fields = new HashMap<>();
    regions.forEach((fluid, region) -> {
      Medium medium = region.medium();
      if (fluid || axis >= 0) {
        fields.put(
            fluid, Fields.read(axis < 0 ? medium.rate() : medium.motion().get(fluid ? 0 : axis)));
      }
    });
    double scale = axis < 0 ? -unit * setting.density() * setting.length() / setting.step() : unit;
    return element -> {
      boolean fluid = setting.mesh().filling(element).isFluid();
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
    Geometry geometry = setting.geometry(element);
    Material[] materials = setting.materials(element);
    double[] velocity = new double[potential.length];
    Arrays.setAll(
        velocity,
        node ->
            geometry.gradient(potential, node).get(axis)
                * setting.length()
                * setting.buoyancy(materials[node])
                / setting.contact(materials[node]));
    return velocity;
  }
}
