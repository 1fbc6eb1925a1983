package org.stoneley.propagation.internal.sem.plan;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import org.stoneley.base.Surface;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.internal.sem.mesh.BoxMesh;

/**
 * The surfaces that a box's mesh follows, over all of it. Outside the box each runs on for a way
 * and then levels off, since the absorbing layers reach so far that dipping surfaces would cross.
 */
final class MeshHorizons {
  /** Beyond the box, a layer keeps this share of its thickness, where its surfaces would cross. */
  private static final double KEPT = 0.5;

  private static final int MOST_GAPS = 100;
  private static final int MOST_GAPS_IN_2D = 4000;

  /** In 2D a curved surface runs on at its mean slope over this share of the box, at each end. */
  private static final double END_SHARE = 0.01;

  private final Domain domain;
  private final BoxMesh.Span[] spans;
  private final List<BoxMesh.Level> levels = new ArrayList<>();

  /**
   * The top of each layer, and the bottom. An absorbing end moves out to clear the interfaces.
   *
   * @param reach how far a surface runs on, in metres
   * @param ends the size of the elements at the top, and of those at the bottom
   */
  MeshHorizons(
      Domain domain,
      List<LayerStack.Stratum> layers,
      BoxMesh.Span[] spans,
      double reach,
      double[] ends) {
    this.domain = domain;
    this.spans = spans;
    for (LayerStack.Stratum layer : layers) {
      Surface top = layer.top();
      double own = layer.runsOn() ? reach : 0;
      BoxMesh.Level level =
          new BoxMesh.Level(
              domain.is2D()
                  ? (x, _) -> runningOn(top, eased(0, x, own))
                  : (x, y) -> top.depthAt(new Vec3(eased(0, x, own), eased(1, y, own), 0)),
              top.isHorizontal());
      if (levels.size() == 1 && !domain.freeTop()) {
        double highest = over(level.depth(), true).getMin();
        levels.set(0, BoxMesh.Level.flat(Math.min(domain.low().z(), highest - KEPT * ends[0])));
      }
      levels.add(levels.isEmpty() ? level : under(levels.getLast(), level));
    }
    double lowest = over(levels.getLast().depth(), true).getMax();
    levels.add(BoxMesh.Level.flat(Math.max(domain.high().z(), lowest + KEPT * ends[1])));
  }

  BoxMesh.Level get(int level) {
    return levels.get(level);
  }

  /** Moves a flat level down by a distance. */
  void move(int level, double distance) {
    levels.set(level, BoxMesh.Level.flat(depth(level, domain.low()) + distance));
  }

  double depth(int level, Vec3 at) {
    return levels.get(level).depth().applyAsDouble(at.x(), at.y());
  }

  /** The greatest thickness of a layer, outside the absorbing layers. */
  double thickness(int layer) {
    DoubleBinaryOperator top = levels.get(layer).depth();
    DoubleBinaryOperator bottom = levels.get(layer + 1).depth();
    return over((x, y) -> bottom.applyAsDouble(x, y) - top.applyAsDouble(x, y), false).getMax();
  }

  /**
   * A profile's depth. Outside the box it is straight, since stretched elements follow no bends.
   */
  private double runningOn(Surface profile, double x) {
    double inside = Math.clamp(x, domain.low().x(), domain.high().x());
    double depth = profile.depthAt(new Vec3(inside, 0, 0));
    if (x == inside) {
      return depth;
    }
    double run = Math.copySign(END_SHARE * domain.size(0), x - inside);
    return depth + (depth - profile.depthAt(new Vec3(inside - run, 0, 0))) * (x - inside) / run;
  }

  /** A coordinate that slows to a stop, a reach outside the box. */
  private double eased(int axis, double at, double reach) {
    double inside = Math.clamp(at, domain.low().get(axis), domain.high().get(axis));
    if (at == inside || reach == 0) {
      return inside;
    }
    double square = (at - inside) * (at - inside) / (reach * reach);
    return inside + (at - inside) / Math.sqrt(Math.sqrt(1 + square * square));
  }

  private BoxMesh.Level under(BoxMesh.Level above, BoxMesh.Level own) {
    DoubleBinaryOperator least =
        (x, y) -> {
          Vec3 near = domain.bounds().nearest(new Vec3(x, y, 0));
          double gap =
              own.depth().applyAsDouble(near.x(), near.y())
                  - above.depth().applyAsDouble(near.x(), near.y());
          return above.depth().applyAsDouble(x, y) + KEPT * gap;
        };
    if (over((x, y) -> own.depth().applyAsDouble(x, y) - least.applyAsDouble(x, y), true).getMin()
        >= 0) {
      return own;
    }
    return new BoxMesh.Level(
        (x, y) -> Math.max(own.depth().applyAsDouble(x, y), least.applyAsDouble(x, y)), false);
  }

  /** A function's values over the mesh, with or without its absorbing layers. */
  private DoubleSummaryStatistics over(DoubleBinaryOperator function, boolean all) {
    double[][] places = {{0}, {0}};
    for (int axis = 0; axis < domain.axes().size() - 1; axis++) {
      int margin = all ? 0 : spans[axis].rings();
      int cells = spans[axis].count() - 2 * margin;
      int gaps = Math.min(4 * cells, domain.is2D() ? MOST_GAPS_IN_2D : MOST_GAPS);
      places[axis] = new double[gaps + 1];
      for (int n = 0; n <= gaps; n++) {
        places[axis][n] = spans[axis].at(margin + (double) cells * n / gaps);
      }
    }
    DoubleSummaryStatistics values = new DoubleSummaryStatistics();
    for (double x : places[0]) {
      for (double y : places[1]) {
        values.accept(function.applyAsDouble(x, y));
      }
    }
    return values;
  }
}
