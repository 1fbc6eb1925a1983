package org.stoneley.compute.internal.fft;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.compute.internal.cpu.code.LaneCode;

/** The scalar plans are held to the sum that defines the transform, and the vector ones to them. */
class FftTest {
  private static final double ERROR = 5e-7;

  static IntStream lengths() {
    return IntStream.concat(
        IntStream.rangeClosed(1, 40), IntStream.of(49, 64, 121, 169, 210, 256, 501, 1009, 2048));
  }

  @ParameterizedTest
  @MethodSource("lengths")
  void complexTransformsAreTheSum(int n) {
    float[] x = noise(2 * n);
    MemorySegment data = copy(x);
    new Fft(n, 1).forward(data, 1, 1);
    assertThat(misfit(data.toArray(JAVA_FLOAT), sum(x, -1))).isLessThan(ERROR);
    data = copy(x);
    new Fft(n, 1).inverse(data, 1, 1);
    assertThat(misfit(data.toArray(JAVA_FLOAT), sum(x, 1))).isLessThan(ERROR);
  }

  @ParameterizedTest
  @MethodSource("lengths")
  void realTransformsAreTheSumAndComeBack(int n) {
    float[] x = noise(n);
    float[] complex = new float[2 * n];
    IntStream.range(0, n).forEach(j -> complex[2 * j] = x[j]);
    RealFft fft = new RealFft(n, 1);
    MemorySegment spectrum = copy(new float[2 * fft.frequencies()]);
    fft.forward(copy(x), n, spectrum, 1);
    assertThat(misfit(spectrum.toArray(JAVA_FLOAT), sum(complex, -1))).isLessThan(ERROR);
    spectrum.setAtIndex(JAVA_FLOAT, 1, 5);
    MemorySegment back = copy(new float[n]);
    fft.inverse(spectrum, back, n, 1);
    double[] scaled = IntStream.range(0, n).mapToDouble(j -> (double) n * x[j]).toArray();
    assertThat(misfit(back.toArray(JAVA_FLOAT), scaled)).isLessThan(2 * ERROR);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 6, 19, 35, 128, 143})
  void everyWidthAndAxisGivesTheSameBits(int n) {
    int count = 37;
    float[] x = noise(2 * n * count);
    MemorySegment expected = copy(x);
    new Fft(n, 1).forward(expected, 1, count);
    for (int lanes : new int[] {1, 4, LaneCode.widest()}) {
      Fft fft = new Fft(n, lanes);
      MemorySegment rows = copy(x);
      fft.forward(rows, 1, count);
      assertThat(rows.mismatch(expected)).isEqualTo(-1);
      MemorySegment columns = copy(transposed(x, n, count));
      fft.forward(columns, count, 1);
      assertThat(transposed(columns.toArray(JAVA_FLOAT), count, n))
          .isEqualTo(expected.toArray(JAVA_FLOAT));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 21, 38, 100})
  void realBatchesWorkInPlaceWithTheSameBits(int n) {
    int count = 19;
    int stride = 2 * (n / 2 + 1);
    MemorySegment scalar = copy(noise(stride * count));
    MemorySegment vector = copy(noise(stride * count));
    new RealFft(n, 1).forward(copy(noise(stride * count)), stride, scalar, count);
    new RealFft(n).forward(vector, stride, vector, count);
    assertThat(vector.mismatch(scalar)).isEqualTo(-1);
    new RealFft(n, 1).inverse(scalar, scalar, stride, count);
    new RealFft(n).inverse(vector, vector, stride, count);
    assertThat(vector.mismatch(scalar)).isEqualTo(-1);
  }

  @Test
  void panelsOfManyLinesGiveTheSameBits() {
    int count = 1100;
    float[] x = noise(2 * 64 * count);
    MemorySegment rows = copy(x);
    MemorySegment columns = copy(transposed(x, 64, count));
    new Fft(64, 1).inverse(rows, 1, count);
    new Fft(64).inverse(columns, count, 1);
    assertThat(transposed(columns.toArray(JAVA_FLOAT), count, 64))
        .isEqualTo(rows.toArray(JAVA_FLOAT));
  }

  @Test
  void refusesMemoryThatItWouldOverrun() {
    assertThatThrownBy(() -> new Fft(8).forward(copy(new float[31]), 1, 2))
        .isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> new Fft(8).forward(MemorySegment.ofArray(new float[16]), 1, 1))
        .hasMessageContaining("native");
    assertThatThrownBy(() -> new RealFft(0)).hasMessageContaining("from 1");
    assertThat(IntStream.of(0, 2, 7, 97, 501).map(Fft::fastLength))
        .containsExactly(1, 2, 8, 100, 512);
  }

  private static double[] sum(float[] x, int sign) {
    int n = x.length / 2;
    double[] y = new double[2 * n];
    for (int k = 0; k < n; k++) {
      for (int j = 0; j < n; j++) {
        double angle = sign * 2 * Math.PI * (j * k % n) / n;
        y[2 * k] += x[2 * j] * Math.cos(angle) - x[2 * j + 1] * Math.sin(angle);
        y[2 * k + 1] += x[2 * j] * Math.sin(angle) + x[2 * j + 1] * Math.cos(angle);
      }
    }
    return y;
  }

  private static double misfit(float[] actual, double[] expected) {
    double error = 0;
    double size = 0;
    for (int i = 0; i < actual.length; i++) {
      error += Math.pow(actual[i] - expected[i], 2);
      size += expected[i] * expected[i];
    }
    return Math.sqrt(error / size);
  }

  private static float[] transposed(float[] x, int fast, int slow) {
    float[] y = new float[x.length];
    for (int i = 0; i < fast * slow; i++) {
      System.arraycopy(x, 2 * i, y, 2 * (i % fast * slow + i / fast), 2);
    }
    return y;
  }

  private static float[] noise(int count) {
    Random random = new Random(count);
    float[] x = new float[count];
    IntStream.range(0, count).forEach(i -> x[i] = (float) random.nextGaussian());
    return x;
  }

  private static MemorySegment copy(float[] x) {
    return Arena.ofAuto().allocateFrom(JAVA_FLOAT, x);
  }
}
