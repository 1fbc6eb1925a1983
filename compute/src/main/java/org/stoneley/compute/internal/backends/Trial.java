package org.stoneley.compute.internal.backends;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.DeviceException;
import org.stoneley.compute.internal.gpu.Gpu;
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

/** A small program with every kind of kernel, which a GPU must get right before it is trusted. */
final class Trial {
  private static final Box BOX = Box.of(70, 11, 9);
  private static final int STEPS = 2;

  private Trial() {}

  /** Fails unless the device gives the bits that the CPU does. */
  static void pass(Gpu gpu) {
    if (!Arrays.deepEquals(results(gpu.open()), results(new Interpreter()))) {
      throw new DeviceException("A trial kernel there did not match the CPU. Update its driver.");
    }
  }

  private static float[][] results(Backend backend) {
    try (backend) {
      Random random = new Random(1);
      Field from = filled(backend, Shape.volume(BOX, 2), random);
      Field to = filled(backend, Shape.volume(BOX, 2), random);
      Field signals = filled(backend, Shape.volume(Box.of(1, STEPS, 1), 0), random);
      Field samples = filled(backend, signals.shape(), random);
      Expr star = from;
      for (Axis axis : Axis.values()) {
        star = star.plus(from.shifted(axis, 2).minus(from.shifted(axis, -1)).times(0.3));
      }
      Gather.Taps taps = new Gather.Taps(2, new float[] {0.2f, 0.7f, 0.1f});
      List<Kernel> step =
          List.of(
              new Scatter(from, signals, List.of(new Scatter.Term(3, 3, 3, 0, 2))),
              GridKernel.over("trial", BOX).add(to, star).build(),
              new Gather(to, samples, List.of(new Gather.Patch(0, taps, taps, taps))));
      backend.compile(List.of(step)).run(0, STEPS);
      float[][] results = {new float[(int) BOX.points()], new float[STEPS]};
      to.read(BOX, results[0]);
      samples.read(samples.shape().box(), results[1]);
      return results;
    }
  }

  private static Field filled(Backend backend, Shape shape, Random random) {
    float[] values = new float[(int) shape.box().points()];
    for (int i = 0; i < values.length; i++) {
      values[i] = random.nextFloat(1, 2);
    }
    Field field = backend.allocate("trial", shape);
    field.write(shape.box(), values);
    return field;
  }
}
