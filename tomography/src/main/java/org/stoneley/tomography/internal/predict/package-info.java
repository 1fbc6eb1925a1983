/** Predicts the times of picks in a model, as tasks. */
package org.stoneley.tomography.internal.predict;
