package org.stoneley.propagation.internal.dg.mesh;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;

/**
 * Moves vertices to lengthen the time step, which is set by the smallest ratio of inradius to wave
 * speed among the elements.
 */
final class MeshSmoother {
  private static final int PASSES = 6;

  /**
   * A cell with a lesser inradius for its size is worth mending. The lattice's have 0.13 to 0.18.
   */
  private static final double POOR = 0.1;

  private final MutableTetMesh draft;
  private final int[][] stars;
  private final double[] slownesses;

  /** They carry the sign of each cell's volume, so that one that turns inside out is the worst. */
  MeshSmoother(MutableTetMesh draft, IntToDoubleFunction speed) {
    this.draft = draft;
    stars = draft.stars();
    slownesses = new double[draft.cells.size()];
    Arrays.setAll(
        slownesses,
        cell -> Math.signum(draft.shape(cell).signedVolume()) / speed.applyAsDouble(cell));
  }

  Set<Integer> neighbours(int point) {
    Set<Integer> others = new LinkedHashSet<>();
    for (int cell : stars[point]) {
      for (int corner = 0; corner < 4; corner++) {
        others.add(draft.cells.get(cell)[corner]);
      }
    }
    others.remove(point);
    return others;
  }

  double worst(int point) {
    return worst(point, Double.NEGATIVE_INFINITY);
  }

  /** Moves a point to the best of some places, unless none is better than {@code least}. */
  boolean moveToBest(int point, List<Vec3> places, double least) {
    Vec3 chosen = draft.points.get(point);
    double best = least;
    for (Vec3 place : places) {
      draft.points.set(point, place);
      double worst = worst(point, best);
      if (worst > best) {
        best = worst;
        chosen = place;
      }
    }
    draft.points.set(point, chosen);
    return best > least;
  }

  /** Slides the corners of poor cells along their edges, in ever shorter moves. */
  void smooth(VertexConstraints constraints) {
    int[] corners =
        IntStream.range(0, slownesses.length)
            .filter(cell -> draft.shape(cell).inradius() < POOR * draft.shape(cell).size())
            .flatMap(cell -> Arrays.stream(draft.cells.get(cell), 0, 4))
            .distinct()
            .toArray();
    for (int pass = 0; pass < PASSES; pass++) {
      for (int point : corners) {
        Vec3 from = draft.points.get(point);
        List<Vec3> places = new ArrayList<>();
        for (int other : neighbours(point)) {
          if (constraints.allows(point, other)) {
            places.add(from.plus(draft.points.get(other).minus(from).times(0.4 / (2 + pass))));
          }
        }
        // A small gain is not worth the larger cells behind the point.
        moveToBest(point, places, 1.03 * worst(point));
      }
    }
  }

  private double worst(int point, double enough) {
    double worst = Double.POSITIVE_INFINITY;
    for (int n = 0; n < stars[point].length && worst > enough; n++) {
      Tetrahedron shape = draft.shape(stars[point][n]);
      double signed = Math.copySign(shape.inradius(), shape.signedVolume());
      worst = Math.min(worst, signed * slownesses[stars[point][n]]);
    }
    return worst;
  }
}
