package org.stoneley.waves;

import java.util.List;
import org.stoneley.waves.internal.output.Section;

/**
 * Values on a plane at right angles to an axis, on an even grid. Columns run along x, or along y
 * where x is fixed. Rows run along z, or along y where z is fixed. On a globe the depth is fixed,
 * columns run along longitude and rows along latitude, both in degrees.
 *
 * <pre>{@code
 * float value = slice.values()[row * slice.columns().length + column];
 * }</pre>
 */
public final class Slice {
  private final Section section;

  Slice(Section section) {
    this.section = section;
  }

  /**
   * A path without extension, unique in its run, such as {@code model-vp-y} or {@code
   * snapshots/vz-y-0003}. A PNG file of this name in the output directory counts as a result.
   */
  public String name() {
    return section.name();
  }

  /**
   * One of vp, vs, density, pressure, vx, vy and vz, or what a map shows. Later versions may add
   * more.
   */
  public String quantity() {
    return section.quantity();
  }

  /** The SI unit of the values, such as {@code m/s}. */
  public String unit() {
    return section.unit();
  }

  /** The simulated time in seconds, or 0 for the model or a map. */
  public double time() {
    return section.time();
  }

  /** The number of a snapshot in time, from 1, or 0 for the model or a map. */
  public int frame() {
    return section.frame();
  }

  /** How many snapshots a pass takes of this quantity and plane, or 0 for the model or a map. */
  public int frames() {
    return section.frames();
  }

  /** The axis that is fixed: x, y, z or depth. */
  public String fixedAxis() {
    return section.axisName(section.normal());
  }

  /** The plane's coordinate on the fixed axis, in metres. */
  public double fixedAt() {
    return section.coordinates(section.normal())[0];
  }

  public String columnAxis() {
    return section.axisName(section.columnAxis());
  }

  public String rowAxis() {
    return section.axisName(section.rowAxis());
  }

  /** The coordinate of each column, in metres. */
  public double[] columns() {
    return section.coordinates(section.columnAxis());
  }

  /** The coordinate of each row, in metres. */
  public double[] rows() {
    return section.coordinates(section.rowAxis());
  }

  /** A copy of the values, row after row. They are NaN above the ground. */
  public float[] values() {
    return section.byRows();
  }

  /**
   * Points of the topography, on the column and row axes. It is empty under a level top, or on a
   * level plane.
   */
  public List<double[]> ground() {
    return section.ground();
  }

  /**
   * The model's impedance at any place on the column and row axes, which shows its structure:
   * density times vs, or times vp in a fluid. It is NaN above the ground, outside a mesh and on a
   * globe.
   */
  public double impedanceAt(double column, double row) {
    return section.impedanceAt(column, row);
  }

  /** Each source's coordinates on the column and row axes, whether or not it lies on the plane. */
  public List<double[]> sources() {
    return section.sources();
  }

  /** The same for each receiver. */
  public List<double[]> receivers() {
    return section.receivers();
  }
}
