package org.stoneley.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.stoneley.cli.Ran.stoneley;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.formats.internal.io.RawFloats;
import org.stoneley.parallel.Mpi;
import org.stoneley.propagation.internal.fd.FdScheme;
import org.stoneley.propagation.internal.fd.FiniteDifferences;
import org.stoneley.waves.Case;
import org.stoneley.waves.Progress;
import org.stoneley.waves.RunListener;
import org.stoneley.waves.Simulation;
import org.stoneley.waves.internal.input.CaseFile;
import tools.jackson.databind.json.JsonMapper;

/** fd under a real MPI, against one rank in this process. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SimulateOnRanksTest {
  /**
   * The first source is where four ranks meet: in the middle, of a box that absorbs on every side.
   * The second is put on a cut between three.
   */
  private static final String CASE =
      """
      [domain]
      x = [0, 400]
      y = [0, 400]
      z = [0, 400]
      top = "absorbing"
      [time]
      duration = 0.3
      sample_interval = 0.004
      [model.grid]
      origin = [0, 0, 0]
      spacing = [40, 40, 40]
      shape = [11, 11, 11]
      vp = "vp.f32"
      density = 1000
      [[sources]]
      type = "pressure"
      position = [200, 200, 200]
      amplitude = 1
      wavelet = { type = "ricker", frequency = 10 }
      [[sources]]
      type = "pressure"
      position = [200, 200, DEPTH]
      amplitude = 1
      wavelet = { type = "ricker", frequency = 10 }
      [[receivers]]
      name = "R"
      line = { start = [10, 20, 5], end = [390, 380, 370], count = 4 }
      [solver]
      spacing = 20
      order = 4
      absorbing_points = 6
      backend = "cpu"
      """;

  private Path dir;
  private Path file;

  @BeforeAll
  void runOnOneRank(@TempDir Path folder) throws IOException {
    dir = folder;
    float[] vp = new float[11 * 11 * 11];
    IntStream.range(0, vp.length).forEach(i -> vp[i] = 2000 + i * 37 % 400);
    try (OutputStream out = Files.newOutputStream(dir.resolve("vp.f32"))) {
      RawFloats.write(out, vp);
    }
    FdScheme trial = planWithSourceAt(200);
    List<Integer> cuts = trial.region(0, 3).partition().cuts().get(2);
    FdScheme scheme = planWithSourceAt(trial.grid().axis(2).position(true, cuts.get(1)));
    assertThat(scheme.region(0, 3).partition().cuts().get(2)).hasSize(4).isEqualTo(cuts);
    stoneley("simulate", file, "--out", dir.resolve("one")).done();
  }

  @ParameterizedTest
  @CsvSource({"MPICH, 1", "OPEN_MPI, 4"})
  void givesTheSameBitsUnderMpi(Mpi mpi, int ranks) throws Exception {
    Path out = dir.resolve("mpi" + ranks);
    assertSame(mpi.run(ranks, Main.class, "simulate", file, "--out", out), out, ranks);
  }

  @Test
  @Tag("long")
  void givesTheSameBitsBetweenTwoHosts() throws Exception {
    Mpi.need("mpirun.openmpi");
    Mpi.need("ip");
    Mpi.need("unshare");
    Mpi.need(
        Mpi.launch(List.of("unshare", "--map-root-user", "--net", "true")).status() == 0,
        "network namespaces are not allowed here");
    Path out = dir.resolve("hosts");
    List<String> command = new ArrayList<>(Mpi.java(Main.class, "simulate", file, "--out", out));
    command.addFirst(System.getProperty("stoneley.root") + "/cli/src/test/sh/two-hosts");
    Mpi.Launch launch = Mpi.launch(command);
    assertSame(launch, out, 2);
    assertThat(launch.output()).containsPattern("bytes from the far host: \\d{6,}");
  }

  @Test
  @Tag("long")
  void anEarlyCheckpointResumesToTheSameBitsOnThreeRanksOfTheOtherMpi() throws Exception {
    Path out = dir.resolve("resumed");
    Mpi.Launch stopped = Mpi.OPEN_MPI.run(2, Stopped.class, file, out);
    assertThat(stopped.output()).contains("stopped on purpose");
    assertSame(Mpi.MPICH.run(3, Main.class, "simulate", file, "--out", out, "--resume"), out, 3);
    assertThat(out.resolve("run.json")).content().containsPattern("resumed_from_step\\W+[1-9]");
  }

  @Test
  @Tag("long")
  void allRanksGoThroughTheCheckAndEndAsInaccurateTogether() throws Exception {
    Path out = dir.resolve("inaccurate");
    Mpi.Launch launch =
        Mpi.MPICH.run(
            2, Main.class, "simulate", file, "--out", out, "--verify", "--tolerance", 1e-4);
    assertThat(launch.status()).as(launch.output()).isEqualTo(1);
    assertThat(launch.output()).containsOnlyOnce("can be reached").contains("Pass 1, the check");
    assertThat(out.resolve("run.json")).content().contains("inaccurate", "receiver_errors");
  }

  @Test
  void aRankThatCannotReadTheCaseEndsAll() throws Exception {
    Path out = dir.resolve("never");
    Mpi.Launch launch =
        Mpi.MPICH.runPair(
            Mpi.java(Main.class, "simulate", file, "--out", out),
            Mpi.java(Main.class, "simulate", dir.resolve("absent.toml"), "--out", out));
    assertThat(launch.status()).as(launch.output()).isEqualTo(2);
    assertThat(launch.output())
        .contains("Rank 1 of 2 failed", "absent.toml")
        .containsOnlyOnce("error:");
  }

  /** A run that ends after its first checkpoint. */
  static final class Stopped implements RunListener {
    private static final int EVERY = 21;

    public static void main(String[] args) {
      GriddedModel model = (GriddedModel) CaseFile.read(Path.of(args[0])).problem().model();
      assertThat(model.near(new int[3], new int[3]).vp())
          .as("under MPI, the samples stay in their file until a part is asked for")
          .isNotSameAs(model.vp());
      Simulation.of(Case.read(Path.of(args[0])))
          .output(Path.of(args[1]))
          .checkpointEvery(EVERY)
          .listener(new Stopped())
          .run();
    }

    @Override
    public void progress(Progress progress) {
      if (progress.step() >= EVERY) {
        throw new CancellationException("stopped on purpose");
      }
    }
  }

  private FdScheme planWithSourceAt(double depth) throws IOException {
    file =
        Files.writeString(dir.resolve("case.toml"), CASE.replace("DEPTH", Double.toString(depth)));
    CaseFile read = CaseFile.read(file);
    return FiniteDifferences.plan(read.problem(), read.options().accuracy());
  }

  private void assertSame(Mpi.Launch launch, Path out, int ranks) {
    assertThat(launch.status()).as(launch.output()).isZero();
    assertThat(launch.output()).containsOnlyOnce("Results are in");
    assertThat(JsonMapper.shared().readTree(out.resolve("run.json")).path("ranks").asInt())
        .isEqualTo(ranks);
    assertThat(out.resolve("traces.csv")).hasSameBinaryContentAs(dir.resolve("one/traces.csv"));
  }
}
