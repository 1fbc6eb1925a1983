package org.stoneley.compute.internal.analysis;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.interpreter.Interpreter;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Scatter;
import org.stoneley.compute.internal.kernel.Shape;

class ValidationTest {
  private static final Box BOX = Box.of(8, 8, 8);

  private final Backend backend = new Interpreter();
  private final Field u = backend.allocate("u", Shape.volume(BOX, 1));
  private final Field v = backend.allocate("v", Shape.volume(BOX, 1));
  private final Field table = backend.allocate("table", Shape.volume(Box.of(2, 10, 1), 0));

  @Test
  void gridKernelsKeepToTheirFields() {
    refuses(
        "reads beyond the halo of v along Z: [2, 10) is not within [-1, 9)",
        set(u, v.shifted(Axis.Z, 2)));
    refuses("Kernel k writes u and reads its neighbours", set(u, u.shifted(Axis.X, 1)));
    refuses("assigns u twice", GridKernel.over("k", BOX).set(u, v).set(u, v).build());
    refuses("writes outside u", GridKernel.over("k", BOX.grown(1)).set(u, v).build());
    refuses("does not vary along X", set(backend.allocate("p", Shape.profile(BOX, Axis.Z)), v));
    refuses("w belongs to another back end", set(u, new Interpreter().allocate("w", u.shape())));
  }

  @Test
  void scattersAndGathersKeepToTheirFields() {
    refuses("A scatter writes outside u", scatter(8, 0));
    refuses("table has no signal 2", scatter(0, 2));
    refuses("A gather reads beyond the halo of u along X", gather(0, 8));
    refuses("A gather writes outside table", gather(2, 0));
    refuses("sets channel 1 of table twice", gather(1, 0), gather(1, 3));
    refuses("only one of a grid, signals or samples", scatter(0, 0), gather(0, 0));
  }

  @Test
  void aRunKeepsToItsSignals() {
    Program program = backend.compile(List.of(List.of(scatter(0, 0))));
    program.run(4, 6);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> program.run(5, 6))
        .withMessage("Cannot run 6 steps from step 5: the program covers steps 0 to 9");
    assertThatIllegalArgumentException().isThrownBy(() -> program.run(-1, 1));
    assertThatIllegalArgumentException().isThrownBy(() -> backend.compile(List.of()));
  }

  private static Kernel set(Field target, Expr value) {
    return GridKernel.over("k", BOX).set(target, value).build();
  }

  private Kernel scatter(int x, int signal) {
    return new Scatter(u, table, List.of(new Scatter.Term(x, 0, 0, signal, 1)));
  }

  private Kernel gather(int channel, int x) {
    Gather.Taps first = new Gather.Taps(0, new float[2]);
    return new Gather(
        u,
        table,
        List.of(new Gather.Patch(channel, new Gather.Taps(x, new float[2]), first, first)));
  }

  private void refuses(String message, Kernel... kernels) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> backend.compile(List.of(List.of(kernels))))
        .withMessageContaining(message);
  }
}
