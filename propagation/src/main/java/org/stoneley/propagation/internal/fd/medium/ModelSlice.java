package org.stoneley.propagation.internal.fd.medium;

import static org.stoneley.propagation.internal.averaging.FilterWeights.inverse;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.Samples;
import org.stoneley.propagation.internal.averaging.Mean;
import org.stoneley.propagation.internal.fd.grid.Stagger;
import org.stoneley.propagation.internal.fd.medium.AxisFilter.Weights;

/**
 * A gridded model at one depth, averaged along x and y. Each plane is made when first asked for.
 */
final class ModelSlice {
  /** What stands in for a mean in a key: the logarithm of the moduli, whose slope shows a jump. */
  private static final String STIFFNESS = "stiffness";

  private record Key(
      Object quantity, boolean xFace, Weights alongX, boolean yFace, Weights alongY) {}

  private final GriddedModel model;
  private final AxisFilter x;
  private final AxisFilter y;
  private final double depth;
  private final boolean rough;

  /** Arrays by x node and then y node, or by y node and then x point once filtered along x. */
  private final Map<Object, float[][]> lines = new HashMap<>();

  private final Map<Key, float[]> planes = new HashMap<>();

  /**
   * The depth is in samples.
   *
   * @param rough whether to average every mean, and not to derive some from the averages of others
   */
  ModelSlice(GriddedModel model, AxisFilter x, AxisFilter y, double depth, boolean rough) {
    this.rough = rough;
    this.model = model;
    this.x = x;
    this.y = y;
    this.depth = depth;
  }

  /** A mean at the lateral places of a stagger, x fastest. */
  float[] plane(Mean mean, Stagger stagger) {
    var key = new Key(mean, stagger.onFace(0), Weights.SHARP, stagger.onFace(1), Weights.SHARP);
    return cached(
        planes,
        key,
        () ->
            rough
                ? filtered(key, () -> atNodes(mean))
                : switch (mean) {
                  case DENSITY,
                      P_COMPLIANCE,
                      S_COMPLIANCE,
                      P_LOSS,
                      S_LOSS,
                      VTI_RIGIDITY,
                      VTI_COUPLING,
                      VTI_PLATE,
                      LEVEL_P,
                      OBLIQUE_P,
                      LEVEL_S ->
                      filtered(key, () -> atNodes(mean));
                  case BUOYANCY -> inverse(plane(Mean.DENSITY, stagger));
                  case RIGIDITY -> inverse(plane(Mean.S_COMPLIANCE, stagger));
                  case RATIO, PLATE ->
                      fromModuli(
                          mean, plane(Mean.P_COMPLIANCE, stagger), plane(Mean.RIGIDITY, stagger));
                });
  }

  /** The smoothed logarithm of the moduli: its slope along x or y, or for z its value. */
  float[] stiffness(int axis, Stagger stagger) {
    var key =
        new Key(
            STIFFNESS,
            stagger.onFace(0),
            axis == 0 ? Weights.SLOPE : Weights.SMOOTH,
            stagger.onFace(1),
            axis == 1 ? Weights.SLOPE : Weights.SMOOTH);
    return cached(
        planes, key, () -> filtered(key, () -> cached(lines, STIFFNESS, this::logModuli)));
  }

  private float[][] logModuli() {
    float[][] compliance = atNodes(Mean.P_COMPLIANCE);
    float[][] rigidity = atNodes(Mean.RIGIDITY);
    float[][] out = new float[rigidity.length][rigidity[0].length];
    for (int i = 0; i < out.length; i++) {
      for (int j = 0; j < out[i].length; j++) {
        // A float's bits rise as its logarithm does, which is near enough for a direction.
        int bits =
            Float.floatToRawIntBits(
                Math.max(rigidity[i][j], 1) * 1e-9f / compliance[i][j] * 1e-10f);
        out[i][j] = (bits - Float.floatToRawIntBits(1)) * 0x1p-23f;
      }
    }
    return out;
  }

  /** Unlike computeIfAbsent, this lets one entry be made from others. */
  private static <K, V> V cached(Map<K, V> cache, K key, Supplier<V> maker) {
    V value = cache.get(key);
    if (value == null) {
      value = maker.get();
      cache.put(key, value);
    }
    return value;
  }

  private static float[] fromModuli(Mean mean, float[] compliance, float[] rigidity) {
    float[] out = new float[rigidity.length];
    for (int n = 0; n < out.length; n++) {
      out[n] = Math.max(0, (float) mean.of(1, 1.0 / compliance[n], rigidity[n], 0, 0));
    }
    return out;
  }

  private float[] filtered(Key key, Supplier<float[][]> atNodes) {
    float[][] alongX =
        cached(
            lines,
            new Key(key.quantity, key.xFace, key.alongX, false, Weights.SHARP),
            () -> x.to(key.xFace, key.alongX).alongX(atNodes.get()));
    return y.to(key.yFace, key.alongY).alongY(alongX);
  }

