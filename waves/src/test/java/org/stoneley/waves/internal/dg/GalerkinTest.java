package org.stoneley.waves.internal.dg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.internal.devices.Needed;
import org.stoneley.propagation.internal.dg.Cavity;
import org.stoneley.propagation.internal.dg.Galerkin;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.Lattice;
import org.stoneley.propagation.internal.method.Quantity;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.waves.Case;
import org.stoneley.waves.Method;
import org.stoneley.waves.Plan;
import org.stoneley.waves.Progress;
import org.stoneley.waves.RunListener;
import org.stoneley.waves.Seismograms;
import org.stoneley.waves.Simulation;
import org.stoneley.waves.Slice;
import org.stoneley.waves.internal.input.CaseFile;

/** What a run promises besides accuracy: the same bits, pictures and refusals. */
class GalerkinTest {
  /** With every kind of block: levels, slabs, seams, and cells with sources and receivers. */
  private static final String DIPPING =
      ClosedFormTest.WATER.replace("1.25", "0.12")
          + """
          [[model.layers]]
          top = { point = [500, 300, 260], normal = [0.2, 0.1, 1] }
          vp = 2400
          density = 1900
          [snapshots]
          times = [0.1]
          """
          + ClosedFormTest.PING.replace("3, delay = 0.4", "25, delay = 0.06");

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({"cpu, 2, 1", "cpu, 1, 3", "opencl, 1, 2"})
  void backEndsThreadsAndRanksGiveTheSameBits(String backend, int threads, int ranks) {
    Simulation other = rough().backend(backend).threads(threads).ranks(ranks);
    if (backend.equals("opencl")) {
      var _ = Needed.library(() -> Backends.devices(backend));
      other = other.device(0);
    }
    List<float[]> expected = outputs(rough());
    assertThat(expected)
        .hasSizeGreaterThan(7)
        .noneMatch(values -> Arrays.equals(values, new float[values.length]));
    assertThat(outputs(other)).containsExactlyElementsOf(expected);
  }

  @Test
  void aCheckpointResumesToTheSameBitsOnOtherRanks() {
    Plan plan = rough().plan();
    assertThat((List<?>) plan.details().get("cells_by_level")).hasSizeGreaterThan(1);
    int every = (int) (plan.steps() * 2 / 3) | 1;
    Simulation saving = rough().output(directory).checkpointEvery(every);
    RunListener stopper =
        new RunListener() {
          @Override
          public void progress(Progress progress) {
            if (progress.step() >= every) {
              throw new CancellationException();
            }
          }
        };
    assertThatThrownBy(saving.ranks(2).listener(stopper)::run)
        .isInstanceOf(CancellationException.class);
    assertThat(directory.resolve("checkpoint.bin")).exists();
    assertThat(saving.ranks(3).resume(true).run().trace("V.vz"))
        .containsExactly(rough().run().trace("V.vz"));
  }

  @Test
  void picturesShowWhatAReceiverThereRecords() {
    Scheme scheme =
        Galerkin.plan(
            CaseFile.parse(DIPPING, "dipping", directory).problem(),
            new Accuracy(
                0.3,
                OptionalDouble.of(300),
                OptionalInt.of(2),
                OptionalDouble.empty(),
                OptionalInt.empty()));
    try (Backend cpu = Backends.open("cpu", 1)) {
      Solver solver = scheme.start(cpu);
      float[][] raw = new float[scheme.channels()][scheme.steps()];
      Lattice point = new Lattice(ClosedFormTest.RECEIVER, new Vec3(1, 1, 1), 1, 1, 1);
      int step = (int) ((0.1 - scheme.startTime()) / scheme.timeStep());
      float[] velocities = new float[2];
      for (int n = 0; n < scheme.steps(); n++) {
        if (n == step || n == step + 1) {
          velocities[n - step] = solver.sample(Quantity.VX, point, n)[0];
        }
        solver.advance(n, 1, raw);
      }
      float recorded = scheme.seismograms(raw)[1][20];
      assertThat(recorded)
          .isNotZero()
          .isBetween(
              Math.min(velocities[0], velocities[1]), Math.max(velocities[0], velocities[1]));
      Lattice sky = new Lattice(new Vec3(500, 300, -400), point.spacing(), 1, 1, 1);
      assertThat(solver.sample(Quantity.PRESSURE, sky, 0)[0]).isNaN();
      assertThat(solver.sample(Quantity.DENSITY, point, 0)).containsExactly(1900);
    }
  }

  @Test
  void pointsOnTheBoxStayOutOfTheAbsorbingLayer() {
    Function<String, float[]> trace =
        depth ->
            simulation(DIPPING.replace("820, 330, 270", "220, 330, " + depth))
                .order(2)
                .spacing(500)
                .absorbingPoints(1)
                .run()
                .trace("V.vx");
    assertThat(Cavity.distance(trace.apply("500"), trace.apply("499.99"))).isLessThan(0.01);
  }

  @Test
  void aSolidNamesTheMethodsThatCanRunIt() {
    assertThatThrownBy(simulation(DIPPING.replace("vp = 2400", "vp = 2400\nvs = 1000"))::plan)
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("dg cannot run this case: it has a solid", "Use fd");
  }

  @Test
  void choicesPastTheLimitsAreRefusedAtOnce() {
    assertThatThrownBy(rough().order(9)::plan).hasMessageContaining("from 1 to 8");
    assertThatThrownBy(rough().spacing(0.5)::plan).hasMessageContaining("dg would need about");
    assertThatThrownBy(rough().timeStep(1e-9)::plan).hasMessageContaining("dg would take");
    assertThat(rough().plan().warnings())
        .anyMatch(warning -> warning.contains("over the tolerance"));
  }

  private Simulation simulation(String toml) {
    return Simulation.of(Case.parse(toml, directory)).method(Method.DG).backend("cpu").threads(1);
  }

  private Simulation rough() {
    return simulation(DIPPING).order(2).spacing(500).absorbingPoints(1);
  }

  /** The traces and the snapshots. */
  private static List<float[]> outputs(Simulation simulation) {
    List<float[]> outputs = new ArrayList<>();
    RunListener keeper =
        new RunListener() {
          @Override
          public void snapshot(Slice slice) {
            outputs.add(slice.values());
          }
        };
    Seismograms traces = simulation.listener(keeper).run();
    traces.names().forEach(name -> outputs.add(traces.trace(name)));
    return outputs;
  }
}
