package org.stoneley.waves;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.stoneley.waves.internal.input.Cases.SEABED;
import static org.stoneley.waves.internal.input.Cases.edit;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.Wavelet;

/** The public API over the real method. */
class SimulationTest {
  private static final String WATER =
      edit(
          SEABED,
          "[[model.layers]]\ntop = 100\nvp = 3000\nvs = 1700\ndensity = 2200\n",
          "",
          "[time]",
          "top = 'absorbing'\n[time]",
          "duration = 1",
          "duration = 0.6");

  @TempDir Path directory;

  @Test
  void picturesShowTheModelAndTheWaveWhereTheyAre() {
    List<Slice> slices = new ArrayList<>();
    simulation(WATER + "[snapshots]\ntimes = [0.35]")
        .timeStep(0.001) // Only traces are rid of the time step's dispersion.
        .listener(
            new RunListener() {
              @Override
              public void model(Slice slice) {
                slices.add(slice);
              }

              @Override
              public void snapshot(Slice slice) {
                slices.add(slice);
              }
            })
        .run();
    assertThat(slices)
        .extracting(Slice::name)
        .containsExactly("model-vp-y", "model-density-y", "snapshots/pressure-y-0001");
    assertThat(slices.getFirst().values()[0]).isCloseTo(1500, within(1f));
    Slice wave = slices.getLast();
    Wavelet wavelet = new Wavelet.Ricker(8, 0.2);
    float[] values = wave.values();
    double error = 0;
    double norm = 0;
    int next = 0;
    for (double z : wave.rows()) {
      for (double x : wave.columns()) {
        double r = Math.hypot(x - 50, z - 40);
        double exact = wavelet.at(wave.time() - r / 1500) / r;
        float value = values[next++];
        error += r > 100 ? Math.pow(value - exact, 2) : 0;
        norm += r > 100 ? exact * exact : 0;
      }
    }
    assertThat(Math.sqrt(error / norm)).isLessThan(0.05);
  }

  @Test
  void aPlanRefusesSnapshotsThatTheSolverCannotTake() {
    Simulation simulation = simulation(WATER + "[snapshots]\ntimes = [0.35]\nquantity = 'vz'");
    assertThatThrownBy(simulation.method(Method.FD)::plan)
        .hasMessageContaining("holds only pressure");
    assertThat(simulation.plan().method()).isEqualTo(Method.KSPACE);
  }

  @Test
  void subdomainsWithoutLocalBasesGetAWarning() {
    Simulation simulation = simulation(WATER).method(Method.KSPACE).subdomains(1, 1, 1);
    assertThat(simulation.plan().warnings()).anyMatch(text -> text.contains("no effect"));
    assertThat(simulation.decomposition("local").plan().warnings())
        .noneMatch(text -> text.contains("no effect"));
  }

  @Test
  void aWaveletFromAFileActsAsItsFormula() throws IOException {
    Wavelet wavelet = new Wavelet.Ricker(8, 0.2);
    Files.writeString(
        directory.resolve("w.txt"),
        IntStream.range(0, 400)
            .mapToObj(i -> "" + 1e6 * wavelet.at(i * 0.001))
            .collect(Collectors.joining("\n")));
    String sampled =
        edit(
            WATER,
            "\"ricker\", frequency = 8, delay = 0.2",
            "'file', file = 'w.txt', sample_interval = 0.001",
            "amplitude = 1",
            "amplitude = 1e-6");
    assertThat(
            Misfit.of(
                    simulation(sampled).verify(false).run(), simulation(WATER).verify(false).run())
                .worst())
        .isLessThan(0.01);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "density = 2200", "vs = 1700\ndensity = 2200\nqp = 60\nqs = 30"})
  void aResumedRunGivesTheSameBits(String floor) {
    String toml =
        floor.isEmpty()
            ? WATER
            : edit(SEABED, "vs = 1700\ndensity = 2200", floor, "duration = 1", "duration = 0.5")
                + "[model]\nreference_frequency = 8";
    Simulation simulation = simulation(toml).tolerance(0.2).verify(false);
    Seismograms unbroken = simulation.threads(1).run();
    // An odd step, since a solver may swap its fields on every step.
    int every = (int) (simulation.plan().steps() * 2 / 3) | 1;
    Simulation saving = simulation.output(directory.resolve("out")).checkpointEvery(every);
    RunListener stopper =
        new RunListener() {
          @Override
          public void progress(Progress progress) {
            if (progress.step() > every) {
              throw new CancellationException();
            }
          }
        };
    assertThatThrownBy(saving.listener(stopper)::run).isInstanceOf(CancellationException.class);
    assertThat(Checkpoint.describe(directory.resolve("out/checkpoint.bin")).get("step"))
        .startsWith(every + " of");
    Seismograms resumed = saving.resume(true).threads(2).run();
    for (String name : unbroken.names()) {
      assertThat(Arrays.mismatch(resumed.trace(name), unbroken.trace(name))).as(name).isEqualTo(-1);
    }
  }

  @Test
  @Timeout(300)
  void aKilledRunResumesToTheSameFile() throws IOException, InterruptedException {
    Path out = directory.resolve("out");
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-modules=jdk.incubator.vector",
                "--enable-native-access=ALL-UNNAMED",
                "--class-path=" + System.getProperty("java.class.path"),
                Victim.class.getName(),
                out.toString())
            .redirectErrorStream(true)
            .start();
    try (BufferedReader lines = process.inputReader()) {
      assertThat(lines.lines().anyMatch("halfway"::equals)).isTrue();
    } finally {
      process.destroyForcibly().waitFor();
    }
    assertThat(out.resolve("checkpoint.bin")).exists();
    simulation(WATER).output(out).resume(true).run();
    simulation(WATER).output(directory.resolve("unbroken")).run();
    assertThat(out.resolve("run.json")).content().containsPattern("resumed_from_step\\W+[1-9]");
    assertThat(out.resolve("traces.csv"))
        .hasSameBinaryContentAs(directory.resolve("unbroken/traces.csv"));
  }

  /** Saves at every step, so that the kill is likely to fall in a write, and never finishes. */
  static final class Victim implements RunListener {
    public static void main(String[] arguments) {
      Path out = Path.of(arguments[0]);
      Simulation.of(Case.parse(WATER, out))
          .output(out)
          .checkpointEvery(1)
          .listener(new Victim())
          .run();
    }

    @Override
    public void progress(Progress progress) {
      if (progress.isCheck()) {
        return;
      }
      if (progress.step() == progress.steps() / 2) {
        System.out.println("halfway");
      } else if (progress.step() == progress.steps()) {
        throw new CancellationException();
      }
    }
  }

  @Test
  void whatCannotRunIsRefusedBeforeTheDirectoryExists() {
    Path out = directory.resolve("out");
    Simulation water = simulation(WATER).output(out);
    assertRefused(water.timeStep(0.1), "CFL limit");
    assertRefused(water.spacing(0.05), "memory");
    assertRefused(water.ranks(1021), "cannot be cut");
    assertRefused(water.backend("cdua"), "Did you mean \"cuda\"?");
    assertRefused(
        simulation(WATER + "[solver]\nmethod = 'spem'").output(out), "Did you mean \"sem\"?");
    assertRefused(simulation(WATER).resume(true), "output directory");
    assertThat(out).doesNotExist();
  }

  private static void assertRefused(Simulation simulation, String message) {
    assertThatThrownBy(simulation::run)
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  private Simulation simulation(String toml) {
    return Simulation.of(Case.parse(toml, directory));
  }
}
