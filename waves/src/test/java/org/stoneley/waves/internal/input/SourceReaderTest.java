package org.stoneley.waves.internal.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.stoneley.waves.internal.input.Cases.SEABED;
import static org.stoneley.waves.internal.input.Cases.assertRefused;
import static org.stoneley.waves.internal.input.Cases.edit;
import static org.stoneley.waves.internal.input.Cases.parse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.SampledWavelet;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.Wavelet;

class SourceReaderTest {
  private static final String CMT =
      """
       PDE 2006  1  1  7 11 57.00  31.3900  140.1300  10.0 5.3 5.0 SOMEWHERE
      event name:     test
      half duration:   1.5000
      Mrr:       1.000000e+20
      Mtt:       2.000000e+20
      Mpp:       3.000000d+20
      Mrt:       4.000000E+20
      Mrp:       5.000000e+20
      Mtp:       6.000000e+20
      """;

  @TempDir Path directory;

  @Test
  void aFaultIsTheOuterProductOfItsNormalAndSlip() {
    Random random = new Random(3);
    for (int trial = 0; trial < 20; trial++) {
      double strike = random.nextDouble(2 * Math.PI);
      double dip = random.nextDouble(Math.PI / 2);
      double rake = random.nextDouble(-Math.PI, Math.PI);
      Vec3 along = new Vec3(Math.cos(strike), Math.sin(strike), 0);
      Vec3 right = new Vec3(-along.y(), along.x(), 0);
      Vec3 downDip = right.times(Math.cos(dip)).plus(new Vec3(0, 0, Math.sin(dip)));
      Vec3 n = right.times(Math.sin(dip)).plus(new Vec3(0, 0, -Math.cos(dip)));
      Vec3 s = along.times(Math.cos(rake)).minus(downDip.times(Math.sin(rake)));
      double[] expected = {
        2 * n.x() * s.x(),
        2 * n.y() * s.y(),
        2 * n.z() * s.z(),
        n.x() * s.y() + n.y() * s.x(),
        n.x() * s.z() + n.z() * s.x(),
        n.y() * s.z() + n.z() * s.y()
      };
      String fault =
          "{ strike = %s, dip = %s, rake = %s, scalar_moment = 1 }"
              .formatted(Math.toDegrees(strike), Math.toDegrees(dip), Math.toDegrees(rake));
      assertThat(tensor(fault)).containsExactly(expected, within(1e-12));
    }
  }

  @Test
  void magnitudeSixIsItsMomentInNewtonMetres() {
    assertThat(tensor("{ strike = 0, dip = 90, rake = 0, magnitude = 6 }"))
        .containsExactly(new double[] {0, 0, 0, 1.2589e18, 0, 0}, within(1e14));
  }

  @Test
  void sphericalTensorsTurnToNorthEastDown() throws IOException {
    double[] expected = {2e13, 3e13, 1e13, -6e13, 4e13, -5e13};
    Files.writeString(directory.resolve("CMTSOLUTION"), CMT);
    assertThat(tensor("'CMTSOLUTION'")).containsExactly(expected, within(1.0));
    assertThat(
            tensor(
                "{ rr = 1e20, tt = 2e20, pp = 3e20, rt = 4e20, rp = 5e20, tp = 6e20, units = 'dyne-cm' }"))
        .containsExactly(expected, within(1.0));
  }

