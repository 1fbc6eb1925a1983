package org.stoneley.waves.internal.devices;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.propagation.internal.devices.Needed;
import org.stoneley.propagation.internal.verify.StandingStrain;
import org.stoneley.waves.Case;
import org.stoneley.waves.Misfit;
import org.stoneley.waves.Progress;
import org.stoneley.waves.RunListener;
import org.stoneley.waves.Seismograms;
import org.stoneley.waves.Simulation;
import org.stoneley.waves.Slice;

/** The solvers on the first OpenCL device, which in CI is PoCL. */
class OpenClTest {
  @TempDir Path directory;

  @BeforeAll
  static void findDevice() {
    var _ = Needed.library(() -> Backends.devices("opencl"));
  }

  @ParameterizedTest
  @CsvSource({
    "CONSTANT_DENSITY_UNDER_A_SURFACE, 8",
    "GRIDDED_FLUID_WITH_Q, 16",
    "WATER_OVER_DIPPING_ROCK_WITH_Q, 4",
    "GRIDDED_ROCK_UNDER_A_SURFACE, 4"
  })
  void tracesAndPicturesAreThoseOfTheCpu(FeatureCase feature, int order) {
    List<float[]> expected = new ArrayList<>();
    List<float[]> pictures = new ArrayList<>();
    Simulation simulation = simulation(feature, order);
    Seismograms cpu = simulation.backend("cpu").listener(keeper(expected)).run();
    Seismograms device = simulation.backend("opencl").device(0).listener(keeper(pictures)).run();
    assertThat(Misfit.of(device, cpu).byReceiver().values())
        .hasSize(3)
        .allMatch(misfit -> misfit < 1e-4);
    assertThat(Arrays.equals(cpu.trace("V.vz"), new float[cpu.times().length])).isFalse();
    assertThat(pictures).hasSizeGreaterThan(2).containsExactlyElementsOf(expected);
  }

  @Test
  void aCheckpointFromTheDeviceResumesOnEitherBackEnd() {
    Simulation simulation = simulation(FeatureCase.CONSTANT_DENSITY_UNDER_A_SURFACE, 8);
    float[] unbroken = simulation.backend("cpu").run().trace("P.p");
    int every = (int) (simulation.plan().steps() * 2 / 3) | 1;
    RunListener stopper =
        new RunListener() {
          @Override
          public void progress(Progress progress) {
            if (progress.step() > every) {
              throw new CancellationException();
            }
          }
        };
    for (String backend : List.of("opencl", "cpu")) {
      Simulation saving = simulation.output(directory.resolve(backend)).checkpointEvery(every);
      assertThatThrownBy(saving.backend("opencl").listener(stopper)::run)
          .isInstanceOf(CancellationException.class);
      assertThat(directory.resolve(backend).resolve("checkpoint.bin")).exists();
      assertThat(saving.backend(backend).resume(true).run().trace("P.p")).containsExactly(unbroken);
    }
  }

  /** At degree 8 the nodes outnumber the threads, and the scratch overflows shared memory. */
  @ParameterizedTest
  @ValueSource(ints = {4, 8})
  void spectralElementsGiveTheInterpretersBits(int degree) {
    StandingStrain strain = new StandingStrain(degree, 3);
    try (Backend device = Backends.open("opencl", 0);
        Backend interpreter = Backends.open("interpreter", 1)) {
      assertThat(Arrays.deepEquals(strain.forces(device), strain.forces(interpreter))).isTrue();
    }
  }

  @Test
  void aWrongDeviceOrAModelTooLargeIsRefusedWithTheCure() {
    Simulation simulation =
        Simulation.of(Case.parse(FeatureCase.GRIDDED_FLUID_WITH_Q.toml(directory), directory))
            .backend("opencl");
    assertThatThrownBy(simulation.device(77)::plan)
        .hasMessageContainingAll("no opencl device 77", "Use one of: opencl device 0");
    assertThatThrownBy(simulation.spacing(0.08)::plan)
        .hasMessageContainingAll("free on opencl device", "another `device`");
  }

  private Simulation simulation(FeatureCase feature, int order) {
    String toml =
        feature.toml(directory) + "[snapshots]\ntimes = [0.25]\n[solver]\nabsorbing_points = 4";
    return Simulation.of(Case.parse(toml, directory)).tolerance(0.1).spacing(20).order(order);
  }

  private static RunListener keeper(List<float[]> pictures) {
    return new RunListener() {
      @Override
      public void model(Slice slice) {
        snapshot(slice);
      }

      @Override
      public void snapshot(Slice slice) {
        pictures.add(slice.values());
      }
    };
  }
}
