package org.stoneley.compute.internal;

/**
 * The float32 operations that a code generator can emit, so that one FFT algebra serves the CPU and
 * the GPU. Each value is a handle of the generator's own.
 */
public interface Arithmetic {
  int constant(double value);

  int add(int a, int b);

  int sub(int a, int b);

  int mul(int a, int b);

  /** a b + c, rounded once. */
  int fma(int a, int b, int c);
}
