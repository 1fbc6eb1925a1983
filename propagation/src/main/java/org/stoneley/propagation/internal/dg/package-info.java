/** Acoustics by nodal discontinuous Galerkin on tetrahedra: the method {@code dg}. */
package org.stoneley.propagation.internal.dg;
