package org.stoneley.waves.internal.fd.medium;

import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.waves.internal.signal.SmoothStep;

/**
 * The size of a jump in material, as the logarithms of ratios. None is negative.
 *
 * @param compression of the P modulus
 * @param shear of the rigidity; infinite between a fluid and a solid
 */
public record Contrast(double density, double compression, double shear) {
  public static final Contrast NONE = new Contrast(0, 0, 0);

  public static Contrast between(Material a, Material b) {
    return new Contrast(
        logRatio(a.density(), b.density()),
        logRatio(Mean.P_COMPLIANCE.of(a), Mean.P_COMPLIANCE.of(b)),
        logRatio(Mean.RIGIDITY.of(a), Mean.RIGIDITY.of(b)));
  }

  /**
   * The largest jump that a grid of this spacing sees in a model. Second differences find it, so
   * that a steady gradient does not count.
   */
  public static Contrast roughness(GriddedModel model, double spacing) {
    int[] count = {model.count(0), model.count(1), model.count(2)};
    // A few hundred thousand points on whole lines are enough to meet any sheet-like feature.
    long samples = (long) count[0] * count[1] * count[2];
    int skip = (int) Math.ceil(Math.sqrt(samples / 3e5));
    Contrast largest = NONE;
    for (int axis = 0; axis < 3; axis++) {
      double cells = spacing / model.spacing().get(axis);
      int stride = Math.clamp(Math.round(cells), 1, Math.max(1, count[axis] / 2));
      int[] at = new int[3];
      int u = (axis + 1) % 3;
      int v = (axis + 2) % 3;
      for (at[u] = 0; count[axis] > 1 && at[u] < count[u]; at[u] += skip) {
        for (at[v] = 0; at[v] < count[v]; at[v] += skip) {
          largest = largest.max(bend(model, at, axis, count[axis], stride, Math.min(1, cells)));
        }
      }
    }
    return largest;
  }

  private static Contrast bend(
      GriddedModel model, int[] at, int axis, int count, int stride, double scale) {
    Mean[] means = {Mean.DENSITY, Mean.P_COMPLIANCE, Mean.RIGIDITY};
    double[][] line = new double[means.length][count];
    for (at[axis] = 0; at[axis] < count; at[axis]++) {
      Material material = model.sample(at[0], at[1], at[2]);
      for (int m = 0; m < means.length; m++) {
        line[m][at[axis]] = means[m].of(material);
      }
    }
    double[] ratio = {1, 1, 1};
    for (int m = 0; m < means.length; m++) {
      for (int i = 0; i < count; i++) {
        double sides = line[m][Math.max(0, i - stride)] * line[m][Math.min(count - 1, i + stride)];
        double middle = line[m][i] * line[m][i];
        if (sides != middle) {
          ratio[m] = Math.max(ratio[m], Math.max(sides / middle, middle / sides));
        }
      }
    }
    return new Contrast(
        scale * StrictMath.log(ratio[0]),
        scale * StrictMath.log(ratio[1]),
        scale * StrictMath.log(ratio[2]));
  }

  private static double logRatio(double a, double b) {
    return a == b ? 0 : Math.abs(StrictMath.log(a / b));
  }

  public Contrast max(Contrast other) {
    return new Contrast(
        Math.max(density, other.density),
        Math.max(compression, other.compression),
        Math.max(shear, other.shear));
  }

  public double largest() {
    return Math.max(density, Math.max(compression, shear));
  }

  public boolean isFluidOnSolid() {
    return Double.isInfinite(shear);
  }

  /** How much of a sharp step's accuracy the averaging keeps at this jump, from 0 to 1. */
  public double sharpness() {
    return SmoothStep.sharpness(StrictMath.exp(largest()));
  }

  /** The factor by which the overshoot of an averaged jump can raise a speed. */
  public double speedUp() {
    double dip = SmoothStep.OVERSHOOT * sharpness();
    // The stiff side overshoots in modulus and the light side in density. They can be one side.
    return 1 / Math.sqrt(1 - dip * StrictMath.expm1(Math.max(compression, density)));
  }
}
