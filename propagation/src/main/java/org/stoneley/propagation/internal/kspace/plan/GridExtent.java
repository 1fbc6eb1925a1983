package org.stoneley.propagation.internal.kspace.plan;

import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.fft.Fft;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.internal.kspace.basis.GridPartition;

/**
 * Where the k-space grid lies: the domain, a clear margin, and the PML, up to lengths that
 * transform fast. Under a free top the grid also holds the mirror image of all that.
 *
 * @param origin the place of the first pressure
 */
public record GridExtent(Domain domain, Box box, Vec3 origin, double spacing) {
  /** Centres a grid with so many cells beyond each side of the domain, or more. */
  static GridExtent around(Domain domain, double spacing, int[] beyond) {
    Box box = Box.of(1, 1, 1);
    double[] origin = new double[3];
    for (int a : domain.axes()) {
      boolean mirrored = a == 2 && domain.freeTop();
      double cells = Math.ceil((mirrored ? 2 : 1) * domain.size(a) / spacing) + 2 * beyond[a];
      int n = fastLength((int) Math.min(cells, 1 << 28));
      box = box.with(GridPartition.AXES.get(a), 0, n);
      origin[a] = domain.low().get(a) + (mirrored ? 0 : domain.size(a) / 2) - (n - 1) * spacing / 2;
    }
    return new GridExtent(domain, box, Vec3.of(origin), spacing);
  }

  /** A factor of 7 costs little more than the others, and halves the gaps between lengths. */
  private static int fastLength(int atLeast) {
    return Math.min(
        Fft.fastLength(atLeast), 7 * Fft.fastLength(Math.max(2, Math.ceilDiv(atLeast, 7))));
  }

  /** The place of an index along an axis, which need not be whole. */
  double position(int axis, double index) {
    return origin.get(axis) + index * spacing;
  }

  public Vec3 position(double x, double y, double z) {
    return new Vec3(position(0, x), position(1, y), position(2, z));
  }

  /** The index at a place along an axis, among the pressures or else among a velocity's points. */
  public double index(int axis, double position, @Nullable Axis velocity) {
    return (position - origin.get(axis)) / spacing
        - (velocity == GridPartition.AXES.get(axis) ? 0.5 : 0);
  }

  /** The depth that has the same material: itself, or above a free top its mirror image. */
  double folded(double z) {
    return domain.freeTop() ? domain.low().z() + Math.abs(z - domain.low().z()) : z;
  }

  /** The cells from the side of the domain, or of its image, to the end of the period. */
  double outside(int axis) {
    return box.size(GridPartition.AXES.get(axis))
        - 0.5
        - index(axis, domain.high().get(axis), null);
  }

  /** The pressures that lie in the domain, or else those nearest to it. */
  public Box inside() {
    Box inside = box;
    for (int a : domain.axes()) {
      int first = (int) Math.ceil(index(a, domain.low().get(a), null) - 1e-9);
      int last = (int) Math.floor(index(a, domain.high().get(a), null) + 1e-9);
      inside = inside.with(GridPartition.AXES.get(a), first, Math.max(first, last) + 1);
    }
    return inside;
  }
}
