package org.stoneley.tomography.internal.ray;

import java.util.Arrays;
import org.stoneley.earth.internal.model.Probe;
import org.stoneley.earth.internal.model.Wave;

/**
 * The travel time along a trial ray (a {@link Chain}) by Simpson's rule, and its derivatives with
 * respect to the nodes' positions, which ray bending needs.
 */
final class ChainTime {
  /** Three values a node. */
  final double[] force;

  /** For each segment: its length, mean slowness, direction, and slowness gradient. */
  final double[] length;

  final double[] slowness;
  final double[] tangent;
  final double[] gradient;

  private final Chain chain;
  private final Probe probe;
  private final double[] atEnd = new double[3];
  private final double[] atMiddle = new double[3];

  ChainTime(Chain chain, Probe probe) {
    this.chain = chain;
    this.probe = probe;
    force = new double[chain.xyz.length];
    length = new double[chain.nodes() - 1];
    slowness = new double[length.length];
    tangent = new double[3 * length.length];
    gradient = new double[3 * length.length];
  }

  /** Measures the chain as it now lies. */
  double measure() {
    double[] x = chain.xyz;
    Arrays.fill(force, 0);
    double time = 0;
    for (int leg = 0; leg < chain.legs.size(); leg++) {
      int layer = chain.legs.get(leg).layer();
      Wave wave = chain.legs.get(leg).wave();
      int start = 3 * chain.first[leg];
      probe.moveTo(x[start], x[start + 1], x[start + 2]);
      double end = probe.slowness(layer, wave, atEnd);
      for (int i = chain.first[leg]; i < chain.first[leg + 1]; i++) {
        int a = 3 * i;
        double dx = x[a + 3] - x[a];
        double dy = x[a + 4] - x[a + 1];
        double dz = x[a + 5] - x[a + 2];
        double span = Math.sqrt(dx * dx + dy * dy + dz * dz + chain.rounding * chain.rounding);
        probe.moveTo(x[a] + dx / 2, x[a + 1] + dy / 2, x[a + 2] + dz / 2);
        double sum = end + 4 * probe.slowness(layer, wave, atMiddle);
        for (int k = 0; k < 3; k++) {
          force[a + k] += span / 6 * (atEnd[k] + 2 * atMiddle[k]);
        }
        probe.moveTo(x[a + 3], x[a + 4], x[a + 5]);
        end = probe.slowness(layer, wave, atEnd);
        double mean = (sum + end) / 6;
        for (int k = 0; k < 3; k++) {
          tangent[a + k] = (x[a + 3 + k] - x[a + k]) / span;
          gradient[a + k] = atMiddle[k];
          force[a + k] -= mean * tangent[a + k];
          force[a + 3 + k] += mean * tangent[a + k] + span / 6 * (atEnd[k] + 2 * atMiddle[k]);
        }
        length[i] = span;
        slowness[i] = mean;
        time += span * mean;
      }
    }
    return time;
  }
}
