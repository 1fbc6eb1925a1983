package org.stoneley.earth.internal.model;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.earth.internal.radial.RadialModel;
import org.stoneley.earth.internal.radial.RadialModel.Boundary;

/**
 * Which layers make the cores, the mantle and the crust, by their names or else their mean depths
 * and speeds. Each number is the zone's lowest layer, and a zone that is absent is empty.
 *
 * @param upperMantle from the first discontinuity below 350 km up to the Moho
 */
public record Zones(
    int outerCore, int mantle, int upperMantle, int crust, int upperCrust, int layers)
    implements Serializable {
  /** A fluid is a core if it lies deeper than this part of the radius. */
  private static final double SHALLOWEST_CORE = 0.05;

  public static Zones of(TessellatedModel model) {
    int count = model.layers().size();
    double[] depth = new double[count];
    double[] speed = new double[count];
    boolean[] fluid = new boolean[count];
    Arrays.fill(fluid, true);
    Probe probe = new Probe(model);
    List<Vec3> directions = Sphere.spread(100);
    for (Vec3 direction : directions) {
      for (int layer = 0; layer < count; layer++) {
        double top = probe.at(direction).boundary(layer + 1);
        probe.at(direction.times(probe.radiusOf(top)));
        double p = probe.slowness(layer, Wave.P);
        fluid[layer] &= !(probe.slowness(layer, Wave.S) > 0);
        depth[layer] += (model.ellipsoid().radius() - top) / directions.size();
        speed[layer] += (p > 0 ? 1 / p : 1.8 / probe.slowness(layer, Wave.S)) / directions.size();
      }
    }
    int outerCore = 0;
    while (outerCore < count && !fluid[outerCore]) {
      outerCore++;
    }
    int mantle = outerCore;
    while (mantle < count && fluid[mantle]) {
      mantle++;
    }
    if (mantle == count || depth[mantle - 1] < SHALLOWEST_CORE * model.ellipsoid().radius()) {
      // No fluid lies deep under rock, as in a model of P alone.
      mantle = 0;
      outerCore = 0;
      for (int layer = 0; layer < count && model.ellipsoid().isEarth(); layer++) {
        outerCore = Math.abs(depth[layer] - 5150) < 100 ? layer + 1 : outerCore;
        mantle = Math.abs(depth[layer] - 2890) < 50 ? layer + 1 : mantle;
      }
    }
    mantle = Math.min(above(Boundary.CMB, model, mantle), count - 1);
    outerCore = Math.min(above(Boundary.ICB, model, outerCore), mantle);
    int crust = count;
    while (crust > mantle + 1
        && depth[crust - 1] < RadialModel.THICKEST_CRUST
        && speed[crust - 1] < RadialModel.MANTLE_SPEED) {
      crust--;
    }
    crust = Math.max(above(Boundary.MOHO, model, crust), mantle + 1);
    int upperMantle = crust - 1;
    while (upperMantle > mantle && depth[upperMantle - 1] < 350) {
      upperMantle--;
    }
    return new Zones(
        outerCore, mantle, upperMantle, crust, count - crust > 1 ? crust + 1 : crust, count);
  }

  /** The layer above a boundary, if one is named after it. */
  private static int above(Boundary boundary, TessellatedModel model, int otherwise) {
    int below = model.layers().stream().map(Layer::name).toList().indexOf(boundary.name());
    return below < 0 ? otherwise : below + 1;
  }
}
