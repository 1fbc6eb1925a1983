package org.stoneley.waves.internal.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.stoneley.base.Vec3;
import org.stoneley.earth.VelocityModel;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Receiver.Recording;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.waves.Case;
import org.stoneley.waves.Method;
import org.stoneley.waves.Plan;
import org.stoneley.waves.Simulation;
import org.stoneley.waves.internal.input.CaseFile;

class PointSourcesTest {
  private static final String WATER =
      """
      domain = { x = [0, 300], y = [0, 300], z = [0, 200], top = "absorbing" }
      time = { duration = 0.4, sample_interval = 0.002 }
      model.layers = [{ vp = 1500, density = 1000 }]
      receivers = [{ name = "N", position = [56, 55, 106] }]
      """;

  private static final String SOURCE =
      """
      [[sources]]
      wavelet = { type = "ricker", frequency = 10, delay = 0.12 }
      position = [%d, %d, 100]
      """;

  @Test
  void aReceiverBesideOneOfManyListedSourcesHasItsNearField() {
    StringBuilder toml = new StringBuilder(WATER);
    for (int n = 0; n < 42; n++) {
      toml.append(SOURCE.formatted(50 + n / 7 * 40, 50 + n % 7 * 40)).append("type = 'pressure'\n");
    }
    float[] trace =
        simulation(toml.toString()).method(Method.KSPACE).verify(false).run().trace("N.p");
    double gap = 0;
    double norm = 0;
    for (int j = 0; j < trace.length; j++) {
      double exact = 0;
      for (int n = 0; n < 42; n++) {
        int row = n / 7;
        double r = Math.hypot(Math.hypot(row * 40 - 6, n % 7 * 40 - 5), 6);
        double a = Math.pow(Math.PI * 10 * (0.002 * j - 0.12 - r / 1500), 2);
        exact += (1 - 2 * a) * Math.exp(-a) / r;
      }
      gap += Math.pow(trace[j] - exact, 2);
      norm += exact * exact;
    }
    assertThat(Math.sqrt(gap / norm)).isLessThan(0.01);
  }

  @Test
  void aProgramsDelayedSourcesArePointSourcesHoweverMany() {
    Problem problem = row(delay -> new Wavelet.Delayed(new Wavelet.Ricker(8, 0.2), delay));
    assertThat(problem.pointSources()).hasSize(41);
    assertThat(problem.isSingular(new Receiver("On", problem.start(), Recording.PRESSURE)))
        .isTrue();
    assertThat(points(problem))
        .isCloseTo(points(row(delay -> new Wavelet.Ricker(8, 0.2 + delay))), withinPercentage(1))
        .isGreaterThan(
            points(row(delay -> new Wavelet.OfSurface(new Wavelet.Ricker(8, 0.2), delay))));
  }

  /** A row of sources that fire in turn, with a receiver 2 m from one. */
  private static Problem row(DoubleFunction<Wavelet> delayed) {
    List<Source> sources =
        IntStream.range(0, 41)
            .mapToObj(n -> Source.pressure(new Vec3(5 + 7 * n, 100, 100), delayed.apply(0.001 * n)))
            .toList();
    Receiver near = new Receiver("N", new Vec3(145, 100, 102), Recording.PRESSURE);
    return CaseFile.parse(
            WATER + SOURCE.formatted(50, 50) + "type = 'pressure'", "case", Path.of("."))
        .problem()
        .withShot(new Shot(sources, List.of(near)));
  }

  private static long points(Problem problem) {
    Shot shot = new Shot(problem.sources(), problem.receivers());
    Case subject =
        Case.of(
            VelocityModel.uniform(1500, 0, 1000), problem.domain(), TimeAxis.of(0.4, 0.002), shot);
    return Simulation.of(subject).method(Method.FD).backend("cpu").threads(1).plan().points();
  }

  @Test
  void onlyALargeTransducerIsASurface() {
    String bowl = WATER + SOURCE.formatted(150, 150) + "type = 'bowl'\nfocus = [150, 150, 200]\n";
    var small = CaseFile.parse(bowl + "diameter = 10", "case", Path.of(".")).problem();
    assertThat(small.pointSources()).isEqualTo(small.sources());
    var large = CaseFile.parse(bowl + "diameter = 180", "case", Path.of(".")).problem();
    assertThat(large.pointSources()).isEmpty();
  }

  /**
   * A Ricker wavelet has 0.03² of its energy above 2.3 times its frequency, and below 0.22 times.
   */
  @Test
  void aPlanGivesTheBand() {
    Plan plan = simulation(WATER + SOURCE.formatted(200, 200) + "type = 'pressure'").plan();
    assertThat(plan.highestFrequency()).isCloseTo(23, withinPercentage(5));
    assertThat(plan.lowestFrequency()).isCloseTo(2.24, withinPercentage(10));
  }

  private static Simulation simulation(String toml) {
    return Simulation.of(Case.parse(toml, Path.of("."))).threads(1);
  }
}
