package org.stoneley.waves.internal.devices;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.stoneley.propagation.internal.fd.FdScheme;
import org.stoneley.propagation.internal.fd.FiniteDifferences;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.waves.internal.input.CaseFile;

/** Tiny cases that between them use every feature of the fd method. */
enum FeatureCase {
  CONSTANT_DENSITY_UNDER_A_SURFACE(
      "free",
      """
      [[model.layers]]
      vp = 1500
      density = 1000
      [[model.layers]]
      top = { point = [0, 0, 130], normal = [0.1, 0.2, 1] }
      vp = 1900
      density = 1000
      """
          + FeatureCase.SHOT),
  GRIDDED_FLUID_WITH_Q(
      "absorbing",
      """
      [model]
      reference_frequency = 8
      [model.grid]
      origin = [0, 0, 0]
      spacing = [300, 100, 200]
      shape = [2, 2, 2]
      vp = "ramp.bin"
      density = "ramp.bin"
      qp = 30
      """
          + FeatureCase.SHOT),
  WATER_OVER_DIPPING_ROCK_WITH_Q(
      "free",
      """
      [model]
      reference_frequency = 8
      [[model.layers]]
      vp = 1500
      density = 1000
      [[model.layers]]
      top = 90
      vp = 2600
      vs = 1500
      density = 2000
      qp = 60
      qs = 30
      [[model.layers]]
      top = { point = [0, 0, 190], normal = [0.1, 0.1, 1] }
      vp = 3000
      vs = 1700
      density = 2200
      """
          + FeatureCase.SHOT
          + FeatureCase.QUAKE),
  SLOPING_SEABED(
      "free",
      """
      [[model.layers]]
      vp = 1500
      density = 1000
      [[model.layers]]
      top = { point = [0, 0, 100], normal = [0.1, 0, 1] }
      vp = 2600
      vs = 1500
      density = 2000
      """
          + FeatureCase.SHOT
          + FeatureCase.QUAKE),
  GRIDDED_ROCK_UNDER_A_SURFACE(
      "free",
      """
      [model.grid]
      origin = [0, 0, 0]
      spacing = [300, 100, 200]
      shape = [2, 2, 2]
      vp = 3100
      vs = "ramp.bin"
      density = "ramp.bin"
      """
          + FeatureCase.QUAKE);

  private static final String SHOT =
      """
      [[sources]]
      type = "pressure"
      amplitude = 1
      position = [52, 47, 41]
      wavelet = { type = "ricker", frequency = 8, delay = 0.17 }
      """;

  private static final String QUAKE =
      """
      [[sources]]
      type = "moment"
      moment = { xx = 1e6, zz = -2e6, xy = 3e6, xz = 1e6, yz = -1e6 }
      position = [101, 43, 152]
      wavelet = { type = "step", sigma = 0.04, delay = 0.17 }
      [[sources]]
      type = "force"
      force = [1e4, -2e4, 3e4]
      position = [161, 63, 122]
      wavelet = { type = "gaussian", sigma = 0.04, delay = 0.17 }
      """;

  private static final String SURVEY =
      """
      [time]
      duration = 0.4
      sample_interval = 0.004
      [[receivers]]
      name = "P"
      position = [251, 33, 28]
      [[receivers]]
      name = "V"
      position = [213, 71, 163]
      record = "velocity"
      [[receivers]]
      name = "U"
      position = [280, 20, 0]
      record = "displacement"
      """;

  private final String top;
  private final String model;

  FeatureCase(String top, String model) {
    this.top = top;
    this.model = model;
  }

  /** The case, whose model file is put into a directory. */
  String toml(Path directory) {
    ByteBuffer ramp = ByteBuffer.allocate(8 * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    IntStream.range(0, 8).forEach(corner -> ramp.putFloat(1500 + 30 * corner));
    try {
      Files.write(directory.resolve("ramp.bin"), ramp.array());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return "version = 1\n[domain]\nx = [0, 300]\ny = [0, 100]\nz = [0, 200]\ntop = '%s'\n%s%s"
        .formatted(top, model, SURVEY);
  }

  /** The thinnest of absorbing layers keep the grid small. */
  FdScheme scheme(int order, Path directory) {
    return FiniteDifferences.plan(
        CaseFile.parse(toml(directory), name(), directory).problem(),
        new Accuracy(
            0.1,
            OptionalDouble.of(20),
            OptionalInt.of(order),
            OptionalDouble.empty(),
            OptionalInt.of(4)));
  }
}
