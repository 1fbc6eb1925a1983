package org.stoneley.propagation.internal.fd.reach;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.base.Plane;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.internal.fd.medium.FdMaterialRange;

/**
 * The fastest speed of a model in and around each block. The surroundings cover what averaging
 * spreads, and widen a thin fast layer until travel times on the blocks can follow it.
 */
final class FastestSpeeds {
  private final Blocks blocks;
  private final float[] speeds;

  private FastestSpeeds(Blocks blocks) {
    this.blocks = blocks;
    speeds = new float[blocks.size()];
  }

  /** In m/s, by the number of the block. */
  static float[] of(Blocks blocks, EarthModel model, Domain domain) {
    var fastest = new FastestSpeeds(blocks);
    switch (model) {
      case LayeredModel layered -> fastest.include(layered);
      case GriddedModel gridded -> fastest.include(gridded, domain);
      default -> throw new IllegalArgumentException("The method fd takes layers or a grid");
    }
    return fastest.speeds;
  }

  /** Where the surroundings of each block start or end along an axis. */
  private double[] ends(int axis, boolean high) {
    int side = blocks.side();
    return IntStream.range(0, blocks.count(axis))
        .mapToDouble(b -> blocks.place(axis, high ? (b + 2) * side - 1 : (b - 1) * side))
        .toArray();
  }

  private static float fastest(Material material) {
    return (float) FdMaterialRange.of(List.of(material)).fastest();
  }

  private void include(LayeredModel model) {
    List<Plane> tops = model.planes();
    List<Float> ofLayers = model.layers().stream().map(FastestSpeeds::fastest).toList();
    double[][] low = {ends(0, false), ends(1, false), ends(2, false)};
    double[][] high = {ends(0, true), ends(1, true), ends(2, true)};
    for (int i = 0; i < blocks.nx(); i++) {
      for (int j = 0; j < blocks.ny(); j++) {
        List<Vec3> corners = new ArrayList<>();
        for (int c = 0; c < 4; c++) {
          corners.add(new Vec3((c < 2 ? low : high)[0][i], (c % 2 == 0 ? low : high)[1][j], 0));
        }
        // A layer cuts the earlier ones, which so end at the deepest place of its top.
        double bottom = Double.POSITIVE_INFINITY;
        for (int layer = tops.size(); layer >= 0; layer--) {
          double shallowest = layer == 0 ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
          double deepest = Double.NEGATIVE_INFINITY;
          for (int c = 0; layer > 0 && c < corners.size(); c++) {
            double depth = tops.get(layer - 1).depthAt(corners.get(c));
            shallowest = Math.min(shallowest, depth);
            deepest = Math.max(deepest, depth);
          }
          for (int k = 0; k < blocks.nz() && low[2][k] <= bottom; k++) {
            if (high[2][k] >= shallowest) {
              raise(blocks.index(i, j, k), ofLayers.get(layer));
            }
          }
          bottom = Math.min(bottom, deepest);
        }
      }
    }
  }

  /** Reads each column of samples once, since they may be in a file. */
  private void include(GriddedModel model, Domain domain) {
    int[][] first = new int[3][];
    int[][] last = new int[3][];
    for (int axis = 0; axis < 3; axis++) {
      first[axis] = samples(model, domain, axis, false);
      last[axis] = samples(model, domain, axis, true);
    }
    float[] column = new float[last[2][blocks.nz() - 1] + 1];
    float[] byBlock = new float[blocks.nz()];
    for (int i = first[0][0]; i <= last[0][blocks.nx() - 1]; i++) {
      int[] alongX = around(i, first[0], last[0]);
      for (int j = first[1][0]; j <= last[1][blocks.ny() - 1]; j++) {
        for (int k = first[2][0]; k < column.length; k++) {
          column[k] =
              model.anisotropy() == null ? model.vp().get(i, j, k) : fastest(model.sample(i, j, k));
        }
        for (int b = 0; b < byBlock.length; b++) {
          byBlock[b] = 0;
          for (int k = first[2][b]; k <= last[2][b]; k++) {
            byBlock[b] = Math.max(byBlock[b], column[k]);
          }
        }
        for (int y : around(j, first[1], last[1])) {
          for (int x : alongX) {
            for (int b = 0; b < byBlock.length; b++) {
              raise(blocks.index(x, y, b), byBlock[b]);
            }
          }
        }
      }
    }
  }

  /** The first or the last sample that each block's surroundings take their material from. */
  private int[] samples(GriddedModel model, Domain domain, int axis, boolean high) {
    double[] places = ends(axis, high);
    int[] samples = new int[places.length];
    for (int b = 0; b < places.length; b++) {
      double place = Math.clamp(places[b], domain.low().get(axis), domain.high().get(axis));
      double at = (place - model.origin().get(axis)) / model.spacing().get(axis);
      samples[b] =
          Math.clamp((long) (high ? Math.ceil(at) : Math.floor(at)), 0, model.count(axis) - 1);
    }
    return samples;
  }

  private static int[] around(int sample, int[] first, int[] last) {
    return IntStream.range(0, first.length)
        .filter(b -> first[b] <= sample && sample <= last[b])
        .toArray();
  }

  private void raise(int block, float speed) {
    speeds[block] = Math.max(speeds[block], speed);
  }
}
