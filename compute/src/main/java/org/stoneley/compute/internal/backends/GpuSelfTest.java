package org.stoneley.compute.internal.backends;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.DeviceException;
import org.stoneley.compute.internal.gpu.Gpu;
import org.stoneley.compute.internal.interpreter.Interpreter;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Colouring;
import org.stoneley.compute.internal.kernel.ElementArray.Scratch;
import org.stoneley.compute.internal.kernel.ElementArray.Stored;
import org.stoneley.compute.internal.kernel.ElementArray.Table;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.ElementKernel.Link;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Filter;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Numbering;
import org.stoneley.compute.internal.kernel.Phase;
import org.stoneley.compute.internal.kernel.RealTransform;
import org.stoneley.compute.internal.kernel.Scatter;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.compute.internal.kernel.SparseMatrix;
import org.stoneley.compute.internal.kernel.Spectral;

/**
 * Small programs with every kind of kernel, which a GPU must get right before it is trusted. Each
 * kind leans on other parts of a driver's compiler: barriers, shared memory and indirect stores.
 */
final class GpuSelfTest {
  private static final Box BOX = Box.of(70, 11, 9);
  private static final int STEPS = 2;

  private GpuSelfTest() {}

  /** Fails unless the device gives the bits that the CPU does. */
  static void pass(Gpu gpu) {
    try (Backend device = gpu.open();
        Backend reference = new Interpreter()) {
      compare("stencil", GpuSelfTest::stencil, device, reference);
      compare("element kernel", GpuSelfTest::elements, device, reference);
      compare("FFT", GpuSelfTest::convolution, device, reference);
      compare("sparse product", GpuSelfTest::product, device, reference);
    }
  }

  private static void compare(
      String kind,
      BiFunction<Backend, Random, float[][]> program,
      Backend device,
      Backend reference) {
    if (!Arrays.deepEquals(
        program.apply(device, new Random(1)), program.apply(reference, new Random(1)))) {
      throw new DeviceException(
          "A trial " + kind + " there did not match the CPU. Update its driver.");
    }
  }

  /** With a source and a receiver. */
  private static float[][] stencil(Backend backend, Random random) {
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
    return results(backend, step, to, samples);
  }

  /** A row of hexahedra that share faces. Each spans several warps, so barriers matter. */
  private static float[][] elements(Backend backend, Random random) {
    int n = 5;
    int count = 6;
    Phase each = Phase.over(n, n, n);
    int nodes = each.nodes();
    Numbering mesh =
        new Numbering(
            nodes, IntStream.range(0, count * nodes).map(at -> at - at / nodes * n * n).toArray());
    Colouring colouring = new Colouring(mesh);
    Numbering numbering = colouring.reordered(mesh);
    Field u = filled(backend, Shape.points((long) count * nodes), random);
    Field force = filled(backend, u.shape(), random);
    Stored metric =
        new Stored(filled(backend, Shape.perElement(nodes, colouring.elements()), random));
    Table derivative = new Table(values(n * n, random));
    Scratch own = new Scratch(nodes);
    Scratch flux = new Scratch(nodes);
    Expr slope =
        each.contract(derivative, own, Axis.X).plus(each.contract(derivative, own, Axis.Z));
    Kernel stiffness =
        new ElementKernel(
            "trial",
            colouring.bounds(),
            List.of(new Link(u, numbering, own)),
            List.of(
                each.set(flux, slope.times(each.at(metric))),
                each.set(own, each.contract(derivative, flux, Axis.Z))),
            List.of(new Link(force, numbering, own)));
    return results(backend, List.of(stiffness), force);
  }

  /** The lengths take butterflies of each prime up to 7. */
  private static float[][] convolution(Backend backend, Random random) {
    Box box = Box.of(40, 12, 14);
    Field from = filled(backend, Shape.volume(box, 0), random);
    Field work = backend.allocate("trial", Shape.volume(Spectral.spectrum(box), 0));
    Filter.Output output = new Filter.Output(work, Axis.X, values(2 * box.x1(), random));
    List<Kernel> step =
        List.of(
            new RealTransform(from, work, box, false),
            new Filter(
                work.shape().box(), (kx, ky, kz) -> 1f / (1 + kx + ky + kz), List.of(output)),
            new RealTransform(work, from, box, true));
    return results(backend, step, from);
  }

  private static float[][] product(Backend backend, Random random) {
    int[] starts = {0, 3, 3, 100, 140, 141};
    int entries = starts[starts.length - 1];
    int width = 50;
    SparseMatrix matrix =
        new SparseMatrix(
            starts, random.ints(entries, 0, width).toArray(), values(entries, random), width);
    return new float[][] {backend.multiplier(matrix).apply(values(width, random))};
  }

  private static float[][] results(Backend backend, List<Kernel> step, Field... fields) {
    backend.compile(List.of(step)).run(0, STEPS);
    float[][] results = new float[fields.length][];
    for (int i = 0; i < fields.length; i++) {
      Box box = fields[i].shape().box();
      results[i] = new float[(int) box.points()];
      fields[i].read(box, results[i]);
    }
    return results;
  }

  private static Field filled(Backend backend, Shape shape, Random random) {
    Field field = backend.allocate("trial", shape);
    field.write(shape.box(), values((int) shape.box().points(), random));
    return field;
  }

  private static float[] values(int count, Random random) {
    float[] values = new float[count];
    for (int i = 0; i < count; i++) {
      values[i] = random.nextFloat(1, 2);
    }
    return values;
  }
}
