package org.stoneley.propagation.internal.method;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.internal.problem.Maps;

class MapPeakTest {
  private static final Vec3 FOCUS = new Vec3(10.5, 11.5, 9.3);

  private static MapPeak peak(ToDoubleFunction<Vec3> field) {
    Lattice lattice = new Lattice(new Vec3(0, 0, 0), new Vec3(1, 1, 1), 32, 24, 20);
    float[] values = new float[(int) lattice.points()];
    for (int n = 0; n < values.length; n++) {
      values[n] = (float) field.applyAsDouble(lattice.position(n));
    }
    return MapPeak.of(new FieldMap(Maps.Kind.PEAK_PRESSURE, lattice, values));
  }

  /** A focus with side lobes, whose highest point on the lattice is 0.92. */
  private static double beam(Vec3 at) {
    double phase = 0.93 * at.minus(FOCUS).length();
    return Math.abs(Math.sin(phase) / phase);
  }

  @Test
  void aFocusBetweenThePointsIsFoundEvenIfALowerOneLiesOnAPoint() {
    MapPeak peak = peak(at -> at.equals(new Vec3(27, 5, 5)) ? 0.96 : beam(at));
    assertThat(peak.value()).isCloseTo(1, withinPercentage(0.3));
    assertThat(peak.place().minus(FOCUS).length()).isLessThan(0.03);
  }

  @Test
  void pointsWithNoValueAreKeptOut() {
    assertThat(peak(at -> at.x() > 15 ? Double.NaN : beam(at)).value())
        .isCloseTo(1, withinPercentage(1));
  }

  @Test
  void aMapThatRisesToItsCornerPeaksThere() {
    assertThat(peak(at -> 100 - at.length())).isEqualTo(new MapPeak(100, new Vec3(0, 0, 0)));
    assertThat(peak(_ -> 0).value()).isZero();
  }
}
