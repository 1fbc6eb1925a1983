package org.stoneley.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.stoneley.compute.internal.DeviceException;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.Mpi;
import org.stoneley.waves.Case;
import org.stoneley.waves.Simulation;

/** PoCL as a device of 1 GiB, whose largest buffer is 256 MiB. It reads that limit as it starts. */
class LargestBufferTest {
  private static final String CASE =
      """
      [domain]
      x = [0, 4000]
      y = [0, 4000]
      z = [0, 4000]
      top = "absorbing"
      [time]
      duration = 0.02
      sample_interval = 0.004
      [[model.layers]]
      vp = 2800
      density = 2200
      [[sources]]
      type = "pressure"
      amplitude = 1
      position = [1283, 1277, 1285]
      wavelet = { type = "ricker", frequency = 12 }
      [[receivers]]
      position = [1500, 1500, 1500]
      [solver]
      method = "fd"
      spacing = 10
      order = 8
      backend = "opencl"
      """;

  /** Plans the case on one rank and on two. */
  public static final class Planner {
    private Planner() {}

    public static void main(String[] args) {
      for (int ranks = 1; ranks <= 2; ranks++) {
        try {
          var _ = Simulation.of(Case.parse(CASE, Path.of("."))).ranks(ranks).plan();
          System.out.println(ranks + ": fits");
        } catch (BadInputException e) {
          System.out.println(ranks + ": " + e.getMessage());
        }
      }
    }
  }

  private static boolean hasPocl() {
    try {
      return Backends.devices("opencl").getFirst().contains("PoCL");
    } catch (DeviceException _) {
      return false;
    }
  }

  @Test
  void aFieldLargerThanABufferIsRefusedByThePlanAndRanksShareItOut() throws Exception {
    Mpi.need(hasPocl(), "the first OpenCL device is not PoCL");
    List<String> command = new ArrayList<>(List.of("env", "POCL_MEMORY_LIMIT=1"));
    command.addAll(Mpi.java(Planner.class));
    assertThat(Mpi.launch(command).output())
        .containsPattern(
            "1: .*one field of the run needs \\d+ MB, and a buffer holds at most 268 MB")
        .contains("2: fits");
  }
}
