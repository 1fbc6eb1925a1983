package org.stoneley.tomography.internal.invert;

import java.io.Serializable;

/** The weights, for each percent, on a node's size and on its differences from its neighbours. */
public record Regularisation(double damping, double smoothing) implements Serializable {}
