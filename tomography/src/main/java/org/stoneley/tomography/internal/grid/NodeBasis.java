package org.stoneley.tomography.internal.grid;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.Weights;
import org.stoneley.earth.internal.model.Wave;
import org.stoneley.earth.internal.model.Zones;
import org.stoneley.tomography.internal.ray.RayMedium;

/**
 * The basis functions of the {@link InversionGrid}: gives the interpolation weight of each node at
 * a point. It serves one thread.
 */
public final class NodeBasis {
  @FunctionalInterface
  interface Shares {
    void accept(int node, double share);
  }

  /** A depth this many km above a boundary is on it, and so in the layer below. */
  private static final double ROUNDING = 1e-3;

  private final List<GridSheet> sheets;
  private final Zones zones;
  private final Weights[] weights;

  /** The sheets of each wave's crust and mantle. */
  private final int[][] stacks = new int[4][];

  /** For each layer of the model: the depth whose change all of it takes, or NaN. */
  private final double[] middles;

  public NodeBasis(InversionGrid grid, RayMedium medium) {
    sheets = grid.sheets();
    zones = medium.reference().zones();
    middles = new double[zones.layers()];
    Arrays.setAll(
        middles,
        layer ->
            grid.isRadial() && depthsIn(medium, layer) < 2
                ? medium.middleDepth(layer)
                : Double.NaN);
    weights =
        sheets.stream().map(sheet -> new Weights(sheet.tessellation())).toArray(Weights[]::new);
    Arrays.setAll(
        stacks,
        k ->
            IntStream.range(0, sheets.size())
                .filter(i -> stack(sheets.get(i).wave(), sheets.get(i).crust()) == k)
                .toArray());
  }

  private long depthsIn(RayMedium medium, int layer) {
    return sheets.stream()
        .filter(sheet -> sheet.crust() == layer >= zones.crust())
        .mapToDouble(GridSheet::depth)
        .filter(z -> z > medium.depth(layer + 1) - ROUNDING && z < medium.depth(layer) - ROUNDING)
        .distinct()
        .count();
  }

  /**
   * Whether a layer changes by one factor, as it does on a radial grid that has one depth in it.
   */
  boolean isWhole(int layer) {
    return !Double.isNaN(middles[layer]);
  }

  private static int stack(Wave wave, boolean crust) {
    return (wave == Wave.P ? 0 : 2) + (crust ? 0 : 1);
  }

  void forget() {
    Arrays.stream(weights).forEach(Weights::forget);
  }

  /** Where a depth lies among the sheets: a number with a fraction, or NaN outside the grid. */
  double place(double given, int layer, Wave wave) {
    double depth = isWhole(layer) ? middles[layer] : given;
    int[] stack = stacks[stack(wave, layer >= zones.crust())];
    if (layer < zones.mantle() || stack.length == 0) {
      return Double.NaN;
    }
    int i = stack[0];
    int last = stack[stack.length - 1];
    while (i < last && sheets.get(i + 1).depth() <= depth) {
      i++;
    }
    double above = sheets.get(i).depth();
    return i == last || depth < above
        ? i
        : i + (depth - above) / (sheets.get(i + 1).depth() - above);
  }

  void visit(Vec3 direction, double depth, int layer, Wave wave, Shares shares) {
    double place = place(depth, layer, wave);
    for (int i = (int) place; i < place + 1; i++) {
      Weights here = weights[i].at(direction);
      for (int corner = 0; corner < 3; corner++) {
        shares.accept(
            sheets.get(i).node(here.vertex(corner)),
            here.weight(corner) * (1 - Math.abs(place - i)));
      }
    }
  }

  /** Interpolates values that are given at the nodes. Outside the grid it is 0. */
  public double value(double[] values, Vec3 direction, double depth, int layer, Wave wave) {
    double[] sum = {0};
    visit(direction, depth, layer, wave, (node, share) -> sum[0] += share * values[node]);
    return sum[0];
  }
}
