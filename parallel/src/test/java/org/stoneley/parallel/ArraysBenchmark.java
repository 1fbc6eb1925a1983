package org.stoneley.parallel;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Times transposes against a copy, and the FFT against FFTW. benchmarks/ranks runs it. */
@SuppressWarnings("restricted")
final class ArraysBenchmark {
  private static final long[] SHAPE = {512, 256, 128};
  private static final int FFTW_MEASURE = 0;

  private ArraysBenchmark() {}

  public static void main(String[] args) {
    Ranks.run(
        1,
        ranks -> {
          if (args[0].equals("transposes")) {
            transposes(ranks);
          } else if (args[0].equals("fft")) {
            List.of(128, 256).forEach(n -> fft(ranks, n));
          } else {
            messages(ranks);
          }
        });
  }

  private static void transposes(Communicator ranks) {
    double copy;
    try (MultiArray from = MultiArray.of(Element.FLOAT, SHAPE);
        MultiArray to = MultiArray.of(Element.FLOAT, SHAPE)) {
      from.storage().fill((byte) 1);
      copy =
          best(
              ranks,
              () -> {},
              () -> to.storage().copyFrom(ranks.rank() == 0 ? from.storage() : MemorySegment.NULL));
    }
    say(ranks, "copy on one core: %.1f ms", copy);
    try (DistributedArray array =
        DistributedArray.of(ranks, Element.FLOAT, Decomposition.BLOCK, SHAPE)) {
      array.local().storage().fill((byte) 1);
      for (Transpose order :
          List.of(Transpose.T213, Transpose.T132, Transpose.T231, Transpose.T312, Transpose.T321)) {
        Runnable back =
            () -> {
              while (!Arrays.equals(array.lengths(), SHAPE)) {
                array.transpose(order);
              }
            };
        double time = best(ranks, back, () -> array.transpose(order));
        back.run();
        say(ranks, order + ": %.1f ms, %.2f of the copy's speed", time, copy / time);
      }
    }
  }

  /** Both work on the same memory, which is zero so that repeats cannot overflow. */
  private static void fft(Communicator ranks, int n) {
    Fourier fourier = Fourier.of(n, n, n);
    try (DistributedArray complex =
            DistributedArray.of(ranks, Element.COMPLEX, Decomposition.BLOCK, n, n, n);
        DistributedArray real =
            DistributedArray.of(ranks, Element.FLOAT, Decomposition.BLOCK, n, n, n);
        DistributedArray half =
            DistributedArray.of(ranks, Element.COMPLEX, Decomposition.BLOCK, n / 2 + 1, n, n)) {
      List<MemorySegment> all =
          Stream.of(complex, real, half).map(array -> array.local().storage()).toList();
      long[] at = all.stream().mapToLong(MemorySegment::address).toArray();
      if (ranks.size() == 1) {
        long inPlace = fftw("fftwf_plan_dft_3d", n, n, n, at[0], at[0], -1, FFTW_MEASURE);
        long fromReal = fftw("fftwf_plan_dft_r2c_3d", n, n, n, at[1], at[2], FFTW_MEASURE);
        all.forEach(memory -> memory.fill((byte) 0));
        say(
            ranks,
            n + "^3 FFTW: complex %.1f ms, real %.1f ms",
            best(ranks, () -> {}, () -> fftw("fftwf_execute", inPlace)),
            best(ranks, () -> {}, () -> fftw("fftwf_execute", fromReal)));
      }
      all.forEach(memory -> memory.fill((byte) 0));
      say(
          ranks,
          n + "^3 Stoneley: complex %.1f ms, real %.1f ms",
          best(ranks, () -> {}, () -> fourier.forward(complex)),
          best(ranks, () -> {}, () -> fourier.forward(real, half)));
    }
  }

  private static void messages(Communicator ranks) {
    for (long bytes : new long[] {8, 8 << 20}) {
      try (MultiArray both = MultiArray.of(Element.BYTE, 2 * bytes)) {
        MemorySegment memory = both.storage().fill((byte) 1);
        say(
            ranks,
            "a shift of " + bytes + " bytes: %.4f ms",
            best(
                ranks,
                () -> {},
                () -> ranks.shift(memory.asSlice(0, bytes), memory.asSlice(bytes), 1)));
      }
    }
  }

  /** The least milliseconds of 10 or more tries, over at least a second. */
  private static double best(Communicator ranks, Runnable prepare, Runnable work) {
    double best = Double.POSITIVE_INFINITY;
    long begun = System.nanoTime();
    for (int tries = 0;
        tries < 10 || ranks.reduce(System.nanoTime() - begun, Reduction.MAX) < 1_000_000_000;
        tries++) {
      prepare.run();
      ranks.barrier();
      long start = System.nanoTime();
      work.run();
      best = Math.min(best, ranks.reduce((System.nanoTime() - start) * 1e-6, Reduction.MAX));
    }
    return best;
  }

  private static long fftw(String name, Object... arguments) {
    MemorySegment function = Fftw.LIBRARY.findOrThrow(name);
    MemoryLayout[] types =
        Stream.of(arguments)
            .map(a -> a instanceof Long ? JAVA_LONG : JAVA_INT)
            .toArray(MemoryLayout[]::new);
    try {
      return (long)
          Linker.nativeLinker()
              .downcallHandle(function, FunctionDescriptor.of(JAVA_LONG, types))
              .invokeWithArguments(arguments);
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  private static final class Fftw {
    static final SymbolLookup LIBRARY =
        SymbolLookup.libraryLookup("libfftw3f.so.3", Arena.global());
  }

  private static void say(Communicator ranks, String text, Object... values) {
    if (ranks.rank() == 0) {
      System.out.println(
          ranks.size()
              + (ranks.size() == 1 ? " rank, " : " ranks, ")
              + String.format(Locale.ROOT, text, values));
    }
  }
}
