package org.stoneley.tomography.internal.invert;

import java.io.Serializable;

/**
 * The strength of an inversion's damping and smoothing. They are the weights, for each percent of
 * change in slowness, on a node's size and on its differences from its neighbours.
 */
public record Regularisation(double damping, double smoothing) implements Serializable {}
