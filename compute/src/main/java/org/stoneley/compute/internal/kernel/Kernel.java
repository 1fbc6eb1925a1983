package org.stoneley.compute.internal.kernel;

/** One piece of the work of a time step. */
public sealed interface Kernel permits GridKernel, ElementKernel, Scatter, Gather, Spectral {}
