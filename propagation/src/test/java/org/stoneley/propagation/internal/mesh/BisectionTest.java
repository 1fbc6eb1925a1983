package org.stoneley.propagation.internal.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BisectionTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 7, 24})
  void partsAreBalancedAndCompact(int parts) {
    Random random = new Random(parts);
    double[] centres = random.doubles(3 * 6000).toArray();
    double[] weights = random.doubles(6000, 1, 5).toArray();
    int[] owner = Bisection.parts(centres, weights, parts);
    double boxes = 0;
    for (int n = 0; n < parts; n++) {
      int part = n;
      int[] cells = IntStream.range(0, owner.length).filter(cell -> owner[cell] == part).toArray();
      assertThat(Arrays.stream(cells).mapToDouble(cell -> weights[cell]).sum())
          .isCloseTo(Arrays.stream(weights).sum() / parts, withinPercentage(1));
      boxes +=
          IntStream.range(0, 3)
              .mapToObj(axis ->
                  Arrays.stream(cells)
                      .mapToDouble(cell -> centres[3 * cell + axis])
                      .summaryStatistics())
              .mapToDouble(range -> range.getMax() - range.getMin())
              .reduce(1, (a, b) -> a * b);
    }
    assertThat(boxes).isLessThan(1);
  }

  @Test
  void noPartIsEmptyHoweverTheWeightLies() {
    assertThat(Bisection.parts(new double[12], new double[] {100, 1, 1, 1}, 4))
        .containsExactlyInAnyOrder(0, 1, 2, 3);
  }
}
