package org.stoneley.earth.internal.model;

import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.globe.Tessellation;
import org.stoneley.earth.internal.globe.Weights;

/**
 * Interpolates a {@link TessellatedModel} at a point that moves, as along a ray: slowness,
 * boundaries and their gradients. Boundary {@code i} is the bottom of layer {@code i}, and the last
 * is the surface. It allocates nothing as it goes, and serves one thread.
 */
public final class Probe {
  /** A boundary belongs to the layer below, and this much above it is rounding. */
  private static final double ON_BOUNDARY = 1e-3;

  /** A layer thinner than this is absent. */
  private static final double THIN = 0.01;

  /** Receives the share of a node in the value at a point. */
  @FunctionalInterface
  public interface Shares {
    void accept(int layer, int vertex, int node, double share);
  }

  private final ReferenceEllipsoid ellipsoid;
  private final Profile[][] profiles;
  private final Weights[] weights;
  private final long[] weighedAt;
  private final int[] slots;
  private final int[] shapers;
  private final int[] nodes;
  private final double[] values = new double[3];
  private long moves;
  private double x;
  private double y;
  private double z;
  private double radius;
  private double sine;
  private double meanRadius;

  public Probe(TessellatedModel model) {
    ellipsoid = model.ellipsoid();
    List<Layer> layers = model.layers();
    profiles =
        layers.stream().map(l -> l.profiles().toArray(Profile[]::new)).toArray(Profile[][]::new);
    List<Tessellation> distinct = layers.stream().map(Layer::tessellation).distinct().toList();
    weights = distinct.stream().map(Weights::new).toArray(Weights[]::new);
    weighedAt = new long[weights.length];
    slots = layers.stream().mapToInt(layer -> distinct.indexOf(layer.tessellation())).toArray();
    shapers = IntStream.rangeClosed(0, layers.size()).map(model::shaperOf).toArray();
    nodes = new int[layers.size()];
  }

  public ReferenceEllipsoid ellipsoid() {
    return ellipsoid;
  }

  /** Makes what follows independent of earlier points. */
  public void forget() {
    for (Weights each : weights) {
      each.forget();
    }
  }

  public Probe at(Vec3 point) {
    moveTo(point.x(), point.y(), point.z());
    return this;
  }

  public void moveTo(double toX, double toY, double toZ) {
    x = toX;
    y = toY;
    // The centre has no direction.
    z = toX == 0 && toY == 0 && toZ == 0 ? 1e-9 : toZ;
    radius = Math.sqrt(x * x + y * y + z * z);
    sine = z / radius;
    meanRadius = ellipsoid.meanRadius(radius, sine);
    moves++;
  }

  public double radius() {
    return radius;
  }

  public double meanRadius() {
    return meanRadius;
  }

  /** The true radius, under or over the point, of a mean radius. */
  public double radiusOf(double mean) {
    return ellipsoid.radius(mean, sine);
  }

  /** The layer that holds the point. Above the surface it is the highest that is present. */
  public int layer() {
    int layer = profiles.length - 1;
    while (layer > 0
        && (meanRadius <= boundary(layer) + ON_BOUNDARY
            || boundary(layer + 1) - boundary(layer) < THIN)) {
      layer--;
    }
    return layer;
  }

  /** The width of a layer's triangle here, in km. */
  public double cellSize(int layer) {
    return weights(layer).size() * radius;
  }

  /** The mean radius of a boundary. */
  public double boundary(int boundary) {
    return weighBoundary(boundary).blend(values[0], values[1], values[2]);
  }

  /** Sets the gradient of the point's height over a boundary: its upward normal, unscaled. */
  public void normal(int boundary, double[] gradient) {
    weighBoundary(boundary).gradient(-values[0], -values[1], -values[2], gradient);
    addRadial(1, gradient);
  }

  /** The slowness of a layer, which continues unchanged past its boundaries. */
  public double slowness(int layer, Wave wave) {
    Weights here = weights(layer);
    sample(here, layer, wave);
    return here.blend(values[0], values[1], values[2]);
  }

  /** Also sets the gradient. */
  public double slowness(int layer, Wave wave, double[] gradient) {
    Weights here = weights(layer);
    double radial = sample(here, layer, wave);
    here.gradient(values[0], values[1], values[2], gradient);
    addRadial(radial, gradient);
    return here.blend(values[0], values[1], values[2]);
  }

  /** Lists the nodes whose values make up the slowness here. */
  public void shares(int layer, Shares shares) {
    Weights here = weights(layer);
    for (int corner = 0; corner < 3; corner++) {
      Profile profile = profiles[layer][here.vertex(corner)];
      int i = profile.below(meanRadius, nodes[layer]);
      double upper = profile.fraction(i, meanRadius);
      shares.accept(layer, here.vertex(corner), i, here.weight(corner) * (1 - upper));
      shares.accept(layer, here.vertex(corner), i + 1, here.weight(corner) * upper);
    }
  }

  /** Sets the corners' values, and returns the slope with mean radius. */
  private double sample(Weights here, int layer, Wave wave) {
    Profile[] columns = profiles[layer];
    double radial = 0;
    int i = nodes[layer];
    for (int corner = 0; corner < 3; corner++) {
      Profile profile = columns[here.vertex(corner)];
      i = profile.below(meanRadius, i);
      float[] radii = profile.radii();
      float[] slowness = profile.slowness(wave);
      double span = radii[i + 1] - radii[i];
      double up = meanRadius - radii[i];
      double slope = span > 0 ? (slowness[i + 1] - slowness[i]) / span : 0;
      values[corner] = slowness[i] + slope * (up < 0 ? 0 : up > span ? span : up);
      if (up > -ON_BOUNDARY && up < span + ON_BOUNDARY) {
        radial += here.weight(corner) * slope;
      }
    }
    nodes[layer] = i;
    return radial;
  }

  private Weights weighBoundary(int boundary) {
    int layer = shapers[boundary];
    Weights here = weights(layer);
    for (int corner = 0; corner < 3; corner++) {
      Profile profile = profiles[layer][here.vertex(corner)];
      values[corner] = layer == boundary ? profile.bottom() : profile.top();
    }
    return here;
  }

  /** Adds a multiple of the gradient of the mean radius. */
  private void addRadial(double factor, double[] gradient) {
    double flattening = ReferenceEllipsoid.flattening(radius);
    double polar = -factor * flattening * ellipsoid.bulgeSlope(sine);
    double stretch =
        1
            - ellipsoid.bulge(sine)
                * (flattening + radius * ReferenceEllipsoid.flatteningSlope(radius));
    double outward = (factor * stretch - polar * sine) / radius;
    gradient[0] += outward * x;
    gradient[1] += outward * y;
    gradient[2] += outward * z + polar;
  }

  private Weights weights(int layer) {
    int slot = slots[layer];
    if (weighedAt[slot] != moves) {
      weighedAt[slot] = moves;
      weights[slot].moveTo(x, y, z);
    }
    return weights[slot];
  }
}
