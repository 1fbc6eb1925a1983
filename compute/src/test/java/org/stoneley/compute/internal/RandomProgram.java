package org.stoneley.compute.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.stoneley.compute.internal.interpreter.Interpreter;
import org.stoneley.compute.internal.kernel.ActiveRegion;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Scatter;
import org.stoneley.compute.internal.kernel.Shape;

/** A seeded mix of every kind of kernel and field, which is the same on any back end. */
public final class RandomProgram {
  private static final int HALO = 3;
  private static final int CHANNELS = 24;

  private final Random random;
  private final Backend backend;
  private final int steps;
  private final Box box;
  private final List<Field> waves = new ArrayList<>();
  private final List<Field> materials = new ArrayList<>();
  private final Field signals;
  private final Field samples;
  private int channel;

  private RandomProgram(long seed, int steps, Backend backend) {
    this.backend = backend;
    this.steps = steps;
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    int x0 = random.nextBoolean() ? 0 : random.nextInt(-20, 20);
    int width = random.nextBoolean() ? 32 : random.nextInt(1, 50);
    int y0 = random.nextInt(-3, 3);
    int z0 = random.nextInt(-3, 3);
    box = new Box(x0, x0 + width, y0, y0 + random.nextInt(1, 30), z0, z0 + random.nextInt(1, 24));
    for (int i = 0; i < 4; i++) {
      waves.add(filled(Shape.volume(box, HALO)));
    }
    waves.add(filled(Shape.volume(within(box), HALO)));
    for (int bits = 0; bits < 8; bits++) {
      Set<Axis> varies = EnumSet.noneOf(Axis.class);
      for (Axis axis : Axis.values()) {
        if ((bits >> List.of(Axis.values()).indexOf(axis) & 1) == 1) {
          varies.add(axis);
        }
      }
      materials.add(filled(new Shape(box, random.nextInt(2), varies)));
    }
    signals = filled(Shape.volume(Box.of(3, steps, 1), 0));
    samples = filled(Shape.volume(Box.of(CHANNELS, random.nextInt(1, 2 * steps), 1), 0));
  }

  /** Asserts that all that the program may change has the interpreter's bits on a back end. */
  public static void check(long seed, int steps, Backend backend) {
    List<float[]> expected = new RandomProgram(seed, steps, new Interpreter()).run();
    List<float[]> actual = new RandomProgram(seed, steps, backend).run();
    for (int i = 0; i < expected.size(); i++) {
      assertThat(Arrays.mismatch(actual.get(i), expected.get(i)))
          .as("first difference in result %d of seed %d", i, seed)
          .isEqualTo(-1);
      assertThat(expected.get(i)).doesNotContain(Float.NaN);
    }
  }

  public static float[] contents(Field field) {
    float[] values = new float[(int) field.shape().box().points()];
    field.read(field.shape().box(), values);
    return values;
  }

  private List<float[]> run() {
    Program program =
        backend.compile(
            Stream.generate(this::phase).limit(random.nextInt(1, 4)).toList(),
            steps,
            box.z0() < 1 ? null : region());
    int split = random.nextInt(steps);
    program.run(0, split);
    program.run(split, steps - split);
    List<float[]> results = new ArrayList<>(List.of(contents(samples)));
    for (Field field : Stream.concat(waves.stream(), materials.stream()).toList()) {
      Backend.Peak peak = backend.peak(field);
      results.add(contents(field));
      results.add(new float[] {peak.magnitude(), peak.x(), peak.y(), peak.z()});
    }
    return results;
  }

  /** Rectangles that jump about, some of them empty. */
  private ActiveRegion region() {
    Field table = backend.allocate("region", ActiveRegion.shape(box.z1() + HALO, 4));
    var region = new ActiveRegion(table, random.nextInt(1, 8));
    region.set((_, _) -> random.nextInt(6) == 0 ? Box.of(0, 0, 0) : within(box), HALO);
    return region;
  }

  private List<Kernel> phase() {
    channel = 0;
    List<Kernel> kernels = new ArrayList<>();
    for (int n = random.nextInt(1, 5); n > 0; n--) {
      kernels.add(
          switch (random.nextInt(9)) {
            case 0, 1 -> scatter();
            case 2, 3 -> gather();
            case 4 -> section();
            default -> grid();
          });
    }
    return kernels;
  }

