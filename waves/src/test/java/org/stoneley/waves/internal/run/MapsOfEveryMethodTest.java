package org.stoneley.waves.internal.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.parallel.Ranks;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.FieldMap;
import org.stoneley.propagation.internal.method.Fields;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.run.MapCallback;
import org.stoneley.propagation.internal.run.Methods;
import org.stoneley.propagation.internal.run.RankGroup;
import org.stoneley.waves.internal.input.CaseFile;

class MapsOfEveryMethodTest {
  private static final double TOLERANCE = 0.05;
  private static final Vec3 SOURCE = new Vec3(40, 60, 50);

  private static final String WATER =
      """
      domain = { x = [0, 200], y = [0, 120], z = [0, 120], top = "absorbing" }
      time = { duration = 0.36, sample_interval = 0.002 }
      maps = { quantities = ["peak_pressure", "rms_pressure"] }
      model.layers = [{ vp = 1500, density = 1000 }]
      receivers = [{ position = [190, 60, 70] }]
      [[sources]]
      type = "pressure"
      position = [40, 60, 50]
      amplitude = 100
      wavelet = { type = "ricker", frequency = 10, delay = 0.12 }
      """;

  private static final String SEABED =
      """
      domain = { x = [0, 300], y = [0, 160], z = [0, 240] }
      time = { duration = 0.55, sample_interval = 0.002 }
      maps = { quantities = ["pgv", "peak_pressure"] }
      model.layers = [
        { vp = 1500, density = 1000 }, { top = 140, vp = 3000, vs = 1700, density = 2200 }]
      receivers = [{ position = [300, 160, 140.001], record = "velocity" }]
      [[sources]]
      type = "pressure"
      position = [40, 60, 50]
      wavelet = { type = "ricker", frequency = 7, delay = 0.17 }
      """;

  /**
   * The pressure is A w(t - r/c) / r, and the square of a Ricker wavelet sums to 3 / (4 f √(2π)).
   */
  @ParameterizedTest
  @ValueSource(strings = {"fd", "kspace", "sem", "dg"})
  void mapsOfPressureFallAsOneOverTheDistance(String method) {
    List<FieldMap> maps = run(plan(method, WATER), 1).maps;
    double rms = Math.sqrt(3 / (4 * 10 * Math.sqrt(2 * Math.PI)) / 0.36);
    assertThat(misfit(maps.get(0), at -> 100 / at.minus(SOURCE).length())).isLessThan(TOLERANCE);
    assertThat(misfit(maps.get(1), at -> 100 * rms / at.minus(SOURCE).length()))
        .isLessThan(TOLERANCE);
  }

  @Test
  void fdAndSemAgreeOnASeabedAndOverIt() {
    Result fd = run(plan("fd", SEABED), 1);
    Result sem = run(plan("sem", SEABED), 1);
    for (int m = 0; m < 2; m++) {
      FieldMap other = sem.maps.get(m);
      assertThat(misfit(fd.maps.get(m), at -> linear(other, at))).isLessThan(2 * TOLERANCE);
    }
    for (Result result : List.of(fd, sem)) {
      float[] pgv = result.maps.get(0).values();
      float[][] v = result.traces;
      double peak =
          IntStream.range(0, v[0].length)
              .mapToDouble(n -> new Vec3(v[0][n], v[1][n], v[2][n]).length())
              .max()
              .orElseThrow();
      assertThat((double) pgv[pgv.length - 1]).isCloseTo(peak, withinPercentage(2));
      FieldMap pressure = result.maps.get(1);
      for (int n = 0; n < pressure.values().length; n++) {
        double belowSeabed = pressure.lattice().position(n).z() - 140;
        if (Math.abs(belowSeabed) > 0.1) {
          assertThat(Float.isNaN(pressure.values()[n])).isEqualTo(belowSeabed > 0);
        }
      }
    }
  }

