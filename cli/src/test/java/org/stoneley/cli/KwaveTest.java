package org.stoneley.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.stoneley.cli.Ran.stoneley;

import io.jhdf.HdfFile;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.parallel.Mpi;
import org.stoneley.waves.internal.kwave.Product;

class KwaveTest {
  private static final String EVERYTHING =
      Stream.of(Product.values())
          .map(product -> "--" + product.key())
          .collect(Collectors.joining(" ", "--copy_sensor_mask -s 3 ", ""));

  /** A dataset, with all that must match. */
  private record Content(
      List<Integer> shape, Class<?> type, Map<String, Object> attributes, List<Double> values) {}

  @TempDir Path dir;

  private Ran kwave(Path in, String out, String flags) {
    return stoneley(
        Stream.concat(
                Stream.of("kwave", "-t", 1, "-i", in, "-o", dir.resolve(out)),
                Stream.of(flags.split(" ", -1)))
            .toArray());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "p0_linear",
        "nonlin_absorb_psrc",
        "nonlin_absorb_psrc_dirichlet",
        "usrc_index",
        "usrc_corners"
      })
  void givesKWavesOwnOutput(String name) throws IOException {
    Path folder = Path.of(System.getProperty("stoneley.root")).resolveSibling("shared/data/kwave");
    Mpi.need(Files.exists(folder), "../shared/data/kwave is absent");
    String command =
        Files.readAllLines(folder.resolve("SOURCE.txt")).stream()
            .filter(line -> line.startsWith(name + ": kspace"))
            .findAny()
            .orElseThrow();
    kwave(
            folder.resolve(name + "_in.h5"),
            "out.h5",
            command.substring(command.indexOf(" -t 1 ") + 6))
        .done();
    assertClose(dir.resolve("out.h5"), folder.resolve(name + "_out.h5"), 1e-4);
  }

  /** Sample n is at n dt, and the velocity half a step before. */
  @ParameterizedTest
  @CsvSource({"13, 7, 5", "15, 9, 1"})
  void aStandingWaveOnAnOddGridIsExact(int nx, int ny, int nz) {
    KwaveInput input =
        new KwaveInput(nx, ny, nz)
            .with("pml_x_size", 0)
            .with("pml_y_size", 0)
            .with("pml_z_size", 0);
    double k = 2 * Math.PI * 2 / ny;
    input.volume("p0_source_input", i -> 7 * Math.cos(k * (i / nx % ny)));
    kwave(input.write(dir), "out.h5", EVERYTHING + " -c 3").done();
    Map<String, Content> out = read(dir.resolve("out.h5"));
    assertThat(out.get("p").shape).containsExactly(1, KwaveInput.STEPS - 2, 2);
    assertThat(out.containsKey("uz")).isEqualTo(nz > 1);
    double turn = k * 0.3;
    double[] p =
        IntStream.range(2, KwaveInput.STEPS)
            .mapToDouble(n -> 7 * Math.cos(k) * Math.cos(turn * n))
            .toArray();
    for (int n = 0; n < p.length; n++) {
      assertThat(out.get("p").values.get(2 * n)).isCloseTo(p[n], within(1e-4));
      double swing = 7 / 1.5e6 * Math.sin(turn * (n + 1.5));
      assertThat(out.get("uy").values.get(2 * n))
          .isCloseTo(swing * Math.sin(1.5 * k), within(1e-10));
      assertThat(out.get("uy_non_staggered").values.get(2 * n))
          .isCloseTo(swing * Math.sin(k), within(1e-10));
    }
    assertThat(out.get("p_min").values.getFirst())
        .isCloseTo(DoubleStream.of(p).min().orElseThrow(), within(1e-4));
    assertThat(out.get("p_max_all").values.get(nx))
        .isCloseTo(DoubleStream.of(p).max().orElseThrow(), within(1e-4));
    assertThat(out.get("p_rms").values.getFirst())
        .isCloseTo(
            Math.sqrt(DoubleStream.of(p).map(v -> v * v).average().orElseThrow()), within(1e-4));
  }

  @Test
  void aTransducerIsAVelocitySourceWithADelayAtEachPoint() {
    float[] signal = {1, 4, -2, 3, 5, -1};
    KwaveInput transducer =
        new KwaveInput(12, 8, 6)
            .with("p0_source_flag", 0)
            .with("transducer_source_flag", 4)
            .with("u_source_index", 200, 203)
            .with("delay_mask", 3, 1);
    kwave(
            transducer.floats("transducer_source_input", signal, 1, 1, 6).write(dir),
            "a.h5",
            "--p_final")
        .done();
    KwaveInput series =
        transducer
            .with("transducer_source_flag", 0)
            .with("ux_source_flag", 4)
            .with("u_source_mode", 1)
            .with("u_source_many", 1);
    kwave(
            series
                .floats("ux_source_input", new float[] {-2, 1, 3, 4, 5, -2, -1, 3}, 1, 4, 2)
                .write(dir),
            "b.h5",
            "--p_final")
        .done();
    assertThat(read(dir.resolve("a.h5")).get("p_final").values)
        .isEqualTo(read(dir.resolve("b.h5")).get("p_final").values)
        .doesNotContain(0.0);
  }

  /** Ranks turn a 2D grid upright, which rounds otherwise. */
  @ParameterizedTest
  @CsvSource({"6, 0, 0", "1, 1, 1e-5"})
  void legsOnAnyRanksGiveTheOutputOfOneRun(int nz, int maskType, double limit) {
    Path in = new KwaveInput(12, 8, nz).with("sensor_mask_type", maskType).write(dir);
    kwave(in, "whole.h5", EVERYTHING).done();
    Path checkpoint = dir.resolve("state.h5");
    String legs = EVERYTHING + " --checkpoint_timesteps 8 --checkpoint_file " + checkpoint;
    assertThat(kwave(in, "legs.h5", legs + " --ranks 3").done().err())
        .contains("stopped after step 8");
    assertThat(read(dir.resolve("legs.h5")).get("t_index").values).containsExactly(8.0);
    kwave(in, "legs.h5", legs.replace("--p_rms ", "")).refused("another run");
    kwave(in, "other.h5", legs).refused("does not hold the earlier legs");
    kwave(in, "legs.h5", legs).done();
    kwave(in, "legs.h5", legs + " --ranks 2 -c 1").done();
    assertThat(checkpoint).doesNotExist();
    assertClose(dir.resolve("legs.h5"), dir.resolve("whole.h5"), limit);
  }

  @Test
  @Tag("long")
  void localBasesGiveTheSameBitsUnderMpiAsOnThreads() throws Exception {
    Path in = new KwaveInput(24, 8, 6).write(dir);
    kwave(
            in,
            "threads.h5",
            "--decomposition local --overlap 8 --subdomains 2,1,1 --ranks 2 -p --u_final")
        .done();
    Mpi.Launch launch =
        Mpi.OPEN_MPI.run(
            2,
            Main.class,
            "kwave",
            "-i",
            in,
            "-o",
            dir.resolve("mpi.h5"),
            "--decomposition",
            "local",
            "--overlap",
            8,
            "--subdomains",
            "2,1,1",
            "-p",
            "--u_final");
    assertThat(launch.status()).as(launch.output()).isZero();
    assertClose(dir.resolve("mpi.h5"), dir.resolve("threads.h5"), 0);
  }

  @Test
  void badInputIsNamedAndLeavesNoOutput() throws IOException {
    refused(input -> input.without("rho0_sgy"), "-p", "rho0_sgy is missing");
    refused(
        input -> input.floats("c0", new float[576], 12, 8, 6),
        "-p",
        "c0 has the shape (6, 8, 12), and must have (12, 8, 6)");
    refused(
        input -> input.volume("c0", i -> i == 13 ? -1 : 1500), "-p", "c0 is -1 at point (2, 2, 1)");
    refused(
        input -> input.with("sensor_mask_index", 5, 577),
        "-p",
        "entry 2 of sensor_mask_index is 577");
    refused(
        input -> input.with("axisymmetric_flag", 1), "-p", "axisymmetric grids are not supported");
    refused(
        input -> input.with("nonuniform_grid_flag", 1),
        "-p",
        "non-uniform grids are not supported");
    refused(
        input -> input.with("absorbing_flag", 1).scalar("alpha_power", 1),
        "-p",
        "alpha_power is exactly 1");
    refused(
        input ->
            input
                .with("absorbing_flag", 1)
                .scalar("alpha_coeff", 0.75)
                .scalar("alpha_power", 0.9999),
        "-p",
        "alpha_power of 0.9999");
    refused(
        input ->
            input
                .with("absorbing_flag", 1)
                .scalar("alpha_coeff", 0.75)
                .scalar("alpha_power", 1.0001),
        "-p",
        "need a smaller dt");
    refused(input -> input.with("p_source_flag", 5), "-p", "p_source_mode is missing");
    refused(input -> input, "--I_avg", "--I_avg");
    refused(input -> input, "-s 21", "-s must be from 1 to 20");
    refused(input -> input, "--checkpoint_interval 5", "--checkpoint_file");
    refused(input -> input, "--overlap 8", "--decomposition local");
    refused(
        input ->
            input
                .with("Nt", 2_000_000_000)
                .with("Nx", 4096)
                .with("Ny", 4096)
                .with("p0_source_flag", 0)
                .with("sensor_mask_type", 1)
                .integers("sensor_mask_corners", new long[] {1, 1, 1, 4096, 4096, 6}, 1, 1, 6),
        "-p",
        "would take");
    Path text = Files.writeString(dir.resolve("text.h5"), "not HDF5");
    kwave(text, "out.h5", "-p").refused("not a whole HDF5 file");
    kwave(new KwaveInput(12, 8, 6).write(dir), "text.h5", "-p").refused("--force");
    assertThat(dir.toFile().list()).containsExactlyInAnyOrder("in.h5", "text.h5");
  }

  private void refused(UnaryOperator<KwaveInput> change, String flags, String cause) {
    kwave(change.apply(new KwaveInput(12, 8, 6)).write(dir), "out.h5", flags).refused(cause);
  }

  @Test
  void aNaNStopsTheRunWithStatus1() {
    Ran unstable =
        kwave(new KwaveInput(12, 8, 6).scalar("c0", 90_000).write(dir), "out.h5", "--p_final");
    Ran given =
        kwave(
            new KwaveInput(12, 8, 6)
                .volume("p0_source_input", i -> i == 2 ? Double.NaN : 0)
                .write(dir),
            "out.h5",
            "-p");
    assertThat(List.of(unstable.status(), given.status())).containsOnly(1);
    assertThat(unstable.err())
        .contains("error: the run stopped by step 16")
        .doesNotContain("\tat ");
    assertThat(given.err()).contains("p0_source_input is NaN at point (3, 1, 1)");
    assertThat(dir.toFile().list()).containsExactly("in.h5");
  }

  private static void assertClose(Path file, Path reference, double limit) {
    Map<String, Content> found = read(file);
    Map<String, Content> expected = read(reference);
    assertThat(found.keySet()).isEqualTo(expected.keySet());
    expected.forEach((name, want) -> {
      Content got = found.get(name);
      assertThat(List.of(got.shape, got.type, got.attributes))
          .as(name)
          .isEqualTo(List.of(want.shape, want.type, want.attributes));
      double error =
          IntStream.range(0, got.values.size())
              .mapToDouble(i -> Math.abs(got.values.get(i) - want.values.get(i)))
              .max()
              .orElseThrow();
      assertThat(error)
          .as(name)
          .isLessThanOrEqualTo(
              limit * want.values.stream().mapToDouble(Math::abs).max().orElseThrow());
    });
  }

  private static Map<String, Content> read(Path file) {
    Map<String, Content> contents = new TreeMap<>();
    try (HdfFile hdf = new HdfFile(file)) {
      read(hdf, contents);
    }
    return contents;
  }

  private static void read(Group group, Map<String, Content> contents) {
    group.forEach(node -> {
      if (node instanceof Dataset data) {
        Object flat = data.getDataFlat();
        Map<String, Object> attributes = new TreeMap<>();
        data.getAttributes()
            .forEach((name, attribute) -> attributes.put(name, attribute.getData()));
        contents.put(
            data.getPath().substring(1),
            new Content(
                IntStream.of(data.getDimensions()).boxed().toList(),
                data.getJavaType(),
                attributes,
                IntStream.range(0, Array.getLength(flat))
                    .mapToObj(i -> ((Number) Array.get(flat, i)).doubleValue())
                    .toList()));
      } else {
        read((Group) node, contents);
      }
    });
  }
}
