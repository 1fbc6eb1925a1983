package org.stoneley.cli;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.stoneley.formats.internal.kwave.KwaveWriter;

/** An input file for {@code kwave}: a pulse in water, with two sensors and two cuboids. */
final class KwaveInput {
  static final int STEPS = 20;

  private final Map<String, Consumer<KwaveWriter>> datasets = new LinkedHashMap<>();
  private final long[] lengths;

  KwaveInput(int nx, int ny, int nz) {
    lengths = new long[] {nz, ny, nx};
    with("Nx", nx).with("Ny", ny).with("Nz", nz).with("Nt", STEPS).scalar("dt", 2e-8);
    scalar("c0", 1500).scalar("c_ref", 1500).scalar("rho0", 1000);
    for (String axis : List.of("x", "y", "z")) {
      scalar("d" + axis, 1e-4).scalar("rho0_sg" + axis, 1000).with("u" + axis + "_source_flag", 0);
      with("pml_" + axis + "_size", 2).scalar("pml_" + axis + "_alpha", 2);
    }
    Stream.of(
            "p_source",
            "transducer_source",
            "nonuniform_grid",
            "nonlinear",
            "absorbing",
            "axisymmetric")
        .forEach(name -> with(name + "_flag", 0));
    with("p0_source_flag", 1).volume("p0_source_input", i -> Math.sin(i / 3.0) + 0.5);
    with("sensor_mask_type", 0).with("sensor_mask_index", nx + 1L, nx * (ny * (long) nz - 1));
    integers("sensor_mask_corners", new long[] {2, 3, 1, 5, 7, nz, 1, 1, 1, nx, 2, 1}, 1, 2, 6);
  }

  KwaveInput with(String name, long... values) {
    return integers(name, values, 1, 1, values.length);
  }

  KwaveInput integers(String name, long[] values, long... shape) {
    datasets.put(name, file -> file.integers(name, () -> values, shape));
    return this;
  }

  KwaveInput floats(String name, float[] values, long... shape) {
    datasets.put(name, file -> file.floats(name, values, shape));
    return this;
  }

  KwaveInput scalar(String name, double value) {
    return floats(name, new float[] {(float) value}, 1, 1, 1);
  }

  /** A value for each point's number, x fastest. */
  KwaveInput volume(String name, IntToDoubleFunction value) {
    float[] values = new float[(int) (lengths[0] * lengths[1] * lengths[2])];
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) value.applyAsDouble(i);
    }
    return floats(name, values, lengths);
  }

  KwaveInput without(String name) {
    datasets.remove(name);
    return this;
  }

  Path write(Path folder) {
    Path path = folder.resolve("in.h5");
    try (KwaveWriter file = new KwaveWriter("input", "A test")) {
      datasets.values().forEach(dataset -> dataset.accept(file));
      file.create(path);
      file.finish(0);
    }
    return path;
  }
}
