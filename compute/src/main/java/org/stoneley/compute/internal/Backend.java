package org.stoneley.compute.internal;

import java.io.Serializable;
import java.util.List;
import java.util.function.UnaryOperator;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Interleaving;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.compute.internal.kernel.SparseMatrix;

/** A device that holds fields and runs kernels. Closing it frees its fields and its threads. */
public interface Backend extends AutoCloseable {
  /** A cache line of floats. Kernels run fastest on boxes whose x bounds are multiples of it. */
  int ALIGNMENT = 16;

  /** The value of largest magnitude in a field, or its first NaN, and where that lies. */
  record Peak(float magnitude, int x, int y, int z) implements Serializable {}

  /** The name that {@code --backend} takes. */
  String name();

  /** What is active, in one line for users. */
  String description();

  /** How many threads run kernels. */
  int threads();

  /** Whether this is a real GPU, and not a processor that acts as one. */
  default boolean isGpu() {
    return false;
  }

  /** A rough guess at its speed, in cores of the cpu back end. It serves only for forecasts. */
  default double cores() {
    return StrictMath.pow(threads(), 0.85);
  }

  /** Whether elements run faster on the points of an {@link Interleaving}. */
  default boolean interleaves() {
    return false;
  }

  /** The memory that a field of this shape would take, padding included. */
  long bytes(Shape shape);

  /** The memory that fields can still take. */
  long availableBytes();

  /** The most memory that one field can take, however much is free. */
  default long largestBuffer() {
    return Long.MAX_VALUE;
  }

  Field allocate(String name, Shape shape);

  /**
   * Compiles time steps. Step n runs the kernels of {@code phases.get(n % phases.size())}, with the
   * result of running them one after another.
   */
  Program compile(List<List<Kernel>> phases);

  /** Compiles for runs of at most so many steps. Longer ones give the same bits, more slowly. */
  default Program compile(List<List<Kernel>> phases, int longestRun) {
    return compile(phases);
  }

  /**
   * Holds a sparse matrix, and gives its product with a vector. On the host it takes one thread.
   */
  default UnaryOperator<float[]> multiplier(SparseMatrix matrix) {
    return matrix::times;
  }

  Peak peak(Field field);

  /** Sets all of a field to zero, as it was when it was allocated. */
  void zero(Field field);

  /**
   * A view for what lasts only a while, as a shot's sources and receivers do. Closing it frees the
   * fields and programs that were made through it, and no others. Its programs may use this back
   * end's fields, and a kernel that uses only those is compiled once for all scopes.
   */
  Backend scope();

  @Override
  void close();
}
