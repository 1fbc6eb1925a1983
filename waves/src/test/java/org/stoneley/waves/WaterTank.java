package org.stoneley.waves;

import java.nio.file.Path;

/** A small box of water, for the tests of any module that need a quick run. */
public final class WaterTank {
  private static final String SHOT =
      """
      [[sources]]
      type = "pressure"
      position = [%s, 50, 50]
      wavelet = { type = "ricker", frequency = 8 }
      """;

  /** A case file with one source, and the receiver R. More tables may be added at its end. */
  public static final String ONE_SHOT =
      """
      [domain]
      x = [0, 200]
      y = [0, 100]
      z = [0, 100]
      top = "absorbing"
      [time]
      duration = 0.45
      sample_interval = 0.005
      [[model.layers]]
      vp = 1500
      density = 1000
      [[receivers]]
      name = "R"
      position = [180, 60, 40]
      [solver]
      backend = "cpu"
      tolerance = 0.1
      """
          + SHOT.formatted(30);

  private WaterTank() {}

  /** With a second source, in one pass of {@code fd}. */
  public static Simulation twoShots() {
    String toml = ONE_SHOT.replace("[solver]", "[solver]\nthreads = 1") + SHOT.formatted(100);
    return Simulation.of(Case.parse(toml, Path.of(""))).method(Method.FD).verify(false);
  }
}
