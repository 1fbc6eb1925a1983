package org.stoneley.compute.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.stoneley.compute.internal.interpreter.Interpreter;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Filter;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.RealTransform;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.compute.internal.kernel.Spectral;

/** A convolution of random values with random gains, through every kind of spectral kernel. */
public final class RandomFilters {
  private final Box box;
  private final float[] input;
  private final float[] magnitudes;
  private final List<float[]> factors;

  public RandomFilters(int nx, int ny, int nz) {
    box = Box.of(nx, ny, nz);
    Random random = new Random(box.hashCode());
    input = floats(random, (int) box.points());
    magnitudes = floats(random, input.length);
    factors = Stream.of(Axis.values()).map(axis -> hermitian(random, box.size(axis))).toList();
  }

  private static float[] floats(Random random, int count) {
    float[] values = new float[count];
    for (int i = 0; i < count; i++) {
      values[i] = random.nextFloat(-1, 1);
    }
    return values;
  }

  private static float[] hermitian(Random random, int n) {
    float[] factor = floats(random, 2 * n);
    for (int k = 0; k <= n / 2; k++) {
      int other = (n - k) % n;
      factor[2 * other] = factor[2 * k];
      factor[2 * other + 1] = other == k ? 0 : -factor[2 * k + 1];
    }
    return factor;
  }

  /** The filtered values for a factor along x, along y and along z. */
  public List<float[]> run(Backend backend) {
    Field from = backend.allocate("from", Shape.volume(box, 0));
    from.write(box, input);
    Box spectrum = Spectral.spectrum(box);
    List<Filter.Output> outputs = new ArrayList<>();
    for (Axis axis : Axis.values()) {
      Field work = backend.allocate("work", Shape.volume(spectrum, 0));
      outputs.add(new Filter.Output(work, axis, factors.get(outputs.size())));
    }
    List<Kernel> kernels = new ArrayList<>();
    kernels.add(new RealTransform(from, outputs.getFirst().target(), box, false));
    // In two parts, as ranks would take it.
    int cut = spectrum.y1() / 4 * 2;
    kernels.add(new Filter(spectrum.with(Axis.Y, 0, cut), this::magnitude, outputs));
    kernels.add(new Filter(spectrum.with(Axis.Y, cut, spectrum.y1()), this::magnitude, outputs));
    for (Filter.Output output : outputs) {
      Field work = output.target();
      kernels.add(new RealTransform(work, work, box, true));
      kernels.add(GridKernel.over("scale", box).set(work, work.times(1.0 / box.points())).build());
    }
    backend.compile(List.of(kernels)).run(0, 1);
    List<float[]> results = new ArrayList<>();
    for (Filter.Output output : outputs) {
      results.add(new float[input.length]);
      output.target().read(box, results.getLast());
    }
    return results;
  }

  /** Holds a back end to the interpreter's bits. */
  public void check(Backend backend) {
    List<float[]> expected = run(new Interpreter());
    List<float[]> results = run(backend);
    for (int i = 0; i < results.size(); i++) {
      assertThat(Arrays.mismatch(results.get(i), expected.get(i)))
          .as(box + " output " + i)
          .isEqualTo(-1);
    }
  }

  private float magnitude(int kx, int ky, int kz) {
    return magnitudes[(kz * box.y1() + ky) * box.x1() + kx];
  }

  /** One of the results by the definition of the transform, in double precision. */
  public double[] direct(int output) {
    double[] result = new double[input.length];
    int[] n = {box.x1(), box.y1(), box.z1()};
    for (int f = 0; f < input.length; f++) {
      int[] k = {f % n[0], f / n[0] % n[1], f / n[0] / n[1]};
      double[] angle = new double[input.length];
      double re = 0;
      double im = 0;
      for (int i = 0; i < input.length; i++) {
        Box at = box.point(i);
        angle[i] =
            2
                * Math.PI
                * (1.0 * k[0] * at.x0() / n[0]
                    + 1.0 * k[1] * at.y0() / n[1]
                    + 1.0 * k[2] * at.z0() / n[2]);
        re += input[i] * Math.cos(angle[i]);
        im -= input[i] * Math.sin(angle[i]);
      }
      double size =
          magnitude(
              Math.min(k[0], n[0] - k[0]),
              Math.min(k[1], n[1] - k[1]),
              Math.min(k[2], n[2] - k[2]));
      double a = factors.get(output)[2 * k[output]];
      double b = factors.get(output)[2 * k[output] + 1];
      for (int i = 0; i < input.length; i++) {
        result[i] +=
            size
                / input.length
                * ((re * a - im * b) * Math.cos(angle[i]) - (re * b + im * a) * Math.sin(angle[i]));
      }
    }
    return result;
  }
}
