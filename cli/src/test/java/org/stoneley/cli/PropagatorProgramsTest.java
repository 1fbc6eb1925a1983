package org.stoneley.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.base.Vec3;
import org.stoneley.earth.ModelBounds;
import org.stoneley.earth.Property;
import org.stoneley.earth.VelocityModel;
import org.stoneley.parallel.Mpi;
import org.stoneley.propagation.Acquisition;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.Wavelet;
import org.stoneley.waves.Case;
import org.stoneley.waves.Plan;
import org.stoneley.waves.Propagator;
import org.stoneley.waves.RunListener;
import org.stoneley.waves.Seismograms;
import org.stoneley.waves.Simulation;
import org.stoneley.waves.WavefieldCallback;

/** Programs that use a propagator, each in a JVM of its own. */
class PropagatorProgramsTest {
  private static final Path ROOT = Path.of(System.getProperty("stoneley.root"));

  @TempDir Path directory;

  @Test
  void theManualsTenShotsCompileRunAndDraw() throws Exception {
    Path source = ROOT.resolve("examples/ten-shots/src/TenShots.java");
    String text = Files.readString(source);
    assertThat(text.lines()).hasSizeLessThan(30).noneMatch(line -> line.contains("internal"));
    assertThat(Files.readString(ROOT.resolve("docs/reference/java-api.md"))).contains(text);

    List<String> command = new ArrayList<>(Mpi.java(Main.class));
    command.set(command.size() - 1, source.toString());
    Process java =
        new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true).start();
    String output = new String(java.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(java.waitFor()).as(output).isZero();
    assertThat(ImageIO.read(directory.resolve("shot.png").toFile()).getWidth()).isGreaterThan(300);
  }

  @Test
  void everyMpiProcessGetsTheBitsOfOneRank() throws Exception {
    Mpi.Launch launch = Mpi.MPICH.run(2, Shots.class);
    assertThat(launch.status()).as(launch.output()).isZero();
    String expected = Shots.digests();
    assertThat(launch.output().lines().filter(line -> line.startsWith("digests")))
        .containsExactly(expected, expected);
  }

  /**
   * A cancelled opening, two shots, one that a callback cancels, and a checked one in another
   * model.
   */
  static final class Shots {
    private Shots() {}

    static void main() {
      System.out.println(digests());
    }

    static String digests() {
      List<Source> guns =
          Stream.of(30, 70)
              .map(x -> Source.pressure(new Vec3(x, 100, 40), Wavelet.ricker(8)))
              .toList();
      Acquisition acquisition =
          Acquisition.fixedSpread(
              Domain.of(new Vec3(0, 0, 0), new Vec3(300, 200, 200)),
              TimeAxis.of(0.4, 0.005),
              guns,
              Receiver.line(
                  "R",
                  new Vec3(250, 10, 20),
                  new Vec3(280, 190, 190),
                  5,
                  Receiver.Recording.PRESSURE));
      Simulation settings =
          Simulation.of(Case.of(VelocityModel.uniform(1500, 0, 1000), acquisition))
              .spacing(20)
              .order(4)
              .backend("cpu")
              .threads(1);
      RunListener cancelling =
          new RunListener() {
            @Override
            public void planned(Plan plan) {
              throw new CancellationException();
            }
          };
      assertThatThrownBy(() -> Propagator.open(settings.listener(cancelling)))
          .isInstanceOf(CancellationException.class);
      List<Seismograms> all = new ArrayList<>();
      try (Propagator waves = Propagator.open(settings, ModelBounds.of(Property.VP, 1500, 2000))) {
        Shot first = acquisition.shots().getFirst();
        acquisition.shots().forEach(shot -> all.add(waves.forward(shot)));
        assertThatThrownBy(() ->
                waves.forward(
                    first,
                    WavefieldCallback.at(
                        new double[] {0.2},
                        _ -> {
                          throw new CancellationException();
                        })))
            .isInstanceOf(CancellationException.class);
        waves.setModel(
            VelocityModel.layered(90)
                .set(Property.VP, 1600, 2000)
                .set(Property.DENSITY, 1000)
                .build());
        all.add(waves.verify(first));
      }
      return "digests "
          + all.stream().map(traces -> Arrays.deepHashCode(traces.toArray())).toList()
          + " "
          + all.getLast().measuredError().orElseThrow().worst();
    }
  }
}
