package org.stoneley.waves;

import static org.assertj.core.api.Assertions.assertThat;
import static org.stoneley.earth.Property.DENSITY;
import static org.stoneley.earth.Property.VP;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.base.Vec3;
import org.stoneley.earth.RegularGrid;
import org.stoneley.earth.VelocityModel;
import org.stoneley.propagation.Acquisition;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.Wavelet;

/** A level jump between a grid's samples is a ramp, which reflects less than a sharp one. */
class LevelRampTest {
  private static final RegularGrid GRID = RegularGrid.of(20, 61, 1, 31);
  private static final Simulation SEABED =
      Simulation.of(
              Case.of(
                  VelocityModel.gridded(GRID)
                      .set(VP, GRID.sample(at -> at.z() < 430 ? 1500 : 1850))
                      .set(DENSITY, GRID.sample(at -> at.z() < 430 ? 1010 : 2030))
                      .build(),
                  Acquisition.fixedSpread(
                      Domain.covering(GRID),
                      TimeAxis.of(1.2, 0.004),
                      List.of(Source.pressure(new Vec3(200, 0, 30), Wavelet.ricker(6))),
                      Receiver.line(
                          "H",
                          new Vec3(60, 0, 400),
                          new Vec3(1140, 0, 400),
                          10,
                          Receiver.Recording.PRESSURE))))
          .method(Method.FD)
          .backend("cpu")
          .threads(1);
  private static final Seismograms RESOLVED = SEABED.spacing(6).tolerance(0.001).run();

  @ParameterizedTest
  @ValueSource(doubles = {0.06, 0.015, 0.01})
  void theErrorOfARunCountsTheRamp(double tolerance) {
    Seismograms found = SEABED.tolerance(tolerance).run();
    double misfit = Misfit.of(found, RESOLVED).worst();
    assertThat(misfit).isLessThan(tolerance);
    assertThat(misfit).isLessThan(1.5 * found.measuredError().orElseThrow().bound());
  }
}
