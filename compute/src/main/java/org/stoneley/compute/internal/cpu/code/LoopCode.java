package org.stoneley.compute.internal.cpu.code;

/**
 * The interface of the bytecode that is generated for a {@link Loop} over a grid's rows. It checks
 * no address.
 */
public interface LoopCode {
  /**
   * Runs rows of a plane. A stream starts at {@code base + y * rowStride + z * planeStride}, or for
   * scratch at {@code base + worker * planeStride}.
   */
  void run(long[] arguments, int y, int rows, int z, int worker);
}
