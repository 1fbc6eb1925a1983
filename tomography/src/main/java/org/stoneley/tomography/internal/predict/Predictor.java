package org.stoneley.tomography.internal.predict;

import java.io.Serializable;
import org.stoneley.tomography.internal.ray.Medium;

/** All that predicts a pick's time: a medium for its ray, and a term for its station. */
public record Predictor(Medium medium, StationTerms terms) implements Serializable {}
