package org.stoneley.waves.internal.ranks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.earth.internal.GridFile;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.Samples;
import org.stoneley.formats.internal.io.RawFloats;
import org.stoneley.propagation.internal.bench.Workload;
import org.stoneley.propagation.internal.devices.Needed;
import org.stoneley.propagation.internal.fd.FdScheme;
import org.stoneley.propagation.internal.fd.FiniteDifferences;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.ranks.Partition;
import org.stoneley.propagation.internal.ranks.RankRegion;
import org.stoneley.waves.Case;
import org.stoneley.waves.Progress;
import org.stoneley.waves.RunListener;
import org.stoneley.waves.Seismograms;
import org.stoneley.waves.Simulation;
import org.stoneley.waves.Slice;
import org.stoneley.waves.internal.input.CaseFile;

class FdOnRanksTest {
  private static final String CASE =
      """
      [domain]
      x = [0, 400]
      y = [0, 400]
      z = [0, 500]
      [time]
      duration = 0.3
      sample_interval = 0.004
      [solver]
      spacing = 20
      order = 4
      absorbing_points = 6
      backend = "cpu"
      threads = 1
      [snapshots]
      times = [0.2]
      slices = [{ y = 200 }, { z = 250 }]
      [[receivers]]
      name = "R"
      line = { start = [10, 20, 5], end = [390, 380, 480], count = 9 }
      [[sources]]
      position = SOURCE
      wavelet = { type = "ricker", frequency = 10 }
      """;

  private static final Map<String, String> MODELS =
      Map.of(
          "fluid",
          """
          type = "pressure"
          amplitude = 1
          [model.grid]
          origin = [0, 0, 0]
          spacing = [50, 40, 25]
          shape = [9, 11, 21]
          vp = "vp.f32"
          density = 1000
          """,
          "rough",
          """
          type = "force"
          force = [1, 2, 3]
          [model.grid]
          origin = [0, 0, 0]
          spacing = [50, 40, 25]
          shape = [9, 11, 21]
          vp = "vp.f32"
          vs = 1100
          density = 2000
          """,
          "shore",
          """
          type = "force"
          force = [1, 2, 3]
          [[model.layers]]
          vp = 1500
          density = 1000
          [[model.layers]]
          top = { point = [200, 200, 290], normal = [0.2, 0.1, 1] }
          vp = 2600
          vs = 1500
          density = 2300
          """,
          "lossy",
          """
          type = "moment"
          moment = { xx = 1, xy = 2, yz = 3 }
          [model]
          reference_frequency = 10
          [[model.layers]]
          vp = 2000
          vs = 1100
          density = 2000
          qp = 60
          qs = 30
          [[model.layers]]
          top = { point = [200, 200, 260], normal = [0.2, 0.1, 1] }
          vp = 2600
          vs = 1500
          density = 2300
          """);

  @TempDir Path directory;

  @BeforeEach
  void writeModel() throws IOException {
    float[] vp = new float[9 * 11 * 21];
    Random random = new Random(4);
    IntStream.range(0, vp.length).forEach(i -> vp[i] = random.nextFloat(2000, 2400));
    try (OutputStream out = Files.newOutputStream(directory.resolve("vp.f32"))) {
      RawFloats.write(out, vp);
    }
  }

  @ParameterizedTest
  @CsvSource({"fluid, 2 3 4 8", "fluid, 3", "rough, 4", "shore, 4", "lossy, 2 4", "lossy, 3"})
  void tracesAndPicturesHaveTheSameBitsWithASourceOnACorner(String model, String counts) {
    int[] sizes = Stream.of(counts.split(" ", -1)).mapToInt(Integer::parseInt).toArray();
    Simulation simulation = onCorner(model, sizes[sizes.length - 1]);
    List<float[]> expected = results(simulation);
    assertThat(expected.getLast()).isNotEqualTo(new float[expected.getLast().length]);
    for (int size : sizes) {
      assertThat(results(simulation.ranks(size)))
          .as("%s ranks", size)
          .containsExactlyElementsOf(expected);
    }
  }

  @Test
  void aGradedGridHasTheSameBits() {
    String toml =
        CASE.replace("SOURCE", "[200, 200, 235]")
                .replace("spacing = 20\n", "tolerance = 0.2\n")
                .replace("frequency = 10", "frequency = 5")
            + MODELS.get("rough");
    Simulation simulation = Simulation.of(Case.parse(toml, directory));
    assertThat(simulation.plan().timeStep())
        .isLessThan(simulation.spacing(simulation.plan().spacing()).plan().timeStep() / 2);
    assertThat(results(simulation.ranks(3))).containsExactlyElementsOf(results(simulation));
  }

