package org.stoneley.plot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.base.Listener;
import org.stoneley.base.Vec3;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.Wavelet;
import org.stoneley.tomography.Inversion;
import org.stoneley.tomography.InversionResult;
import org.stoneley.tomography.Locator;
import org.stoneley.tomography.Model;
import org.stoneley.tomography.Picks;
import org.stoneley.waves.RunListener;
import org.stoneley.waves.Seismograms;
import org.stoneley.waves.Simulation;
import org.stoneley.waves.Slice;
import org.stoneley.waves.WaterTank;

class PlotTest {
  private static final Simulation TWO_SHOTS = WaterTank.twoShots();

  @TempDir Path folder;

  private static long pixels(BufferedImage image, int colour) {
    return Arrays.stream(
            image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth()))
        .filter(pixel -> (pixel & 0xffffff) == colour)
        .count();
  }

  @Test
  void aRunsPicturesAreThoseThatAProgramDraws() throws IOException {
    List<Slice> slices = new ArrayList<>();
    RunListener listener =
        new RunListener() {
          @Override
          public void model(Slice slice) {
            slices.add(slice);
          }
        };
    Seismograms traces =
        TWO_SHOTS.output(folder).listener(new RunPlots().into(folder, listener)).run();
    assertThat(folder.resolve("traces.png")).hasBinaryContent(Plot.of(traces).png());
    assertThat(folder.resolve(slices.getFirst().name() + ".png"))
        .hasBinaryContent(Plot.model(slices.getFirst()).png());
    assertThat(Plot.recordSection(traces, folder)).isEmpty();

    Plot overlay = Plot.overlay(traces, "a", traces, "b");
    overlay.save(folder.resolve("new/overlay.png"));
    assertThat(ImageIO.read(folder.resolve("new/overlay.png").toFile()).getWidth())
        .isEqualTo(overlay.image().getWidth());
    assertThatThrownBy(() -> overlay.save(folder.resolve("traces.csv")))
        .isInstanceOf(BadInputException.class);
  }

  @Test
  void aShotsPositionsGiveEachLineItsOwnPanel() {
    List<Receiver> receivers = new ArrayList<>();
    for (int line = 0; line < 4; line++) {
      List<Vec3> points = new Vec3(0, 50 * line, 0).lineTo(new Vec3(90, 50 * line, 0), 5);
      receivers.addAll(Receiver.numbered("L" + line, points, Receiver.Recording.PRESSURE));
    }
    Seismograms traces =
        Seismograms.of(
            receivers.stream().map(r -> r.name() + ".p").toList(), new float[20][4], 0, 0.01);
    Shot shot = Shot.of(Source.pressure(new Vec3(0, 0, 0), Wavelet.ricker(10)), receivers);
    assertThat(Plot.of(traces, shot).image().getHeight())
        .isGreaterThan(Plot.of(traces).image().getHeight());
  }

  @Test
  void locatedEventsAndAnInversionAreDrawn() throws IOException {
    List<String> lines =
        Files.readAllLines(
            Path.of(System.getProperty("stoneley.root"), "examples/volcano-picks.csv"));
    Picks picks = Picks.in(Files.write(folder.resolve("picks.csv"), lines.subList(0, 50)));
    Model start = Model.read("ak135");
    BufferedImage map =
        Plot.of(Locator.of(picks, start).listener(Listener.SILENT).run(Tasks.sequential())).image();
    assertThat(pixels(map, 0xffd21f)).as("the yellow of events").isGreaterThan(20);

    Path out = folder.resolve("out");
    InversionResult result =
        Inversion.of(picks, start)
            .iterations(1)
            .spacing(0.5)
            .damping(1)
            .smoothing(1)
            .solve(out, Tasks.sequential());
    assertThat(Plot.of(result)).containsOnlyKeys("slices", "sections", "coverage", "residuals");
    assertThat(Plot.of(result).get("residuals").png()).isNotEmpty();
    assertThat(InversionResult.in(out).varianceReduction()).isEqualTo(result.varianceReduction());
    assertThatThrownBy(() -> Plot.of(InversionResult.in(out)))
        .isInstanceOf(BadInputException.class);
  }
}
