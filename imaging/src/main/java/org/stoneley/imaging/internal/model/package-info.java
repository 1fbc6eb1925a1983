/**
 * Arrays on the grid of a model: smoothing, the unknowns of an inversion, and the image of a
 * migration.
 */
package org.stoneley.imaging.internal.model;
