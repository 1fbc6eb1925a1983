package org.stoneley.propagation.internal.kspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.propagation.internal.kspace.basis.Bell;
import org.stoneley.propagation.internal.kspace.basis.GridPartition;
import org.stoneley.propagation.internal.kspace.physics.GridValues;
import org.stoneley.propagation.internal.kspace.physics.Injection;
import org.stoneley.propagation.internal.kspace.physics.KSpaceDiscretization;

class DecompositionTest {
  @ParameterizedTest
  @ValueSource(ints = {2, 3, 7})
  void globalTransformsGiveTheSameBitsOnAnyRanks(int ranks) {
    // On seven ranks some have no plane, and some no slab.
    Box box = Box.of(20, 8, 10);
    KSpaceDiscretization plain = Fixtures.everything(box, 3);
    List<Injection> sources =
        List.of(
            Fixtures.source(Axis.Z, Injection.Mode.SET, 4, n -> 0.1 * n, new Box(4, 6, 2, 4, 1, 8)),
            Fixtures.source(
                null, Injection.Mode.ADD_CORRECTED, 4, n -> 0.1 * n, new Box(14, 16, 2, 4, 1, 8)));
    KSpaceDiscretization discretization =
        new KSpaceDiscretization(
            plain.grid(), plain.medium(), plain.pmls(), sources, plain.initialPressure());
    assertThat(
            Fixtures.run(
                discretization, GridPartition.global(box, ranks), Fixtures::cpu, 7, 8, box)[0])
        .isEqualTo(Fixtures.run(discretization, 7, 8, box)[0]);
  }

  @Test
  void localBasesThatOverlapBy16StayWithinAThousandthOn2x2x2Ranks() {
    Box box = Box.of(32, 32, 30);
    KSpaceDiscretization discretization = Fixtures.everything(box, 6);
    float[] local =
        Fixtures.run(
            discretization,
            GridPartition.local(box, 8, 16, List.of(2, 2, 2)),
            Fixtures::cpu,
            23,
            24,
            box)[0];
    assertThat(Fixtures.misfit(local, Fixtures.run(discretization, 23, 24, box)[0]))
        .isPositive()
        .isLessThan(1e-3);
  }

  @Test
  void theErrorOfACutFallsWithTheOverlapAsItsAnalysisSays() {
    Box box = Box.of(128, 2, 1);
    GridValues pulse =
        GridValues.of(Fixtures.EVERY_AXIS, (x, _, _) -> Math.exp(-(x - 44) * (x - 44) / 18.0));
    KSpaceDiscretization discretization =
        new KSpaceDiscretization(
            Fixtures.grid(box, 0.3),
            Fixtures.water(null, null),
            Fixtures.layers(box, 0, 0, 0),
            List.of(),
            pulse);
    float[] global = Fixtures.run(discretization, 109, 110, box)[0];
    double before = 1;
    for (int overlap : new int[] {4, 8, 12}) {
      double error =
          Fixtures.misfit(
              Fixtures.run(
                  discretization,
                  GridPartition.local(box, 2, overlap, List.of()),
                  Fixtures::cpu,
                  109,
                  110,
                  box)[0],
              global);
      double predicted = new Bell(overlap).scattering().applyAsDouble(0.3);
      assertThat(error)
          .as("overlap %s", overlap)
          .isLessThan(before / 5)
          .isBetween(predicted / 30, predicted);
      before = error;
    }
  }

  @Test
  void theBytesSentAreThoseOfOverlapsOrOfTransposes() {
    Box box = Box.of(256, 256, 256);
    KSpaceDiscretization discretization =
        new KSpaceDiscretization(
            Fixtures.grid(box, 0.3), Fixtures.water(null, null), List.of(), List.of(), null);
    assertThat(discretization.bytesSent(GridPartition.local(box, 8, 16, List.of(2, 2, 2))))
        .isEqualTo(4L * 8 * 4 * (160 * 160 * 160 - 128 * 128 * 128));
    // 129 frequencies are padded to 8 times 17.
    assertThat(discretization.bytesSent(GridPartition.global(box, 8)))
        .isEqualTo(10L * 8 * 7 * 4 * 256 * 34 * 32);
  }

  @Test
  void aCutThatCannotBeMadeIsRefused() {
    Box box = Box.of(64, 64, 1);
    assertThat(GridPartition.local(box, 4, 4, List.of()).counts().get(2)).isOne();
    assertThatThrownBy(() -> GridPartition.local(box, 4, 8, List.of(2, 2, 2)))
        .hasMessageContaining("do not make 4 ranks");
    assertThatThrownBy(() -> GridPartition.local(box, 2, 8, List.of(1, 1, 2)))
        .hasMessageContaining("too small");
  }
}
