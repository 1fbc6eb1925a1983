package org.stoneley.parallel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;

final class FourierProperties {
  private FourierProperties() {}

  /** Holds spectra to the defining sum at random frequencies, and to one rank's bits at all. */
  static void transforms(Communicator ranks, Random random) {
    int[] n = random.ints(3, 1, 13).toArray();
    Decomposition how = random.nextBoolean() ? Decomposition.BLOCK : Decomposition.CIRCULAR;
    Fourier fourier = Fourier.of(n[0], n[1], n[2]);
    try (DistributedArray complex = noise(ranks, Element.COMPLEX, how, n);
        DistributedArray serial = noise(Communicator.alone(), Element.COMPLEX, how, n);
        DistributedArray real = noise(ranks, Element.FLOAT, how, n);
        DistributedArray half =
            DistributedArray.of(ranks, Element.COMPLEX, how, n[0] / 2 + 1, n[1], n[2])) {
      fourier.forward(complex);
      fourier.forward(serial);
      fourier.forward(real, half);
      try (MultiArray whole = complex.gather();
          MultiArray wholeHalf = half.gather()) {
        assertThat(whole.dense().mismatch(serial.local().dense())).isEqualTo(-1);
        assertIsSum(whole, n, 1, random);
        assertIsSum(wholeHalf, n, 0, random);
      }
      fourier.inverse(complex);
      real.forEach((_, at) -> real.local().setDouble(0, at));
      fourier.inverse(half, real);
      real.forEach((global, at) -> {
        assertThat(real.local().getDouble(at)).isCloseTo(value(global, 0), within(1e-5));
        assertThat(complex.local().component(1).getDouble(at))
            .isCloseTo(value(global, 1), within(1e-5));
      });
    }
  }

  private static void assertIsSum(MultiArray spectrum, int[] n, int imaginary, Random random) {
    long[] k = Arrays.stream(spectrum.lengths()).map(random::nextLong).toArray();
    double[] sum = new double[2];
    for (int i = 0; i < n[0] * n[1] * n[2]; i++) {
      long[] j = {i % n[0], i / n[0] % n[1], i / n[0] / n[1]};
      double angle = 0;
      for (int axis = 0; axis < 3; axis++) {
        angle -= 2 * Math.PI * j[axis] * k[axis] / n[axis];
      }
      sum[0] += value(j, 0) * Math.cos(angle) - imaginary * value(j, 1) * Math.sin(angle);
      sum[1] += value(j, 0) * Math.sin(angle) + imaginary * value(j, 1) * Math.cos(angle);
    }
    assertThat(spectrum.component(0).getDouble(k)).isCloseTo(sum[0], within(1e-4));
    assertThat(spectrum.component(1).getDouble(k)).isCloseTo(sum[1], within(1e-4));
  }

  private static DistributedArray noise(
      Communicator ranks, Element element, Decomposition how, int[] n) {
    DistributedArray array = DistributedArray.of(ranks, element, how, n[0], n[1], n[2]);
    array.forEach((global, at) -> {
      for (int part = 0; part < element.values(); part++) {
        array.local().component(part).setDouble(value(global, part), at);
      }
    });
    return array;
  }

  private static double value(long[] index, int part) {
    return Math.sin(Math.pow(Arrays.hashCode(index) % 1009 + part, 2));
  }
}
