package org.stoneley.propagation.internal.sem;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.stoneley.base.Vec3;
import org.stoneley.earth.Property;
import org.stoneley.earth.RegularGrid;
import org.stoneley.earth.VelocityModel;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.internal.check.ErrorEstimator;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.ErrorBudget;
import org.stoneley.propagation.internal.method.Refinement;
import org.stoneley.propagation.internal.problem.Models;
import org.stoneley.propagation.internal.problem.Problem;

/** A strong jump over part of a grid lies inside elements, where it has cost 0.1 to 0.3. */
class HiddenJumpsTest {
  private static final RegularGrid GRID = RegularGrid.of(5, 161, 9, 61);
  private static final Accuracy ACCURACY = Accuracy.of(0.1);

  @Test
  void aStrongStepIsExpectedToMissAndToConvergeSlowly() {
    Problem step = with(at -> at.x() > 402 && at.z() > 22);
    ErrorBudget run = SpectralElements.plan(step, ACCURACY).errors();
    ErrorBudget check = SpectralElements.plan(step, ACCURACY.with(Refinement.CHECK)).errors();
    assertThat(run.total()).isBetween(0.15, 0.4);
    assertThat(ErrorEstimator.assumedOrder(check, run, Refinement.STEP)).isLessThan(1.6);
  }

  @Test
  void aWallCountsUnlessElementsEndOnIt() {
    assertThat(averaging(at -> at.x() > 402 && at.y() > 22)).isGreaterThan(0.15);
    assertThat(averaging(at -> at.x() > 402)).isLessThan(0.001);
  }

  private static double averaging(Predicate<Vec3> body) {
    return SpectralElements.plan(with(body), ACCURACY)
        .errors()
        .causes()
        .getOrDefault("averaging", 0.0);
  }

  /** A fast, dense body in water that grows faster with depth. */
  private static Problem with(Predicate<Vec3> body) {
    Domain domain = Domain.covering(GRID);
    VelocityModel given =
        VelocityModel.gridded(GRID)
            .set(Property.VP, GRID.sample(at -> body.test(at) ? 4500 : 1500 + 0.8 * at.z()))
            .set(Property.DENSITY, GRID.sample(at -> body.test(at) ? 2700 : 1000))
            .build();
    return new Problem(
        domain,
        TimeAxis.of(0.7, 0.004),
        Models.within(given, domain, _ -> {}),
        0,
        List.of(Source.pressure(new Vec3(80, 20, 60), Rig.WAVELET)),
        List.of(new Receiver("H", new Vec3(750, 20, 60), Receiver.Recording.PRESSURE)));
  }
}
