package org.stoneley.imaging.internal.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.earth.ModelBounds;
import org.stoneley.earth.Property;
import org.stoneley.earth.RegularGrid;
import org.stoneley.earth.VelocityModel;

class BoundedLbfgsTest {
  /** Rosenbrock's valley, whose floor is y = x², for x up to a bound. */
  private record Valley(float most, int sign) implements BoundedLbfgs.Cost {
    @Override
    public BoundedLbfgs.Point at(float[] at) {
      double x = at[0];
      double off = at[1] - x * x;
      float[] gradient = {sign * (float) (2 * (x - 1) - 400 * x * off), sign * (float) (200 * off)};
      return new BoundedLbfgs.Point(at, (1 - x) * (1 - x) + 100 * off * off, gradient);
    }

    @Override
    public float[] project(float[] x) {
      return new float[] {Math.min(x[0], most), x[1]};
    }

    @Override
    public float[] precondition(float[] gradient) {
      return gradient;
    }
  }

  @ParameterizedTest
  @CsvSource({"5, 1", "0.5, 0.5"})
  void itFindsTheLeastWithinTheBounds(float most, float x) {
    var valley = new Valley(most, 1);
    var optimiser = new BoundedLbfgs(valley, valley.at(new float[] {-0.5f, 0.8f}), List.of());
    int steps = 0;
    while (steps < 100 && optimiser.step().isEmpty()) {
      steps++;
    }
    assertThat(optimiser.point().x()).containsExactly(new float[] {x, x * x}, within(2e-3f));
  }

  @Test
  void aFailedSearchSaysWhyAndStays() {
    var misleading = new Valley(5, -1);
    BoundedLbfgs.Point start = misleading.at(new float[] {0, 0.5f});
    var optimiser = new BoundedLbfgs(misleading, start, List.of());
    assertThat(optimiser.step().orElseThrow()).contains("rose");
    assertThat(optimiser.point()).isSameAs(start);
    var walled = new Valley(0, 1);
    assertThat(new BoundedLbfgs(walled, walled.at(new float[2]), List.of()).step().orElseThrow())
        .contains("bounds");
  }

  @Test
  void totalVariationHasItsDerivative() {
    RegularGrid grid = RegularGrid.of(10, 5, 3, 4);
    Random random = new Random(1);
    float[] values = GridArrays.of(grid, _ -> 2000 + 500 * random.nextDouble());
    float[] free = GridArrays.of(grid, n -> n % 4 == 0 ? 0 : 1);
    float[] change = GridArrays.of(grid, n -> free[n] * random.nextGaussian());
    var variation = new TotalVariation(grid, 50, 0.3, free);
    float[] gradient = new float[grid.size()];
    variation.of(values, gradient);
    DoubleUnaryOperator at =
        h ->
            variation.of(
                GridArrays.of(grid, n -> values[n] * Math.exp(h * change[n])),
                new float[grid.size()]);
    assertThat(
            GridArrays.dot(gradient, change)
                / ((at.applyAsDouble(1e-3) - at.applyAsDouble(-1e-3)) / 2e-3))
        .isCloseTo(1, within(5e-3));
  }

  @Test
  void theUnknownsKeepTheBoundsTheWaterAndASoundSolid() {
    RegularGrid grid = RegularGrid.of(10, 1, 1, 3);
    VelocityModel base =
        VelocityModel.gridded(grid)
            .set(Property.VP, 1500, 2000, 2000)
            .set(Property.VS, 0, 1000, 1000)
            .set(Property.DENSITY, 2000)
            .build();
    var space =
        new ModelSpace(
            base,
            ModelBounds.of(Property.VP, 1600, 2500).and(Property.VS, 500, 1500),
            GridArrays.changeable(base));
    VelocityModel model = space.model(space.project(new float[] {1, 1, -1, 1, -1, 1}));
    assertThat(model.samples(Property.VP))
        .containsExactly(new float[] {1500, 2500, 1600}, within(0.01f));
    assertThat(model.samples(Property.VS))
        .containsExactly(new float[] {0, 500, 1131.37f}, within(0.01f));
  }
}
