package org.stoneley.compute.internal.adjoint;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.RandomProgram;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Scatter;
import org.stoneley.compute.internal.kernel.Shape;

/** A seeded scheme that is linear in its wavefield, with every form of term that can be derived. */
final class RandomLinearScheme {
  static final int STEPS = 4;
  private static final int HALO = 2;
  private static final int CHANNELS = 9;

  private final Random random;
  private final Backend backend;
  private final Box box;
  private final Set<Axis> varies;
  private final List<Field> waves = new ArrayList<>();
  private final List<Field> fixed = new ArrayList<>();
  private final List<Field> varied = new ArrayList<>();
  private final Field signals;
  private final Field samples;
  private final Scatter source;
  private final Gather receivers;
  private final DerivedSteps steps;

  RandomLinearScheme(long seed, Backend backend) {
    this.backend = backend;
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    boolean planar = random.nextBoolean();
    varies = planar ? Set.of(Axis.X, Axis.Z) : Set.of(Axis.values());
    box = Box.of(random.nextInt(6, 20), planar ? 1 : random.nextInt(3, 6), random.nextInt(4, 8));
    for (int n = 0; n < 3; n++) {
      waves.add(backend.allocate("wave" + n, new Shape(box, HALO, varies)));
      varied.add(filled(new Shape(box, 0, varies)));
    }
    fixed.add(filled(Shape.profile(box, Axis.Z)));
    fixed.add(filled(Shape.profile(box, Axis.X)));
    fixed.add(filled(new Shape(box, HALO, varies)));
    List<Kernel> kernels = new ArrayList<>();
    for (int n = 0; n < 5; n++) {
      kernels.add(kernel(n));
    }
    steps = new DerivedSteps(List.of(kernels), Set.copyOf(varied), backend::allocate);
    steps.coefficientsChanged();
    signals = filled(Shape.volume(Box.of(2, STEPS, 1), 0));
    samples = backend.allocate("samples", Shape.volume(Box.of(CHANNELS, STEPS, 1), 0));
    source = source();
    receivers = receivers();
  }

  /** A random change of each coefficient that some kernel reads. */
  List<float[]> change() {
    return steps.coefficients().stream().map(_ -> values((int) box.points())).toList();
  }

  float[] data() {
    return values(CHANNELS * STEPS);
  }

  float[] signals() {
    return contents(signals);
  }

  /** The samples, with a multiple of a change added to the coefficients. */
  float[] forward(List<float[]> change, float scale) {
    List<float[]> before = steps.coefficients().stream().map(RandomLinearScheme::contents).toList();
    for (int c = 0; c < change.size(); c++) {
      float[] values = before.get(c).clone();
      for (int n = 0; n < values.length; n++) {
        values[n] += scale * change.get(c)[n];
      }
      steps.coefficients().get(c).write(box, values);
    }
    waves.forEach(backend::zero);
    program(List.of(source), steps.forward(0).plain(), List.of(receivers)).run(0, STEPS);
    for (int c = 0; c < change.size(); c++) {
      steps.coefficients().get(c).write(box, before.get(c));
    }
    return contents(samples);
  }

  float[] born(List<float[]> change) {
    rest();
    for (int c = 0; c < change.size(); c++) {
      steps.change(steps.coefficients().get(c)).write(box, change.get(c));
    }
    Gather scattered = new Gather(steps.dual(receivers.source()), samples, receivers.patches());
    program(
            List.of(source),
            steps.forward(0).coupled(),
            steps.born(0).coupled(),
            List.of(scattered))
        .run(0, STEPS);
    return contents(samples);
  }

  /** The gradient of each coefficient, and last that of the signals. */
  List<float[]> adjoint(float[] data) {
    rest();
    steps.coefficients().forEach(coefficient -> backend.zero(steps.change(coefficient)));
    Program keeping = program(List.of(source), steps.forward(0).coupled());
    List<List<float[]>> frames = new ArrayList<>();
    float[][] channels = new float[CHANNELS][STEPS];
    for (int n = 0; n < STEPS; n++) {
      keeping.run(n, 1);
      frames.add(steps.frame().stream().map(RandomLinearScheme::contents).toList());
      for (int c = 0; c < CHANNELS; c++) {
        channels[c][n] = data[n * CHANNELS + c];
      }
    }
    var injection = new GatherTranspose(List.of(receivers));
    float[][] series = injection.signals(channels);
    Field table = backend.allocate("table", Shape.volume(Box.of(series.length, STEPS, 1), 0));
    for (int s = 0; s < series.length; s++) {
      table.write(new Box(s, s + 1, 0, STEPS, 0, 1), series[s]);
    }
    var recording = new ScatterTranspose(List.of(source), 0);
    int width = recording.channelCount();
    Field heard = backend.allocate("heard", Shape.volume(Box.of(width, STEPS, 1), 0));
    Program back =
        program(
            injection.scatters(List.of(receivers), steps::dual, table),
            steps.adjoint(0).coupled(),
            recording.gathers(steps::dual, heard));
    for (int n = STEPS - 1; n >= 0; n--) {
      for (int f = 0; f < steps.frame().size(); f++) {
        Field part = steps.frame().get(f);
        part.write(part.shape().box(), frames.get(n).get(f));
      }
      back.run(n, 1);
    }
    float[] atSource = contents(heard);
    float[] ofSignals = new float[2 * STEPS];
    recording.forEach(
        source,
        (term, channel) -> {
          for (int n = 0; n < STEPS; n++) {
            ofSignals[2 * n + term.signal()] += term.weight() * atSource[n * width + channel];
          }
        });
    return Stream.concat(
            steps.coefficients().stream().map(steps::change).map(RandomLinearScheme::contents),
            Stream.of(ofSignals))
        .toList();
  }

