package org.stoneley.earth.internal;

import java.util.List;

/**
 * Uniform layers from the top down. Interface i is the top of layer i + 1.
 *
 * <p>A point belongs to the last layer whose top it lies on or below, so where interfaces cross,
 * the later layer cuts the earlier ones.
 */
public record LayeredModel(List<Material> layers, List<Plane> interfaces) implements EarthModel {
  public LayeredModel {
    layers = List.copyOf(layers);
    interfaces = List.copyOf(interfaces);
  }

  @Override
  public Material at(Vec3 position) {
    int layer = interfaces.size();
    while (layer > 0 && interfaces.get(layer - 1).distanceTo(position) < 0) {
      layer--;
    }
    return layers.get(layer);
  }
}
