package org.stoneley.earth.internal.model;

import java.io.Serializable;
import java.util.List;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.globe.Tessellation;
import org.stoneley.earth.internal.radial.RadialModel;

/**
 * Layers from the centre out, with true discontinuities between them. Slowness is linear across
 * each triangle at a fixed mean radius, and linear along each profile.
 */
public record TessellatedModel(String description, ReferenceEllipsoid ellipsoid, List<Layer> layers)
    implements Serializable {
  public TessellatedModel {
    layers = List.copyOf(layers);
  }

  /** How the description of an inversion's result starts. */
  public static final String INVERTED = "Inverted by Stoneley from ";

  /** Lays a radial model on a figure of its own radius. */
  public static TessellatedModel of(RadialModel radial, ReferenceEllipsoid ellipsoid) {
    return LayerNames.given(
        new TessellatedModel(
            radial.name(), ellipsoid.withRadius(radial.radius()), TableLayers.of(radial)));
  }

  /** The same model sampled on other triangles. */
  public TessellatedModel on(Tessellation tessellation) {
    return new TessellatedModel(
        description,
        ellipsoid,
        layers.stream()
            .map(layer -> Layer.of(layer.name(), tessellation, layer.columns()))
            .toList());
  }

  /** The model in another shape. It keeps its radius. */
  public TessellatedModel withFigure(ReferenceEllipsoid other) {
    return new TessellatedModel(description, other.withRadius(ellipsoid.radius()), layers);
  }

  /**
   * The layer that gives the radius of boundary {@code i}, which is the bottom of layer {@code i}:
   * the finer of the two that meet there.
   */
  int shaperOf(int boundary) {
    if (boundary == 0 || boundary == layers.size()) {
      return Math.max(boundary - 1, 0);
    }
    int below = layers.get(boundary - 1).tessellation().vertexCount();
    return below > layers.get(boundary).tessellation().vertexCount() ? boundary - 1 : boundary;
  }
}
