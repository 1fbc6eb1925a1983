package org.stoneley.compute.internal.gpu.source;

import static org.stoneley.compute.internal.gpu.source.KernelText.line;

import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.Arithmetic;
import org.stoneley.compute.internal.fft.Algebra;
import org.stoneley.compute.internal.fft.Algebra.Point;
import org.stoneley.compute.internal.fft.FftPlan;

/**
 * Prints a kernel in which a block holds a few lines in shared memory, and its threads stride over
 * the points or butterflies of each phase.
 *
 * <p>In a phase, {@code j} counts the work of a line, and {@code u} and {@code v} place the line: a
 * block's lines are consecutive in u. {@code live} is false for lines past the last.
 */
final class LinePrinter implements Arithmetic {
  private static final int MOST_LINES = 16;
  private static final int MOST_UNROLLED = 8;

  final Parameters parameters = new Parameters();
  final Algebra algebra = new Algebra(this);
  private final StringBuilder text = new StringBuilder();
  private final FftPlan plan;
  private final int length;
  private final int buffers;
  private final int padded;
  private final int lines;
  private final int pitch;
  private final int floats;
  private final int threads;
  private final boolean shared;
  private int values;

  /** A printer with so many buffers, each of one more point than the transform's length. */
  LinePrinter(int length, int buffers, GpuLimits limits) {
    this.length = length;
    this.buffers = buffers;
    plan = FftPlan.of(length);
    padded = plan instanceof FftPlan.Chirped chirped ? chirped.inner().slots().length : 0;
    int points = buffer(buffers) + 2 * padded;
    int fit = Math.max(1, limits.sharedFloats() / 2 / points - 1);
    lines = Math.min(MOST_LINES, Integer.highestOneBit(fit));
    // An odd pitch spreads one line's points over the banks.
    pitch = lines | 1;
    floats = 2 * points * pitch;
    shared = floats <= limits.sharedFloats();
    threads =
        Math.clamp(
            Math.ceilDiv(lines * length, 4 * GpuLimits.WARP) * (long) GpuLimits.WARP,
            GpuLimits.WARP,
            GpuLimits.MAX_THREADS);
  }

  /** The first point of a buffer. */
  int buffer(int index) {
    return index * (length + 1);
  }

  /** Where input j of a forward transform goes, or of an inverse one. */
  String slot(String j, boolean inverse) {
    return slot(plan, j, inverse);
  }

  private String slot(FftPlan of, String j, boolean inverse) {
    int n = of.slots().length;
    return parameters.nameOf(of.slots())
        + "["
        + (inverse ? "(" + n + " - (" + j + ")) % " + n : j)
        + "]";
  }

  /** A phase in which neighbouring threads take neighbouring lines, or else neighbouring points. */
  void phase(int count, boolean acrossLines, Runnable body) {
    boolean first = text.isEmpty();
    int work = count * lines;
    int turns = Math.ceilDiv(work, threads);
    // Unrolled, a thread's loads are all in flight at once, and its indices share their arithmetic.
    line(text, "#pragma unroll ", Math.min(turns, MOST_UNROLLED));
    line(text, "for (int turn = 0; turn < ", turns, "; turn++) {");
    line(text, "  const unsigned w = turn * ", threads, " + THREAD;");
    if (work % threads != 0) {
      line(text, "  if (w >= ", work, ") break;");
    }
    line(
        text,
        acrossLines
            ? "  const int t = (unsigned) THREAD %% %1$s, j = w / %1$s;".formatted(lines)
            : "  const int t = w / %1$s, j = w %% %1$s;".formatted(count));
    line(text, "  const int live = first + t < inner, u = live ? first + t : 0;");
    body.run();
    line(text, "}");
    line(text, shared ? "BARRIER;" : "GLOBAL_BARRIER;");
    if (first) {
      // This phase read the lines that other threads may later overwrite.
      line(text, "GLOBAL_BARRIER;");
    }
  }

  /** Transforms the buffer that starts at a point. */
  void transform(int start) {
    transform(plan, start);
  }

