package org.stoneley.compute.internal.interpreter;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.stoneley.compute.internal.fft.Fft;
import org.stoneley.compute.internal.fft.RealFft;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Filter;
import org.stoneley.compute.internal.kernel.RealTransform;
import org.stoneley.compute.internal.kernel.Spectral;

/**
 * The interpreter's execution of Fourier transforms and filters: a line at a time, through the
 * scalar form of the library's FFT.
 */
final class Spectra {
  private Spectra() {}

  static void run(Spectral kernel) {
    if (kernel.read().points() > 0) {
      try (Arena arena = Arena.ofConfined()) {
        switch (kernel) {
          case RealTransform real -> transform(real, arena);
          case Filter filter -> filter(filter, arena);
        }
      }
    }
  }

  private static void transform(RealTransform kernel, Arena arena) {
    Box box = kernel.box();
    RealFft fft = new RealFft(box.y1(), 1);
    MemorySegment line = arena.allocate(JAVA_FLOAT, Spectral.spectrum(box).y1());
    for (int z = box.z0(); z < box.z1(); z++) {
      for (int x = 0; x < box.x1(); x++) {
        for (int y = 0; y < kernel.read().y1(); y++) {
          line.setAtIndex(JAVA_FLOAT, y, ((HeapField) kernel.source()).get(x, y, z));
        }
        if (kernel.inverse()) {
          fft.inverse(line, line, box.y1(), 1);
        } else {
          fft.forward(line, box.y1(), line, 1);
        }
        for (int y = 0; y < kernel.written().y1(); y++) {
          ((HeapField) kernel.target()).set(x, y, z, line.getAtIndex(JAVA_FLOAT, y));
        }
      }
    }
  }

  private static void filter(Filter kernel, Arena arena) {
    int nx = kernel.box().x1();
    int nz = kernel.box().z1();
    Fft alongX = new Fft(nx, 1);
    Fft alongZ = new Fft(nz, 1);
    MemorySegment slab = arena.allocate(JAVA_FLOAT, 2L * nx * nz);
    for (int k = kernel.box().y0() / 2; k < kernel.box().y1() / 2; k++) {
      for (int i = 0; i < 2 * nx * nz; i++) {
        float value = ((HeapField) kernel.source()).get(i / 2 % nx, 2 * k + i % 2, i / 2 / nx);
        slab.setAtIndex(JAVA_FLOAT, i, value);
      }
      alongZ.forward(slab, nx, 1);
      alongX.forward(slab, 1, nz);
      float[] spectrum = slab.toArray(JAVA_FLOAT);
      for (Filter.Output output : kernel.outputs()) {
        for (int n = 0; n < nx * nz; n++) {
          float magnitude = kernel.magnitudeAt(n % nx, k, n / nx);
          float re = magnitude * output.at(n % nx, k, n / nx, 0);
          float im = magnitude * output.at(n % nx, k, n / nx, 1);
          float a = spectrum[2 * n];
          float b = spectrum[2 * n + 1];
          slab.setAtIndex(JAVA_FLOAT, 2L * n, a * re - b * im);
          slab.setAtIndex(JAVA_FLOAT, 2L * n + 1, Math.fma(a, im, b * re));
        }
        alongX.inverse(slab, 1, nz);
        alongZ.inverse(slab, nx, 1);
        for (int i = 0; i < 2 * nx * nz; i++) {
          ((HeapField) output.target())
              .set(i / 2 % nx, 2 * k + i % 2, i / 2 / nx, slab.getAtIndex(JAVA_FLOAT, i));
        }
      }
    }
  }
}
