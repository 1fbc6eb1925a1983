package org.stoneley.earth.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.stoneley.base.SplineSurface;

class SplineSurfaceTest {
  @Test
  void aPlaneIsExactAndLevelsOffOutsideWithNoKink() {
    SplineSurface relief = SplineSurface.of(10, 20, 5, 8, 2, 7, (x, y) -> 0.3 * x - 0.1 * y);
    assertThat(relief.depthAt(12.2, 41)).isCloseTo(0.3 * 12.2 - 4.1, within(1e-12));
    assertThat(relief.depthAt(15.001, 19.999)).isCloseTo(0.3 * 15.001 - 1.9999, within(1e-9));
    assertThat(relief.depthAt(1e6, 30)).isCloseTo(0.3 * 20 - 3, within(1e-9));
  }

  @Test
  void theErrorIsOfFourthOrder() {
    DoubleBinaryOperator hill = (x, y) -> Math.exp(-x * x - y * y / 2);
    double[] errors =
        IntStream.of(20, 40)
            .mapToDouble(n -> {
              SplineSurface relief =
                  SplineSurface.of(-5, -5, 5.0 / n, 5.0 / n, 2 * n + 1, 2 * n + 1, hill);
              return IntStream.range(0, 200)
                  .mapToDouble(i ->
                      Math.abs(
                          relief.depthAt(i * 0.011, i * -0.007)
                              - hill.applyAsDouble(i * 0.011, i * -0.007)))
                  .max()
                  .orElseThrow();
            })
            .toArray();
    assertThat(errors[0] / errors[1]).isBetween(12.0, 24.0);
  }
}
