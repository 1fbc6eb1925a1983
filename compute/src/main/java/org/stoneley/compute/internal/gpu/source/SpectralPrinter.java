package org.stoneley.compute.internal.gpu.source;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.stoneley.compute.internal.fft.Algebra.Point;
import org.stoneley.compute.internal.fft.FftPlan;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Filter;
import org.stoneley.compute.internal.kernel.RealTransform;

/**
 * Prints transforms and filters, with a launch for each pass along an axis. A filter multiplies
 * between its two transforms along x, while the lines are in shared memory.
 */
final class SpectralPrinter {
  /** A field as lines: value j of line (u, v) is so far from its origin. */
  private record Lines(LinePrinter printer, String field, String origin, String row, String step) {
    /** The parameters' names are made from the tag, so that the text holds no extent. */
    static Lines of(LinePrinter printer, String tag, Field field, Box box, Axis along) {
      Strides strides = Strides.of(field.shape());
      long pair = 2 * strides.y();
      printer
          .parameters
          .add(tag + "0", strides.offset(0, box.y0(), box.z0()))
          .add(tag + "u", along == Axis.X ? strides.z() : 1L)
          .add(tag + "v", along == Axis.Y ? strides.z() : pair)
          .add(tag + "j", along == Axis.X ? 1L : along == Axis.Y ? pair : strides.z())
          .add(tag + "r", strides.y());
      return new Lines(
          printer,
          printer.parameters.nameOf(field),
          "%1$s0 + u * %1$su + v * %1$sv".formatted(tag),
          tag + "r",
          tag + "j");
    }

    Point get(String j) {
      String re = "(" + j + ") * " + step;
      return new Point(read(re), read(re + " + " + row));
    }

    void put(String when, String j, Point x) {
      String re = "(" + j + ") * " + step;
      set(when, re, x.re());
      set(when, re + " + " + row, x.im());
    }

    void set(String when, String offset, int value) {
      printer.statement("if (" + when + ") " + at(offset) + " = " + LinePrinter.name(value));
    }

    int read(String offset) {
      return printer.value("live ? " + at(offset) + " : 0.0f");
    }

    String at(String offset) {
      return field + "[" + origin + " + " + offset + "]";
    }
  }

  private SpectralPrinter() {}

  static KernelSource print(RealTransform kernel, GpuLimits limits) {
    Box box = kernel.box();
    int length = box.y1();
    LinePrinter p = new LinePrinter(length % 2 == 0 ? length / 2 : length, 1, limits);
    p.parameters.output(kernel.target());
    Lines from = Lines.of(p, "from", kernel.source(), box, Axis.Y);
    Lines to = Lines.of(p, "to", kernel.target(), box, Axis.Y);
    if (length % 2 == 0) {
      even(p, from, to, length / 2, kernel.inverse());
    } else {
      odd(p, from, to, length, kernel.inverse());
    }
    return p.source(box.x1(), box.size(Axis.Z));
  }

  /** Pairs of rows make a complex line of half the length. */
  private static void even(LinePrinter p, Lines from, Lines to, int n, boolean inverse) {
    float[] weights = FftPlan.mirrorWeights(2 * n, inverse);
    BiFunction<Point, Point, Point[]> mirror =
        (a, b) -> p.algebra.mirrored(a, b, p.constant(weights[0]), p.weight(weights, 1, "j"));
    String other = n + " - j";
    if (inverse) {
      p.phase(
          n / 2 + 1,
          true,
          () -> {
            Point[] out =
                mirror.apply(realAtZero(p, from.get("j")), realAtZero(p, from.get(other)));
            p.put(p.slot("j", true), out[0]);
            p.put("j == 0 ? " + n + " : " + p.slot("j", false), out[1]);
          });
      p.transform(0);
      p.phase(n, true, () -> to.put("live", "j", p.get("j")));
    } else {
      p.phase(n, true, () -> p.put(p.slot("j", false), from.get("j")));
      p.transform(0);
      p.phase(
          n / 2 + 1,
          true,
          () -> {
            Point[] out = mirror.apply(p.get("j"), p.get("(" + other + ") % " + n));
            to.put("live", "j", out[0]);
            to.put("live", other, out[1]);
          });
    }
  }

