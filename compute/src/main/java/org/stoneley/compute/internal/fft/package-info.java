/**
 * Fourier transforms of float32 data, of any length, with one line in each SIMD lane.
 *
 * <p>The forward transform has exp(-2πi jk/n), and neither direction is scaled. A complex number is
 * two floats, real first. Data lie in native memory. A line's result has the same bits whatever the
 * width of the vectors and whichever lines are transformed beside it.
 */
package org.stoneley.compute.internal.fft;
