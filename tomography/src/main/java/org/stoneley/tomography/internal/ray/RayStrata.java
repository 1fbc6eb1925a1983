package org.stoneley.tomography.internal.ray;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.earth.internal.model.Layer;
import org.stoneley.earth.internal.model.Profile;
import org.stoneley.earth.internal.model.TessellatedModel;
import org.stoneley.earth.internal.model.Wave;
import org.stoneley.earth.internal.model.Zones;

/**
 * A model whose layers are cut at their seams: the level surfaces on which the gradient jumps, such
 * as the edges of a thin ramp. Bending needs a smooth slowness along each leg, and gets it by
 * putting a node on every seam. Within this package a layer is one of these strata.
 *
 * @param parents the layer of the uncut model that each stratum is part of
 * @param capped whether the last stratum has no thickness. It then holds all that is above the
 *     surface, where the top layer's gradient stops
 */
record RayStrata(TessellatedModel model, List<Integer> parents, boolean capped)
    implements Serializable {
  /** A seam changes the gradient of slowness by this part of the slowness for each km... */
  private static final double KINK = 1e-3;

  /** ...and by this part of itself, which the steps of one long ramp do not. */
  private static final double ABRUPT = 0.2;

  /** Nodes of different profiles lie on one seam if they are this close, in km. */
  private static final double LEVEL = 2e-3;

  private static final int COLUMNS = 25;

  static RayStrata of(TessellatedModel model) {
    List<Layer> strata = new ArrayList<>();
    List<Integer> parents = new ArrayList<>();
    boolean capped = false;
    for (int index = 0; index < model.layers().size(); index++) {
      Layer layer = model.layers().get(index);
      List<Profile> columns = Sphere.spread(COLUMNS).stream().map(layer.columns()).toList();
      capped =
          index == model.layers().size() - 1
              && columns.stream().allMatch(c -> isKink(c, c.radii().length - 1));
      double bottom = Double.NEGATIVE_INFINITY;
      for (double seam : seams(columns)) {
        strata.add(part(layer, bottom, seam));
        bottom = seam;
      }
      strata.add(Double.isInfinite(bottom) ? layer : part(layer, bottom, Double.POSITIVE_INFINITY));
      if (capped) {
        strata.add(part(layer, Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY));
      }
      while (parents.size() < strata.size()) {
        parents.add(index);
      }
    }
    return new RayStrata(
        new TessellatedModel(model.description(), model.ellipsoid(), strata), parents, capped);
  }

  /** The lowest stratum of a layer, or the number of strata for the layer past the last. */
  int first(int layer) {
    return layer > parents.getLast() ? parents.size() : parents.indexOf(layer);
  }

  /** The same zones, by stratum. */
  Zones zones(Zones byLayer) {
    return new Zones(
        first(byLayer.outerCore()),
        first(byLayer.mantle()),
        first(byLayer.upperMantle()),
        first(byLayer.crust()),
        first(byLayer.upperCrust()),
        first(byLayer.layers()));
  }

  /** The rising radii at which most columns have a kink. */
  private static double[] seams(List<Profile> columns) {
    double[] kinks =
        columns.stream()
            .flatMapToDouble(c ->
                IntStream.range(1, c.radii().length - 1)
                    .filter(i -> isKink(c, i))
                    .mapToDouble(i -> c.radii()[i]))
            .sorted()
            .toArray();
    DoubleStream.Builder seams = DoubleStream.builder();
    for (int from = 0, to = 0; from < kinks.length; from = to) {
      // Where every column has a kink at one radius, the next is another seam, however close.
      while (to < kinks.length && to - from < COLUMNS && kinks[to] - kinks[from] < LEVEL) {
        to++;
      }
      if (2 * (to - from) > COLUMNS) {
        seams.add(kinks[(from + to) / 2]);
      }
    }
    return seams.build().toArray();
  }

  private static boolean isKink(Profile profile, int node) {
    return Arrays.stream(Wave.values())
        .anyMatch(wave -> {
          double below = slope(profile, wave, node - 1);
          double above = slope(profile, wave, node);
          double change = Math.abs(above - below);
          return change > KINK * profile.slowness(wave)[node]
              && change > ABRUPT * Math.max(Math.abs(below), Math.abs(above));
        });
  }

  /** From a node to the next. Past the last, the slowness stays as it is. */
  private static double slope(Profile profile, Wave wave, int node) {
    float[] radii = profile.radii();
    float[] values = profile.slowness(wave);
    return node + 1 < radii.length && radii[node + 1] > radii[node]
        ? (values[node + 1] - values[node]) / (radii[node + 1] - radii[node])
        : 0;
  }

  /** What lies between two radii. Vertices that shared a profile still do. */
  private static Layer part(Layer layer, double bottom, double top) {
    IdentityHashMap<Profile, Profile> parts = new IdentityHashMap<>();
    return new Layer(
        layer.name(),
        layer.tessellation(),
        layer.profiles().stream()
            .map(profile ->
                parts.computeIfAbsent(
                    profile,
                    own -> Profile.sample(snap(own, bottom), snap(own, top), own.nodes(), own::at)))
            .toList());
  }

  /** A radius within the profile: that of its own node, if rounding has moved it off the seam. */
  private static double snap(Profile profile, double seam) {
    double radius = Math.clamp(seam, profile.bottom(), profile.top());
    double nearest = profile.bottom();
    for (float node : profile.radii()) {
      nearest = Math.abs(node - radius) < Math.abs(nearest - radius) ? node : nearest;
    }
    return Math.abs(nearest - radius) < LEVEL ? nearest : radius;
  }
}
