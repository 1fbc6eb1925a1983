package org.stoneley.compute.internal;

/** Float32 operations for a generator to emit. Each value is a handle of the generator's own. */
public interface Arithmetic {
  int constant(double value);

  int add(int a, int b);

  int sub(int a, int b);

  int mul(int a, int b);

  /** a b + c, rounded once. */
  int fma(int a, int b, int c);
}
