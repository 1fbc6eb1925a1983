/** Numerics that any method can use: spectra, time dispersion, relaxation, small fits. */
package org.stoneley.waves.internal.signal;
