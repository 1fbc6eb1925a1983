package org.stoneley.compute.internal.cpu.code;

/**
 * The interface of the generated code that interpolates a receiver: weighted sums over the y and z
 * taps of its patch of the grid. It checks no address.
 */
public interface PatchCode {
  /**
   * Sums one vector's worth of neighbouring columns, of which the first starts at the address. Its
   * sum goes to {@code columns[into]}.
   */
  void sum(
      long address,
      long rowStride,
      long planeStride,
      float[] y,
      float[] z,
      float[] columns,
      int into);
}
