/** The wave equations as kernels: their fields, coefficients and absorbing layers. */
package org.stoneley.propagation.internal.fd.physics;
