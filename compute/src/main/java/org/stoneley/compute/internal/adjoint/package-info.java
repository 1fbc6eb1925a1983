/** Derives the transpose, the linearisation and the gradient of a time step from its kernels. */
package org.stoneley.compute.internal.adjoint;
