package org.stoneley.propagation.internal.dg.mesh;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.Predicate;
import org.stoneley.base.Bounds;
import org.stoneley.base.Surface;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.Domain;

/** Meshes a box from its model alone. Cells end on every interface, and on the ground. */
public final class DgMesher {
  /** The ground's number among the surfaces. That of an interface is the layer under it. */
  private static final int GROUND = 0;

  /** The largest cubes fit this often into the box, so that whole ones come near their size. */
  private static final int LEAST_CUBES = 5;

  /** A rule that averages quadratics exactly puts this weight on one corner at a time. */
  private static final double NEAR_CORNER = 0.5854101966249685;

  /** A place where cells may be no larger than this. */
  public record Focus(Vec3 place, double size) {}

  /**
   * How large cells are.
   *
   * @param size the longest edge where waves have the slowest speed. It grows with the speed
   * @param matters whether a part of the box needs that. Other cells may be the largest
   */
  public record Sizes(
      double size, double slowest, double largest, List<Focus> foci, Predicate<Bounds> matters) {}

  private final Domain domain;
  private final EarthModel model;
  private final Sizes sizes;

  private DgMesher(Domain domain, EarthModel model, Sizes sizes) {
    this.domain = domain;
    this.model = model;
    this.sizes = sizes;
  }

  public static TetMesh mesh(Domain domain, EarthModel model, Sizes sizes, Slabs slabs) {
    return new DgMesher(domain, model, sizes).mesh(slabs);
  }

  /** The range of speeds at some points, and in the thin layers that may pass between them. */
  public static DoubleSummaryStatistics speeds(EarthModel model, Vec3[] points) {
    DoubleSummaryStatistics speeds = new DoubleSummaryStatistics();
    if (model instanceof LayeredModel layered) {
      IntSummaryStatistics span = new IntSummaryStatistics();
      for (Vec3 point : points) {
        span.accept(layered.layerAt(point));
      }
      for (int layer = span.getMin(); layer <= span.getMax(); layer++) {
        speeds.accept(layered.layers().get(layer).vp());
      }
    } else {
      for (Vec3 point : points) {
        speeds.accept(model.at(point).vp());
      }
    }
    return speeds;
  }

  private TetMesh mesh(Slabs slabs) {
    Bounds box = slabs.box();
    double shortest = Math.min(box.size(0), Math.min(box.size(1), box.size(2)));
    double side = sizes.size;
    while (1.9 * side <= sizes.largest && 2 * side * LEAST_CUBES <= shortest) {
      side *= 2;
    }
    MutableTetMesh draft = GradedLattice.of(box, side, this::wanted);
    slabs.addTo(draft);
    VertexConstraints constraints = new VertexConstraints(draft, slabs);
    for (int point = 0; domain.freeTop() && point < draft.points.size(); point++) {
      if (draft.points.get(point).z() == box.low().z()) {
        constraints.bind(point, GROUND);
      }
    }
    draft.points.replaceAll(this::draped);
    if (model instanceof LayeredModel layered) {
      // From the last, since a later layer cuts those before it.
      for (int layer = layered.interfaces().size(); layer > 0; layer--) {
        Surface top = layered.interfaces().get(layer - 1);
        new InterfaceConformer(draft, constraints, point -> point.z() - top.depthAt(point), layer)
            .cut();
      }
      new MeshSmoother(draft, cell -> material(draft, cell).vp()).smooth(constraints);
    }
    int[] across = domain.freeTop() ? draft.neighbours() : new int[0];
    for (int n = 0; n < across.length; n++) {
      Face face = Face.opposite(draft.cells.get(n / 4), n % 4);
      if (across[n] < 0
          && Arrays.stream(face.points()).allMatch(p -> constraints.isOn(p, GROUND))) {
        draft.free.add(face);
      }
    }
    return new TetMesh(draft, cell -> material(draft, cell));
  }

  /** Scales each column of the box between the ground and the bottom. */
  private Vec3 draped(Vec3 point) {
    double sag = domain.surfaceAt(point.x(), point.y()) - domain.low().z();
    double share = Math.max(0, domain.high().z() - point.z()) / domain.size(2);
    return point.plus(new Vec3(0, 0, sag * share));
  }

  private double wanted(Tetrahedron cell) {
    Vec3 low = draped(cell.a());
    Vec3 high = low;
    for (Vec3 corner : List.of(cell.b(), cell.c(), cell.d())) {
      Vec3 at = draped(corner);
      low = low.min(at);
      high = high.max(at);
    }
    if (!sizes.matters.test(new Bounds(low, high))) {
      return Double.POSITIVE_INFINITY;
    }
    Vec3[] points = inside(cell);
    for (int n = 0; n < points.length; n++) {
      Vec3 at = draped(points[n]);
      points[n] = model instanceof LayeredModel ? at : domain.bounds().nearest(at);
    }
    double speed = speeds(model, points).getMin();
    double wanted = sizes.size * Math.max(1, speed / sizes.slowest);
    Vec3 centre = draped(cell.centre());
    double reach = cell.size();
    for (Focus focus : sizes.foci) {
      if (focus.size < wanted && focus.place.minus(centre).length() < reach) {
        wanted = focus.size;
      }
    }
    return wanted;
  }

  private Material material(MutableTetMesh draft, int cell) {
    if (model instanceof LayeredModel layered) {
      return layered.layers().get(Math.max(0, draft.cells.get(cell)[MutableTetMesh.LABEL]));
    }
    return average(domain, model, draft.shape(cell));
  }

  /** A grid's density and compressibility, averaged over a cell. */
  public static Material average(Domain domain, EarthModel model, Tetrahedron cell) {
    double density = 0;
    double compressibility = 0;
    for (Vec3 point : inside(cell)) {
      Material fluid = model.at(domain.bounds().nearest(point));
      density += fluid.density() / 4;
      compressibility += 0.25 / (fluid.density() * fluid.vp() * fluid.vp());
    }
    return Material.lossless(1 / Math.sqrt(density * compressibility), 0, density);
  }

  private static Vec3[] inside(Tetrahedron cell) {
    Vec3 centre = cell.centre();
    Vec3[] points = {cell.a(), cell.b(), cell.c(), cell.d()};
    for (int n = 0; n < points.length; n++) {
      points[n] = centre.plus(points[n].minus(centre).times((4 * NEAR_CORNER - 1) / 3));
    }
    return points;
  }
}
