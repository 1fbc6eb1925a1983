package org.stoneley.propagation.internal.problem;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stoneley.propagation.Shot;

/**
 * The shots, and the range of models, that one plan has to serve where it is made for more than one
 * run. The problem that carries it has the sources and the receivers of all the shots, so that a
 * planner sees their whole extent and band.
 *
 * @param shots already placed in the model
 * @param bounds the ranges of the models to come, or null if the model will not change
 */
public record Envelope(List<Shot> shots, @Nullable MaterialBounds bounds) implements Serializable {}
