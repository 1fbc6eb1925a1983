package org.stoneley.waves;

/** A small 2D survey in water over rock, for the tests of any module. */
public final class StreamerLine {
  /** Five shots from x = 300 to 500 m. Each has four hydrophones in tow, and one fixed geophone. */
  public static final String CASE =
      """
      [domain]
      x = [0, 600]
      z = [0, 300]
      top = "absorbing"
      [time]
      duration = 0.5
      sample_interval = 0.005
      [[model.layers]]
      vp = 1500
      density = 1000
      [[model.layers]]
      top = 200
      vp = 2000
      density = 1800
      [survey]
      line = { start = [300, 0], end = [500, 0], count = 5 }
      [[sources]]
      type = "pressure"
      position = [0, 40]
      wavelet = { type = "ricker", frequency = 8 }
      [[receivers]]
      name = "H"
      moving = true
      line = { start = [-100, 50], end = [-250, 50], count = 4 }
      [[receivers]]
      name = "G"
      position = [400, 240]
      record = "velocity"
      [solver]
      backend = "cpu"
      tolerance = 0.1
      """;

  private StreamerLine() {}
}
