package org.stoneley.parallel;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Times transposes against a copy, and the FFT against FFTW. benchmarks/ranks runs it. */
@SuppressWarnings("restricted")
final class ArraysBenchmark {
  private static final long[] SHAPE = {512, 256, 128};
  private static final int FFTW_MEASURE = 0;
  private static final long SPELL = 1_000_000_000;

  private ArraysBenchmark() {}

  public static void main(String[] args) {
    Ranks.run(
        1,
        ranks -> {
          if (args[0].equals("transposes")) {
            transposes(ranks);
          } else {
            List.of(128, 256).forEach(n -> fft(ranks, n));
          }
        });
  }

  /** The ranks copy their shares at once, so the copy has as many cores as the transpose. */
  private static void transposes(Communicator ranks) {
    try (DistributedArray array = array(ranks, Element.FLOAT, SHAPE);
        DistributedArray other = array(ranks, Element.FLOAT, SHAPE)) {
      Runnable copy = () -> other.local().copyFrom(array.local());
      for (Transpose order :
          List.of(Transpose.T213, Transpose.T132, Transpose.T231, Transpose.T312, Transpose.T321)) {
        Runnable back =
            () -> {
              while (!Arrays.equals(array.lengths(), SHAPE)) {
                array.transpose(order);
              }
            };
        double[] times =
            medians(
                ranks, new Timed(back, copy), new Timed(() -> {}, () -> array.transpose(order)));
        back.run();
        say(
            ranks,
            "%s: %.1f ms, a copy %.1f ms, %.2f of its speed",
            order,
            times[1],
            times[0],
            times[0] / times[1]);
      }
    }
  }

  /** Both work on the same memory, which gets the same noise before each try. */
  private static void fft(Communicator ranks, int n) {
    Fourier fourier = Fourier.of(n, n, n);
    try (DistributedArray noise = array(ranks, Element.COMPLEX, n, n, n);
        DistributedArray complex = array(ranks, Element.COMPLEX, n, n, n);
        DistributedArray real = array(ranks, Element.FLOAT, n, n, n);
        DistributedArray half = array(ranks, Element.COMPLEX, n / 2 + 1, n, n)) {
      Runnable refill = () -> complex.local().copyFrom(noise.local());
      List<Timed> all = new ArrayList<>();
      all.add(new Timed(refill, () -> fourier.forward(complex)));
      all.add(new Timed(() -> {}, () -> fourier.forward(real, half)));
      if (ranks.size() == 1) {
        long[] at =
            Stream.of(complex, real, half).mapToLong(a -> a.local().storage().address()).toArray();
        long inPlace = fftw("fftwf_plan_dft_3d", n, n, n, at[0], at[0], -1, FFTW_MEASURE);
        long fromReal = fftw("fftwf_plan_dft_r2c_3d", n, n, n, at[1], at[2], FFTW_MEASURE);
        all.add(new Timed(refill, () -> fftw("fftwf_execute", inPlace)));
        all.add(new Timed(() -> {}, () -> fftw("fftwf_execute", fromReal)));
        // Planning overwrites the arrays.
        real.local().dense().copyFrom(noise.local().dense().asSlice(0, 4L * n * n * n));
      }
      double[] times = medians(ranks, all.toArray(Timed[]::new));
      say(ranks, "%d^3 Stoneley: complex %.1f ms, real %.1f ms", n, times[0], times[1]);
      if (ranks.size() == 1) {
        say(ranks, "%d^3 FFTW: complex %.1f ms, real %.1f ms", n, times[2], times[3]);
      }
    }
  }

  private static DistributedArray array(Communicator ranks, Element element, long... lengths) {
    DistributedArray array = DistributedArray.of(ranks, element, Decomposition.BLOCK, lengths);
    MemorySegment values = array.local().dense();
    SplittableRandom random = new SplittableRandom(ranks.rank());
    for (long i = 0; i < values.byteSize() / Float.BYTES; i++) {
      values.setAtIndex(JAVA_FLOAT, i, random.nextFloat() - 0.5f);
    }
    return array;
  }

  private record Timed(Runnable prepare, Runnable work) {}

  /**
   * The median milliseconds of each, on the slowest rank, over the first spell in which HotSpot has
   * all but stopped compiling. They take turns, so that all meet the same noise.
   */
  private static double[] medians(Communicator ranks, Timed... all) {
    CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
    List<double[]> rounds = new ArrayList<>();
    long compiled;
    do {
      rounds.clear();
      compiled = compiler.getTotalCompilationTime();
      long begun = System.nanoTime();
      while (rounds.size() < 5 || ranks.reduce(System.nanoTime() - begun, Reduction.MAX) < SPELL) {
        rounds.add(Stream.of(all).mapToDouble(timed -> time(ranks, timed)).toArray());
      }
    } while (ranks.reduce(compiler.getTotalCompilationTime() - compiled, Reduction.MAX) > 150);
    return IntStream.range(0, all.length)
        .mapToDouble(i ->
            rounds.stream().mapToDouble(round -> round[i]).sorted().toArray()[rounds.size() / 2])
        .toArray();
  }

  private static double time(Communicator ranks, Timed timed) {
    timed.prepare.run();
    ranks.barrier();
    long start = System.nanoTime();
    timed.work.run();
    return ranks.reduce((System.nanoTime() - start) * 1e-6, Reduction.MAX);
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

  @SuppressWarnings("AnnotateFormatMethod") // Its annotation is not on the class path.
  private static void say(Communicator ranks, String text, Object... values) {
    if (ranks.rank() == 0) {
      System.out.println(
          ranks.size()
              + (ranks.size() == 1 ? " rank, " : " ranks, ")
              + String.format(Locale.ROOT, text, values));
    }
  }
}
