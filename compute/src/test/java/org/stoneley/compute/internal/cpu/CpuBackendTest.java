package org.stoneley.compute.internal.cpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.BackendContract;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Shape;

class CpuBackendTest extends BackendContract {
  @Override
  protected Backend open() {
    return new CpuBackend(2);
  }

  @Test
  void nothingTouchesFreedMemory() {
    Backend backend = open();
    Box box = Box.of(4, 4, 4);
    Field field = backend.allocate("field", Shape.volume(box, 0));
    Program program =
        backend.compile(
            List.of(List.of(GridKernel.over("one", box).set(field, Expr.of(1)).build())));
    backend.close();
    assertThatIllegalStateException().isThrownBy(() -> program.run(0, 1));
    assertThatIllegalStateException().isThrownBy(() -> field.read(box, new float[64]));
  }

  @Test
  void paddingIsSmallAndHugeShapesDoNotOverflow() {
    try (Backend backend = open()) {
      assertThat(backend.bytes(Shape.volume(Box.of(256, 256, 256), 4)) / 0x1p24)
          .isBetween(4.0, 4.6);
      int most = Integer.MAX_VALUE;
      assertThat(backend.bytes(Shape.volume(Box.of(most, most, most), 4)))
          .isEqualTo(Long.MAX_VALUE);
    }
  }
}
