package org.stoneley.compute.internal.cpu.code;

/** Generated sums over the y and z taps of a patch. It checks no address. */
public interface PatchCode {
  /** Sums one vector's worth of neighbouring columns, of which the first starts at the address. */
  void sum(long address, long rowStride, long planeStride, float[] y, float[] z, float[] columns);
}
