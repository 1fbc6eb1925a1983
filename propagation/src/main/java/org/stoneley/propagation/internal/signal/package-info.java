/** Numerics that any method can use: spectra, time dispersion, relaxation, small fits. */
package org.stoneley.propagation.internal.signal;
