/**
 * Misfits between a shot's recorded and predicted traces, with the fit of its source, and their
 * derivatives.
 */
package org.stoneley.imaging.internal.misfit;
