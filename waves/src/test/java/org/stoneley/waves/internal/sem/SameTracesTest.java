package org.stoneley.waves.internal.sem;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.propagation.internal.devices.Needed;
import org.stoneley.propagation.internal.sem.Rig;
import org.stoneley.waves.Case;
import org.stoneley.waves.Misfit;
import org.stoneley.waves.Progress;
import org.stoneley.waves.RunListener;
import org.stoneley.waves.Seismograms;
import org.stoneley.waves.Simulation;

/** A case with every part of the method gives one answer, however it is run. */
class SameTracesTest {
  private static final String CASE =
      """
      [domain]
      x = [0, 300]
      y = [0, 200]
      z = [0, 250]
      [time]
      duration = 0.5
      sample_interval = 0.005
      [model]
      reference_frequency = 6
      [[model.layers]]
      vp = 1500
      density = 1000
      qp = 60
      [[model.layers]]
      top = { point = [150, 100, 110], normal = [-0.1, 0.05, 1] }
      vp = 2600
      vs = 1400
      density = 2100
      qp = 60
      qs = 30
      [[sources]]
      type = "pressure"
      position = [61, 72, 43]
      wavelet = { type = "ricker", frequency = 6 }
      [[receivers]]
      name = "WET"
      position = [241, 133, 52]
      [[receivers]]
      name = "DRY"
      position = [212, 48, 190]
      [snapshots]
      times = [0.35]
      volume = false
      [maps]
      quantities = ["pgv"]
      mesh = true
      [solver]
      method = "sem"
      backend = "cpu"
      tolerance = 0.1
      spacing = 25
      order = 4
      absorbing_points = 4
      """;

  @TempDir static Path directory;
  private static Simulation simulation;
  private static Seismograms alone;

  @BeforeAll
  static void runAlone() {
    simulation = Simulation.of(Case.parse(CASE, directory));
    alone = simulation.output(directory.resolve("alone")).run();
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void ranksAgreeAndResume(int ranks) throws IOException {
    Path out = directory.resolve("ranks" + ranks);
    Seismograms traces = simulation.ranks(ranks).output(out).run();
    assertClose(traces);
    if (ranks == 2) {
      assertResumes(ranks, traces);
    }
    assertThat(out.resolve("mesh.vtu")).isNotEmptyFile();
    double[] peaks = peaks(out);
    assertThat(Arrays.stream(peaks).min().orElseThrow()).isPositive();
    assertThat(Rig.misfit(peaks, peaks(directory.resolve("alone")))).isLessThan(1e-4);
  }

  @Test
  void openClAgrees() {
    var _ = Needed.library(() -> Backends.devices("opencl"));
    assertClose(simulation.backend("opencl").device(0).run());
  }

  @Test
  void aRunResumesToTheSameBits() {
    assertResumes(1, alone);
  }

  private static void assertResumes(int ranks, Seismograms unbroken) {
    Simulation run = simulation.ranks(ranks);
    int every = (int) (run.plan().steps() * 3 / 5);
    Simulation saving = run.output(directory.resolve("resumed" + ranks)).checkpointEvery(every);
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
    assertThat(directory.resolve("resumed" + ranks).resolve("checkpoint.bin")).exists();
    Seismograms resumed = saving.resume(true).run();

    for (String trace : List.of("WET.p", "DRY.vx", "DRY.vz")) {
      assertThat(resumed.trace(trace)).containsExactly(unbroken.trace(trace));
    }
  }

  private static void assertClose(Seismograms traces) {
    assertThat(Misfit.of(traces, alone).byReceiver().values())
        .hasSize(2)
        .allMatch(misfit -> misfit < 1e-4);
  }

  private static double[] peaks(Path out) throws IOException {
    return Files.readAllLines(out.resolve("map-pgv.csv")).stream()
        .skip(1)
        .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(',') + 1)))
        .toArray();
  }
}
