package org.stoneley.propagation.internal.fd.grid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.propagation.internal.fd.grid.Slab.End;

class FdAxisTest {
  @ParameterizedTest
  @ValueSource(ints = {4, 6, 8, 10, 12, 14, 16})
  void aStencilHasItsOrder(int order) {
    for (Stencil.Kind kind : Stencil.Kind.values()) {
      Stencil stencil = Stencil.taylor(kind, order);
      double ratio = (stencil.wavenumber(0.6) / 0.6 - 1) / (stencil.wavenumber(0.5) / 0.5 - 1);
      assertThat(Math.log(ratio) / Math.log(1.2)).isCloseTo(order, within(0.04 * order));
    }
  }

  /** This is what keeps energy, and so makes long runs stable. */
  @ParameterizedTest
  @ValueSource(ints = {4, 8, 16})
  void differencesSumByPartsAcrossSlabs(int order) {
    Slab first = Slab.filling(0, 35, 5, End.CLOSED, order);
    Slab second = Slab.filling(35, 260, 21, End.CLOSED, order);
    var axis =
        new FdAxis(
            List.of(first, second, new Slab(295, 11, 25, End.CLOSED, End.OPEN)),
            Stencil.taylor(Stencil.Kind.FIRST, order),
            1.2);
    for (int i = 0; i < axis.cells(); i++) {
      assertThat(axis.weight(true, i)).isPositive();
      assertThat(axis.weight(false, i)).isPositive();
      for (int j = Math.max(0, i - order / 2 + 1);
          j <= Math.min(i + order / 2, axis.cells() - 1);
          j++) {
        assertThat(axis.weight(false, i) * axis.derivative(false, i, j - i))
            .isCloseTo(-axis.weight(true, j) * axis.derivative(true, j, i - j), within(1e-12));
      }
    }
    assertThat(axis.position(true, axis.firstCell(2))).isCloseTo(295, within(1e-9));
  }
}
