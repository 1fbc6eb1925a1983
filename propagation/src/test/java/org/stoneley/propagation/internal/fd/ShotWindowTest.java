package org.stoneley.propagation.internal.fd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.stoneley.base.Plane;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.BackendScope;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.compute.internal.kernel.ActiveRegion;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.Ranks;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Receiver.Recording;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.fd.Scene.Rocks;
import org.stoneley.propagation.internal.method.Fields;
import org.stoneley.propagation.internal.method.Lattice;
import org.stoneley.propagation.internal.method.Quantity;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.run.Instability;
import org.stoneley.propagation.internal.run.StepCallback;
import org.stoneley.propagation.internal.run.TimeLoop;
import org.stoneley.propagation.internal.verify.SchemeTrial;

/** A shot that updates only its window, against the same plan on the whole grid. */
class ShotWindowTest {
  private static final Wavelet WAVELET = Wavelet.ricker(10);
  private static final Domain SECTION = Domain.section(0, 6000, 0, 3000);
  private static final Plane DIP = Plane.through(new Vec3(1000, 0, 500), new Vec3(-0.2, 0, 1));
  private static final LayeredModel WATER = new LayeredModel(List.of(Rocks.WATER), List.of());

  /** In each, the record ends while waves still arrive, and one receiver hears just their front. */
  enum Setting {
    WATER_ALONE,
    THIN_FAST_LAYER,
    LOSSY_DIP,
    THREE_DIMENSIONS;

    Problem problem() {
      return switch (this) {
        case WATER_ALONE -> section(WATER, 2.8, 4950);
        case THIN_FAST_LAYER ->
            section(
                Scene.gridded(
                    new int[] {301, 1, 151},
                    new Vec3(20, 20, 20),
                    at ->
                        Material.lossless(
                            Math.abs(DIP.distanceTo(at)) < 25 ? 4500 : 1500, 0, 1000)),
                1.6,
                3200);
        case LOSSY_DIP ->
            section(
                Scene.layers(DIP, new Material(2400, 1300, 1800, 20, 15), Rocks.GRANITE),
                1.2,
                4000);
        case THREE_DIMENSIONS ->
            shot(
                new Domain(new Vec3(0, 0, 0), new Vec3(1800, 1000, 1000), true),
                WATER,
                0.8,
                new Vec3(300, 200, 100),
                new Vec3(700, 400, 60),
                new Vec3(1200, 500, 300));
      };
    }

    FdScheme scheme() {
      return plan(problem());
    }
  }

  private static FdScheme plan(Problem problem) {
    FdScheme scheme =
        FiniteDifferences.plan(problem, Scene.fixed(0.03, problem.domain().is2D() ? 14 : 18, 4));
    assertThat(scheme.hasWindow()).isTrue();
    return scheme;
  }

  private static Problem section(EarthModel model, double seconds, double far) {
    return shot(
        SECTION,
        model,
        seconds,
        new Vec3(1000, 0, 100),
        new Vec3(1700, 0, 60),
        new Vec3(far, 0, 60));
  }

  private static Problem shot(Domain box, EarthModel model, double seconds, Vec3 at, Vec3... to) {
    Recording kind = model.at(at).isFluid() ? Recording.PRESSURE : Recording.VELOCITY;
    return new Problem(
        box,
        TimeAxis.of(seconds, 0.004),
        model,
        10,
        List.of(
            kind == Recording.PRESSURE
                ? Source.pressure(at, WAVELET)
                : new Source.Force(at, WAVELET, new Vec3(1, 0, 1))),
        IntStream.range(0, to.length).mapToObj(n -> new Receiver("R" + n, to[n], kind)).toList());
  }

  @ParameterizedTest
  @EnumSource
  void tracesChangeByFarLessThanAnyTolerance(Setting setting) {
    FdScheme scheme = setting.scheme();
    assertThat(scheme.window(true).share()).isLessThan(0.5);
    assertThat(scheme.expectedWork(true).seconds()).isLessThan(scheme.work().seconds() / 2);
    try (Backend backend = Backends.open("cpu", 1)) {
      double[][] whole =
          Arrays.stream(SchemeTrial.run(scheme, new WholeGrid(backend)))
              .map(Scene::doubles)
              .toArray(double[][]::new);
      Solver timed = scheme.startWithoutWindow(backend, scheme.equations(backend::allocate));
      assertThat(timed.keepTracesOnly()).isFalse();
      Solver solver = scheme.start(backend);
      assertThat(solver.keepTracesOnly()).isTrue();
      float[][] traces = scheme.seismograms(advance(scheme, solver, 0, scheme.steps()));
      assertThat(SchemeTrial.misfit(scheme.problem(), traces, whole)).isLessThan(5e-5);
    }
  }

