package org.stoneley.earth.internal.model;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.stoneley.earth.internal.Numbers;
import org.stoneley.earth.internal.globe.Figure;
import org.stoneley.earth.internal.globe.Tessellation;
import org.stoneley.earth.internal.radial.RadialModel;

/**
 * Layers from the centre out, with true discontinuities between them. Slowness is linear across
 * each triangle at a fixed mean radius, and linear along each profile.
 */
public record TessellatedModel(String description, Figure figure, List<Layer> layers)
    implements Serializable {
  public TessellatedModel {
    layers = List.copyOf(layers);
  }

  /** Lays a radial model on the bare icosahedron. Rays do not cross an ocean, so it is left out. */
  public static TessellatedModel of(RadialModel radial, Figure figure) {
    Tessellation icosahedron = Tessellation.of(_ -> null);
    List<List<RadialModel.Knot>> solid = new ArrayList<>(radial.layers());
    while (solid.size() > 1 && isOcean(solid.getLast())) {
      solid.removeLast();
    }
    List<Layer> layers = new ArrayList<>();
    for (List<RadialModel.Knot> knots : solid) {
      Profile profile =
          Profile.ofSpeeds(
              knots.stream().mapToDouble(RadialModel.Knot::radius).toArray(),
              knots.stream().mapToDouble(RadialModel.Knot::vp).toArray(),
              knots.stream().mapToDouble(RadialModel.Knot::vs).toArray());
      String name = "BELOW_" + Numbers.show(Figure.RADIUS - knots.getLast().radius()) + "_KM";
      layers.add(Layer.of(name, icosahedron, _ -> profile));
    }
    return LayerNames.given(new TessellatedModel(radial.name(), figure, layers));
  }

  private static boolean isOcean(List<RadialModel.Knot> knots) {
    return knots.stream().allMatch(knot -> knot.vs() == 0 && knot.vp() < RadialModel.OCEAN_SPEED);
  }

  /** The same model sampled on other triangles. */
  public TessellatedModel on(Tessellation tessellation) {
    return new TessellatedModel(
        description,
        figure,
        layers.stream()
            .map(layer -> Layer.of(layer.name(), tessellation, layer.columns()))
            .toList());
  }

  public TessellatedModel withFigure(Figure other) {
    return new TessellatedModel(description, other, layers);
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