  private Kernel grid() {
    List<Field> shuffled = new ArrayList<>(waves);
    Collections.shuffle(shuffled, random);
    List<Field> targets = shuffled.subList(0, random.nextInt(1, 4));
    Box limit = targets.contains(waves.getLast()) ? waves.getLast().shape().box() : box;
    Box points = random.nextBoolean() ? limit : within(limit);
    List<Expr> made = new ArrayList<>();
    GridKernel.Builder kernel = GridKernel.over("random", points);
    for (Field target : targets) {
      Expr value = expression(random.nextInt(4), points, targets, made);
      // Small factors keep the values finite, or NaN would hide every difference.
      kernel.set(
          target, value.operands().isEmpty() ? value : target.times(0.5).plus(value.times(0.02)));
    }
    return kernel.build();
  }

  /** Writes a field that other kernels read from every y. */
  private Kernel section() {
    Field section = materials.get(5);
    return GridKernel.over("section", section.shape().box())
        .set(section, section.times(-0.9))
        .build();
  }

  private Expr expression(int depth, Box points, List<Field> targets, List<Expr> made) {
    if (!made.isEmpty() && random.nextInt(6) == 0) {
      return pick(made);
    }
    if (depth == 0) {
      return leaf(points, targets);
    }
    Supplier<Expr> operand = () -> expression(depth - 1, points, targets, made);
    made.add(
        switch (random.nextInt(4)) {
          case 0 -> new Expr.Sum(operand.get(), operand.get());
          case 1 -> new Expr.Difference(operand.get(), operand.get());
          case 2 -> new Expr.Product(operand.get(), operand.get());
          default -> new Expr.MultiplyAdd(operand.get(), operand.get(), operand.get());
        });
    return made.getLast();
  }

  private Expr leaf(Box points, List<Field> targets) {
    Field field = pick(random.nextInt(3) == 0 ? materials : waves);
    if (random.nextInt(8) == 0
        || (field.equals(waves.getLast()) && !field.shape().box().contains(points))) {
      return Expr.of(random.nextFloat(-1, 1));
    }
    int halo = targets.contains(field) ? 0 : field.shape().halo();
    return new Expr.Neighbour(
        field,
        random.nextInt(-halo, halo + 1),
        random.nextInt(-halo, halo + 1),
        random.nextInt(-halo, halo + 1));
  }

  private Kernel scatter() {
    Field target = pick(waves);
    Box part = within(target.shape().box());
    List<Scatter.Term> terms = new ArrayList<>();
    for (int n = random.nextInt(200); n > 0; n--) {
      terms.add(
          new Scatter.Term(
              random.nextInt(part.x0(), part.x1()),
              random.nextInt(part.y0(), part.y1()),
              random.nextInt(part.z0(), part.z1()),
              random.nextInt(3),
              random.nextFloat(-0.01f, 0.01f)));
    }
    return new Scatter(target, signals, terms);
  }

  private Kernel gather() {
    Field source = pick(waves);
    List<Gather.Patch> patches = new ArrayList<>();
    for (int n = random.nextInt(7); n > 0; n--) {
      Box part = within(source.shape().box().grown(HALO));
      patches.add(
          new Gather.Patch(channel++, taps(part, Axis.X), taps(part, Axis.Y), taps(part, Axis.Z)));
    }
    return new Gather(source, samples, patches);
  }

  private Gather.Taps taps(Box part, Axis axis) {
    return new Gather.Taps(part.low(axis), values(part.size(axis)));
  }

  private Box within(Box outer) {
    Box inner = outer;
    for (Axis axis : Axis.values()) {
      if (random.nextBoolean()) {
        int low = random.nextInt(outer.low(axis), outer.high(axis));
        inner = inner.with(axis, low, random.nextInt(low, outer.high(axis)) + 1);
      }
    }
    return inner;
  }

  private Field filled(Shape shape) {
    Field field = backend.allocate("field", shape);
    field.write(shape.box(), values((int) shape.box().points()));
    return field;
  }

  /** Some are small enough to be flushed. */
  private float[] values(int count) {
    float[] values = new float[count];
    for (int i = 0; i < count; i++) {
      values[i] = random.nextFloat(-1, 1) * (random.nextInt(8) == 0 ? 1e-22f : 1);
    }
    return values;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