  /** The real part of the positive frequencies, doubled, stands for the negative ones. */
  private static void odd(LinePrinter p, Lines from, Lines to, int n, boolean inverse) {
    if (inverse) {
      p.phase(
          n,
          true,
          () -> {
            String held = "j <= " + n / 2;
            Point x = realAtZero(p, from.get(held + " ? j : 0"));
            int scale = p.value("j == 0 ? 1.0f : " + held + " ? 2.0f : 0.0f");
            p.put(p.slot("j", true), new Point(p.mul(x.re(), scale), p.mul(x.im(), scale)));
          });
      p.transform(0);
      p.phase(n, true, () -> to.set("live", "j * " + to.row, p.get("j").re()));
    } else {
      p.phase(
          n,
          true,
          () -> p.put(p.slot("j", false), new Point(from.read("j * " + from.row), p.constant(0))));
      p.transform(0);
      p.phase(n / 2 + 1, true, () -> to.put("live", "j", p.get("j")));
    }
  }

  private static Point realAtZero(LinePrinter p, Point x) {
    return new Point(x.re(), p.value("j == 0 ? 0.0f : " + LinePrinter.name(x.im())));
  }

  static List<KernelSource> print(Filter kernel, GpuLimits limits) {
    Box box = kernel.box();
    if (box.z1() == 1) {
      return List.of(alongX(kernel, limits));
    }
    List<KernelSource> launches =
        new ArrayList<>(
            List.of(alongZ(kernel.source(), box, false, limits), alongX(kernel, limits)));
    kernel.targets().forEach(target -> launches.add(alongZ(target, box, true, limits)));
    return launches;
  }

  private static KernelSource alongZ(Field field, Box box, boolean inverse, GpuLimits limits) {
    LinePrinter p = new LinePrinter(box.z1(), 1, limits);
    p.parameters.output(field);
    Lines lines = Lines.of(p, "at", field, box, Axis.Z);
    p.phase(box.z1(), true, () -> p.put(p.slot("j", inverse), lines.get("j")));
    p.transform(0);
    p.phase(box.z1(), true, () -> lines.put("live", "j", p.get("j")));
    return p.source(box.x1(), box.size(Axis.Y) / 2);
  }

  private static KernelSource alongX(Filter kernel, GpuLimits limits) {
    Box box = kernel.box();
    int n = box.x1();
    LinePrinter p = new LinePrinter(n, 2, limits);
    kernel.targets().forEach(p.parameters::output);
    p.parameters.add("gains", magnitudes(kernel)).add("firstSlab", box.y0() / 2);
    String magnitude =
        "gains[((i64) v * (inner / 2 + 1) + (2 * u > inner ? inner - u : u)) * %s + (2 * j > %2$s ? %2$s - j : j)]"
            .formatted(n / 2 + 1, n);
    int product = p.buffer(1);
    for (int t = 0; t < kernel.outputs().size(); t++) {
      Filter.Output output = kernel.outputs().get(t);
      Lines lines = Lines.of(p, "at" + t, output.target(), box, Axis.X);
      if (t == 0) {
        p.phase(n, false, () -> p.put(p.slot("j", false), lines.get("j")));
        p.transform(0);
      }
      // The axis is an argument, so that one compiled kernel serves all three.
      String axis = "axis" + t;
      p.parameters.add(axis, output.axis() == Axis.X ? 0 : output.axis() == Axis.Y ? 1 : 2);
      String factor =
          "%s[2 * (%2$s == 0 ? j : %2$s == 1 ? firstSlab + v : u)"
              .formatted(p.parameters.nameOf(output.factor()), axis);
      p.phase(
          n,
          false,
          () ->
              p.put(
                  product + " + " + p.slot("j", true),
                  p.algebra.gained(
                      p.get("j"),
                      p.value(magnitude),
                      new Point(p.value(factor + "]"), p.value(factor + " + 1]")))));
      p.transform(product);
      p.phase(n, false, () -> lines.put("live", "j", p.get(product + " + j")));
    }
    return p.source(box.z1(), box.size(Axis.Y) / 2);
  }

  /** Half of each axis, with x fastest and then z. */
  private static float[] magnitudes(Filter kernel) {
    Box box = kernel.box();
    int nx = box.x1() / 2 + 1;
    int nz = box.z1() / 2 + 1;
    float[] table = new float[Math.toIntExact((long) nx * nz * box.size(Axis.Y) / 2)];
    for (int i = 0; i < table.length; i++) {
      table[i] = kernel.magnitude().at(i % nx, box.y0() / 2 + i / nx / nz, i / nx % nz);
    }
    return table;
  }
}
