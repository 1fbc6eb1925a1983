package org.stoneley.earth.internal.model;

import java.io.Serializable;
import java.util.List;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.earth.internal.globe.Figure;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.earth.internal.radial.RadialModel;

/**
 * Which layers make the cores, the mantle and the crust, judged by their mean depths and speeds.
 * Each number is the zone's lowest layer, and a zone that is absent is empty.
 *
 * @param upperMantle from the first discontinuity below 350 km up to the Moho
 */
public record Zones(
    int outerCore, int mantle, int upperMantle, int crust, int upperCrust, int layers)
    implements Serializable {

  public static Zones of(TessellatedModel model) {
    int count = model.layers().size();
    double[] depth = new double[count];
    double[] speed = new double[count];
    Probe probe = new Probe(model);
    List<Vec3> directions = Sphere.spread(100);
    for (Vec3 direction : directions) {
      for (int layer = 0; layer < count; layer++) {
        double top = probe.at(direction).boundary(layer + 1);
        probe.at(direction.times(probe.radiusOf(top)));
        double p = probe.slowness(layer, Wave.P);
        depth[layer] += (Figure.RADIUS - top) / directions.size();
        speed[layer] += (p > 0 ? 1 / p : 1.8 / probe.slowness(layer, Wave.S)) / directions.size();
      }
    }
    int mantle = 0;
    int outerCore = 0;
    for (int layer = 0; layer < count; layer++) {
      outerCore = Math.abs(depth[layer] - 5150) < 100 ? layer + 1 : outerCore;
      mantle = Math.abs(depth[layer] - 2890) < 50 ? layer + 1 : mantle;
    }
    outerCore = Math.min(outerCore, mantle);
    int crust = count;
    while (crust > mantle + 1
        && depth[crust - 1] < RadialModel.THICKEST_CRUST
        && speed[crust - 1] < RadialModel.MANTLE_SPEED) {
      crust--;
    }
    int upperMantle = crust - 1;
    while (upperMantle > mantle && depth[upperMantle - 1] < 350) {
      upperMantle--;
    }
    return new Zones(
        outerCore, mantle, upperMantle, crust, count - crust > 1 ? crust + 1 : crust, count);
  }
}
