package org.stoneley.propagation.internal.fd.medium;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.Samples;

class GridJumpsTest {
  @ParameterizedTest
  @ValueSource(doubles = {5, 30, 45, 70})
  void theDipAndTheSizeOfAStaircaseAreMeasured(double dip) {
    int n = 400;
    float[] vs = new float[n * n];
    for (int at = 0; at < vs.length; at++) {
      int column = at / n;
      vs[at] = at % n - 200 > (column - 200) * Math.tan(Math.toRadians(dip)) ? 2000 : 1000;
    }
    Samples lossless = Samples.constant(Double.POSITIVE_INFINITY);
    var model =
        new GriddedModel(
            new Vec3(0, 0, 0),
            new Vec3(2, 2, 2),
            Samples.constant(4000),
            new Samples(n, 1, n, vs),
            Samples.constant(2000),
            lossless,
            lossless);
    GridJumps jumps = GridJumps.of(model, 20, Set.of());
    assertThat(Math.toDegrees(Math.acos(jumps.normal().z()))).isCloseTo(dip, within(1.5));
    assertThat(jumps.largest().shear()).isCloseTo(Math.log(4), within(1e-9));
    assertThat(jumps.largest().density()).isZero();
  }
}
