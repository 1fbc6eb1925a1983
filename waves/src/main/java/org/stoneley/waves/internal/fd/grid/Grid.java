package org.stoneley.waves.internal.fd.grid;

import java.util.List;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.waves.internal.signal.Kaiser;

/**
 * The three axes of a run. Only z may have slabs of different spacing.
 *
 * @param mappings how supergrid layers stretch each axis
 * @param spacing the spacing along x and y, which is the kernels' unit of length
 * @param stencil the staggered first derivative
 * @param wavenumber the band's edge, in radians a cell
 */
public record Grid(
    List<GridAxis> axes,
    List<Mapping> mappings,
    double spacing,
    Stencil stencil,
    Kaiser sinc,
    double wavenumber) {
  /** The kernel language's axes, by number. */
  public static final List<Axis> AXES = List.of(Axis.X, Axis.Y, Axis.Z);

  public GridAxis axis(int axis) {
    return axes.get(axis);
  }

  public Mapping mapping(int axis) {
    return mappings.get(axis);
  }

  public Box box() {
    return Box.of(axis(0).cells(), axis(1).cells(), axis(2).cells());
  }

  public Interpolator interpolator(int axis) {
    return new Interpolator(axis(axis), stencil, sinc, wavenumber);
  }

  /** The coordinate of a site's points along an axis, which is their place inside the box. */
  public double position(Site site, int axis, int index) {
    return axis(axis).position(site.onFace(axis), index);
  }
}
