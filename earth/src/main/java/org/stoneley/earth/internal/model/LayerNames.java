package org.stoneley.earth.internal.model;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;

/** Names layers after their top boundaries, in the only words that Sandia's ray tracer takes. */
final class LayerNames {
  private LayerNames() {}

  /** A layer that has no such name keeps its own. */
  static TessellatedModel given(TessellatedModel model) {
    Zones zones = Zones.of(model);
    List<Layer> named = new ArrayList<>();
    for (Layer layer : model.layers()) {
      String name = name(layer, named.size(), zones, model.ellipsoid());
      boolean taken = named.stream().anyMatch(below -> below.name().equals(name));
      named.add(taken ? layer : new Layer(name, layer.tessellation(), layer.profiles()));
    }
    return new TessellatedModel(model.description(), model.ellipsoid(), named);
  }

  private static String name(Layer layer, int index, Zones zones, ReferenceEllipsoid ellipsoid) {
    if (index >= zones.crust()) {
      return inCrust(index - zones.crust(), zones.layers() - index - 1);
    }
    if (index + 1 == zones.crust()) {
      return "MOHO";
    }
    if (index + 1 == zones.mantle()) {
      return "CMB";
    }
    if (index + 1 == zones.outerCore()) {
      return "ICB";
    }
    double depth = ellipsoid.radius() - layer.profiles().getFirst().top();
    return IntStream.of(210, 410, 660)
        .filter(usual -> ellipsoid.isEarth() && Math.abs(depth - usual) < 50)
        .mapToObj(usual -> "M" + usual)
        .findAny()
        .orElse(layer.name());
  }

  private static String inCrust(int below, int above) {
    if (below > 2) {
      return "SEDIMENTARY_LAYER_" + (above + 1);
    }
    return below == 2 || above == 0 ? "UPPER_CRUST" : below == 0 ? "LOWER_CRUST" : "MIDDLE_CRUST";
  }
}
