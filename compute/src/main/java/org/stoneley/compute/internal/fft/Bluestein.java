package org.stoneley.compute.internal.fft;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static org.stoneley.compute.internal.cpu.code.Vectors.MEMORY;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.compute.internal.cpu.code.Codelet;

/**
 * A transform of any length as a convolution with a chirp (Bluestein 1970). It costs two transforms
 * of at least twice the length.
 */
final class Bluestein implements Dft {
  private final int length;
  private final int padded;
  private final Workspace space;
  private final MixedRadix inner;
  private final Codelet product;
  private final long first;
  private final long second;
  private final long inOrder;
  private final long forward;
  private final long backward;
  private final long chirp;
  private final long response;

  Bluestein(int length, Workspace space) {
    this.length = length;
    this.space = space;
    padded = Fft.fastLength(2 * length - 1);
    inner = new MixedRadix(padded, space);
    product = Butterflies.product(space.lanes);
    first = space.points(padded);
    second = space.points(padded);
    inOrder = space.complexOffsets(length, j -> j);
    forward = space.complexOffsets(length, inner::slot);
    backward = space.complexOffsets(padded, j -> inner.slot((padded - j) % padded));
    IntToDoubleFunction turns = j -> (double) ((long) j * j % (2L * length)) / (2 * length);
    chirp = space.weights(length, _ -> 1, j -> -turns.applyAsDouble(j));
    for (int j = 1 - length; j < length; j++) {
      long at = first + (long) inner.slot((padded + j) % padded) * space.point;
      double angle = 2 * Math.PI * turns.applyAsDouble(j);
      MEMORY.set(JAVA_FLOAT, at, (float) StrictMath.cos(angle));
      MEMORY.set(JAVA_FLOAT, at + space.point / 2, (float) StrictMath.sin(angle));
    }
    inner.run(first);
    response =
        space.weights(
            padded,
            k -> StrictMath.hypot(part(k, 0), part(k, 1)) / padded,
            k -> StrictMath.atan2(part(k, 1), part(k, 0)) / (2 * Math.PI));
  }

  private float part(int k, int imaginary) {
    return MEMORY.get(JAVA_FLOAT, first + (2L * k + imaginary) * space.point / 2);
  }

  @Override
  public int slot(int j) {
    return j;
  }

  @Override
  public List<Codelet> codelets() {
    return Stream.concat(inner.codelets().stream(), Stream.of(product)).toList();
  }

  @Override
  public FftPlan plan() {
    return new FftPlan.Chirped(
        IntStream.range(0, length).toArray(),
        inner.plan(),
        Workspace.floatsAt(chirp, Algebra.WEIGHT_FLOATS * length),
        Workspace.floatsAt(response, Algebra.WEIGHT_FLOATS * padded));
  }

  @Override
  public void run(long block) {
    space.clear(first, padded);
    product.run(block, first, 0, forward, chirp, length, 0);
    inner.run(first);
    product.run(first, second, 0, backward, response, padded, 0);
    inner.run(second);
    product.run(second, block, 0, inOrder, chirp, length, 0);
  }
}
