package org.stoneley.compute.internal.cpu.code;

/**
 * A generated routine over raw addresses. Nothing checks them, so its caller must. Each generator
 * says what the arguments mean.
 */
public interface Codelet {
  void run(long from, long to, long stride, long table, long weights, long count, long repeats);
}
