package org.stoneley.tomography.internal.ray;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.earth.internal.model.Layer;
import org.stoneley.earth.internal.model.Probe;
import org.stoneley.earth.internal.model.Profile;
import org.stoneley.earth.internal.model.TessellatedModel;
import org.stoneley.earth.internal.model.Wave;
import org.stoneley.earth.internal.model.Zones;

/** The radial (1D) average of a 3D model, in which the starting rays for bending are found. */
public final class Reference implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int DIRECTIONS = 100;
  private static final double THICKEST_SHELL = 60;

  /** The part by which a shell's power law may miss the slowness of a node inside it. */
  private static final double SHELL_ERROR = 2e-5;

  /** A layer that is absent nearly everywhere still needs a thickness. */
  private static final double THINNEST_LAYER = 1e-3;

  /** The top layer goes on this far above the surface, in km, for stations and events there. */
  private static final double HEADROOM = 100;

  /** A ray that turns in a thinner ramp than this is all but reflected. */
  private static final double THIN_RAMP = 1;

  final RayStrata strata;

  /** Rising ray parameters in s/rad: those that graze a shell. */
  final double[] samples;

  private final Zones zones;
  private final Zones strataZones;
  private final boolean radial;
  private final boolean level;
  private final double[] floors;
  private final List<Map<Wave, PowerLawShells>> shells = new ArrayList<>();

  private final AtomicReferenceArray<FlatLayers> flattened =
      new AtomicReferenceArray<>(Wave.values().length);

  Reference(TessellatedModel uncut) {
    zones = Zones.of(uncut);
    strata = RayStrata.of(uncut);
    strataZones = strata.zones(zones);
    TessellatedModel model = strata.model();
    radial =
        model.layers().stream()
            .allMatch(l -> l.profiles().stream().distinct().limit(2).count() == 1);
    Probe probe = new Probe(model);
    List<Vec3> directions = Sphere.spread(radial ? 1 : DIRECTIONS);
    floors = new double[model.layers().size() + 1];
    double relief = 0;
    for (int i = 0; i < floors.length; i++) {
      int boundary = i;
      DoubleSummaryStatistics radii =
          directions.stream().mapToDouble(u -> probe.at(u).boundary(boundary)).summaryStatistics();
      floors[i] =
          i == 0
              ? radii.getAverage()
              : Math.max(radii.getAverage(), floors[i - 1] + THINNEST_LAYER);
      relief = Math.max(relief, radii.getMax() - radii.getMin());
    }
    level = relief < 0.1;
    for (int layer = 0; layer < model.layers().size(); layer++) {
      shells.add(average(model.layers().get(layer), layer, directions));
    }
    List<PowerLawShells> all = shells.stream().flatMap(waves -> waves.values().stream()).toList();
    samples = all.stream().flatMapToDouble(PowerLawShells::etas).sorted().distinct().toArray();
    all.forEach(each -> each.reserve(samples.length));
  }

  /** The top of the model as {@link LocalRays} read it. It is made when it is first asked for. */
  FlatLayers flattened(Wave wave) {
    int slot = wave == Wave.P ? 0 : 1;
    FlatLayers known = flattened.get(slot);
    if (known == null) {
      known = new FlatLayers(this, strata.model().ellipsoid().radius(), wave);
      flattened.set(slot, known);
    }
    return known;
  }

  /** The zones, by the model's own layers. */
  public Zones zones() {
    return zones;
  }

  /** The mean radius of the bottom of one of the model's own layers, or of the surface. */
  public double boundary(int boundary) {
    return boundary == zones.layers() ? surface().radius() : floors[strata.first(boundary)];
  }

  /** The mean radii of every discontinuity and seam, rising. */
  public DoubleStream floors() {
    return Arrays.stream(floors);
  }

  Zones strataZones() {
    return strataZones;
  }

  /** Whether the model is the same under every point. */
  public boolean isRadial() {
    return radial;
  }

  /** Whether its boundaries are level, so that no layer pinches out. */
  public boolean isLevel() {
    return level;
  }

  /** By how much a branch may trail in the reference and still be first in the model. */
  double margin(double time) {
    if (!radial) {
      return Math.min(4 + 0.06 * time, 8);
    }
    return strata.model().ellipsoid().flattened()
        ? Math.min(0.003 * time, 0.3)
        : 5 * SHELL_ERROR * time;
  }

  /** The mean radius of the bottom of a stratum, or of the top of the last. */
  double floor(int layer) {
    return floors[layer];
  }

  Route.End surface() {
    int layer = floors.length - (strata.capped() ? 3 : 2);
    return new Route.End(layer, floors[layer + 1]);
  }

  /** The end of a ray at a mean radius. */
  Route.End end(double radius) {
    int layer = floors.length - 2;
    while (layer > 0 && radius <= floors[layer]) {
      layer--;
    }
    return new Route.End(layer, radius);
  }

  /** The least η in a stratum. No wave passes one that does not carry it. */
  double leastEta(int layer, Wave wave) {
    PowerLawShells own = shells(layer, wave);
    return own == null ? 0 : own.leastEta();
  }

  /** Whether a ray that has passed an η may turn in a stratum. */
  boolean mayTurn(int layer, Wave wave, double passed) {
    return leastEta(layer, wave) <= passed * (radial ? 1 : Starts.NEARLY_AS_FAST);
  }

  /** Whether the rays that graze the bottom of a leg's stratum have a shadow behind them. */
  boolean isOverSlower(Leg leg) {
    int layer = leg.layer();
    PowerLawShells below = layer > strataZones.mantle() ? shells(layer - 1, leg.wave()) : null;
    return below != null
        && below.level(floors[layer]).eta() > (1 + 1e-6) * leg.shells().level(floors[layer]).eta();
  }

  /**
   * Whether a stratum is so thin, over a seam, that the rays of the one below stand for its own.
   */
  boolean isThinRamp(int layer) {
    return layer > 0
        && layer <= surface().layer()
        && floors[layer + 1] - floors[layer] < THIN_RAMP
        && strata.parents().get(layer).equals(strata.parents().get(layer - 1));
  }

  boolean isUnderMoho(int layer) {
    return layer == strataZones.crust() - 1;
  }

  /** Null if the wave does not travel in the layer. */
  @Nullable PowerLawShells shells(int layer, Wave wave) {
    return shells.get(layer).get(wave);
  }

  private Map<Wave, PowerLawShells> average(Layer layer, int index, List<Vec3> directions) {
    List<Profile> columns = directions.stream().map(layer.columns()).toList();
    double thickness = floors[index + 1] - floors[index];
    DoubleStream above =
        index == floors.length - 2
            ? DoubleStream.of(1 + HEADROOM / thickness)
            : DoubleStream.empty();
    double[] heights = DoubleStream.concat(above, heights(columns.getFirst(), thickness)).toArray();
    double[] radii =
        Arrays.stream(heights)
            .map(h -> h == 1 ? floors[index + 1] : floors[index] + h * thickness)
            .toArray();
    Map<Wave, PowerLawShells> waves = new EnumMap<>(Wave.class);
    for (Wave wave : Wave.values()) {
      if (layer.carries(wave)) {
        DoubleUnaryOperator slowness =
            h ->
                columns.stream()
                    .mapToDouble(c -> c.at(wave, c.bottom() + h * ((double) c.top() - c.bottom())))
                    .average()
                    .orElseThrow();
        waves.put(wave, fitted(radii, Arrays.stream(heights).map(slowness).toArray()));
      }
    }
    return waves;
  }

  /**
   * Falling parts of the layer's thickness: a profile's nodes, and more where they are far apart.
   */
  private static DoubleStream heights(Profile profile, double thickness) {
    DoubleStream.Builder heights = DoubleStream.builder().add(1);
    double span = Math.max((double) profile.top() - profile.bottom(), Double.MIN_NORMAL);
    double last = 1;
    for (int i = profile.radii().length - 2; i >= 0; i--) {
      double height = (profile.radii()[i] - (double) profile.bottom()) / span;
      if (i == 0 || (height < last && height > 0)) {
        int steps = 1 + (int) ((last - height) * thickness / THICKEST_SHELL);
        for (int step = steps - 1; step >= 0; step--) {
          heights.add(height + (last - height) * step / steps);
        }
        last = height;
      }
    }
    return heights.build();
  }

  /** As few shells as follow the slowness at the falling radii. */
  private static PowerLawShells fitted(double[] radii, double[] slowness) {
    IntStream.Builder kept = IntStream.builder().add(0);
    for (int top = 0, bottom = 1; bottom < radii.length; bottom++) {
      if (bottom == radii.length - 1 || !fits(radii, slowness, top, bottom + 1)) {
        kept.add(bottom);
        top = bottom;
      }
    }
    int[] nodes = kept.build().toArray();
    return new PowerLawShells(
        Arrays.stream(nodes).mapToDouble(i -> radii[i]).toArray(),
        Arrays.stream(nodes).mapToDouble(i -> slowness[i]).toArray());
  }

  private static boolean fits(double[] radii, double[] slowness, int top, int bottom) {
    double power =
        Math.log(slowness[bottom] / slowness[top]) / Math.log(radii[bottom] / radii[top]);
    return radii[top] - radii[bottom] <= THICKEST_SHELL
        && radii[bottom] > 0
        && IntStream.range(top + 1, bottom)
            .allMatch(i ->
                Math.abs(slowness[top] * Math.pow(radii[i] / radii[top], power) / slowness[i] - 1)
                    < SHELL_ERROR);
  }
}
