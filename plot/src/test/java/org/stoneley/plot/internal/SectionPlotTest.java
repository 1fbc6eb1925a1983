package org.stoneley.plot.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.waves.Seismograms;
import tools.jackson.databind.json.JsonMapper;

class SectionPlotTest {
  @Test
  void motionAlongThePathShowsOnlyInTheRadialPanel(@TempDir Path directory) throws IOException {
    StringBuilder csv = new StringBuilder("time,A.vx,A.vy,A.vz\n");
    for (int n = 0; n <= 100; n++) {
      // The source lies to the south-west, so this is a pulse away from it.
      double pulse = Math.exp(-Math.pow((n - 50) / 8.0, 2));
      csv.append(n).append(',').append(pulse).append(',').append(pulse).append(",0\n");
    }
    BufferedImage image =
        SectionPlot.draw(
            Seismograms.read(Files.writeString(directory.resolve("t.csv"), csv)),
            JsonMapper.shared()
                .readTree(
                    "{\"receivers\": [{\"name\": \"A\", \"distance_deg\": 40, \"back_azimuth_deg\": 225}]}"));
    int[] highest =
        IntStream.range(0, 3)
            .map(panel ->
                IntStream.range(40, 800)
                    .filter(y -> new Color(image.getRGB(620 * panel + 342, y)).getRed() < 200)
                    .findFirst()
                    .orElseThrow())
            .toArray();
    assertThat(highest[2]).isEqualTo(highest[0]);
    assertThat(highest[1]).isLessThan(highest[0] - 300);
  }
}
