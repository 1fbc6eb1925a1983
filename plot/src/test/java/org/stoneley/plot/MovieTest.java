package org.stoneley.plot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.base.Listener;
import org.stoneley.formats.BadInputException;
import org.stoneley.waves.Case;
import org.stoneley.waves.RunListener;
import org.stoneley.waves.Simulation;
import org.stoneley.waves.Slice;

class MovieTest {
  /** Its panel is 900 pixels wide, and starts at (88, 32). */
  private static final String HILL =
      """
      domain = { x = [0, 900], z = [0, 300], topography = [[0, 0], [450, -100], [900, 0]] }
      time = { duration = 0.4, sample_interval = 0.01 }
      model.layers = [{ vp = 1500, density = 1000 }, { top = 200, vp = 2500, density = 2000 }]
      sources = [{ type = 'pressure', position = [150, 100], wavelet = { type = 'ricker', frequency = 8 } }]
      receivers = [{ position = [300, 50] }]
      snapshots = { times = [0.2, 0.3, 0.4], volume = false }
      solver = { spacing = 25, order = 4, absorbing_points = 4, threads = 1 }
      """;

  private static final String NAME = "movie-pressure-y.gif";
  private static final List<Slice> SNAPSHOTS = new ArrayList<>();
  private static final List<Slice> MODELS = new ArrayList<>();

  @TempDir static Path run;
  @TempDir Path folder;

  @BeforeAll
  static void simulate() {
    RunListener listener =
        new RunListener() {
          @Override
          public void snapshot(Slice slice) {
            SNAPSHOTS.add(slice);
          }

          @Override
          public void model(Slice slice) {
            MODELS.add(slice);
          }
        };
    var _ =
        Simulation.of(Case.parse(HILL, run))
            .output(run)
            .listener(new RunPlots().into(run, listener))
            .run();
  }

  @Test
  void framesShareAScaleAndShowTheTimeTheGroundAndTheLayers() throws IOException {
    List<BufferedImage> frames = frames(run.resolve(NAME));
    assertThat(frames).hasSize(3);
    BufferedImage first = frames.getFirst();
    BufferedImage last = frames.getLast();
    assertThat(pixels(last, 1000, 0, 140, 450))
        .as("the bar")
        .isEqualTo(pixels(first, 1000, 0, 140, 450));
    assertThat(pixels(last, 300, 0, 500, 30))
        .as("the time")
        .isNotEqualTo(pixels(first, 300, 0, 500, 30));
    // No wave has reached x = 850 m.
    assertThat(new Color(first.getRGB(88 + 850, 32 + 30))).isEqualTo(new Color(0xc8c8c8));
    assertThat(new Color(first.getRGB(88 + 850, 32 + 200))).isEqualTo(Color.WHITE);
    assertThat(
            IntStream.range(297, 304).map(z -> new Color(first.getRGB(88 + 850, 32 + z)).getRed()))
        .as("the interface")
        .anyMatch(red -> red < 150);
    // The direct wave's crest is red.
    Color crest = new Color(first.getRGB(88 + 150, 32 + 180));
    assertThat(crest.getRed()).isGreaterThan(crest.getBlue() + 40);
    assertThat(run.resolve("snapshots")).isDirectoryNotContaining("glob:**.frames");
  }

  @Test
  void aResumedRunKeepsItsEarlierFrames() {
    new RunPlots().into(folder, Listener.SILENT).snapshot(SNAPSHOTS.getFirst());
    SNAPSHOTS.subList(1, 3).forEach(new RunPlots().into(folder, Listener.SILENT)::snapshot);
    assertThat(folder.resolve(NAME)).hasSameBinaryContentAs(run.resolve(NAME));
  }

  @Test
  void aProgramMakesTheSameMovieAndALaterPassReplacesTheFrames() {
    try (Movie movie = new Movie()) {
      Path file = folder.resolve("new/waves.gif");
      assertThatThrownBy(() -> movie.save(file)).hasMessageContaining("no frame");
      SNAPSHOTS.forEach(movie::add);
      SNAPSHOTS.forEach(movie::add);
      movie.save(file);
      assertThat(file).hasSameBinaryContentAs(run.resolve(NAME));
      assertThatThrownBy(() -> movie.add(MODELS.getFirst())).isInstanceOf(BadInputException.class);
      assertThatThrownBy(() -> movie.save(folder.resolve("waves.mp4")))
          .hasMessageContaining(".gif");
    }
  }

  private static int[] pixels(BufferedImage image, int x, int y, int width, int height) {
    return image.getRGB(x, y, width, height, null, 0, width);
  }

  private static List<BufferedImage> frames(Path file) throws IOException {
    try (ImageInputStream in = ImageIO.createImageInputStream(file.toFile())) {
      ImageReader reader = ImageIO.getImageReaders(in).next();
      reader.setInput(in);
      List<BufferedImage> frames = new ArrayList<>();
      for (int n = 0; n < reader.getNumImages(true); n++) {
        frames.add(reader.read(n));
      }
      return frames;
    }
  }
}