  @Test
  void refusesBadTensors() throws IOException {
    assertRefused(quake("{ xx = 1, rr = 1 }"), directory, "give one form");
    assertRefused(quake("{ xx = 0 }"), directory, "its size is 0");
    assertRefused(
        quake("{ strike = 0, dip = 90, rake = 0 }"), directory, "magnitude, scalar_moment");
    assertRefused(edit(quake("{ xx = 1 }"), "100, 150", "100, 99"), directory, "needs a solid");
    assertRefused(quake("'two'"), directory, "there is no file");
    Files.writeString(directory.resolve("two"), CMT + CMT);
    assertRefused(quake("'two'"), directory, "line 13: a second event");
    Files.writeString(directory.resolve("cut"), CMT.substring(0, CMT.indexOf("Mtp")));
    assertRefused(quake("'cut'"), directory, "Mtp:");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"'ricker', frequency = 8", "'gaussian', sigma = 0.03", "'step', sigma = 0.03"})
  void theDefaultDelayStartsAWaveletAtZero(String keys) {
    Wavelet wavelet = wavelet("type = " + keys);
    assertThat(wavelet.onset()).isZero();
    assertThat(wavelet.at(0)).isCloseTo(0, within(1e-7));
  }

  @Test
  void aFileWaveletIsTheBandLimitedCurveThroughItsSamples() throws IOException {
    Wavelet exact = new Wavelet.Ricker(8, 0.3);
    Files.writeString(
        directory.resolve("w.csv"),
        IntStream.range(10, 60)
            .mapToObj(i -> i / 100.0 + "," + exact.at(i / 100.0))
            .collect(Collectors.joining("\n", "time,w\n", "\n")));
    Wavelet read = wavelet("type = 'file', file = 'w.csv', delay = 0.05");
    assertThat(read.highestFrequency()).isCloseTo(50, within(1e-6));
    for (double t = -0.2; t < 1; t += 0.0013) {
      assertThat(read.at(t + 0.05)).isCloseTo(exact.at(t), within(1e-5));
    }
  }

  @Test
  void interpolationHoldsToThreeQuartersOfNyquist() {
    float[] samples = new float[100];
    IntStream.range(0, 100).forEach(i -> samples[i] = (float) Math.sin(0.75 * Math.PI * i));
    Wavelet wavelet = new SampledWavelet(samples, 0, 1);
    for (double t = 40; t < 60; t += 0.13) {
      assertThat(wavelet.at(t)).isCloseTo(Math.sin(0.75 * Math.PI * t), within(1e-4));
    }
  }

  @Test
  void aListOfNumbersNeedsAnIntervalAndHoldsItsLastValue() throws IOException {
    Files.writeString(directory.resolve("w.txt"), "0\n0.1\n0.5\n0.9\n1\n");
    assertRefused(withWavelet("type = 'file', file = 'w.txt'"), directory, "sample_interval");
    Wavelet wavelet = wavelet("type = 'file', file = 'w.txt', sample_interval = 0.01");
    assertThat(wavelet.at(0.02)).isEqualTo(0.5);
    assertThat(wavelet.at(wavelet.onset() - 0.001)).isZero();
    assertThat(wavelet.at(wavelet.end() + 0.003)).isCloseTo(1, within(1e-12));
    assertThat(wavelet.at(1e9)).isEqualTo(1);
  }

  @Test
  void twoColumnsGiveTimesAndValues() throws IOException {
    Path file = directory.resolve("stf.dat");
    Files.writeString(file, "# t w\n-0.01 0\n 0.00\t2.5D0\n\n0.01 -1\n0.02 0\n");
    Wavelet wavelet = wavelet("type = 'file', file = 'stf.dat'");
    assertThat(new double[] {wavelet.at(0), wavelet.at(0.01)}).containsExactly(2.5, -1);
    Files.writeString(file, "0 0\n0.01 1\n0.03 1\n0.04 0\n");
    assertRefused(withWavelet("type = 'file', file = 'stf.dat'"), directory, "sample 2", "evenly");
    Files.writeString(file, "0 0\n0,01 1\n");
    assertRefused(
        withWavelet("type = 'file', file = 'stf.dat'"), directory, "stf.dat, line 2", "0.5");
    Files.writeString(file, "0 0\n1 0\n2 0\n");
    assertRefused(withWavelet("type = 'file', file = 'stf.dat'"), directory, "not all 0");
  }

  @Test
  void refusesUnevenTimesAndAnUnnamedTrace() throws IOException {
    Files.writeString(directory.resolve("w.csv"), "time,w\n0,0\n0.01,1\n0.05,0\n0.06,0\n");
    assertRefused(withWavelet("type = 'file', file = 'w.csv'"), directory, "w.csv", "even");
    Files.writeString(directory.resolve("w.csv"), "time,a,b\n0,0,0\n0.01,1,2\n0.02,0,0\n");
    assertRefused(withWavelet("type = 'file', file = 'w.csv'"), directory, "wavelet.trace");
    assertThat(wavelet("type = 'file', file = 'w.csv', trace = 'b'").at(0.01)).isEqualTo(2);
  }

  private double[] tensor(String moment) {
    Source.Moment m =
        (Source.Moment) parse(quake(moment), directory).problem().sources().getFirst();
    return new double[] {m.xx(), m.yy(), m.zz(), m.xy(), m.xz(), m.yz()};
  }

  private Wavelet wavelet(String keys) {
    return parse(withWavelet(keys), directory).problem().sources().getFirst().wavelet();
  }

  private static String withWavelet(String keys) {
    return edit(SEABED, "type = \"ricker\", frequency = 8, delay = 0.2", keys);
  }

  private static String quake(String moment) {
    return edit(
        SEABED, "pressure", "moment", "amplitude = 1", "moment = " + moment, "100, 40", "100, 150");
  }
}