  private void transform(FftPlan of, int start) {
    switch (of) {
      case FftPlan.Direct direct ->
          direct.passes().forEach(pass -> pass(pass, start, of.slots().length));
      case FftPlan.Chirped chirped -> {
        FftPlan inner = chirped.inner();
        int first = buffer(buffers);
        int second = first + padded;
        phase(padded, true, () -> put(first + " + j", new Point(constant(0), constant(0))));
        product(start, length, chirped.chirp(), first + " + " + slot(inner, "j", false));
        transform(inner, first);
        product(first, padded, chirped.response(), second + " + " + slot(inner, "j", true));
        transform(inner, second);
        product(second, length, chirped.chirp(), start + " + j");
      }
    }
  }

  private void product(int from, int count, float[] weights, String to) {
    phase(
        count, true, () -> put(to, algebra.weighted(get(from + " + j"), weight(weights, 0, "j"))));
  }

  private void pass(FftPlan.Pass pass, int start, int points) {
    int radix = pass.radix();
    int span = pass.span();
    phase(
        points / radix,
        true,
        () -> {
          statement(
              "const int i = j % " + span + ", p = " + start + " + (j - i) * " + radix + " + i");
          IntFunction<Point> legs = leg -> get("p + " + leg * span);
          Point[] y =
              span == 1
                  ? algebra.dft(IntStream.range(0, radix).mapToObj(legs).toArray(Point[]::new))
                  : algebra.butterfly(radix, legs, weight(pass.weights(), 0, "i * " + (radix - 1)));
          for (int leg = 0; leg < radix; leg++) {
            put("p + " + leg * span, y[leg]);
          }
        });
  }

  /** Fetches the floats of one of the weights that follow some floats in a table. */
  IntUnaryOperator weight(float[] table, int lead, String index) {
    return part ->
        value(
            "%s[%s * (%s) + %s]"
                .formatted(parameters.nameOf(table), Algebra.WEIGHT_FLOATS, index, lead + part));
  }

  Point get(String point) {
    String pair = "b" + values;
    statement("const float2 " + pair + " = " + place(point));
    return new Point(value(pair + ".x"), value(pair + ".y"));
  }

  void put(String point, Point x) {
    statement(place(point) + " = PAIR(" + name(x.re()) + ", " + name(x.im()) + ")");
  }

  private String place(String point) {
    return "s[(" + point + ") * " + pitch + " + t]";
  }

  void statement(String c) {
    line(text, "  ", c, ";");
  }

  int value(String c) {
    statement("const float " + name(values) + " = " + c);
    return values++;
  }

  static String name(int value) {
    return "a" + value;
  }

  @Override
  public int constant(double value) {
    return value(Float.toHexString((float) value) + "f");
  }

  @Override
  public int add(int a, int b) {
    return value(name(a) + " + " + name(b));
  }

  @Override
  public int sub(int a, int b) {
    return value(name(a) + " - " + name(b));
  }

  @Override
  public int mul(int a, int b) {
    return value(name(a) + " * " + name(b));
  }

  @Override
  public int fma(int a, int b, int c) {
    return value("FMA(" + name(a) + ", " + name(b) + ", " + name(c) + ")");
  }

  /** The launch for inner × outer lines. */
  KernelSource source(int inner, int outer) {
    int across = Math.ceilDiv(inner, lines);
    int groups = Math.multiplyExact(across, outer);
    text.insert(0, "const int v = group / across, first = group % across * " + lines + ";\n");
    parameters.add("inner", inner).add("across", across).add("groups", groups);
    if (shared) {
      return parameters.source(
          "SHARED float2 s[" + floats / 2 + "];\nconst int group = BLOCK;\n" + text,
          groups,
          threads);
    }
    int blocks = Math.min(groups, GpuLimits.SPILLING_BLOCKS);
    parameters
        .add("blocks", blocks)
        .add("spilled", new KernelSource.Workspace((long) blocks * floats));
    return parameters.source(
        "GLOBAL float2 *s = (GLOBAL float2 *) (spilled + (i64) BLOCK * "
            + floats
            + ");\n"
            + "for (int group = BLOCK; group < groups; group += blocks) {\n"
            + text.toString().indent(2)
            + "}\n",
        blocks,
        threads);
  }
}
