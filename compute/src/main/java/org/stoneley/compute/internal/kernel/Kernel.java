package org.stoneley.compute.internal.kernel;

/**
 * One piece of the work of a time step, such as a stencil update or a source's injection, described
 * so that any back end can compile it.
 */
public sealed interface Kernel permits GridKernel, ElementKernel, Scatter, Gather, Spectral {}
