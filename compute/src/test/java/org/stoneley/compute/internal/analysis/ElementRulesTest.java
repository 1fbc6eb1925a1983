package org.stoneley.compute.internal.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.interpreter.Interpreter;
import org.stoneley.compute.internal.kernel.Colouring;
import org.stoneley.compute.internal.kernel.ElementArray.Scratch;
import org.stoneley.compute.internal.kernel.ElementArray.Stored;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.ElementKernel.Link;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Numbering;
import org.stoneley.compute.internal.kernel.Phase;
import org.stoneley.compute.internal.kernel.Shape;

class ElementRulesTest {
  private static final Phase PAIR = Phase.over(2, 1, 1);

  /** Sixteen segments end to end. */
  private static final Numbering CHAIN =
      new Numbering(2, IntStream.range(0, 32).map(n -> (n + 1) / 2).toArray());

  private final Backend backend = new Interpreter();
  private final Field points = backend.allocate("points", Shape.points(17));
  private final Stored stored = new Stored(backend.allocate("stored", Shape.perElement(2, 16)));
  private final Scratch scratch = new Scratch(2);
  private final Phase ones = PAIR.set(scratch, Expr.of(1));

  @Test
  void aChainTakesTwoColoursAndThenCountsItsElements() {
    Colouring colouring = new Colouring(CHAIN);
    assertThat(colouring.bounds()).containsExactly(0, 16, 32);
    List<Link> sum = List.of(new Link(points, colouring.reordered(CHAIN), scratch));
    backend
        .compile(
            List.of(
                List.of(
                    new ElementKernel("count", colouring.bounds(), List.of(), List.of(ones), sum))))
        .run(0, 1);
    float[] counts = new float[256];
    points.read(points.shape().box(), counts);
    assertThat(counts).startsWith(1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 1, 0);
  }

  @Test
  void racesAreRefused() {
    refused("adds twice to point 1", List.of(new Link(points, CHAIN, scratch)), ones);
    refused(
        "reads its other nodes",
        List.of(),
        ones,
        PAIR.set(scratch, new Expr.Slot(scratch, 0, 0, 0, 0)));
    refused(
        "sets a field in one phase and reads its other nodes",
        List.of(),
        PAIR.set(stored, Expr.of(1)),
        PAIR.set(scratch, new Expr.Slot(stored, 0, 0, 0, 0)));
  }

  @Test
  void strayAndUnsetValuesAreRefused() {
    refused("has not set", List.of(), PAIR.set(stored, PAIR.at(scratch)));
    refused("goes past", List.of(), PAIR.set(scratch, new Expr.Slot(stored, 1, 1, 0, 0)));
    refused("as if it were a grid", List.of(), PAIR.set(scratch, points));
    Numbering far = new Numbering(2, IntStream.range(240, 272).toArray());
    refused("has no point 256", List.of(new Link(points, far, scratch)), ones);
    Field rows = stored.field();
    refused(
        "element kernels alone",
        GridKernel.over("grid", rows.shape().box()).set(rows, Expr.of(1)).build());
    refused(
        "multiples of 16",
        new ElementKernel("odd", List.of(0, 5), List.of(), List.of(ones), List.of()));
  }

  private void refused(String cause, List<Link> scatters, Phase... phases) {
    refused(cause, new ElementKernel("bad", List.of(0, 16), List.of(), List.of(phases), scatters));
  }

  private void refused(String cause, Kernel kernel) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> backend.compile(List.of(List.of(kernel))))
        .withMessageContaining(cause);
  }
}