  private void rest() {
    for (Field wave : waves) {
      backend.zero(wave);
      backend.zero(steps.dual(wave));
    }
  }

  @SafeVarargs
  private Program program(List<? extends Kernel>... parts) {
    List<Kernel> all = new ArrayList<>();
    for (List<? extends Kernel> part : parts) {
      all.addAll(part);
    }
    return backend.compile(List.of(all));
  }

  /** The first three write each field in turn, over the whole box. */
  private Kernel kernel(int number) {
    List<Field> order = new ArrayList<>(waves);
    Collections.rotate(order, -number);
    List<Field> targets = order.subList(0, random.nextInt(1, 3));
    List<Expr> made = new ArrayList<>();
    GridKernel.Builder kernel = GridKernel.over("random" + number, number < 3 ? box : part(box));
    for (Field target : targets) {
      Expr term = linear(3, targets, made).plus(pick(varied).times(neighbour(order.getLast())));
      kernel.set(target, random.nextInt(4) == 0 ? term : target.plus(term));
    }
    return kernel.build();
  }

  private Expr linear(int depth, List<Field> targets, List<Expr> made) {
    if (!made.isEmpty() && random.nextInt(6) == 0) {
      return pick(made);
    }
    if (depth == 0) {
      Field wave = pick(waves);
      return targets.contains(wave) ? wave : neighbour(wave);
    }
    Supplier<Expr> operand = () -> linear(depth - 1, targets, made);
    made.add(
        switch (random.nextInt(4)) {
          case 0 -> new Expr.Sum(operand.get(), operand.get());
          case 1 -> operand.get().minus(operand.get());
          case 2 -> operand.get().times(factor());
          default -> new Expr.MultiplyAdd(factor(), operand.get(), operand.get());
        });
    return made.getLast();
  }

  private Expr factor() {
    return switch (random.nextInt(5)) {
      case 0 -> pick(varied);
      case 1 -> pick(fixed);
      case 2 -> neighbour(fixed.getLast()).plus(pick(fixed));
      default -> Expr.of(random.nextFloat(-1, 1));
    };
  }

  private Expr neighbour(Field field) {
    int[] by = random.ints(3, -HALO, HALO + 1).toArray();
    return new Expr.Neighbour(field, by[0], varies.contains(Axis.Y) ? by[1] / 2 : 0, by[2]);
  }

  private Scatter source() {
    List<Scatter.Term> terms = new ArrayList<>();
    for (int n = 0; n < 40; n++) {
      Box at = box.point(random.nextLong(box.points()));
      terms.add(new Scatter.Term(at.x0(), at.y0(), at.z0(), n % 2, random.nextFloat(-1, 1)));
    }
    return new Scatter(waves.getLast(), signals, terms);
  }

  /** Six lie on one line, and some reach into the halo. */
  private Gather receivers() {
    int rows = box.y1();
    Gather.Taps y = new Gather.Taps(0, values(rows));
    Gather.Taps z = new Gather.Taps(-1, values(4));
    List<Gather.Patch> patches = new ArrayList<>();
    for (int c = 0; c < CHANNELS; c++) {
      Gather.Taps x = new Gather.Taps(c % 6 - 1, values(4));
      patches.add(new Gather.Patch(c, x, y, c < 6 ? z : new Gather.Taps(c - 6, values(3))));
    }
    return new Gather(waves.getFirst(), samples, patches);
  }

  private Box part(Box outer) {
    Box inner = outer;
    for (Axis axis : Axis.values()) {
      int low = random.nextInt(outer.high(axis));
      inner = inner.with(axis, low / 2, random.nextInt(low, outer.high(axis)) + 1);
    }
    return inner;
  }

  private Field filled(Shape shape) {
    Field field = backend.allocate("field", shape);
    field.write(shape.box(), values((int) shape.box().points()));
    return field;
  }

  private float[] values(int count) {
    float[] values = new float[count];
    for (int n = 0; n < count; n++) {
      values[n] = random.nextFloat(-1, 1);
    }
    return values;
  }

  private static float[] contents(Field field) {
    return RandomProgram.contents(field);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