  @Test
  void aCallbackSeesAllThatTheWavesHaveReached() {
    FdScheme scheme = Setting.THIN_FAST_LAYER.scheme();
    var lattice = new Lattice(new Vec3(0, 0, 0), new Vec3(50, 50, 50), 120, 1, 60);
    float[][] seen = new float[2][];
    try (Backend backend = Backends.open("cpu", 1)) {
      for (int n = 0; n < 2; n++) {
        int run = n;
        Solver solver = scheme.start(n == 0 ? backend : new WholeGrid(backend));
        StepCallback look =
            StepCallback.at(
                new int[] {scheme.steps()},
                step -> seen[run] = solver.sample(Quantity.PRESSURE, lattice, step));
        assertThat(loop(scheme, solver).run(List.of(look), (_, _) -> {}).failure()).isEmpty();
      }
      assertThat(Scene.misfit(seen[0], Scene.doubles(seen[1]))).isLessThan(5e-5);

      TimeLoop resumed = loop(scheme, scheme.start(backend));
      resumed.resumeAt(10, 0, resumed.watched(), true);
      List<StepCallback> added = List.of(StepCallback.at(new int[] {20}, _ -> {}));
      assertThatThrownBy(() -> resumed.run(added, (_, _) -> {}))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("Resume without callbacks");
    }
  }

  /** Tilted cells and supergrid layers both keep scratch, which no state holds. */
  @Test
  void threadsRanksReuseAndARestartGiveTheSameBits() {
    FdScheme scheme = Setting.LOSSY_DIP.scheme();
    int stop = scheme.steps() * 2 / 3;
    List<float[]> expected;
    try (Backend backend = Backends.open("cpu", 2)) {
      Solver solver = scheme.start(backend);
      var _ = solver.keepTracesOnly();
      advance(scheme, solver, 0, stop);
      List<float[]> saved = state(solver);
      advance(scheme, solver, stop, scheme.steps());
      expected = state(solver);

      solver.load(
          scheme.withShot(new Shot(scheme.problem().sources(), scheme.problem().receivers())));
      for (int n = 0; n < saved.size(); n++) {
        Field field = solver.state().get(n);
        field.write(field.shape().box(), saved.get(n));
      }
      var _ = solver.keepTracesOnly();
      advance(scheme, solver, stop, scheme.steps());
      assertSame(state(solver), expected);
    }
    List<float[]> shared =
        Ranks.call(
            2,
            ranks -> {
              try (Backend backend = Backends.open("cpu", 1);
                  Solver solver = scheme.start(backend, ranks)) {
                var _ = solver.keepTracesOnly();
                advance(scheme, solver, 0, scheme.steps());
                return state(solver);
              }
            });
    assertSame(shared, expected);
  }

  /** A plane wave keeps to the window's closing edge, and so is frozen again and again. */
  @Test
  void frozenWavesRaiseNoAlarm() {
    List<Source> line =
        IntStream.range(0, 40)
            .<Source>mapToObj(n -> Source.pressure(new Vec3(50, 0, 500 + 25 * n), WAVELET))
            .toList();
    for (double seconds : new double[] {3.7, 3.9}) {
      var problem =
          new Problem(
              Domain.section(0, 6000, 0, 2000).withAbsorbingTop(),
              TimeAxis.of(seconds, 0.004),
              WATER,
              10,
              line,
              List.of(new Receiver("R", new Vec3(5950, 0, 1000), Recording.PRESSURE)));
      FdScheme scheme = plan(problem);
      try (Backend backend = Backends.open("cpu", 1)) {
        Solver solver = scheme.start(backend);
        TimeLoop loop = loop(scheme, solver);
        assertThat(loop.run(List.of(), (_, _) -> {}).failure()).isEmpty();
        assertThat(loop.keepsTracesOnly()).isTrue();
        assertThat(solver.energy()).isLessThan(18 * loop.watched().sources());
      }
    }
  }

  private static TimeLoop loop(FdScheme scheme, Solver solver) {
    var instability = new Instability(scheme.problem(), Scene.fixed(0.03, 14, 6), "fd");
    return new TimeLoop(scheme.problem(), scheme, solver, instability);
  }

  private static float[][] advance(FdScheme scheme, Solver solver, int from, int to) {
    float[][] raw = new float[scheme.channels()][scheme.steps()];
    for (int step = from; step < to; step += Solver.MAX_BATCH) {
      solver.advance(step, Math.min(Solver.MAX_BATCH, to - step), raw);
    }
    return raw;
  }

  private static List<float[]> state(Solver solver) {
    return solver.state().stream().map(Fields::read).toList();
  }

  private static void assertSame(List<float[]> actual, List<float[]> expected) {
    for (int n = 0; n < expected.size(); n++) {
      assertThat(Arrays.mismatch(actual.get(n), expected.get(n))).as("field %d", n).isEqualTo(-1);
    }
  }

  /** A back end that updates every point, whatever the region. */
  private static final class WholeGrid extends BackendScope {
    private final Backend backend;

    WholeGrid(Backend backend) {
      super(backend);
      this.backend = backend;
    }

    @Override
    public Field allocate(String name, Shape shape) {
      return backend.allocate(name, shape);
    }

    @Override
    public Program compile(List<List<Kernel>> phases, int longestRun, ActiveRegion region) {
      return backend.compile(phases, longestRun);
    }

    @Override
    public Backend scope() {
      return this;
    }

    @Override
    public void close() {}
  }
}
