package org.stoneley.compute.internal.kernel;

import java.util.List;

/**
 * The kernel that applies spectral operators, such as derivatives, in the wavenumber domain. It
 * transforms a spectrum along z and x, and for each output multiplies it and transforms back.
 *
 * <p>With m the magnitude and f an output's factor, a value x becomes x (m f). The first output
 * replaces the source.
 *
 * @param box whole pairs of rows, which start at 0 along x and z
 */
public record Filter(Box box, Magnitude magnitude, List<Output> outputs) implements Spectral {
  /** A real gain that is even along each axis. Back ends tabulate each object once. */
  public interface Magnitude {
    /** The gain at frequencies from 0 to half of each length. */
    float at(int kx, int ky, int kz);
  }

  /** A target, with a complex factor for each frequency along one axis, real part first. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Output(Field target, Axis axis, float[] factor) {
    /** The real or imaginary part of the factor at some frequencies. */
    public float at(int kx, int ky, int kz, int part) {
      return factor[2 * (axis == Axis.X ? kx : axis == Axis.Y ? ky : kz) + part];
    }
  }

  public Filter {
    outputs = List.copyOf(outputs);
  }

  /** The magnitude at any frequencies. */
  public float magnitudeAt(int kx, int ky, int kz) {
    return magnitude.at(Math.min(kx, box.x1() - kx), ky, Math.min(kz, box.z1() - kz));
  }

  @Override
  public Box read() {
    return box;
  }

  @Override
  public Box written() {
    return box;
  }

  @Override
  public Field source() {
    return outputs.getFirst().target();
  }

  @Override
  public List<Field> targets() {
    return outputs.stream().map(Output::target).toList();
  }
}
