package org.stoneley.propagation.internal.fd.grid;

import java.util.List;
import java.util.Set;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.propagation.internal.signal.Kaiser;

/**
 * The three axes of a run. Only z may have slabs of different spacing.
 *
 * @param mappings where the points of each axis truly lie
 * @param spacing the spacing along x and y, which is the kernels' unit of length
 * @param stencil the staggered first derivative
 * @param wavenumber the band's edge, in radians a cell
 */
public record FdGrid(
    List<FdAxis> axes,
    List<Mapping> mappings,
    double spacing,
    Stencil stencil,
    Kaiser sinc,
    double wavenumber) {
  /** The kernel language's axes, by number. */
  public static final List<Axis> AXES = List.of(Axis.X, Axis.Y, Axis.Z);

  /** Cells under this share of their usual width see only long waves. */
  private static final double NARROW = 0.75;

  /** The most points of a one-sided fit in such cells. */
  private static final int NARROW_FIT = 5;

  public FdAxis axis(int axis) {
    return axes.get(axis);
  }

  public Mapping mapping(int axis) {
    return mappings.get(axis);
  }

  /** In 2D the y axis has one cell, a spacing long, and nothing varies along it. */
  public boolean is2D() {
    return axis(1).cells() == 1;
  }

  /** The axes that derivatives are taken along. */
  public List<Integer> spanned() {
    return is2D() ? List.of(0, 2) : List.of(0, 1, 2);
  }

  public List<Axis> spannedAxes() {
    return spanned().stream().map(AXES::get).toList();
  }

  /** The shape of a wavefield on a part of the grid. */
  public Shape shape(Box part, int halo) {
    return new Shape(part, halo, Set.copyOf(spannedAxes()));
  }

  public Box box() {
    return Box.of(axis(0).cells(), axis(1).cells(), axis(2).cells());
  }

  public Interpolator interpolator(int axis) {
    return new Interpolator(axis(axis), stencil, sinc, wavenumber, Integer.MAX_VALUE);
  }

  /**
   * For some coordinates. Short weights serve in narrow cells, and keep a receiver's clear of the
   * source that the cells are graded for.
   */
  public Interpolator interpolator(int axis, Vec3 coordinates) {
    double width = mapping(axis).widthNear(mapping(axis).place(coordinates.get(axis)));
    return width > NARROW
        ? interpolator(axis)
        : new Interpolator(
            axis(axis),
            stencil,
            Kaiser.forBand(width * wavenumber, StrictMath.exp(-sinc.beta())),
            width * wavenumber,
            NARROW_FIT);
  }

  /** The coordinates of a true place. */
  public Vec3 coordinates(Vec3 place) {
    return new Vec3(
        mapping(0).coordinate(place.x()),
        mapping(1).coordinate(place.y()),
        mapping(2).coordinate(place.z()));
  }

  /** The true place of a stagger's points along an axis. */
  public double place(Stagger stagger, int axis, int index) {
    return mapping(axis).place(position(stagger, axis, index));
  }

  /** The coordinate of a stagger's points along an axis. */
  public double position(Stagger stagger, int axis, int index) {
    return axis(axis).position(stagger.onFace(axis), index);
  }
}
