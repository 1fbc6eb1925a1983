package org.stoneley.compute.internal.fft;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.cpu.code.Codelet;

/** Decimation in time (Cooley and Tukey 1965), for lengths with no prime factor over 7. */
final class MixedRadix implements Dft {
  // HotSpot boxes the vectors of butterflies larger than 8, in some runs and not in others.
  private static final int[] ODD_PRIMES = {7, 5, 3};
  private static final int MOST_TWOS = 3;

  private final int length;
  private final int point;
  private final Pass[] passes;
  private final Codelet[] code;

  MixedRadix(int length, Workspace space) {
    this.length = length;
    this.point = space.point;
    List<Integer> radices = radices(length);
    passes = new Pass[radices.size()];
    code = new Codelet[passes.length];
    for (int p = 0, done = 1; p < passes.length; done *= radices.get(p++)) {
      int radix = radices.get(p);
      int span = done;
      int legs = radix - 1;
      code[p] =
          p == 0 ? Butterflies.first(space.lanes, radix) : Butterflies.later(space.lanes, radix);
      passes[p] =
          new Pass(
              radix,
              span,
              space.weights(
                  span * legs,
                  _ -> 1,
                  i -> -(i % legs + 1.0) * Math.floorDiv(i, legs) / (span * radix)));
    }
  }

  static boolean handles(int length) {
    return radices(length).stream().reduce(1, Math::multiplyExact) == length;
  }

  /** The first pass has no weights, so it can afford the largest butterflies. */
  private static List<Integer> radices(int length) {
    List<Integer> radices = new ArrayList<>();
    int rest = length;
    for (int prime : ODD_PRIMES) {
      for (; rest % prime == 0; rest /= prime) {
        radices.add(prime);
      }
    }
    int twos = Integer.numberOfTrailingZeros(length);
    for (int left = Math.ceilDiv(twos, MOST_TWOS); left > 0; left--) {
      int bits = Math.ceilDiv(twos, left);
      radices.add(1 << bits);
      twos -= bits;
    }
    return radices.stream().sorted().toList().reversed();
  }

  @Override
  public int slot(int j) {
    int slot = 0;
    int rest = j;
    for (int p = passes.length - 1; p >= 0; p--) {
      slot += rest % passes[p].radix() * passes[p].span();
      rest /= passes[p].radix();
    }
    return slot;
  }

  @Override
  public List<Codelet> codelets() {
    return List.of(code);
  }

  @Override
  public FftPlan plan() {
    List<FftPlan.Pass> described = new ArrayList<>();
    for (Pass pass : passes) {
      int floats = Algebra.WEIGHT_FLOATS * pass.span() * (pass.radix() - 1);
      described.add(
          new FftPlan.Pass(pass.radix(), pass.span(), Workspace.floatsAt(pass.weights(), floats)));
    }
    return new FftPlan.Direct(IntStream.range(0, length).map(this::slot).toArray(), described);
  }

  @Override
  public void run(long block) {
    run(block, 0, passes.length);
  }

  @Override
  public Pass opening() {
    return passes.length > 0 ? passes[0] : Dft.super.opening();
  }

  @Override
  public Pass closing() {
    return passes.length > 1 ? passes[passes.length - 1] : Dft.super.closing();
  }

  @Override
  public void runAfterOpening(long block) {
    run(block, 1, passes.length);
  }

  @Override
  public void runBeforeClosing(long block) {
    run(block, 0, passes.length > 1 ? passes.length - 1 : passes.length);
  }

  private void run(long block, int first, int end) {
    for (int p = first; p < end; p++) {
      Pass pass = passes[p];
      int groups = length / (pass.span() * pass.radix());
      code[p].run(block, 0, (long) pass.span() * point, 0, pass.weights(), groups, pass.span());
    }
  }
}
