package org.stoneley.signal.internal.detect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CorrelatorTest {
  @Test
  void everyCoefficientIsTheDirectSumsWhateverLiesOutsideItsWindow() {
    BlockFft transforms = BlockFft.ofLength(4096);
    double worst = 0;
    for (int seed = 0; seed < 30; seed++) {
      Random random = new Random(seed);
      int length = random.nextInt(8, seed % 2 == 0 ? 100 : 1000);
      double[] wave = noise(random, length);
      List<Segment> segments = Stream.generate(() -> segment(random, length)).limit(2).toList();
      float[][] found =
          new Correlator(segments, length, transforms)
              .correlate(
                  transforms.spectrumOf(Correlator.standardised(wave, 0, length).orElseThrow()));
      for (int s = 0; s < segments.size(); s++) {
        assertThat(found[s]).hasSize(segments.get(s).count() - length + 1);
        for (int i = 0; i < found[s].length; i++) {
          double[] window = Arrays.copyOfRange(segments.get(s).samples(), i, i + length);
          worst = Math.max(worst, Math.abs(found[s][i] - Recordings.pearson(wave, window)));
        }
      }
    }
    assertThat(worst).isLessThan(1e-4);
  }

  /** Noise in any unit, with spikes, bursts, steps and ringing of up to 10^20 times its size. */
  private static Segment segment(Random random, int length) {
    double[] samples = noise(random, length + random.nextInt(9000));
    for (int k = 0; k < 4; k++) {
      int kind = random.nextInt(4);
      int at = random.nextInt(samples.length);
      double size = Math.pow(10, random.nextDouble(1, kind == 2 ? 7 : k < 3 ? 6 : 20));
      for (int i = 0; at + i < samples.length; i++) {
        samples[at + i] +=
            size
                * switch (kind) {
                  case 0 -> i == 0 ? 1 : 0;
                  case 1 -> i < 300 ? random.nextGaussian() : 0;
                  case 2 -> 1;
                  default -> Math.sin(i / 5.0) * Math.exp(-i / 40.0);
                };
      }
    }
    double unit = Math.pow(10, random.nextInt(-20, 15));
    return new Segment(Arrays.stream(samples).map(x -> x * unit).toArray(), Clock.steady(0, 1));
  }

  /** White or red. */
  private static double[] noise(Random random, int count) {
    double memory = random.nextBoolean() ? 0 : 0.95;
    double[] samples = new double[count];
    for (int i = 0; i < count; i++) {
      samples[i] = random.nextGaussian() + (i > 0 ? memory * samples[i - 1] : 0);
    }
    return samples;
  }
}
