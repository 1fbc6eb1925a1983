package org.stoneley.compute.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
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

/**
 * Kernels shaped like those of an elastic solver with absorbing slabs. The numbers mean nothing.
 */
public final class StaggeredWaves {
  private static final int STEPS = 256;
  private static final Axis[] AXES = Axis.values();

  private final Random random = new Random(1);
  private final Backend backend;
  private final Box box;
  private final int radius;
  private final List<Field> state = new ArrayList<>();
  private final List<Kernel> kernels = new ArrayList<>();
  private final Field[] velocity = new Field[3];
  private final Field[][] stress = new Field[3][3];

  public StaggeredWaves(Backend backend, Box box, int order) {
    this.backend = backend;
    this.box = box;
    radius = order / 2;
    for (int i = 0; i < 3; i++) {
      velocity[i] = filled(Shape.volume(box, radius));
      for (int j = 0; j <= i; j++) {
        stress[i][j] = filled(Shape.volume(box, radius));
        stress[j][i] = stress[i][j];
      }
    }
    Field signals = filled(Shape.volume(Box.of(1, STEPS, 1), 0));
    kernels.add(new Scatter(velocity[0], signals, List.of(new Scatter.Term(3, 2, 1, 0, 0.5f))));
    addVelocities();
    addStresses();
    Gather.Taps taps = new Gather.Taps(-1, values(8));
    Field samples = filled(Shape.volume(Box.of(1, 64, 1), 0));
    kernels.add(new Gather(velocity[2], samples, List.of(new Gather.Patch(0, taps, taps, taps))));
  }

  /** Asserts that some steps give the interpreter's bits on a back end. */
  public static void check(Backend backend, Box box, int order, int steps) {
    StaggeredWaves expected = new StaggeredWaves(new Interpreter(), box, order);
    StaggeredWaves actual = new StaggeredWaves(backend, box, order);
    expected.compile().run(0, steps);
    actual.compile().run(0, steps);
    for (int i = 0; i < expected.state.size(); i++) {
      float[] values = RandomProgram.contents(expected.state.get(i));
      assertThat(Arrays.mismatch(RandomProgram.contents(actual.state.get(i)), values))
          .as("first difference in field %d", i)
          .isEqualTo(-1);
      assertThat(IntStream.range(0, values.length).allMatch(n -> Float.isFinite(values[n])))
          .isTrue();
    }
  }

  public List<Kernel> kernels() {
    return kernels;
  }

  public Program compile() {
    return backend.compile(List.of(kernels));
  }

  private void addVelocities() {
    GridKernel.Builder kernel = GridKernel.over("velocity", box);
    for (int i = 0; i < 3; i++) {
      Expr[] terms = new Expr[3];
      for (int j = 0; j < 3; j++) {
        terms[j] = derivative(stress[i][j], j, i == j);
      }
      Field buoyancy = filled(Shape.volume(box, 0));
      kernel.add(velocity[i], buoyancy.times(Expr.sum(terms[0], terms[1], terms[2])));
    }
    kernels.add(kernel.build());
    for (int j = 0; j < 3; j++) {
      Box slab = box.with(AXES[j], box.high(AXES[j]) - 5, box.high(AXES[j]));
      Field decay = filled(Shape.profile(box, AXES[j]));
      GridKernel.Builder absorber = GridKernel.over("slab", slab);
      for (int i = 0; i < 3; i++) {
        Field memory = filled(Shape.volume(slab, 0));
        Expr next = decay.times(memory).plus(derivative(stress[i][j], j, i == j));
        absorber.set(memory, next).add(velocity[i], next.times(0.1));
      }
      kernels.add(absorber.build());
    }
  }

  private void addStresses() {
    Field lambda = filled(new Shape(box, 0, Set.of(Axis.X, Axis.Z)));
    Field mu = filled(Shape.profile(box, Axis.Z));
    Expr[] strain = new Expr[3];
    Arrays.setAll(strain, i -> derivative(velocity[i], i, false));
    Expr pressure = lambda.times(Expr.sum(strain[0], strain[1], strain[2]));
    GridKernel.Builder kernel = GridKernel.over("stress", box);
    for (int i = 0; i < 3; i++) {
      kernel.add(stress[i][i], pressure.plus(mu.times(strain[i])));
      for (int j = 0; j < i; j++) {
        Expr shear = derivative(velocity[i], j, true).plus(derivative(velocity[j], i, true));
        kernel.add(stress[i][j], mu.times(shear));
      }
    }
    kernels.add(kernel.build());
  }

  private Expr derivative(Field field, int axis, boolean forward) {
    Expr[] terms = new Expr[radius];
    for (int tap = 0; tap < radius; tap++) {
      int ahead = forward ? tap + 1 : tap;
      Expr far = field.shifted(AXES[axis], ahead - 2 * tap - 1);
      terms[tap] = field.shifted(AXES[axis], ahead).minus(far).times(0.05 / (1 + tap * tap));
    }
    return Expr.sum(terms[0], Arrays.copyOfRange(terms, 1, radius));
  }

  private Field filled(Shape shape) {
    state.add(backend.allocate("field", shape));
    state.getLast().write(shape.box(), values((int) shape.box().points()));
    return state.getLast();
  }

  private float[] values(int count) {
    float[] values = new float[count];
    for (int i = 0; i < count; i++) {
      values[i] = random.nextFloat(-0.5f, 0.5f);
    }
    return values;
  }
}