  @Test
  void aCheckpointResumesOnOtherRanks() throws IOException {
    Simulation simulation = onCorner("fluid", 4);
    simulation.output(directory.resolve("whole")).run();
    Path out = directory.resolve("out");
    int every = (int) (simulation.plan().steps() / 3) | 1;
    Simulation saving = simulation.output(out).checkpointEvery(every).resume(true);
    assertThatThrownBy(saving.ranks(4).listener(stopperAfter(every))::run)
        .isInstanceOf(CancellationException.class);
    assertThatThrownBy(saving.listener(stopperAfter(2 * every))::run)
        .isInstanceOf(CancellationException.class);
    saving.ranks(3).run();
    assertThat(out.resolve("run.json"))
        .content()
        .containsPattern("resumed_from_step\\W+" + 2 * every)
        .containsPattern("\"ranks\\W+3");
    assertThat(out.resolve("traces.csv"))
        .hasSameBinaryContentAs(directory.resolve("whole/traces.csv"));
  }

  @Test
  void openClRanksHaveTheSameBits() {
    var _ = Needed.library(() -> Backends.devices("opencl"));
    Simulation simulation = onCorner("fluid", 2);
    assertThat(results(simulation.backend("opencl").ranks(2)))
        .containsExactlyElementsOf(results(simulation));
  }

  @Test
  void eachRankHoldsLittleMoreThanItsShareOfALargeGrid() {
    Workload elastic = Workload.ELASTIC;
    FdScheme scheme = FiniteDifferences.plan(elastic.problem(512), elastic.accuracy());
    assertThat(scheme.region(0, 8).partition().counts()).containsExactly(2, 2, 2);
    try (Backend backend = Backends.open("cpu", 1)) {
      assertThat(scheme.bytes(backend, 5, 8)).isLessThan(scheme.bytes(backend) / 6);
    }
  }

  @Test
  void aRankReadsAndKeepsOnlyItsPartOfAGriddedModel() throws IOException {
    int n = 41;
    Path path = directory.resolve("fine.f32");
    float[] values = new float[n * n * n];
    IntStream.range(0, values.length).forEach(i -> values[i] = 2000 + i % 37);
    try (OutputStream out = Files.newOutputStream(path)) {
      RawFloats.write(out, values);
    }
    CaseFile file = CaseFile.parse(text("fluid", new double[] {200, 200, 250}), "case", directory);
    Problem given = file.problem();
    GriddedModel coarse = (GriddedModel) given.model();
    AtomicInteger read = new AtomicInteger();
    try (GridFile grid = GridFile.open(path, new int[] {n, n, n});
        Backend backend = Backends.open("cpu", 1)) {
      Samples vp =
          grid.window(
              new int[3],
              new int[] {n - 1, n - 1, n - 1},
              value -> {
                read.incrementAndGet();
                return value;
              },
              true);
      GriddedModel model =
          new GriddedModel(
              coarse.origin(),
              new Vec3(10, 10, 12.5),
              vp,
              coarse.vs(),
              coarse.density(),
              coarse.qp(),
              coarse.qs());
      FdScheme scheme =
          FiniteDifferences.plan(
              new Problem(
                  given.domain(),
                  given.sampling(),
                  model,
                  given.referenceFrequency(),
                  given.sources(),
                  given.receivers()),
              file.options().accuracy());
      RankRegion region = scheme.region(0, 27);
      read.set(0);
      scheme
          .equations((name, shape) -> backend.allocate(name, region.held(shape)))
          .sampleModel(scheme.discretization(), region.window(), 2);
      assertThat(read.get()).isBetween(1, values.length / 4);

      // Columns are read whole, and then cut to the part's depths.
      Samples kept = model.near(new int[3], new int[] {5, 5, 5}).vp();
      assertThat(kept.get(0, 0, 5)).isEqualTo(values[5]);
      assertThatThrownBy(() -> kept.get(0, 0, 6)).isInstanceOf(IndexOutOfBoundsException.class);
    }
  }

  private Simulation onCorner(String model, int size) {
    FdScheme trial = plan(text(model, new double[] {200, 200, 250}));
    Partition parts = trial.region(0, size).partition();
    double[] corner = new double[3];

    Arrays.setAll(
        corner,
        axis ->
            parts.counts().get(axis) == 1
                ? 190
                : trial.grid().axis(axis).position(true, parts.cuts().get(axis).get(1)));
    String text = text(model, corner);
    assertThat(plan(text).region(0, size).partition()).isEqualTo(parts);
    return Simulation.of(Case.parse(text, directory));
  }

  private static String text(String model, double[] source) {
    return CASE.replace("SOURCE", Arrays.toString(source)) + MODELS.get(model);
  }

  private FdScheme plan(String text) {
    CaseFile file = CaseFile.parse(text, "case", directory);
    return FiniteDifferences.plan(file.problem(), file.options().accuracy());
  }

  private static List<float[]> results(Simulation simulation) {
    List<float[]> all = new ArrayList<>();
    RunListener keeper =
        new RunListener() {
          @Override
          public void model(Slice slice) {
            all.add(slice.values());
          }

          @Override
          public void snapshot(Slice slice) {
            all.add(slice.values());
          }
        };
    Seismograms traces = simulation.listener(keeper).run();
    traces.names().forEach(name -> all.add(traces.trace(name)));
    return all;
  }

  private static RunListener stopperAfter(int step) {
    return new RunListener() {
      @Override
      public void progress(Progress progress) {
        if (progress.step() >= step) {
          throw new CancellationException();
        }
      }
    };
  }
}
