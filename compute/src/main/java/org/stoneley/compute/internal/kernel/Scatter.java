package org.stoneley.compute.internal.kernel;

import java.util.List;

/**
 * Adds weighted signals to listed points: how sources enter.
 *
 * <p>At step n each term adds {@code weight * signals(x = signal, y = n)} to its point. Terms that
 * share a point are added in their order in the list, each by a fused multiply-add and a {@link
 * GridKernel#flush}.
 */
public record Scatter(Field target, Field signals, List<Term> terms) implements Kernel {
  /** One signal's share at one point. */
  public record Term(int x, int y, int z, int signal, float weight) {}

  public Scatter {
    terms = List.copyOf(terms);
  }
}
