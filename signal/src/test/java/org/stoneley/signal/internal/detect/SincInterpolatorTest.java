package org.stoneley.signal.internal.detect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SincInterpolatorTest {
  @Test
  void aSinusoidAtThreeQuartersOfNyquistIsGoodToAPartInAThousand() {
    float[] series = new float[100];
    for (int i = 0; i < series.length; i++) {
      series[i] = (float) Math.sin(0.75 * Math.PI * i);
    }
    double worst = 0;
    for (int fine = 256 * 12; fine < 256 * 87; fine++) {
      double exact = Math.sin(0.75 * Math.PI * fine / 256);
      worst = Math.max(worst, Math.abs(SincInterpolator.at(series, 0, 100, fine / 256.0) - exact));
    }
    assertThat(worst).isLessThan(1e-3);
  }

  @Test
  void fillingGivesTheSingleValuesAndReadsNothingOutsideItsRange() {
    Random random = new Random(1);
    double[] strides = {1, 0.5, 0.4, 0.2, 0.625, 0.01, 0.9998, 1.005};
    double worst = 0;
    for (int trial = 0; trial < 400; trial++) {
      float[] series = new float[300];
      Arrays.fill(series, Float.NaN);
      int from = random.nextInt(100);
      int to = from + 1 + random.nextInt(200);
      for (int i = from; i < to; i++) {
        series[i] = (float) Math.sin(0.2 * i);
      }
      double stride = strides[trial % strides.length];
      double start = from + random.nextDouble(-0.5, 30);
      float[] values = new float[1 + random.nextInt(500)];
      SincInterpolator.fill(series, from, to, start, stride, values, values.length);
      for (int i = 0; i < values.length; i++) {
        worst =
            Math.max(
                worst,
                Math.abs(values[i] - SincInterpolator.at(series, from, to, start + i * stride)));
      }
    }
    assertThat(worst).isLessThan(1e-3);
  }
}
