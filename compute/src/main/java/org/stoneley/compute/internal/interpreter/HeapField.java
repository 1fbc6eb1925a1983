package org.stoneley.compute.internal.interpreter;

import org.stoneley.compute.internal.analysis.Validation;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Shape;

/** The interpreter's field, in plain Java arrays, one for each row. */
final class HeapField implements Field {
  private final String name;
  private final Shape shape;
  private final Box box;
  private final boolean alongX;
  private final boolean alongY;
  private final boolean alongZ;
  private final float[][][] values;

  HeapField(String name, Shape shape) {
    this.name = name;
    this.shape = shape;
    box = shape.box();
    alongX = shape.varies().contains(Axis.X);
    alongY = shape.varies().contains(Axis.Y);
    alongZ = shape.varies().contains(Axis.Z);
    values = new float[box.size(Axis.Z)][box.size(Axis.Y)][box.size(Axis.X)];
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Shape shape() {
    return shape;
  }

  /** The value that a kernel sees, which is zero outside the box. */
  float get(int x, int y, int z) {
    int i = alongX ? x - box.x0() : 0;
    int j = alongY ? y - box.y0() : 0;
    int k = alongZ ? z - box.z0() : 0;
    boolean inside =
        k >= 0
            && k < values.length
            && j >= 0
            && j < values[k].length
            && i >= 0
            && i < values[k][j].length;
    return inside ? values[k][j][i] : 0;
  }

  void set(int x, int y, int z, float value) {
    values[z - box.z0()][y - box.y0()][x - box.x0()] = value;
  }

  @Override
  public void read(Box part, float[] packed) {
    Validation.checkCopy(this, part, packed);
    int next = 0;
    for (int z = part.z0(); z < part.z1(); z++) {
      for (int y = part.y0(); y < part.y1(); y++) {
        for (int x = part.x0(); x < part.x1(); x++) {
          packed[next++] = get(x, y, z);
        }
      }
    }
  }

  @Override
  public void write(Box part, float[] packed) {
    Validation.checkCopy(this, part, packed);
    int next = 0;
    for (int z = part.z0(); z < part.z1(); z++) {
      for (int y = part.y0(); y < part.y1(); y++) {
        for (int x = part.x0(); x < part.x1(); x++) {
          set(x, y, z, packed[next++]);
        }
      }
    }
  }
}
