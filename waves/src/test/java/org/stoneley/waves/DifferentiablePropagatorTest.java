package org.stoneley.waves;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.stoneley.base.Vec3;
import org.stoneley.earth.ModelBounds;
import org.stoneley.earth.Property;
import org.stoneley.earth.RegularGrid;
import org.stoneley.earth.VelocityModel;
import org.stoneley.propagation.Acquisition;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Receiver.Recording;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.Wavelet;

class DifferentiablePropagatorTest {
  private static final RegularGrid GRID = RegularGrid.of(10, 61, 1, 41);
  private static final Wavelet WAVELET = Wavelet.ricker(12);
  private static final TimeAxis TIME = TimeAxis.of(0.6, 0.004);
  private static final Shot SHOT =
      Shot.of(
          Source.pressure(new Vec3(60, 0, 40), WAVELET),
          Receiver.line("H", new Vec3(300, 0, 50), new Vec3(580, 0, 350), 6, Recording.PRESSURE));
  private static final Acquisition ACQUISITION =
      new Acquisition(Domain.covering(GRID), TIME, List.of(SHOT));
  private static final ModelBounds BOUNDS = ModelBounds.of(Property.VP, 1700, 2600);
  private static final float[] LENS =
      GRID.sample(at -> Math.exp(-Math.pow(at.minus(new Vec3(280, 0, 180)).length() / 70, 2)));

  private static VelocityModel model(double lens) {
    float[] vp = GRID.sample(at -> 1800 + at.z());
    for (int n = 0; n < vp.length; n++) {
      vp[n] += (float) (lens * LENS[n]);
    }
    return VelocityModel.gridded(GRID).set(Property.VP, vp).set(Property.DENSITY, 1000).build();
  }

  private static AdjointSetup setup() {
    return AdjointSetup.of(model(0), ACQUISITION, BOUNDS).backend("cpu").threads(1).order(6);
  }

  @Test
  void aLaterModelGivesTheTracesOfASimulation() {
    Seismograms reference =
        Simulation.of(Case.of(model(300), ACQUISITION.domain(), TIME, SHOT))
            .method(Method.FD)
            .backend("cpu")
            .order(6)
            .tolerance(0.005)
            .run();
    try (var waves = setup().open()) {
      assertThat(Misfit.of(waves.forward(SHOT), reference).worst()).isGreaterThan(0.2);
      waves.setModel(model(300));
      assertThat(Misfit.of(waves.forward(SHOT), reference).worst()).isLessThan(0.03);
    }
  }

  @Test
  void theGradientOfAMisfitPassesTheTaylorTest() {
    try (var waves = setup().open()) {
      waves.setModel(model(100));
      Objective misfit = Objective.leastSquares(waves.forward(SHOT));
      waves.setModel(model(0));
      Gradient gradient = waves.gradient(SHOT, misfit);
      assertThat(gradient.traces().toArray()).isDeepEqualTo(waves.forward(SHOT).toArray());
      float[] byVp = gradient.of(Property.VP);
      double slope =
          IntStream.range(0, LENS.length).mapToDouble(n -> (double) byVp[n] * LENS[n]).sum();
      DoubleUnaryOperator left =
          h -> {
            waves.setModel(model(h));
            return waves.gradient(SHOT, misfit).value() - gradient.value() - h * slope;
          };
      assertThat(slope).isNegative();
      assertThat(left.applyAsDouble(8) / left.applyAsDouble(4)).isCloseTo(4, within(0.1));
    }
  }

  @Test
  void aChangeOfTheWaveletByItselfGivesTheTracesAgain() {
    float[] wavelet = new float[TIME.count()];
    for (int n = 0; n < wavelet.length; n++) {
      wavelet[n] = (float) WAVELET.at(n * TIME.interval());
    }
    try (var waves = setup().open()) {
      assertThat(Misfit.of(waves.born(SHOT, Map.of(), wavelet), waves.forward(SHOT)).worst())
          .isLessThan(1e-4);
    }
  }

  @Test
  void lessMemoryIsAnnouncedAndChangesNoBit() {
    AdjointSetup ample = setup();
    AdjointSetup tight = ample.memory(ample.bytes() - 200_000);
    assertThat(ample.describe().get("forward field")).contains("all in memory");
    assertThat(tight.describe().get("forward field")).contains("checkpoints");
    try (var all = ample.open();
        var some = tight.open()) {
      float[][] data = all.forward(SHOT).toArray();
      assertThat(some.adjoint(SHOT, data).of(Property.VP))
          .isEqualTo(all.adjoint(SHOT, data).of(Property.VP));
    }
    assertThatThrownBy(() -> ample.memory(1000).open()).hasMessageContaining("needs at least");
  }

  @Test
  void badInputIsRefusedByName() {
    try (var waves = setup().open()) {
      assertThatThrownBy(() -> waves.setModel(model(900)))
          .hasMessageContaining("outside the bounds of 1700 to 2600");
      assertThatThrownBy(() -> waves.setModel(model(0).with(Property.DENSITY, new float[] {1100})))
          .hasMessageContaining("Only a property with bounds");
      assertThatThrownBy(() -> waves.born(SHOT, Map.of(Property.VS, LENS)))
          .hasMessageContaining("no bounds");
      assertThatThrownBy(() -> waves.born(SHOT, Map.of(Property.VP, new float[3])))
          .hasMessageContaining("Give 2501");
      assertThatThrownBy(() -> waves.adjoint(SHOT, new float[5][TIME.count()]))
          .hasMessageContaining("6 traces");
      Shot sharper =
          Shot.of(Source.pressure(new Vec3(60, 0, 40), Wavelet.ricker(30)), SHOT.receivers());
      assertThatThrownBy(() -> waves.forward(sharper)).hasMessageContaining("band");
    }
    assertThatThrownBy(() ->
            DifferentiablePropagator.open(
                VelocityModel.uniform(2000, 0, 1000), ACQUISITION, BOUNDS))
        .hasMessageContaining("Give it on a grid");
  }
}
