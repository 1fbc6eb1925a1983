package org.stoneley.tomography.internal.predict;

import java.io.Serializable;
import org.stoneley.tomography.internal.ray.RayMedium;

/** All that predicts a pick's time: a medium for its ray, and a term for its station. */
public record Predictor(RayMedium medium, StationTerms terms) implements Serializable {}
