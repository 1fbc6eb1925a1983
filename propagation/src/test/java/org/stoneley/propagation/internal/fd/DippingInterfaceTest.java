package org.stoneley.propagation.internal.fd;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.verify.SchemeTrial;

class DippingInterfaceTest {
  static List<Dip> dips() {
    return List.of(Dip.SEABED, Dip.ROCK);
  }

  @Test
  void aSlopingSeabedConvergesAtSecondOrderOrBetterOnItToo() {
    double[][] reference = Dip.SEABED.reference();
    double coarse = misfit(Dip.SEABED.problem(), Scene.fixed(0.01, 26, 6), reference);
    double fine = misfit(Dip.SEABED.problem(), Scene.fixed(0.01, 13, 6), reference);
    assertThat(fine).isLessThan(0.05).isLessThan(coarse / 4);
  }

  /** Inside the cells that the jump cuts the order is lower, and the plan has to know it. */
  @Test
  void aDippingJumpInRigidityConvergesAtSecondOrderBesideIt() {
    Problem all = Dip.ROCK.problem();
    var beside =
        new Problem(
            all.domain(),
            all.sampling(),
            all.model(),
            5,
            all.sources(),
            all.receivers().subList(1, 3));
    double[][] reference = Dip.ROCK.reference();
    double[][] rest = Arrays.copyOfRange(reference, 3, 9);
    assertThat(misfit(beside, Scene.fixed(0.01, 13, 6), rest))
        .isLessThan(0.005)
        .isLessThan(misfit(beside, Scene.fixed(0.01, 26, 6), rest) / 4);
    Accuracy given = Scene.fixed(0.01, 26, 6);
    assertThat(misfit(all, given, reference))
        .isLessThan(FiniteDifferences.plan(all, given).errors().causes().get("interfaces"));
  }

  /** Pressure has a kink there, across which a sinc would converge at first order. */
  @Test
  void pressureOnADippingJumpInDensityIsReadAcrossItsKink() {
    var dip = new Dip(Dip.SEABED.above(), Material.lossless(1970, 0, 1860), 35, 0);
    double[][] reference = dip.reference();
    assertThat(misfit(dip.problem(), Scene.fixed(0.01, 13, 6), reference))
        .isLessThan(0.004)
        .isLessThan(misfit(dip.problem(), Scene.fixed(0.01, 26, 6), reference) / 4);
  }

  /** Between solids the grid has a ramp 4 m thick, which is itself worth 0.03. */
  @ParameterizedTest(name = "{index}")
  @MethodSource("dips")
  @Tag("long")
  void aVolumeThatDipsAlongBothAxesActsAsItsLayersDo(Dip along) {
    Dip dip = along.turned(40, 35);
    var corner = new Vec3(-180, -120, -160);
    GriddedModel samples =
        Scene.gridded(
            new int[] {91, 61, 81},
            new Vec3(4, 4, 4),
            at -> {
              // A trace of a gradient keeps the grid from being taken for its planes.
              Material own = dip.layers().at(at.plus(corner));
              return Material.lossless(own.vp(), own.vs(), own.density() + 1e-3 * at.length());
            });
    var grid =
        new GriddedModel(
            corner,
            samples.spacing(),
            samples.vp(),
            samples.vs(),
            samples.density(),
            samples.qp(),
            samples.qs());
    double[][] reference = dip.reference();
    double layers = misfit(dip.problem(), Scene.fixed(0.03, 16, 6), reference);
    assertThat(layers).isLessThan(dip.above().isFluid() ? 0.1 : 0.05);
    assertThat(misfit(dip.problem(grid), Scene.fixed(0.03, 16, 6), reference))
        .isLessThan(layers + 0.035);
  }

  private static double misfit(Problem problem, Accuracy accuracy, double[][] reference) {
    return SchemeTrial.misfit(problem, Scene.run(problem, accuracy), reference);
  }
}
