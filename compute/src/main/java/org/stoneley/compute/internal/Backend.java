package org.stoneley.compute.internal;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import java.io.Serializable;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.kernel.ActiveRegion;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.HostField;
import org.stoneley.compute.internal.kernel.Interleaving;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Patches;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.compute.internal.kernel.SparseMatrix;

/** A device that holds fields and runs kernels. Closing it frees its fields and its threads. */
public interface Backend extends AutoCloseable {
  /** A cache line of floats. Kernels run fastest on boxes whose x bounds are multiples of it. */
  int ALIGNMENT = 16;

  /** The value of largest magnitude in a field, or its first NaN, and where that lies. */
  record Peak(float magnitude, int x, int y, int z) implements Serializable {}

  /** A box of a field. */
  record Part(Field field, Box box) {}

  /** The name that a user gives it. */
  String name();

  /** What is active, in one line for users. */
  String description();

  /** How many threads run kernels. */
  int threads();

  /** How many threads may prepare fields on the host. Each writes its own part of a field. */
  default int hostThreads() {
    return threads();
  }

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
  default Program compile(List<List<Kernel>> phases) {
    return compile(phases, Integer.MAX_VALUE);
  }

  /** Compiles for runs of at most so many steps. Longer ones give the same bits, more slowly. */
  default Program compile(List<List<Kernel>> phases, int longestRun) {
    return compile(phases, longestRun, null);
  }

  /**
   * The same, for a program of grid kernels, scatters and gathers that may keep to a region.
   *
   * @param region whose table is a field of this back end, or null for all points
   */
  Program compile(List<List<Kernel>> phases, int longestRun, @Nullable ActiveRegion region);

  /**
   * Holds a sparse matrix, and gives its product with a vector. On the host it takes one thread.
   */
  default UnaryOperator<float[]> multiplier(SparseMatrix matrix) {
    return matrix::times;
  }

  /** Copies parts of fields to a message, end to end, each as {@link Field#read} orders it. */
  default void pack(List<Part> parts, MemorySegment message) {
    for (Part part : parts) {
      if (part.field instanceof HostField host) {
        host.pack(part.box, message);
      } else {
        float[] values = Patches.read(part.field, part.box);
        message.copyFrom(MemorySegment.ofArray(values));
      }
      message = message.asSlice(part.box.points() * Float.BYTES);
    }
  }

  /** The reverse of {@link #pack}. */
  default void unpack(List<Part> parts, MemorySegment message) {
    for (Part part : parts) {
      if (part.field instanceof HostField host) {
        host.unpack(part.box, message);
      } else {
        part.field.write(
            part.box, message.asSlice(0, part.box.points() * Float.BYTES).toArray(JAVA_FLOAT));
      }
      message = message.asSlice(part.box.points() * Float.BYTES);
    }
  }

  Peak peak(Field field);

  /**
   * For each plane of a box, the sum of a field's squares over a divisor, where that is not zero.
   * It serves to watch a run's energy, and its last digits differ among back ends.
   */
  default double[] squareSums(Field field, Expr divisor, Box box) {
    double[] sums = new double[box.size(Axis.Z)];
    for (int k = 0; k < sums.length; k++) {
      Box plane = box.with(Axis.Z, box.z0() + k, box.z0() + k + 1);
      float[] values = Patches.read(field, plane);
      float[] divisors = Patches.read(divisor, plane);
      double sum = 0;
      for (int n = 0; n < values.length; n++) {
        sum += divisors[n] == 0 ? 0 : values[n] * values[n] / divisors[n];
      }
      sums[k] = sum;
    }
    return sums;
  }

  /**
   * Runs code that makes many short runs of programs. A GPU may hold their steps back until the
   * code returns or a field is copied, and then start them as one. A field must have one role in
   * all of them, as in one program.
   */
  default void together(Runnable runs) {
    runs.run();
  }

  /**
   * Waits until the steps so far have run. Only a timing needs this: a read of a field waits too.
   */
  default void finish() {}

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
