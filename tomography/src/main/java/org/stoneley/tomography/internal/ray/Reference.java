package org.stoneley.tomography.internal.ray;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.earth.internal.model.Layer;
import org.stoneley.earth.internal.model.Probe;
import org.stoneley.earth.internal.model.Profile;
import org.stoneley.earth.internal.model.TessellatedModel;
import org.stoneley.earth.internal.model.Wave;
import org.stoneley.earth.internal.model.Zones;

/** The radial average of a model, in which starting rays are found. */
public final class Reference implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int DIRECTIONS = 100;
  private static final double THICKEST_SHELL = 60;

  /** A layer that is absent nearly everywhere still needs a thickness. */
  private static final double THINNEST_LAYER = 1e-3;

  private final Zones zones;
  private final boolean radial;
  private final double[] boundaries;
  private final List<Map<Wave, Shells>> shells = new ArrayList<>();

  /** Rising ray parameters in s/rad: those that graze a shell. */
  final double[] samples;

  Reference(TessellatedModel model) {
    zones = Zones.of(model);
    radial =
        model.layers().stream()
            .allMatch(l -> l.profiles().stream().distinct().limit(2).count() == 1);
    Probe probe = new Probe(model);
    List<Vec3> directions = Sphere.spread(radial ? 1 : DIRECTIONS);
    boundaries = new double[model.layers().size() + 1];
    for (int i = 0; i < boundaries.length; i++) {
      int boundary = i;
      double mean =
          directions.stream()
              .mapToDouble(u -> probe.at(u).boundary(boundary))
              .average()
              .orElseThrow();
      boundaries[i] = i == 0 ? mean : Math.max(mean, boundaries[i - 1] + THINNEST_LAYER);
    }
    for (int layer = 0; layer < model.layers().size(); layer++) {
      shells.add(average(model.layers().get(layer), layer, directions));
    }
    List<Shells> all = shells.stream().flatMap(waves -> waves.values().stream()).toList();
    samples = all.stream().flatMapToDouble(Shells::etas).sorted().distinct().toArray();
    all.forEach(each -> each.tabulate(samples));
  }

  public Zones zones() {
    return zones;
  }

  /** Whether the model is the same under every point. */
  boolean isRadial() {
    return radial;
  }

  /** The mean radius of the bottom of a layer, or of the surface. */
  public double boundary(int boundary) {
    return boundaries[boundary];
  }

  /** The layer that holds a mean radius, or the top one. */
  int layerAt(double radius) {
    int layer = zones.layers() - 1;
    while (layer > 0 && radius <= boundaries[layer]) {
      layer--;
    }
    return layer;
  }

  /** Null if the wave does not travel in the layer. */
  @Nullable Shells shells(int layer, Wave wave) {
    return shells.get(layer).get(wave);
  }

  private Map<Wave, Shells> average(Layer layer, int index, List<Vec3> directions) {
    List<Profile> columns = directions.stream().map(layer.columns()).toList();
    double thickness = boundaries[index + 1] - boundaries[index];
    double[] heights = heights(columns.getFirst(), thickness);
    double[] radii = Arrays.stream(heights).map(h -> boundaries[index] + h * thickness).toArray();
    Map<Wave, Shells> waves = new EnumMap<>(Wave.class);
    for (Wave wave : Wave.values()) {
      if (layer.carries(wave)) {
        DoubleUnaryOperator slowness =
            h ->
                columns.stream()
                    .mapToDouble(c -> c.at(wave, c.bottom() + h * (c.top() - c.bottom())))
                    .average()
                    .orElseThrow();
        waves.put(wave, new Shells(radii, Arrays.stream(heights).map(slowness).toArray()));
      }
    }
    return waves;
  }

  /** Falling parts of the layer's thickness. They follow a profile's nodes, to keep its kinks. */
  private static double[] heights(Profile profile, double thickness) {
    DoubleStream.Builder heights = DoubleStream.builder().add(1);
    double span = Math.max(profile.top() - profile.bottom(), THINNEST_LAYER);
    double closest = Math.min(0.05, 4 / thickness);
    double last = 1;
    for (int i = profile.radii().length - 2; i >= 0; i--) {
      double height = (profile.radii()[i] - profile.bottom()) / span;
      if (i == 0 || (last - height > closest && height > closest)) {
        int steps = 1 + (int) ((last - height) * thickness / THICKEST_SHELL);
        for (int step = steps - 1; step >= 0; step--) {
          heights.add(height + (last - height) * step / steps);
        }
        last = height;
      }
    }
    return heights.build().toArray();
  }
}
