/** How the grid and its Fourier transforms are shared among ranks. */
package org.stoneley.waves.internal.kspace.basis;
