package org.stoneley.propagation.internal.kspace.basis;

import java.util.List;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Filter;

/**
 * A field to be filtered into some work fields. Only their cores hold a result.
 *
 * @param source any field on the core, which may be the first output's
 */
public record Convolution(Field source, Filter.Magnitude magnitude, List<Filter.Output> outputs) {
  /** The field that takes the spectrum. */
  Field work() {
    return outputs.getFirst().target();
  }
}
