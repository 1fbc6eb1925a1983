package org.stoneley.earth.internal;

import java.util.List;
import org.stoneley.base.Plane;
import org.stoneley.base.Surface;
import org.stoneley.base.Vec3;

/**
 * Uniform layers from the top down. Interface i is the top of layer i + 1.
 *
 * <p>A point belongs to the last layer whose top it lies on or below, so where interfaces cross,
 * the later layer cuts the earlier ones.
 */
public record LayeredModel(List<Material> layers, List<Surface> interfaces) implements EarthModel {
  public LayeredModel {
    layers = List.copyOf(layers);
    interfaces = List.copyOf(interfaces);
  }

  /** The interfaces of a model in which all are planes. */
  public List<Plane> planes() {
    return interfaces.stream().map(Plane.class::cast).toList();
  }

  @Override
  public Material at(Vec3 position) {
    return layers.get(layerAt(position));
  }

  /** The index of the layer that holds a position. */
  public int layerAt(Vec3 position) {
    int layer = interfaces.size();
    while (layer > 0 && interfaces.get(layer - 1).isBelow(position)) {
      layer--;
    }
    return layer;
  }
}
