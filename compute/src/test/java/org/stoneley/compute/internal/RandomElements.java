package org.stoneley.compute.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.interpreter.Interpreter;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Colouring;
import org.stoneley.compute.internal.kernel.ElementArray.Scratch;
import org.stoneley.compute.internal.kernel.ElementArray.Stored;
import org.stoneley.compute.internal.kernel.ElementArray.Table;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.ElementKernel.Link;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Interleaving;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Numbering;
import org.stoneley.compute.internal.kernel.Phase;
import org.stoneley.compute.internal.kernel.Shape;

/** A seeded chain of elements with every kind of array, stepped between grid kernels. */
public final class RandomElements {
  private final Random random = new Random(7);
  private final Backend backend;
  private final List<Field> fields = new ArrayList<>();
  private final List<Kernel> kernels = new ArrayList<>();

  private RandomElements(
      Backend backend, Phase nodes, int elements, int spareSlots, boolean interleaved) {
    this.backend = backend;
    int count = nodes.nodes();
    int overlap = count / 3;
    int[] points =
        IntStream.range(0, elements * count)
            .map(at -> at % 41 == 5 ? Numbering.NONE : at / count * (count - overlap) + at % count)
            .toArray();
    Colouring colouring = new Colouring(new Numbering(count, points));
    Numbering numbering = colouring.reordered(new Numbering(count, points));
    if (interleaved) {
      new Interleaving(elements * count, 0).apply(numbering);
    }
    Field u = filled(Shape.points((long) elements * count));
    Field f = filled(u.shape());
    Stored memory = new Stored(filled(Shape.perElement(count, colouring.elements())));
    Stored scale = new Stored(filled(Shape.perElement(2, colouring.elements())));
    Scratch in = new Scratch(count);
    Scratch slopes = new Scratch(count + spareSlots);
    Expr slope = nodes.at(memory).times(0.5);
    for (Axis axis : Axis.values()) {
      int n = axis == Axis.X ? nodes.ni() : axis == Axis.Y ? nodes.nj() : nodes.nk();
      slope = slope.plus(nodes.contract(new Table(values(n * n)), in, axis));
    }
    Phase line = Phase.over(nodes.ni(), 1, 1);
    Expr last = new Expr.Slot(slopes, count - 1, 0, 0, 0);
    List<Phase> phases =
        List.of(
            nodes.set(memory, slope).set(slopes, slope.minus(nodes.at(memory))),
            nodes.set(in, nodes.at(slopes).times(new Expr.Slot(scale, 1, 0, 0, 0))),
            line.set(in, line.at(in).plus(last)));
    kernels.add(GridKernel.over("update", u.shape().box()).add(u, f.times(0.01)).build());
    kernels.add(
        new ElementKernel(
            "elements",
            colouring.bounds(),
            List.of(new Link(u, numbering, in)),
            phases,
            List.of(new Link(f, numbering, in))));
  }

  /**
   * Asserts that two steps give the interpreter's bits.
   *
   * @param spareSlots scratch that is not used, which can push it out of a GPU's shared memory
   */
  public static void check(Backend backend, Phase nodes, int elements, int spareSlots) {
    check(backend, on -> new RandomElements(on, nodes, elements, spareSlots, false), 1);
  }

  /** The same, on points that a back end can move as vectors. */
  public static void checkInterleaved(Backend backend, Phase nodes, int elements) {
    check(backend, on -> new RandomElements(on, nodes, elements, 0, true), 1);
  }

  /** The same in three runs, of which a GPU may record the second and replay the third. */
  public static void checkRepeated(Backend backend, Phase nodes, int elements) {
    check(backend, on -> new RandomElements(on, nodes, elements, 0, false), 3);
  }

  private static void check(Backend backend, Function<Backend, RandomElements> program, int runs) {
    List<float[]> expected = program.apply(new Interpreter()).run(runs);
    List<float[]> actual = program.apply(backend).run(runs);
    for (int i = 0; i < expected.size(); i++) {
      assertThat(Arrays.mismatch(actual.get(i), expected.get(i))).as("result %d", i).isEqualTo(-1);
      assertThat(expected.get(i)).doesNotContain(Float.NaN);
    }
  }

  private List<float[]> run(int runs) {
    Program program = backend.compile(List.of(kernels));
    for (int run = 0; run < runs; run++) {
      program.run(2 * run, 2);
    }
    List<float[]> results = new ArrayList<>();
    for (Field field : fields) {
      Backend.Peak peak = backend.peak(field);
      results.add(RandomProgram.contents(field));
      results.add(new float[] {peak.magnitude(), peak.x(), peak.y(), peak.z()});
    }
    return results;
  }

  private Field filled(Shape shape) {
    fields.add(backend.allocate("field" + fields.size(), shape));
    fields.getLast().write(shape.box(), values((int) shape.box().points()));
    return fields.getLast();
  }

  private float[] values(int count) {
    float[] values = new float[count];
    for (int i = 0; i < count; i++) {
      values[i] = random.nextFloat(-1, 1);
    }
    return values;
  }
}
