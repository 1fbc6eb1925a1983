package org.stoneley.propagation.internal.sem.physics;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Colouring;
import org.stoneley.compute.internal.kernel.ElementArray.Scratch;
import org.stoneley.compute.internal.kernel.ElementArray.Stored;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.ElementKernel.Link;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Numbering;
import org.stoneley.compute.internal.kernel.Shape;

/**
 * A group of spectral elements, or of their faces, that one kernel works on. They are sorted by
 * colour: two of one colour share no point, so they can add their forces at the same time.
 */
public final class Batch {
  private final String name;
  private final Backend backend;
  private final Colouring colouring;
  private final Numbering numbering;
  private final Memory memory;
  private final int[] places;
  private @Nullable Field constants;

  /** Takes the points of each of so many members. */
  public Batch(String name, Backend backend, int members, IntFunction<int[]> points) {
    this(name, backend, members, points, points);
  }

  /** Colours them by a few numbers each, which members share just when they share a point. */
  public Batch(
      String name,
      Backend backend,
      int members,
      IntFunction<int[]> points,
      IntFunction<int[]> corners) {
    this.name = name;
    this.backend = backend;
    colouring = new Colouring(numbering(members, place -> place, corners));
    numbering = coloured(points);
    places = new int[members];
    for (int place = 0; place < colouring.elements(); place++) {
      if (colouring.original(place) != Numbering.NONE) {
        places[colouring.original(place)] = place;
      }
    }
    Shape shape = Shape.perElement(numbering.nodes(), colouring.elements());
    memory = new Memory(n -> backend.allocate(name + " memory " + n, shape));
  }

  /** The points of its members, in the order of their colours. */
  public Numbering numbering() {
    return numbering;
  }

  /** The point of each of a member's nodes. */
  public int[] points(int member) {
    int first = places[member] * numbering.nodes();
    return Arrays.copyOfRange(numbering.points(), first, first + numbering.nodes());
  }

  /** A member's row in the fields of the batch. */
  public int place(int member) {
    return places[member];
  }

  /** What the kernels made so far carry from step to step. */
  public List<Field> state() {
    return memory.fields();
  }

  /** Writes each member's row of coefficients. */
  public void fill(int length, IntFunction<float[]> rows) {
    fillInTwoStages(length, member -> () -> rows.apply(member));
  }

  /**
   * The same, where threads may share the first stage, and the second takes the members in turn.
   */
  public void fillInTwoStages(int length, IntFunction<Supplier<float[]>> rows) {
    Field field = constants(length).field();
    float[] chunk = new float[ElementKernel.GROUP * length];
    for (int first = 0; first < colouring.elements(); first += ElementKernel.GROUP) {
      IntStream members =
          IntStream.range(first, first + ElementKernel.GROUP).map(colouring::original);
      List<Supplier<float[]>> ready =
          (backend.threads() > 1 ? members.parallel() : members)
              .<Supplier<float[]>>mapToObj(
                  m -> m == Numbering.NONE ? () -> new float[length] : rows.apply(m))
              .toList();
      for (int n = 0; n < ElementKernel.GROUP; n++) {
        System.arraycopy(ready.get(n).get(), 0, chunk, n * length, length);
      }
      field.write(new Box(0, length, first, first + ElementKernel.GROUP, 0, 1), chunk);
    }
  }

  public List<Integer> colours() {
    return colouring.bounds();
  }

  public Stored constants(int length) {
    if (constants == null) {
      constants =
          backend.allocate(name + " constants", Shape.perElement(length, colouring.elements()));
    }
    return new Stored(constants);
  }

  public List<Link> links(List<Field> fields, List<Scratch> arrays) {
    return links(fields, numbering, arrays);
  }

  /** Links to other points than those that the colours were made for. They must clash no more. */
  public List<Link> links(List<Field> fields, IntFunction<int[]> points, List<Scratch> arrays) {
    return links(fields, coloured(points), arrays);
  }

  Memory memory() {
    return memory;
  }

  private static List<Link> links(List<Field> fields, Numbering numbering, List<Scratch> arrays) {
    return IntStream.range(0, fields.size())
        .mapToObj(c -> new Link(fields.get(c), numbering, arrays.get(c)))
        .toList();
  }

  private Numbering coloured(IntFunction<int[]> points) {
    return numbering(colouring.elements(), colouring::original, points);
  }

  private static Numbering numbering(
      int places, IntUnaryOperator members, IntFunction<int[]> points) {
    int nodes = points.apply(0).length;
    int[] all = new int[Math.multiplyExact(places, nodes)];
    for (int place = 0; place < places; place++) {
      int member = members.applyAsInt(place);
      if (member == Numbering.NONE) {
        Arrays.fill(all, place * nodes, (place + 1) * nodes, Numbering.NONE);
      } else {
        System.arraycopy(points.apply(member), 0, all, place * nodes, nodes);
      }
    }
    return new Numbering(nodes, all);
  }
}