  private float[][] atNodes(Mean mean) {
    return cached(
        lines,
        mean,
        () ->
            switch (mean) {
              case DENSITY -> interpolate(model.density());
              case P_COMPLIANCE -> compliance(model.vp());
              case S_COMPLIANCE -> compliance(model.vs());
              case P_LOSS -> pLoss();
              case S_LOSS -> loss(Mean.S_COMPLIANCE, model.qs());
              case VTI_RIGIDITY, VTI_COUPLING, VTI_PLATE, LEVEL_P, OBLIQUE_P, LEVEL_S ->
                  ofAnisotropy(mean);
              case BUOYANCY -> byLine(i -> inverse(atNodes(Mean.DENSITY)[i]));
              case RIGIDITY -> byLine(i -> inverse(atNodes(Mean.S_COMPLIANCE)[i]));
              case RATIO, PLATE ->
                  byLine(i ->
                      fromModuli(mean, atNodes(Mean.P_COMPLIANCE)[i], atNodes(Mean.RIGIDITY)[i]));
            });
  }

  private float[][] byLine(IntFunction<float[]> line) {
    return IntStream.range(0, x.nodes().length).mapToObj(line).toArray(float[][]::new);
  }

  private float[][] compliance(Samples speed) {
    float[][] density = atNodes(Mean.DENSITY);
    float[][] out = interpolate(speed);
    for (int i = 0; i < out.length; i++) {
      for (int j = 0; j < out[i].length; j++) {
        out[i][j] = 1 / (density[i][j] * out[i][j] * out[i][j]);
      }
    }
    return out;
  }

  /** At least what shear alone takes from a P wave, as in a {@code Material}. */
  private float[][] pLoss() {
    float[][] out = loss(Mean.P_COMPLIANCE, model.qp());
    float[][] p = atNodes(Mean.P_COMPLIANCE);
    float[][] s = atNodes(Mean.S_COMPLIANCE);
    float[][] shear = atNodes(Mean.S_LOSS);
    for (int i = 0; i < out.length; i++) {
      for (int j = 0; j < out[i].length; j++) {
        float ratio = p[i][j] / s[i][j];
        float voigt = model.anisotropy() == null || ratio == 0 ? 1 : voigtShear(i, j);
        out[i][j] = Math.max(out[i][j], 4f / 3 * ratio * ratio * shear[i][j] * voigt);
      }
    }
    return out;
  }

  /** A solid node's μ/M in Voigt's average, over that of its vertical waves. */
  private float voigtShear(int i, int j) {
    double p = 1.0 / atNodes(Mean.P_COMPLIANCE)[i][j];
    double s = 1.0 / atNodes(Mean.S_COMPLIANCE)[i][j];
    Vti vti =
        Vti.of(
            p,
            s,
            atNodes(Mean.LEVEL_P)[i][j],
            atNodes(Mean.OBLIQUE_P)[i][j],
            atNodes(Mean.LEVEL_S)[i][j]);
    return (float) ((1 + vti.voigtS() / s) / (1 + vti.voigtP() / p));
  }

  private float[][] ofAnisotropy(Mean mean) {
    GriddedModel.GriddedAnisotropy given = Objects.requireNonNull(model.anisotropy());
    float[][] epsilon = interpolate(given.epsilon());
    float[][] delta = interpolate(given.delta());
    float[][] gamma = interpolate(given.gamma());
    float[][] p = atNodes(Mean.P_COMPLIANCE);
    float[][] s = atNodes(Mean.S_COMPLIANCE);
    float[][] out = new float[p.length][p[0].length];
    for (int i = 0; i < out.length; i++) {
      for (int j = 0; j < out[i].length; j++) {
        double shear = p[i][j] / s[i][j];
        double ratio = shear == 0 ? 1 : mean.ratio(epsilon[i][j], delta[i][j], gamma[i][j], shear);
        out[i][j] = (float) (ratio * mean.of(1, 1.0 / p[i][j], 1.0 / s[i][j], 0, 0));
      }
    }
    return out;
  }

  private float[][] loss(Mean kind, Samples q) {
    float[][] compliance = atNodes(kind);
    float[][] out = interpolate(q);
    for (int i = 0; i < out.length; i++) {
      for (int j = 0; j < out[i].length; j++) {
        float loss = compliance[i][j] / out[i][j];
        out[i][j] = Float.isFinite(loss) ? loss : 0;
      }
    }
    return out;
  }

  /** A property at the nodes, an axis at a time. */
  private float[][] interpolate(Samples property) {
    double[] us = x.nodes();
    double[] vs = y.nodes();
    Map<Integer, float[]> alongY = new HashMap<>();
    float[][] out = new float[us.length][vs.length];
    for (int i = 0; i < us.length; i++) {
      double u = Math.clamp(us[i], 0, property.count(0) - 1);
      float[] before = alongY.computeIfAbsent((int) u, at -> line(property, at, vs));
      float[] after = alongY.computeIfAbsent((int) Math.ceil(u), at -> line(property, at, vs));
      float part = (float) (u - (int) u);
      for (int j = 0; j < vs.length; j++) {
        out[i][j] = before[j] + part * (after[j] - before[j]);
      }
    }
    return out;
  }

  private float[] line(Samples property, int i, double[] vs) {
    int k = (int) Math.floor(depth);
    float[] samples = new float[property.count(1) + 1];
    int last = Math.clamp(y.lastSample(), 1, samples.length - 1);
    for (int j = Math.clamp(y.firstSample(), 0, last - 1); j <= last; j++) {
      float above = property.get(i, j, k);
      samples[j] = above + (float) (depth - k) * (property.get(i, j, k + 1) - above);
    }
    float[] line = new float[vs.length];
    for (int j = 0; j < vs.length; j++) {
      double v = Math.clamp(vs[j], 0, samples.length - 2);
      int at = (int) v;
      line[j] = samples[at] + (float) (v - at) * (samples[at + 1] - samples[at]);
    }
    return line;
  }
}
