package org.stoneley.propagation.internal.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.stoneley.base.Plane;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.method.ErrorBudget;
import org.stoneley.propagation.internal.method.FieldMap;
import org.stoneley.propagation.internal.method.Lattice;
import org.stoneley.propagation.internal.method.Refinement;
import org.stoneley.propagation.internal.method.TraceTable;
import org.stoneley.propagation.internal.problem.Maps;
import org.stoneley.propagation.internal.problem.Problem;

class ComparisonTest {
  private static final Wavelet WAVELET = new Wavelet.Ricker(10, 0.2);
  private static final Vec3 SOURCE = new Vec3(0, 0, 0);
  private static final double[] RANGES = {0.1, 500, 1000};
  private static final Problem PROBLEM =
      new Problem(
          new Domain(SOURCE, new Vec3(1000, 1000, 1000), false),
          new TimeAxis(0.002, 500),
          new LayeredModel(List.of(Material.lossless(1500, 0, 1000)), List.of()),
          0,
          List.of(new Source.Pressure(SOURCE, WAVELET, 1)),
          IntStream.range(0, 3)
              .mapToObj(r ->
                  new Receiver("R" + r, new Vec3(RANGES[r], 0, 0), Receiver.Recording.PRESSURE))
              .toList());

  @Test
  void plansThatExpectSlowConvergenceAreBelievedAndFastOnesOnlySoFar() {
    assertThat(order(4, 0, 0)).isCloseTo(1.8, within(1e-9));
    assertThat(order(256, 0, 0)).isEqualTo(4.3);
    assertThat(order(1, 0, 0)).isEqualTo(ErrorEstimator.USUAL_ORDER);
  }

  @Test
  void slowErrorsAtCutCellsAreNotHiddenByTheChecksDispersion() {
    assertThat(order(4000, 400, 100)).isCloseTo(1.8, within(0.01));
  }

  @Test
  void convergenceIsSlowFarIntoTheSoftSideOfAStrongCutJump() {
    var dip = new Plane(new Vec3(500, 500, 500), new Vec3(0.6, 0, 0.8));
    var soil = Material.lossless(600, 300, 2000);
    var rock = Material.lossless(3800, 2000, 2200);
    Problem problem = PROBLEM.withModel(new LayeredModel(List.of(soil, rock), List.of(dip)));
    assertThat(
            DoubleStream.of(440, 460, 505)
                .map(z -> CutJumps.order(problem, new Vec3(500, 500, z), 10)))
        .containsExactly(Double.POSITIVE_INFINITY, 1.2, Double.POSITIVE_INFINITY);
  }

  @Test
  void aMomentInWetSoilSlowsConvergenceOnlyNearItsSurface() {
    var soil = new LayeredModel(List.of(Material.lossless(1600, 200, 1900)), List.of());
    var moment = new Source.Moment(new Vec3(500, 500, 40), WAVELET, 1, 0, 0, 0, 0, 0);
    var problem =
        new Problem(
            new Domain(SOURCE, new Vec3(1000, 1000, 1000), true),
            new TimeAxis(0.002, 500),
            soil,
            0,
            List.of(moment),
            List.of(new Receiver("R", new Vec3(900, 500, 0), Receiver.Recording.VELOCITY)));
    assertThat(KinkedField.hasWetSource(problem, 10)).isTrue();
    assertThat(KinkedField.hasWetSource(problem, 5)).isFalse();
  }

  /** At twice the resolution, where the dispersion is 1. */
  private static double order(double coarseDispersion, double coarseCut, double fineCut) {
    return ErrorEstimator.assumedOrder(
        new ErrorBudget(
            new TreeMap<>(Map.of("dispersion", coarseDispersion, "interfaces", coarseCut))),
        new ErrorBudget(new TreeMap<>(Map.of("dispersion", 1.0, "interfaces", fineCut))),
        2);
  }

  @Test
  void threeRunsShowASlowOrderAndUnrelatedOnesNoSmallError() {
    double earlier = Math.pow(0.75, -1.5) - 1;
    double later = 1 - Math.pow(2, -1.5);
    assertThat(ErrorEstimator.order(4, earlier, Refinement.STEP, later, 2))
        .isCloseTo(1.5, within(0.01));
    assertThat(ErrorEstimator.order(4, 0, 2, 0.1, 2)).isEqualTo(ErrorEstimator.LOWEST_ORDER);
    assertThat(ErrorEstimator.error(0.9, 2, ErrorEstimator.HIGHEST_ORDER)).isEqualTo(0.9);
  }

  @Test
  void aLowOrderRaisesTheBoundMoreThanTheLikelyError() {
    double fast = ErrorEstimator.error(0.01, Refinement.STEP, ErrorEstimator.HIGHEST_ORDER);
    assertThat(ErrorEstimator.error(0.01, Refinement.STEP, 1) / fast).isCloseTo(7.3, within(0.1));
    assertThat(ErrorEstimator.likelyError(0.01, Refinement.STEP, 1) / fast)
        .isCloseTo(Math.sqrt(7.3) / ErrorEstimator.MARGIN, within(0.02));
  }

