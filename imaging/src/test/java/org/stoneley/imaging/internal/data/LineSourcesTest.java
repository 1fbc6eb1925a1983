package org.stoneley.imaging.internal.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.stoneley.base.Vec3;
import org.stoneley.earth.VelocityModel;
import org.stoneley.imaging.internal.model.GridArrays;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.problem.Models;
import org.stoneley.propagation.internal.problem.Siting;

class LineSourcesTest {
  private static final double SPEED = 2000;
  private static final double INTERVAL = 0.002;
  private static final int SAMPLES = 600;
  private static final Wavelet WAVELET = Wavelet.ricker(25);

  /** A line's wave is the sum of those of its points, at y = r sinh u. */
  private static double ofLine(double distance, double time) {
    return IntStream.range(0, 3000)
        .mapToDouble(n -> 2e-3 * WAVELET.at(time - distance * Math.cosh((n + 0.5) * 1e-3) / SPEED))
        .sum();
  }

  @Test
  void aPointsWavesBecomeALines() {
    Domain domain = Domain.section(0, 2000, 0, 100).withAbsorbingTop();
    Shot shot =
        Shot.of(
            Source.pressure(new Vec3(0, 0, 50), WAVELET),
            Receiver.line(
                "H", new Vec3(900, 0, 50), new Vec3(1900, 0, 50), 3, Receiver.Recording.PRESSURE));
    List<ShotRecord.Channel> channels = new ArrayList<>();
    for (Receiver receiver : shot.receivers()) {
      double r = receiver.position().x();
      channels.add(
          ShotRecord.Channel.of(
              shot,
              receiver,
              channels.size(),
              0,
              GridArrays.of(SAMPLES, n -> WAVELET.at(n * INTERVAL - r / SPEED) / r)));
    }
    RecordedData points =
        RecordedData.of(
            List.of(new ShotRecord(1, shot, channels)),
            INTERVAL,
            false,
            new RecordedData.LeftOut(0, 0));
    Siting siting =
        new Siting(domain, Models.within(VelocityModel.uniform(SPEED, 0, 1000), domain, _ -> {}));
    List<Double> scales = new ArrayList<>();
    for (ShotRecord.Channel channel :
        LineSources.from(points, siting).shots().getFirst().channels()) {
      float[] exact = GridArrays.of(SAMPLES, n -> ofLine(channel.distance(), n * INTERVAL));
      double product = GridArrays.dot(exact, channel.samples());
      assertThat(
              product
                  / Math.sqrt(
                      GridArrays.dot(exact, exact)
                          * GridArrays.dot(channel.samples(), channel.samples())))
          .isGreaterThan(0.999);
      scales.add(product / GridArrays.dot(exact, exact));
    }
    assertThat(scales.getLast() / scales.getFirst()).isCloseTo(1, within(0.04));
  }

  @Test
  void theLowPassHasTheGainThatItStates() {
    var filter = new LowPass(20);
    for (double hertz : new double[] {5, 20, 26, 40}) {
      float[] tone =
          GridArrays.of(SAMPLES, n -> Math.cos(2 * Math.PI * hertz * (n * INTERVAL - 0.6013)));
      assertThat(filter.at(0.6013, 0, INTERVAL, SAMPLES).of(tone))
          .isCloseTo(filter.gain(hertz), within(1e-3));
    }
  }
}
