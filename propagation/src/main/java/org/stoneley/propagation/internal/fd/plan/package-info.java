/** Derives the grid, the order, the time step and the absorbing layers from a tolerance. */
package org.stoneley.propagation.internal.fd.plan;
