package org.stoneley.compute.internal.cpu.code;

/**
 * The interface of the bytecode that is generated for a {@link Loop} over a grid's rows. It checks
 * no address.
 */
public interface LoopCode {
  /**
   * Runs rows of a plane. A stream starts at {@code base + y * rowStride + z * planeStride}, or for
   * scratch at {@code base + worker * planeStride}.
   *
   * @param skip the bytes to leave out at the start of each row, in whole vectors
   * @param trim the same at its end. At least one vector is left
   */
  void run(long[] arguments, int y, int rows, int z, int worker, int skip, int trim);
}
