package org.stoneley.propagation.internal.kspace.basis;

import java.util.List;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Filter;

/**
 * One spectral operation of a k-space step, such as a gradient: a field to be filtered by FFT into
 * some work fields. Only their cores, the points that the rank owns, hold a result.
 *
 * @param source any field on the core, which may be the first output's
 */
public record Convolution(Field source, Filter.Magnitude magnitude, List<Filter.Output> outputs) {
  /** The field that takes the spectrum. */
  Field work() {
    return outputs.getFirst().target();
  }
}
