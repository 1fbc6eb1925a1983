package org.stoneley.propagation.internal.fd.medium;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.base.Plane;
import org.stoneley.base.Surface;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.Domain;

/** Which layers of a model a box holds, and which of them meet. */
public final class LayerContacts {
  private LayerContacts() {}

  /** The model without the layers that miss the box, which would only cost time. */
  public static LayeredModel within(LayeredModel model, Domain domain) {
    List<Material> layers = new ArrayList<>(List.of(model.layers().getFirst()));
    List<Plane> interfaces = new ArrayList<>();
    for (int i = 0; i < model.planes().size(); i++) {
      Plane plane = model.planes().get(i);
      DoubleSummaryStatistics reach = distances(plane, domain);
      if (reach.getMax() < 0) {
        continue;
      }
      while (!interfaces.isEmpty() && hides(plane, interfaces.getLast(), domain)) {
        interfaces.removeLast();
        layers.removeLast();
      }
      if (reach.getMin() > 0 || (reach.getMin() == 0 && domain.freeTop())) {
        layers.clear();
        interfaces.clear();
      } else {
        interfaces.add(plane);
      }
      layers.add(model.layers().get(i + 1));
    }
    return new LayeredModel(layers, List.copyOf(interfaces));
  }

  /** The range of distances below a plane over the corners of the box. */
  private static DoubleSummaryStatistics distances(Plane plane, Domain domain) {
    return corners(domain).stream().mapToDouble(plane::distanceTo).summaryStatistics();
  }

  private static List<Vec3> corners(Domain domain) {
    return IntStream.range(0, 8)
        .mapToObj(c ->
            new Vec3(
                (c % 2 == 0 ? domain.low() : domain.high()).x(),
                (c / 2 % 2 == 0 ? domain.low() : domain.high()).y(),
                (c / 4 == 0 ? domain.low() : domain.high()).z()))
        .toList();
  }

  private static boolean hides(Plane later, Plane earlier, Domain domain) {
    return corners(domain).stream().allMatch(c -> later.distanceTo(c) >= earlier.distanceTo(c));
  }

  /** The fluid layers alone, or the solid ones, run on halfway through what lies between them. */
  public static LayeredModel side(LayeredModel model, boolean fluid) {
    List<Material> layers = new ArrayList<>();
    List<Surface> interfaces = new ArrayList<>();
    int last = -1;
    for (int layer = 0; layer < model.layers().size(); layer++) {
      if (model.layers().get(layer).isFluid() == fluid) {
        if (last >= 0) {
          interfaces.add(halfway(model.planes().get(last), model.planes().get(layer - 1)));
        }
        layers.add(model.layers().get(layer));
        last = layer;
      }
    }
    return new LayeredModel(layers, interfaces);
  }

  private static Plane halfway(Plane upper, Plane lower) {
    Vec3 point = upper.point();
    Vec3 sum = upper.normal().plus(lower.normal());
    return upper.equals(lower)
        ? upper
        : new Plane(point.minus(new Vec3(0, 0, lower.distanceTo(point) / sum.z())), sum.unit());
  }

  /**
   * The largest jump across an interface. Unless all are level, any earlier layer may touch it. A
   * fluid meets a solid only at a level one.
   */
  static Contrast contrastAt(LayeredModel model, int i) {
    boolean level = model.planes().subList(0, i + 1).stream().allMatch(Plane::isHorizontal);
    return model.layers().subList(level ? i : 0, i + 1).stream()
        .map(above -> Contrast.between(above, model.layers().get(i + 1)))
        .filter(jump -> model.planes().get(i).isHorizontal() || !jump.isFluidOnSolid())
        .reduce(Contrast.NONE, Contrast::max);
  }
}
