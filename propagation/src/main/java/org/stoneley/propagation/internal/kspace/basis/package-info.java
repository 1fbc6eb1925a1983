/** How the grid and its Fourier transforms are shared among ranks. */
package org.stoneley.propagation.internal.kspace.basis;
