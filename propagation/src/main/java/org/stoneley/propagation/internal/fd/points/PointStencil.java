package org.stoneley.propagation.internal.fd.points;

import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.compute.internal.kernel.Gather.Taps;
import org.stoneley.propagation.internal.fd.physics.FieldComponent;

/**
 * The interpolation weights of a source or a receiver on a patch of one finite-difference field, in
 * SI units. A quantity at a point, such as pressure, is the sum of a few of these.
 *
 * @param rate whether it is the sum's time derivative that counts
 */
record PointStencil(FieldComponent component, Taps x, Taps y, Taps z, double scale, boolean rate) {
  PointStencil on(FieldComponent other) {
    return new PointStencil(other, x, y, z, scale, rate);
  }

  PointStencil times(double factor) {
    return new PointStencil(component, x, y, z, scale * factor, rate);
  }

  Gather.Patch patch(int channel) {
    return new Gather.Patch(channel, x, y, z);
  }
}
