package org.stoneley.waves;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.base.Vec3;
import org.stoneley.earth.ModelBounds;
import org.stoneley.earth.Property;
import org.stoneley.earth.VelocityModel;
import org.stoneley.propagation.Acquisition;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.Wavelet;

class PropagatorMapsTest {
  private static final Domain BOX = new Domain(new Vec3(0, 0, 0), new Vec3(200, 120, 100), false);
  private static final VelocityModel WATER = water(1500);
  private static final Acquisition TWO_SHOTS =
      new Acquisition(
          BOX,
          TimeAxis.of(0.36, 0.004),
          List.of(shotAt(new Vec3(30, 40, 30)), shotAt(new Vec3(60, 70, 60))));

  /** The peak of a Ricker wavelet is 1, so the map is 1 / r, around each shot's own source. */
  @ParameterizedTest
  @ValueSource(strings = {"fd", "kspace", "sem"})
  void eachShotHasItsOwnMap(String method) {
    try (Propagator waves =
        Propagator.open(mapped(Method.named(method)), ModelBounds.of(Property.VP, 1500, 1700))) {
      Shot first = waves.shots().getFirst();
      float[] fresh = waves.forward(first).map("rms_pressure").values();
      waves.setModel(water(1700));
      for (Shot shot : waves.shots()) {
        WavefieldMap peak = waves.forward(shot).map("peak_pressure");
        Vec3 source = shot.sources().getFirst().position();
        float[] distances = peak.grid().sample(at -> at.minus(source).length());
        float[] values = peak.values();
        assertThat(
                IntStream.range(0, values.length)
                    .filter(n -> distances[n] > 100)
                    .mapToDouble(n -> values[n] * distances[n])
                    .boxed())
            .isNotEmpty()
            .allSatisfy(product -> assertThat(product).isBetween(0.93, 1.07));
        assertThat(peak.unit()).isEqualTo("Pa");
      }
      waves.setModel(WATER);
      Seismograms again = waves.verify(first);
      assertThat(again.map("rms_pressure").values()).isEqualTo(fresh);
      assertThat(again.measuredError().orElseThrow().byMap())
          .containsKeys("map-peak_pressure", "map-rms_pressure");
      assertThatThrownBy(() -> again.map("pgv")).hasMessageContaining("no map of pgv");
    }
  }

  @Test
  void anUnknownMapOrALateStartIsRefused() {
    Case plain = Case.of(WATER, TWO_SHOTS);
    assertThatThrownBy(() -> plain.withMaps(List.of("peak"), 0))
        .hasMessageContaining("peak_pressure");
    assertThatThrownBy(() -> plain.withMaps(List.of("pgv"), 1)).hasMessageContaining("start");
  }

  private static Simulation mapped(Method method) {
    Case subject = Case.of(WATER, TWO_SHOTS).withMaps(List.of("peak_pressure", "rms_pressure"), 0);
    return Simulation.of(subject).method(method).tolerance(0.05).backend("cpu").threads(1);
  }

  private static VelocityModel water(double vp) {
    return VelocityModel.uniform(vp, 0, 1000);
  }

  private static Shot shotAt(Vec3 position) {
    return Shot.of(
        Source.pressure(position, Wavelet.ricker(10)),
        List.of(new Receiver("R", new Vec3(190, 60, 70), Receiver.Recording.PRESSURE)));
  }
}
