package org.stoneley.waves.internal.fd.medium;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.Samples;
import org.stoneley.waves.internal.fd.grid.Site;

/**
 * A gridded model at one depth, averaged along x and y. Each plane is made when first asked for.
 */
final class ModelSlice {
  private record Key(Mean mean, boolean xFace, boolean yFace) {}

  private final GriddedModel model;
  private final AxisFilter x;
  private final AxisFilter y;
  private final double depth;

  /** Arrays by x node and then y node, or by y node and then x point once filtered along x. */
  private final Map<Object, float[][]> lines = new HashMap<>();

  private final Map<Key, float[]> planes = new HashMap<>();

  /** The depth is in samples. */
  ModelSlice(GriddedModel model, AxisFilter x, AxisFilter y, double depth) {
    this.model = model;
    this.x = x;
    this.y = y;
    this.depth = depth;
  }

  /** A mean at the lateral places of a site, x fastest. */
  float[] plane(Mean mean, Site site) {
    var key = new Key(mean, site.onFace(0), site.onFace(1));
    return cached(
        planes,
        key,
        () ->
            switch (mean) {
              case DENSITY, P_COMPLIANCE, S_COMPLIANCE, P_LOSS, S_LOSS -> filtered(key);
              case BUOYANCY -> inverse(plane(Mean.DENSITY, site));
              case RIGIDITY -> inverse(plane(Mean.S_COMPLIANCE, site));
              case RATIO, PLATE -> fromModuli(mean, site);
            });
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

  private static float[] inverse(float[] values) {
    float[] out = new float[values.length];
    for (int n = 0; n < out.length; n++) {
      out[n] = 1 / values[n];
    }
    return out;
  }

  private float[] fromModuli(Mean mean, Site site) {
    float[] compliance = plane(Mean.P_COMPLIANCE, site);
    float[] rigidity = plane(Mean.RIGIDITY, site);
    float[] out = new float[rigidity.length];
    for (int n = 0; n < out.length; n++) {
      out[n] = Math.max(0, (float) mean.of(1, 1.0 / compliance[n], rigidity[n], 0, 0));
    }
    return out;
  }

  private float[] filtered(Key key) {
    float[][] alongX =
        cached(
            lines,
            new Key(key.mean, key.xFace, false),
            () -> transpose(x.apply(key.xFace, atNodes(key.mean))));
    float[][] rows = y.apply(key.yFace, alongX);
    int nx = rows[0].length;
    float[] plane = new float[rows.length * nx];
    for (int j = 0; j < rows.length; j++) {
      System.arraycopy(rows[j], 0, plane, j * nx, nx);
    }
    return plane;
  }

  private static float[][] transpose(float[][] in) {
    float[][] out = new float[in[0].length][in.length];
    for (int j = 0; j < out.length; j++) {
      for (int i = 0; i < in.length; i++) {
        out[j][i] = in[i][j];
      }
    }
    return out;
  }

  private float[][] atNodes(Mean mean) {
    return switch (mean) {
      case P_COMPLIANCE -> cached(lines, mean, () -> compliance(model.vp()));
      case S_COMPLIANCE -> cached(lines, mean, () -> compliance(model.vs()));
      case P_LOSS -> cached(lines, mean, this::pLoss);
      case S_LOSS -> cached(lines, mean, () -> loss(Mean.S_COMPLIANCE, model.qs()));
      default -> cached(lines, Mean.DENSITY, () -> interpolate(model.density()));
    };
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
        out[i][j] = Math.max(out[i][j], 4f / 3 * ratio * ratio * shear[i][j]);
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
