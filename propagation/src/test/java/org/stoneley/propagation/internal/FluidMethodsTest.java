package org.stoneley.propagation.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.stoneley.propagation.internal.FluidTrial.OPEN_WATER;
import static org.stoneley.propagation.internal.FluidTrial.exact;
import static org.stoneley.propagation.internal.FluidTrial.misfit;
import static org.stoneley.propagation.internal.FluidTrial.over;
import static org.stoneley.propagation.internal.FluidTrial.scattered;
import static org.stoneley.propagation.internal.FluidTrial.shot;
import static org.stoneley.propagation.internal.FluidTrial.traces;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.base.Plane;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.internal.dg.Galerkin;
import org.stoneley.propagation.internal.kspace.KSpace;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.Refinement;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.problem.Problem;

/** What a run's check and its watch on energy rely on, in kspace and dg. */
class FluidMethodsTest {
  private static Scheme plan(String method, Problem problem, double tolerance, double factor) {
    return plan(method, problem, Accuracy.of(tolerance).with(new Refinement(factor)));
  }

  private static Scheme plan(String method, Problem problem, Accuracy accuracy) {
    return method.equals("dg") ? Galerkin.plan(problem, accuracy) : KSpace.plan(problem, accuracy);
  }

  @ParameterizedTest
  @ValueSource(strings = {"kspace", "dg"})
  void aCheckIsCoarserAndWorseAndARefinedPlanFiner(String method) {
    Vec3 corner = new Vec3(300, 100, 200);
    Problem problem =
        shot(
            over(Plane.atDepth(143), 1500, 2500),
            corner,
            0.44,
            new Vec3(30, 50, 60),
            scattered(new Vec3(200, 0, 0), new Vec3(300, 100, 100), 4));
    Scheme check = plan(method, problem, 0.03, Refinement.CHECK.factor());
    Scheme first = plan(method, problem, 0.03, 1);
    Scheme finer = plan(method, problem, 0.03, Refinement.STEP);
    assertThat(check.spacing()).isGreaterThan(1.33 * first.spacing());
    assertThat(first.spacing()).isGreaterThan(1.33 * finer.spacing());
    assertThat(finer.errors().total()).isLessThan(0.5 * first.errors().total());
    assertThat(check.errors().total()).isGreaterThan(2 * first.errors().total());
    if (method.equals("kspace")) {
      double error = misfit(traces(first), exact(problem));
      assertThat(error).isLessThan(0.03);
      assertThat(misfit(traces(check), exact(problem))).isGreaterThan(2 * error);
    }
  }

  @Test
  void aPlaneThatDipsOutOfAThinBoxReflectsFromOutsideIt() {
    Plane top = new Plane(new Vec3(0, 0, 130), new Vec3(0, 1, 1).unit());
    Problem problem =
        shot(
            over(top, 1500, 1800),
            new Vec3(100, 10, 140),
            0.4,
            new Vec3(5, 5, 10),
            List.of(new Vec3(95, 5, 0)));
    assertThat(misfit(traces(plan("kspace", problem, 0.01, 1)), exact(problem))).isLessThan(0.01);
  }

  /** The record is 15 times the box's crossing time. */
  @ParameterizedTest
  @ValueSource(strings = {"kspace", "dg"})
  void theEnergyLeavesAThinLayeredBoxForGood(String method) {
    Problem problem =
        shot(
            over(Plane.atDepth(40), 2400, 2000),
            new Vec3(200, 10, 80),
            2,
            new Vec3(20, 5, 20),
            List.of(new Vec3(190, 5, 30)));
    List<Double> energies = new ArrayList<>();
    Accuracy cheap =
        new Accuracy(
            0.2,
            OptionalDouble.of(80),
            OptionalInt.of(2),
            OptionalDouble.empty(),
            OptionalInt.of(2));
    traces(plan(method, problem, method.equals("dg") ? cheap : Accuracy.of(0.1)), energies::add);
    int n = energies.size();
    double most = Collections.max(energies);
    double middle = Collections.max(energies.subList(n / 4, n / 2));
    double late = Collections.max(energies.subList(3 * n / 4, n));
    assertThat(most).isPositive();
    assertThat(late).isLessThan(1e-5 * most).isLessThan(Math.max(middle, 1e-10 * most));
  }

  @ParameterizedTest
  @ValueSource(strings = {"kspace", "dg"})
  void aReceiverBesideASourceMeetsTheTolerance(String method) {
    Vec3 source = new Vec3(53, 47, 58);
    List<Vec3> receivers =
        List.of(
            source.plus(new Vec3(method.equals("dg") ? 15 : 1, 0, 0)),
            source.plus(new Vec3(10, 12, -9)),
            source.plus(new Vec3(-30, 20, 35)));
    Problem problem = shot(OPEN_WATER, new Vec3(100, 100, 100), 0.24, source, receivers);
    Scheme scheme = plan(method, problem, 0.03, 1);
    assertThat(scheme.warnings()).isEmpty();
    assertThat(misfit(traces(scheme), exact(problem))).isLessThan(0.03);
  }
}
