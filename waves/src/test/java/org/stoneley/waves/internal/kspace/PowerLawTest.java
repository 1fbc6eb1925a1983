package org.stoneley.waves.internal.kspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.internal.FluidTrial;
import org.stoneley.propagation.internal.kspace.KSpace;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.waves.internal.input.Cases;

/** A case file's absorption, against the Fourier integral of its law. */
class PowerLawTest {
  private static final double SPEED = 2800;
  private static final double CENTRE = 5e5;
  private static final double DISTANCE = 0.015;

  /** Bone, which loses so many dB/cm at the wavelet's frequency. */
  private static Problem bone(double power, double decibels, String keys) {
    return Cases.parse(
            String.format(
                Locale.ROOT,
                """
                domain = { x = [0, 0.017], y = [0, 0.002], z = [0, 0.002], top = "absorbing" }
                time = { duration = 12e-6, sample_interval = 1e-7 }
                sources = [{ type = "pressure", position = [0.001, 0.001, 0.001], wavelet = { type = "ricker", frequency = 5e5, delay = 3e-6 } }]
                receivers = [{ position = [0.016, 0.001, 0.001] }]
                [model]
                absorption_power = %s
                layers = [{ vp = 2800, density = 1850, absorption = %s }]
                %s
                """,
                power,
                decibels * Math.pow(2, power),
                keys))
        .problem();
  }

  /**
   * The dispersion is that of Kramers and Kronig, about the frequency at which the speed is given.
   */
  private static float[] exact(double power, double decibels, double reference) {
    float[] trace = new float[121];
    double gap = 5e3;
    for (double f = gap / 2; f < 5 * CENTRE; f += gap) {
      double nepers = decibels * 100 / 8.685889638 * Math.pow(f / CENTRE, power);
      double dispersion =
          power == 1
              ? -2 / Math.PI * Math.log(f / reference)
              : Math.tan(Math.PI * power / 2) * (1 - Math.pow(reference / f, power - 1));
      double wavenumber = 2 * Math.PI * f / SPEED + nepers * dispersion;
      double x = f / CENTRE;
      double ricker = 2 / Math.sqrt(Math.PI) * x * x / CENTRE * Math.exp(-x * x);
      for (int j = 0; j < trace.length; j++) {
        double phase = 2 * Math.PI * f * (j * 1e-7 - 3e-6) - wavenumber * DISTANCE;
        trace[j] +=
            (float) (2 * gap * ricker * Math.exp(-nepers * DISTANCE) * Math.cos(phase) / DISTANCE);
      }
    }
    return trace;
  }

  private static double misfit(Problem problem, float[] exact) {
    return FluidTrial.misfit(
        FluidTrial.traces(KSpace.plan(problem, Accuracy.of(0.01))), new float[][] {exact});
  }

  @ParameterizedTest
  @CsvSource({"0, 1", "0.999, 4", "1, 4", "1.05, 4", "2, 1", "2.5, 0.5"})
  void speedAndLossAreThoseGivenAtTheSourcesFrequency(double power, double decibels) {
    assertThat(misfit(bone(power, decibels, ""), exact(power, decibels, CENTRE))).isLessThan(0.01);
  }

  @Test
  void theSpeedHoldsAtAGivenReferenceFrequency() {
    assertThat(misfit(bone(1, 4, "reference_frequency = 2e6"), exact(1, 4, 2e6))).isLessThan(0.01);
  }

  @Test
  void aPowerWhoseDispersionHasNoBoundIsRefused() {
    assertThatThrownBy(() -> KSpace.plan(bone(3, 1, ""), Accuracy.of(0.03)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("absorption_power of 3");
  }
}