  @Test
  void passesThatAgreeStillHaveTheErrorThatTheyShare() {
    double[] same = {1, 1, 1};
    Measurement measured = measure(same, same, Map.of("ramps", 0.012, "dispersion", 0.02));
    assertThat(measured.error()).isEqualTo(0.012);
    assertThat(measured.bound()).isEqualTo(0.012);
  }

  @Test
  void theFloorIsAThousandthOfTheDirectWaveWhateverLiesBesideTheSource() {
    Measurement measured = measure(new double[] {1, 1, 11e-5}, new double[] {1, 1.01, 10e-5});
    assertThat(measured.quiet()).containsExactly("R2");
    assertThat(measured.receivers().get(1).difference()).isCloseTo(0.01, withinPercentage(2));
    assertThat(measured.receivers().get(2).difference()).isCloseTo(0.01, withinPercentage(2));
  }

  @Test
  void noiseOnANodeCountsAgainstAHundredthOfTheDirectWave() {
    Measurement measured = measure(new double[] {1, 1, 0.02}, new double[] {1, 1, 2e-4});
    assertThat(measured.quiet()).containsExactly("R2");
    assertThat(measured.bound()).isCloseTo(0.02, withinPercentage(2));
  }

  @Test
  void weakRecordsAreJudgedAsTheyAreAndSilentOnesAgainstTheFloor() {
    Measurement weak = measure(new double[] {0, 0.01, 2e-4}, new double[] {0, 0.01, 1e-4});
    assertThat(weak.receivers().get(2).difference()).isCloseTo(1, withinPercentage(1));
    Measurement faint = measure(new double[] {0, 1.2e-5, 0}, new double[] {0, 1e-5, 0});
    assertThat(faint.receivers().get(1).difference()).isCloseTo(0.2, withinPercentage(1));
    Measurement silent = measure(new double[] {0, 1e-7, 3e-8}, new double[] {0, 1e-9, 0});
    assertThat(silent.quiet()).hasSize(3);
    assertThat(silent.bound()).isLessThan(1e-3);
  }

  @Test
  void aMapIsComparedBetweenLatticesAndAwayFromTheSource() {
    ToDoubleFunction<Vec3> focus =
        at -> Math.exp(-Math.pow(at.minus(new Vec3(510, 490, 505)).length() / 150, 2));
    ToDoubleFunction<Vec3> singular = at -> 1 / (at.length() + 1e-3);
    for (ToDoubleFunction<Vec3> field : List.of(focus, singular)) {
      assertThat(MapMisfit.between(PROBLEM, map(22, field, 1.02), map(29, field, 1), 1000.0 / 28))
          .hasSize(2)
          .allSatisfy(d -> assertThat(d.value()).isCloseTo(0.02, within(0.004)));
    }
  }

  @Test
  void aMapThatLiesWhollyBesideASourceIsStillJudged() {
    assertThat(MapMisfit.between(PROBLEM, map(5, _ -> 1, 1.1), map(7, _ -> 1, 1), 1000))
        .hasSize(2)
        .allSatisfy(d -> assertThat(d.value()).isCloseTo(0.1, within(0.004)));
  }

  private static FieldMap map(int count, ToDoubleFunction<Vec3> field, double scale) {
    Lattice lattice =
        new Lattice(SOURCE, new Vec3(1, 1, 1).times(1000.0 / (count - 1)), count, count, count);
    float[] values = new float[(int) lattice.points()];
    for (int n = 0; n < values.length; n++) {
      values[n] = (float) (scale * field.applyAsDouble(lattice.position(n)));
    }
    return new FieldMap(Maps.Kind.PEAK_PRESSURE, lattice, values);
  }

  /** Each receiver records so many times its direct wave. */
  private static Measurement measure(double[] coarse, double[] fine) {
    return measure(coarse, fine, Map.of());
  }

  private static Measurement measure(double[] coarse, double[] fine, Map<String, Double> expected) {
    return new Comparison(
            PROBLEM,
            recording(coarse),
            recording(fine),
            Refinement.STEP,
            ErrorEstimator.USUAL_ORDER,
            10,
            new ErrorBudget(new TreeMap<>(expected)))
        .measure(null);
  }

  private static Recording recording(double[] shares) {
    float[][] rows = new float[3][500];
    for (int r = 0; r < 3; r++) {
      for (int i = 0; i < 500; i++) {
        rows[r][i] = (float) (shares[r] * WAVELET.at(0.002 * i - RANGES[r] / 1500) / RANGES[r]);
      }
    }
    return new Recording(new TraceTable(PROBLEM.traceNames(), rows, 0, 0.002), List.of());
  }
}
