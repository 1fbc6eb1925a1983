package org.stoneley.earth.internal.model;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.stoneley.base.internal.Numbers;
import org.stoneley.earth.internal.globe.Tessellation;
import org.stoneley.earth.internal.radial.RadialModel;
import org.stoneley.earth.internal.radial.RadialModel.Boundary;
import org.stoneley.earth.internal.radial.RadialModel.Knot;

/**
 * Divides a radial model into layers: at its discontinuities, at the boundaries that it names,
 * between rock and fluid, and at a Moho that is a ramp.
 */
final class TableLayers {
  /** Radii are stored to half a metre, so a ramp that is thinner than this, in km, is a jump. */
  private static final double THINNEST_RAMP = 1.5e-3;

  private TableLayers() {}

  /** The layers on the bare icosahedron. Rays do not cross an ocean, so it is left out. */
  static List<Layer> of(RadialModel radial) {
    Map<Boundary, Double> named = new EnumMap<>(Boundary.class);
    named.putAll(radial.named());
    double moho = named.getOrDefault(Boundary.MOHO, rampedMoho(radial));
    List<List<Knot>> parts = new ArrayList<>();
    for (List<Knot> whole : radial.layers()) {
      parts.add(new ArrayList<>(List.of(whole.getFirst())));
      for (int i = 1; i < whole.size(); i++) {
        Knot below = whole.get(i - 1);
        Knot knot = whole.get(i);
        if (knot.radius() - below.radius() < THINNEST_RAMP) {
          parts.add(
              new ArrayList<>(List.of(knot.towards(knot, parts.getLast().getLast().radius()))));
          continue;
        }
        parts.getLast().add(knot);
        boolean fluidEnds =
            i + 1 < whole.size() && isSolid(below, knot) != isSolid(knot, whole.get(i + 1));
        if (fluidEnds || knot.radius() == moho || named.containsValue(knot.radius())) {
          parts.add(new ArrayList<>(List.of(knot)));
        }
      }
    }
    parts.removeIf(part -> part.size() < 2);
    while (parts.size() > 1 && isOcean(parts.getLast())) {
      parts.removeLast();
    }
    Tessellation icosahedron = Tessellation.of(_ -> null);
    List<Layer> layers = new ArrayList<>();
    for (List<Knot> knots : parts) {
      Profile profile =
          Profile.ofSpeeds(
              knots.stream().mapToDouble(Knot::radius).toArray(),
              knots.stream().mapToDouble(Knot::vp).toArray(),
              knots.stream().mapToDouble(Knot::vs).toArray());
      double top = knots.getLast().radius();
      String name =
          named.entrySet().stream()
              .filter(boundary -> Math.abs(boundary.getValue() - top) < THINNEST_RAMP)
              .map(boundary -> boundary.getKey().name())
              .findFirst()
              .orElse(
                  top == moho
                      ? Boundary.MOHO.name()
                      : "BELOW_" + Numbers.show(radial.radius() - top) + "_KM");
      layers.add(Layer.of(name, icosahedron, _ -> profile));
    }
    return layers;
  }

  /** The foot of the ramp in which the speed comes to stay at the mantle's, or NaN. */
  private static double rampedMoho(RadialModel radial) {
    Knot foot = radial.knots().getFirst();
    for (Knot knot : radial.knots()) {
      if (knot.radius() > radial.radius() - RadialModel.THICKEST_CRUST
          && knot.vp() < RadialModel.MANTLE_SPEED) {
        boolean ramp =
            foot.radius() < knot.radius()
                && foot.vp() >= RadialModel.MANTLE_SPEED
                && foot.radius() > radial.radius() - RadialModel.THICKEST_CRUST;
        return ramp ? foot.radius() : Double.NaN;
      }
      foot = knot;
    }
    return Double.NaN;
  }

  private static boolean isSolid(Knot below, Knot above) {
    return below.vs() > 0 && above.vs() > 0;
  }

  private static boolean isOcean(List<Knot> knots) {
    return knots.stream().allMatch(knot -> knot.vs() == 0 && knot.vp() < RadialModel.OCEAN_SPEED);
  }
}
