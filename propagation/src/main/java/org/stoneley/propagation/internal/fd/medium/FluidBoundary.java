package org.stoneley.propagation.internal.fd.medium;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.base.Plane;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.GridInterfaces;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.propagation.Domain;

/** Where a model turns from fluid to solid and back, along each vertical. */
public record FluidBoundary(EarthModel model, Domain domain) {
  /** The verticals along an axis that show any plane, and a bound on those of a grid. */
  private static final int FEW = 16;

  private static final int MANY = 2000;

  /** The rising depths at which a vertical turns solid and fluid in turn. The first may be -∞. */
  double[] crossings(double x, double y) {
    return switch (model) {
      case LayeredModel layered -> ofLayers(layered, new Vec3(x, y, 0));
      case GriddedModel gridded -> ofGrid(gridded.interfaces(), x, y);
      default -> throw new IllegalArgumentException("The method fd takes layers or a grid");
    };
  }

  /**
   * The grid, less any samples just outside the box in which fluid and solid lie otherwise than
   * along a boundary that is level inside it. Cells at the box's edge would mix the two.
   */
  public static GriddedModel levelled(GriddedModel grid, Domain domain) {
    var boundary = new FluidBoundary(grid, domain);
    if (!grid.interfaces().isMixed() || boundary.slopes()) {
      return grid;
    }
    double[] inside =
        Arrays.stream(boundary.inside(domain.low())).filter(Double::isFinite).toArray();
    int ny = grid.count(1);
    boolean same =
        IntStream.range(0, grid.count(0) * ny)
            .mapToObj(column -> grid.position(column / ny, column % ny, 0))
            .allMatch(at -> Arrays.equals(grid.interfaces().crossings(at.x(), at.y()), inside));
    return same ? grid : grid.heldWithin(domain.low(), domain.high());
  }

  /** The depth of the highest solid in the box under a place, or infinity if there is none. */
  public double topOfSolid(Vec3 place) {
    double[] depths = inside(place);
    return depths.length == 0 ? Double.POSITIVE_INFINITY : Math.max(domain.low().z(), depths[0]);
  }

  /** Whether the boundary is anything but level inside the box. */
  boolean slopes() {
    double[] first = inside(domain.low());
    return verticals().anyMatch(at -> !Arrays.equals(inside(at), first));
  }

  /** The usual thickness of the thinnest fluid or solid that has the other on both sides. */
  double thinnest() {
    double[] thicknesses =
        verticals()
            .map(this::inside)
            .map(depths -> Arrays.stream(depths).filter(Double::isFinite).toArray())
            .filter(depths -> depths.length > 1)
            .mapToDouble(depths ->
                IntStream.range(1, depths.length)
                    .mapToDouble(n -> depths[n] - depths[n - 1])
                    .min()
                    .orElseThrow())
            .sorted()
            .toArray();
    return thicknesses.length == 0 ? Double.POSITIVE_INFINITY : thicknesses[thicknesses.length / 2];
  }

  private Stream<Vec3> verticals() {
    int nx = gaps(0);
    int ny = gaps(1);
    return IntStream.range(0, (nx + 1) * (ny + 1))
        .mapToObj(n -> {
          int row = n / (nx + 1);
          return domain
              .low()
              .plus(new Vec3(domain.size(0) * (n % (nx + 1)) / nx, domain.size(1) * row / ny, 0));
        });
  }

  private int gaps(int axis) {
    return model instanceof GriddedModel gridded ? Math.min(gridded.vs().count(axis), MANY) : FEW;
  }

  private double[] inside(Vec3 at) {
    return clipped(crossings(at.x(), at.y()));
  }

  /** As if the model beyond the box's top and bottom were that at them. */
  private double[] clipped(double[] depths) {
    long above = Arrays.stream(depths).filter(z -> z <= domain.low().z()).count();
    return DoubleStream.concat(
            DoubleStream.of(Double.NEGATIVE_INFINITY).limit(above % 2),
            Arrays.stream(depths).filter(z -> z > domain.low().z() && z <= domain.high().z()))
        .toArray();
  }

  private double[] ofGrid(GridInterfaces interfaces, double x, double y) {
    if (interfaces.seabed().orElse(null) instanceof Plane) {
      return interfaces.crossings(x, y);
    }
    Vec3 near = domain.bounds().nearest(new Vec3(x, y, 0));
    return clipped(
        DoubleStream.concat(
                DoubleStream.of(Double.NEGATIVE_INFINITY)
                    .limit(interfaces.startsSolid(near.x(), near.y()) ? 1 : 0),
                Arrays.stream(interfaces.crossings(near.x(), near.y())))
            .toArray());
  }

  /** From the last layer up, because a later layer cuts the earlier ones. */
  private static double[] ofLayers(LayeredModel model, Vec3 at) {
    Deque<Double> depths = new ArrayDeque<>();
    double top = Double.POSITIVE_INFINITY;
    boolean fluidBelow = model.layers().getLast().isFluid();
    for (int layer = model.layers().size() - 1; layer >= 0; layer--) {
      double own =
          layer == 0 ? Double.NEGATIVE_INFINITY : model.interfaces().get(layer - 1).depthAt(at);
      if (own < top) {
        if (model.layers().get(layer).isFluid() != fluidBelow) {
          depths.addFirst(top);
          fluidBelow = !fluidBelow;
        }
        top = own;
      }
    }
    if (!fluidBelow) {
      depths.addFirst(top);
    }
    return depths.stream().mapToDouble(Double::doubleValue).toArray();
  }
}
