package org.stoneley.compute.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.stoneley.compute.internal.interpreter.Interpreter;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Scatter;
import org.stoneley.compute.internal.kernel.Shape;

/** What the language promises, with values worked out by hand. Each back end's test extends it. */
public abstract class BackendContract {
  private static final Box BOX = new Box(-3, 18, 1, 4, -2, 3);

  private Backend backend;

  protected abstract Backend open();

  @BeforeEach
  void openBackend() {
    backend = open();
  }

  @AfterEach
  void closeBackend() {
    if (backend != null) {
      backend.close();
    }
  }

  @Test
  void squareSumsPassOverZeroDivisors() {
    Field field = backend.allocate("field", Shape.volume(Box.of(70, 20, 3), 0));
    Field divisor = backend.allocate("divisor", Shape.profile(field.shape().box(), Axis.X));
    float[] values = new float[70 * 20 * 3];
    for (int n = 0; n < values.length; n++) {
      values[n] = 1 + Math.floorDiv(n, 70 * 20);
    }
    field.write(field.shape().box(), values);
    divisor.write(new Box(10, 50, 0, 1, 0, 1), Arrays.copyOf(values, 40));
    // The sum of two neighbours is 2 at 39 places, and 1 at each end.
    Expr pair = divisor.plus(divisor.shifted(Axis.X, -1));
    assertThat(backend.squareSums(field, pair, new Box(1, 70, 2, 19, 1, 3)))
        .containsExactly(17 * 21.5 * 4, 17 * 21.5 * 9);
  }

  @Test
  void aMessageHoldsItsPartsEndToEnd() {
    Field a = backend.allocate("a", Shape.volume(BOX, 1));
    Field b = backend.allocate("b", Shape.volume(BOX, 0));
    Box pair = new Box(-1, 1, 2, 3, 0, 1);
    Box column = new Box(5, 6, 1, 2, -2, 1);
    backend.unpack(
        List.of(new Backend.Part(a, pair), new Backend.Part(b, column)),
        MemorySegment.ofArray(new float[] {1, 2, 3, 4, 5}));
    float[] message = new float[5];
    backend.pack(
        List.of(new Backend.Part(b, column), new Backend.Part(a, pair)),
        MemorySegment.ofArray(message));
    assertThat(message).containsExactly(3, 4, 5, 1, 2);
  }

  @Test
  void storesFlushTinyValuesAndKeepNaN() {
    float[] given = {1e-40f, -1e-30f, 1e-9f, -3e38f, Float.NaN, Float.NEGATIVE_INFINITY, 1.5f};
    Shape row = Shape.volume(Box.of(given.length, 1, 1), 0);
    Field from = backend.allocate("from", row);
    Field to = backend.allocate("to", row);
    from.write(row.box(), given);
    run(0, 1, GridKernel.over("copy", row.box()).set(to, from).build());
    float[] stored = RandomProgram.contents(to);
    assertThat(
            Arrays.mismatch(
                stored,
                new float[] {0, 0, 1e-9f, -3e38f, Float.NaN, Float.NEGATIVE_INFINITY, 1.5f}))
        .as(Arrays.toString(stored))
        .isEqualTo(-1);
  }

  @Test
  void assignmentsAreSimultaneousAndKeepToTheirBox() {
    Field a = uniform(1);
    Field b = uniform(2);
    run(0, 1, GridKernel.over("swap", BOX.with(Axis.X, 2, 5)).set(a, b).set(b, a).build());
    assertThat(row(a, 0, 7)).containsExactly(1, 1, 2, 2, 2, 1, 1);
    assertThat(row(b, 0, 7)).containsExactly(2, 2, 1, 1, 1, 2, 2);
  }

  @Test
  void zeroClearsAFieldAndNoOther() {
    Field cleared = uniform(Float.NaN);
    Field kept = uniform(2);
    backend.zero(cleared);
    assertThat(RandomProgram.contents(cleared)).containsOnly(0);
    assertThat(RandomProgram.contents(kept)).containsOnly(2);
  }

  @Test
  void scopesShareTheFieldsAndKernelsThatOutlastThem() {
    Field sum = uniform(1);
    Kernel twice = GridKernel.over("twice", BOX).set(sum, sum.times(2)).build();
    for (int x = 0; x < 3; x++) {
      Program program;
      try (Backend scope = backend.scope()) {
        Field signal = scope.allocate("signal", Shape.volume(Box.of(1, 1, 1), 0));
        signal.write(signal.shape().box(), new float[] {1});
        List<Scatter.Term> terms = new ArrayList<>();
        for (int y = BOX.y0(); y < BOX.y1(); y++) {
          for (int z = BOX.z0(); z < BOX.z1(); z++) {
            terms.add(new Scatter.Term(x, y, z, 0, 1));
          }
        }
        program = scope.compile(List.of(List.of(twice, new Scatter(sum, signal, terms))));
        program.run(0, 1);
      }
      if (!(backend instanceof Interpreter)) {
        assertThatThrownBy(() -> program.run(0, 1)).isInstanceOf(IllegalStateException.class);
      }
    }
    assertThat(row(sum, 0, 4)).containsExactly(12, 10, 9, 8);
  }

