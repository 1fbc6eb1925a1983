package org.stoneley.propagation.internal.sem.mesh;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Bounds;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.internal.mesh.Bins;

/**
 * Finds the element that holds a position, through a regular grid of bins. It leaves out absorbing
 * layers.
 */
public final class HexLocator {
  /** A place in an element. */
  public record Spot(int element, Vec3 reference, double outside) {}

  /** How far rounding may put a position outside its element, in reference coordinates. */
  static final double SLACK = 1e-7;

  /** A curved element may bulge past its sampled points by this share of its size. */
  private static final double BULGE = 0.1;

  private static final int NEWTON_STEPS = 12;

  /** The gaps along x at which a 2D element is sampled, since a profile may be rough inside it. */
  private static final int PROFILE_GAPS = 16;

  private final HexMesh mesh;

  /** The reference coordinates at which elements are sampled, from one corner to the opposite. */
  private final List<Vec3> probes = new ArrayList<>();

  /** The low and the high corner of a box around each element, from {@link #origin}. */
  private final float[] boxes;

  private final Vec3 origin;
  private final double[] low = {0, 0, 0};
  private final double[] high = {0, 0, 0};
  private final Bins bins;

  public HexLocator(HexMesh mesh) {
    this.mesh = mesh;
    int gaps = isSection() ? PROFILE_GAPS : 2;
    int across = isSection() ? 0 : 1;
    for (int k = -1; k <= 1; k++) {
      for (int j = -across; j <= across; j++) {
        for (int i = 0; i <= gaps; i++) {
          probes.add(new Vec3(2.0 * i / gaps - 1, j, k));
        }
      }
    }
    boxes = new float[6 * mesh.elements()];
    int[] elements =
        IntStream.range(0, mesh.elements()).filter(e -> mesh.stretched(e) == 0).toArray();
    origin = mesh.centre(elements[0]);
    for (int element : elements) {
      enclose(element);
    }
    double volume =
        mesh.fieldAxes().stream().mapToDouble(d -> high[d] - low[d]).reduce(1, (a, b) -> a * b);
    double side =
        isSection()
            ? Math.sqrt(volume / elements.length)
            : StrictMath.cbrt(volume / elements.length);
    bins = new Bins(new Bounds(Vec3.of(low), Vec3.of(high)), side, elements, this::box);
  }

  /**
   * The spot nearest to a position among some elements, or null if none is close. On a face between
   * two, it is that of the later one.
   */
  public @Nullable Spot find(Vec3 position, IntPredicate among) {
    Vec3 at = position.minus(origin);
    Spot best = null;
    for (int element : bins.near(at)) {
      if (encloses(element, at) && among.test(element)) {
        Spot spot = invert(element, position);
        if (spot.outside < SLACK) {
          return spot;
        }
        best = best == null || spot.outside < best.outside ? spot : best;
      }
    }
    return best;
  }

  private boolean isSection() {
    return !mesh.fieldAxes().contains(1);
  }

  private Spot invert(int element, Vec3 position) {
    Vec3 at = new Vec3(0, 0, 0);
    double moved = 1;
    for (int step = 0; step < NEWTON_STEPS && moved > 1e-9; step++) {
      Vec3 miss = position.minus(mesh.position(element, at));
      Jacobian jacobian = mesh.frame(element, at);
      Vec3 move =
          new Vec3(
              jacobian.gradient(0).dot(miss),
              jacobian.gradient(1).dot(miss),
              jacobian.gradient(2).dot(miss));
      moved = move.length();
      at = Double.isFinite(moved) ? clamped(at.plus(move), 1.2) : at;
    }
    Vec3 inside = clamped(at, 1);
    double outside = at.minus(inside).length() + (moved > 1e-9 ? moved : 0);
    return new Spot(element, inside, Double.isNaN(outside) ? 1 : outside);
  }

  private static Vec3 clamped(Vec3 v, double limit) {
    return new Vec3(
        Math.clamp(v.x(), -limit, limit),
        Math.clamp(v.y(), -limit, limit),
        Math.clamp(v.z(), -limit, limit));
  }

  private void enclose(int element) {
    boolean brick = mesh.form(element) == HexMesh.Form.BRICK;
    double[] least = {Double.MAX_VALUE, Double.MAX_VALUE, Double.MAX_VALUE};
    double[] most = {-Double.MAX_VALUE, -Double.MAX_VALUE, -Double.MAX_VALUE};
    for (Vec3 probe : brick ? List.of(probes.getFirst(), probes.getLast()) : probes) {
      Vec3 at = mesh.position(element, probe).minus(origin);
      for (int d = 0; d < 3; d++) {
        least[d] = Math.min(least[d], at.get(d));
        most[d] = Math.max(most[d], at.get(d));
      }
    }
    double size = Vec3.of(most).minus(Vec3.of(least)).length();
    for (int d = 0; d < 3; d++) {
      double margin = (brick ? BULGE / 10 : BULGE) * size;
      boxes[6 * element + d] = (float) (least[d] - margin);
      boxes[6 * element + 3 + d] = (float) (most[d] + margin);
      low[d] = Math.min(low[d], least[d]);
      high[d] = Math.max(high[d], most[d]);
    }
  }

  private boolean encloses(int element, Vec3 at) {
    for (int d = 0; d < 3; d++) {
      if (at.get(d) < boxes[6 * element + d] || at.get(d) > boxes[6 * element + 3 + d]) {
        return false;
      }
    }
    return true;
  }

  private Bounds box(int element) {
    int at = 6 * element;
    return new Bounds(
        new Vec3(boxes[at], boxes[at + 1], boxes[at + 2]),
        new Vec3(boxes[at + 3], boxes[at + 4], boxes[at + 5]));
  }
}