  @Test
  void fdGivesTheSameMapsOnRanksAndAfterARestart() {
    Planned planned = plan("fd", SEABED.replace("maps = {", "maps = { start = 0.25,"));
    Scheme scheme = planned.scheme;
    List<FieldMap> alone = run(planned, 1).maps;
    List<FieldMap> shared = run(planned, 2).maps;
    try (Backend backend = Backends.open("cpu", 1);
        Solver first = scheme.start(backend);
        Solver second = scheme.start(backend)) {
      float[][] raw = new float[scheme.channels()][scheme.steps()];
      int stop = scheme.steps() * 3 / 5;
      var _ = planned.maps(first);
      MapCallback restarted = planned.maps(second);
      advance(first, 0, stop, raw);
      for (int f = 0; f < first.state().size(); f++) {
        second
            .state()
            .get(f)
            .write(first.state().get(f).shape().box(), Fields.read(first.state().get(f)));
      }
      advance(second, stop, scheme.steps(), raw);
      first.load(scheme);
      MapCallback again = planned.maps(first);
      advance(first, 0, scheme.steps(), raw);
      for (List<FieldMap> maps : List.of(shared, restarted.maps(), again.maps())) {
        assertThat(maps.get(0).values()).isEqualTo(alone.get(0).values());
        assertThat(maps.get(1).values()).isEqualTo(alone.get(1).values());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"fd", "sem"})
  void aMapNeedsItsMaterialInsideTheDomain(String method) {
    assertThatThrownBy(() -> plan(method, SEABED.replace("top = 140", "top = 9000")))
        .hasMessageContaining("needs a solid inside the domain");
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Result(List<FieldMap> maps, float[][] traces) {}

  private record Planned(Problem problem, Scheme scheme) {
    MapCallback maps(Solver solver) {
      return new MapCallback(problem, scheme, solver);
    }
  }

  private static Planned plan(String method, String toml) {
    Problem problem = CaseFile.parse(toml, "case", Path.of(".")).problem();
    return new Planned(problem, Methods.plan(method, problem, Accuracy.of(TOLERANCE)));
  }

  private static Result run(Planned planned, int size) {
    Scheme scheme = planned.scheme;
    return Ranks.call(
        size,
        ranks -> {
          float[][] raw = new float[scheme.channels()][scheme.steps()];
          try (Backend backend = Backends.open("cpu", 1);
              RankGroup group = new RankGroup(ranks, scheme, backend)) {
            if (ranks.rank() > 0) {
              group.follow();
              return new Result(List.of(), raw);
            }
            Solver solver = group.start();
            MapCallback maps = planned.maps(solver);
            advance(solver, 0, scheme.steps(), raw);
            Result result = new Result(maps.maps(), scheme.seismograms(raw));
            group.dismiss();
            return result;
          }
        });
  }

  private static void advance(Solver solver, int from, int to, float[][] raw) {
    for (int step = from; step < to; step += 50) {
      solver.advance(step, Math.min(50, to - step), raw);
    }
  }

  /** Over the points that both have, and that are clear of the source. */
  private static double misfit(FieldMap map, ToDoubleFunction<Vec3> expected) {
    double gap = 0;
    double norm = 0;
    for (int n = 0; n < map.values().length; n++) {
      Vec3 at = map.lattice().position(n);
      double value = expected.applyAsDouble(at);
      double miss = map.values()[n] - value;
      if (at.minus(SOURCE).length() > 100 && !Double.isNaN(miss)) {
        gap += miss * miss;
        norm += value * value;
      }
    }
    return Math.sqrt(gap / norm);
  }

  private static double linear(FieldMap map, Vec3 at) {
    double sum = 0;
    for (int corner = 0; corner < 8; corner++) {
      double weight = 1;
      int point = 0;
      for (int a = 2; a >= 0; a--) {
        int count = map.lattice().count(a);
        double index =
            count == 1
                ? 0
                : (at.get(a) - map.lattice().origin().get(a)) / map.lattice().spacing().get(a);
        int low = Math.clamp((long) index, 0, Math.max(0, count - 2));
        int side = corner >> a & 1;
        weight *= side == 0 ? 1 - (index - low) : index - low;
        point = point * count + Math.min(low + side, count - 1);
      }
      sum += weight * map.values()[point];
    }
    return sum;
  }
}