  @Test
  void theHaloReadsAsZero() {
    Field ones = uniform(1);
    Field count = uniform(0);
    GridKernel.Builder kernel = GridKernel.over("count", BOX);
    Expr total = Expr.of(0);
    for (Axis axis : Axis.values()) {
      total = Expr.sum(total, ones.shifted(axis, -1), ones.shifted(axis, 1));
    }
    run(0, 1, kernel.set(count, total).build());
    float[] counts = RandomProgram.contents(count);
    assertThat(counts[0]).isEqualTo(3);
    assertThat(counts[counts.length - 1]).isEqualTo(3);
    assertThat(row(count, 15, 18)).containsExactly(6, 6, 5);
  }

  @Test
  void onlyAMultiplyAddIsFused() {
    Field a = uniform(1 + 0x1p-12f);
    Field fused = uniform(0);
    Field apart = uniform(0);
    Expr less = Expr.of(-1 - 0x1p-11);
    run(
        0,
        1,
        GridKernel.over("round", BOX)
            .set(fused, a.times(a).plus(less))
            .set(apart, new Expr.Sum(a.times(a), less))
            .build());
    assertThat(row(fused, 0, 1)).containsExactly(0x1p-24f);
    assertThat(row(apart, 0, 1)).containsExactly(0);
  }

  @Test
  void aMaximumKeepsNaNFromEitherSide() {
    Shape row = Shape.volume(Box.of(4, 1, 1), 0);
    Field a = backend.allocate("a", row);
    Field b = backend.allocate("b", row);
    a.write(row.box(), new float[] {-2, 3, Float.NaN, 1});
    b.write(row.box(), new float[] {-1, 2, 1, Float.NaN});
    run(0, 1, GridKernel.over("larger", row.box()).set(a, a.max(b)).build());
    assertThat(Arrays.toString(RandomProgram.contents(a))).isEqualTo("[-1.0, 3.0, NaN, NaN]");
  }

  @Test
  void aFilterIsAConvolution() {
    RandomFilters filters = new RandomFilters(11, 6, 5);
    List<float[]> results = filters.run(backend);
    for (int output = 0; output < results.size(); output++) {
      double[] expected = filters.direct(output);
      for (int i = 0; i < expected.length; i++) {
        assertThat((double) results.get(output)[i]).isCloseTo(expected[i], within(1e-6));
      }
    }
  }

  @Test
  void signalsEnterAndSamplesLeaveAtTheirSteps() {
    Field field = uniform(0);
    Field signals = backend.allocate("signals", Shape.volume(Box.of(1, 4, 1), 0));
    signals.write(signals.shape().box(), new float[] {1, 10, 100, 1000});
    Field samples = backend.allocate("samples", Shape.volume(Box.of(1, 2, 1), 0));
    Scatter.Term term = new Scatter.Term(4, 2, 0, 0, 1);
    Gather.Patch patch =
        new Gather.Patch(
            0,
            new Gather.Taps(3, new float[] {7, 2}),
            new Gather.Taps(2, new float[] {3}),
            new Gather.Taps(0, new float[] {0.5f, 9}));
    run(
        1,
        3,
        new Scatter(field, signals, List.of(term, term)),
        new Gather(field, samples, List.of(patch)));
    assertThat(RandomProgram.contents(samples)).containsExactly(3 * 220, 3 * 2220);
  }

  @Test
  void thePeakIsTheFirstLargestAndNaNBeatsAll() {
    Field field = uniform(0);
    assertThat(backend.peak(field)).isEqualTo(new Backend.Peak(0, -3, 1, -2));
    field.write(new Box(16, 18, 2, 3, 0, 1), new float[] {-5, 5});
    field.write(new Box(0, 1, 1, 2, 1, 2), new float[] {5});
    assertThat(backend.peak(field)).isEqualTo(new Backend.Peak(5, 16, 2, 0));
    field.write(
        new Box(1, 4, 3, 4, 2, 3),
        new float[] {Float.POSITIVE_INFINITY, Float.NaN, Float.intBitsToFloat(-1)});
    assertThat(backend.peak(field)).isEqualTo(new Backend.Peak(Float.NaN, 2, 3, 2));
  }

  @Test
  void illegalProgramsAndCopiesAreRefused() {
    Field field = uniform(0);
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> run(0, 1, GridKernel.over("wide", BOX.grown(1)).set(field, Expr.of(1)).build()))
        .withMessageContaining("writes outside");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> field.read(BOX.grown(1), new float[9999]))
        .withMessageContaining("is outside");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> field.write(BOX, new float[3]))
        .withMessageContaining("too few");
  }

  private Field uniform(float value) {
    Field field = backend.allocate("field", Shape.volume(BOX, 1));
    float[] values = new float[(int) BOX.points()];
    Arrays.fill(values, value);
    field.write(BOX, values);
    return field;
  }

  private static float[] row(Field field, int x0, int x1) {
    float[] values = new float[x1 - x0];
    field.read(new Box(x0, x1, 2, 3, 0, 1), values);
    return values;
  }

  private void run(int firstStep, int steps, Kernel... kernels) {
    backend.compile(List.of(List.of(kernels))).run(firstStep, steps);
  }
}
